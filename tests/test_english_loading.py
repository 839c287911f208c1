"""What the loaders ask of English: its dictionary, and how to read a wordnet's definitions."""

import pytest

from lexdb.storage.codes import Register, Tag
from lexdb.text.english import morphology, usage
from lexdb.text.english.tagger import MODEL, read_tagger
from lexdb.text.languages import language
from lexdb.text.sentence import WordClass


def test_the_dictionary_inflects_and_reads_irregular_words():
    forms, readings = morphology.dictionary(), morphology.readings()
    assert forms["mouse"][Tag.NNS][0] == "mice"
    assert forms["sting"][Tag.VBG] == ("stinging",)
    assert readings["people"][-1] == ("person", Tag.NNS)
    assert [lemma for lemma, _ in readings["saw"]] == ["saw", "saw", "see"]


@pytest.mark.parametrize("word", ["zorbles", "Mouse", "field mouse", ""])
def test_the_dictionary_does_not_guess(word):
    assert word not in morphology.dictionary()
    assert morphology.readings().get(word) is None


def test_a_definition_gives_the_words_that_it_affirms():
    gloss = 'damp; cold, dark water (of a lake); not dry; "a wet towel"'
    assert language("en").defining_words(gloss) == {"damp": 2, "cold": 1, "dark": 1, "water": 0}


@pytest.mark.parametrize(
    ("domains", "definition", "flags"),
    [
        (["disparagement"], "one who steals", 0),
        (["disparagement"], "an insulting word for a miser", Register.OFFENSIVE),
        ([], "an offensive smell", 0),
        (["archaism"], "offensive term for a miser", Register.ARCHAIC | Register.OFFENSIVE),
    ],
)
def test_a_register_follows_from_the_domains_and_the_definition(domains, definition, flags):
    assert usage.register(domains, definition) == flags


@pytest.mark.parametrize(
    ("form", "lemma"), [("undertook", "undertake"), ("boded", "bode"), ("gels", "gel")]
)
def test_a_form_is_first_read_as_the_lemma_that_is_usually_written_so(form, lemma):
    assert morphology.readings()[form][0][0] == lemma


def test_counts_choose_between_spellings_but_not_between_words():
    uses = {"instal": 4, "install": 900, "leaf": 20, "leave": 700}
    for form, tag, lemma in [("installed", Tag.VBD, "install"), ("leaves", Tag.NNS, "leaf")]:
        found = morphology.commoner_spellings_first(form, morphology.readings()[form], uses)
        assert next(word for word, other in found if other == tag) == lemma


@pytest.mark.parametrize("verb", ["installed install", "distilled distill", "rebuilt rebuild"])
def test_the_tagger_gives_a_lemma_its_usual_spelling(verb):
    form, lemma = verb.split()
    assert read_tagger(MODEL).known.lemma(form, WordClass.VBD) == lemma
