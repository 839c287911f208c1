"""Finding the word that the user means, and keeping offensive words out of every answer."""

import re

import pytest
from conftest import FIXTURES, run, write_corpus

import lexdb
from lexdb import loaders


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("We saw the\nlamp and a lamp.", 11),
        ("We saw the\r\nlamp and a lamp.", 12),
        ("A _lamp_ and a lamp.", 3),
        ("A __big lamp__ and a lamp.", 8),
        ("A desk_lamp, a lamp_post and a lamp.", 31),
    ],
)
def test_the_first_whole_occurrence_is_the_target(small_db, text, start):
    assert lexdb.open(small_db).substitute(text, "lamp").start == start


@pytest.mark.parametrize(
    ("form", "lemma", "pos"),
    [
        ("eyes", "eye", "n"),
        ("said", "say", "v"),
        ("went", "go", "v"),
        ("Bought", "buy", "v"),
        ("glasses", "glass", "n"),
        ("gave_up", "give up", "v"),
        ("give_up", "give up", "v"),
    ],
)
def test_an_inflected_form_has_the_senses_of_its_lemma(starter, form, lemma, pos):
    senses = starter.synonyms(form).senses
    expected = starter.synonyms(lemma, pos).senses[0]
    assert expected in senses
    assert {s.pos for s in senses if s.lemma == "say"} <= {"v"}


def test_a_form_keeps_its_own_senses_too(starter):
    assert {"see", "saw"} == {sense.lemma for sense in starter.synonyms("saw").senses}
    assert "purchase" in [found.word for found in starter.associations({"ml": "bought"}, n=5)]
    assert starter.substitute("They give up hope.", "give_up").lemma == "give up"


def test_one_filter_serves_every_query(empty_db, tmp_path):
    """The wordnet marks "grokker", and the language's own list has the other."""
    marked = """
        <LexicalEntry id="x1"><Lemma writtenForm="grokker" partOfSpeech="n"/>
        <Sense id="x1s" synset="xa"/></LexicalEntry>
        <LexicalEntry id="x2"><Lemma writtenForm="ethnic slur" partOfSpeech="n"/>
        <Sense id="x2s" synset="xb"/></LexicalEntry>
        <Synset id="xa" ili="" partOfSpeech="n"><SynsetRelation relType="exemplifies" target="xb"/>
        </Synset><Synset id="xb" ili="" partOfSpeech="n"/>
    """
    wordnet = (FIXTURES / "wordnet.xml").read_text().replace("<Synset ", marked + "<Synset ", 1)
    (tmp_path / "wn.xml").write_text(wordnet)
    (tmp_path / "moby.txt").write_text("lamp,torch,grokker,shit-hot\ngrokker,lamp\n")
    texts = [
        "He was as white as a grokker. Grokkers like lamps. The grokkers ran.",
        "A lamp-like turd.",
    ]
    loaders.load(empty_db, "wordnet", [tmp_path / "wn.xml"])
    loaders.load(empty_db, "thesaurus", [tmp_path / "moby.txt"])
    loaders.load(empty_db, "corpus", [write_corpus(tmp_path / "a.jsonl", texts)])
    lexicon, rude = lexdb.open(empty_db), re.compile("grokker|shit|turd")

    def answers(**allow):
        return [
            lexicon.synonyms("lamp", all_sources=True, **allow),
            lexicon.substitute("A lamp.", "lamp", **allow),
            list(lexicon.graph("A lamp.", "lamp", **allow)),
            list(lexicon.graph("A lamp.", "lamp", method="degree", **allow)),
            lexicon.describe("lamp", method="murasaki", **allow),
            lexicon.examples("white", **allow),
        ]

    assert [answer for answer in answers(offensive=True) if not rude.search(str(answer))] == []
    lexicon.export_mythes(tmp_path / "th.dat", min_score=0)
    others = [
        lexicon.export_solr(min_score=0, wide=True),
        (tmp_path / "th.dat").read_text(),
        lexicon.associations({"lc": "the"}),
        lexicon.describe("lamp", method="window"),
        run("export", "graphml", "A lamp.", "lamp", "--db", empty_db).stdout,
    ]
    assert [answer for answer in answers() + others if rude.search(str(answer))] == []


def test_a_name_that_is_spelled_as_a_slur_is_shown(starter):
    assert not any(map(starter.is_offensive, ["Jew", "Moby Dick", "Peter", "spiced", "screw"]))
    assert all(map(starter.is_offensive, ["jew", "Shit", "White trash", "whores", "piccaninny"]))


def test_one_number_is_not_looked_up_as_another(starter):
    assert starter.synonyms("0").senses
    assert not starter.synonyms("8123").senses
    assert not starter.describe("8123").descriptors
