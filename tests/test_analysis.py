import gc
import json
import random
from dataclasses import fields

import numpy as np
import pytest
from conftest import FIXTURES, assert_refused, run

from lexdb.errors import InputError
from lexdb.loaders.training.clauses import plain_sentences
from lexdb.loaders.training.treebank import read_treebank
from lexdb.storage.grammar_codes import Complement, Position, Relation
from lexdb.text import pieces
from lexdb.text.caching import Memo
from lexdb.text.english import analyser, neighbours, tokens
from lexdb.text.english.tagger import MODEL, read_tagger
from lexdb.text.languages import language
from lexdb.text.sentence import WordClass

ENGLISH = language("en")
TREEBANK = FIXTURES / "treebank.conllu"
WORDS = """
    the a A cat dogs has have was put up off and to that this which what 's n't cannot
    Mr. U.S. 3.5 well-known naïve 東京 😀 www.example.org <b> </b> &nbsp; &amp; ** _
"""
PIECES = [*WORDS.split(), *".,!?\"'()-$\u00ad\u200b\u00a0\u0301\ud800\t\n", "-\n", "\r\n", "\n\n"]


def random_texts(count):
    chance = random.Random(0)
    return [
        "".join(
            chance.choice(PIECES) + chance.choice(["", " ", " "])
            for _ in range(chance.randrange(14))
        )
        for _ in range(count)
    ]


def marked(text):
    """The analysis of a text, and the index of the token that is in braces."""
    sentence = ENGLISH.analyse(text.replace("{", "").replace("}", ""))
    return sentence, sentence.starts.tolist().index(text.index("{"))


def test_tokens_cover_exactly_what_is_readable():
    for text in random_texts(1000):
        readable, words = tokens.readable(text), list(ENGLISH.analyse(text))
        assert len(readable) == len(text)
        assert [readable[word.start : word.end] for word in words] == [word.text for word in words]
        assert "".join(word.text for word in words) == "".join(readable.split())


def test_japanese_tokens_have_exact_offsets():
    japanese, text = language("ja"), "雪のように白い。 猫が\n魚を食べた。"
    words = list(japanese.analyse(text))
    assert [text[word.start : word.end] for word in words] == [word.text for word in words]
    assert "".join(word.text for word in words) == "".join(text.split())


def test_a_batch_gives_what_each_text_gives_alone(monkeypatch):
    monkeypatch.setattr(analyser, "_TOKENS_AT_ONCE", 1000)
    texts = random_texts(1500)
    for text, together in zip(texts, ENGLISH.analyse_queries(texts), strict=True):
        alone = ENGLISH.analyse(text)
        assert list(together) == list(alone)
        numbered = ("distinct", "types", "texts", "sentences", "lemma_names", "lemmas")
        for field in fields(alone):
            if field.name not in numbered:
                assert np.array_equal(getattr(together, field.name), getattr(alone, field.name))


@pytest.mark.parametrize("count", [0, 20, 3000])
@pytest.mark.parametrize("slot_bits", [6, 18])
def test_pieces_are_those_of_str_split(monkeypatch, count, slot_bits):
    monkeypatch.setattr(pieces, "_MOST_SLOT_BITS", slot_bits)
    chance = random.Random(0)
    parts = [*"ab\0\xff東😀\ud800 \n\x1c\x85\u2003", "x" * 7, "x" * 8]
    texts = ["".join(chance.choices(parts, k=chance.randrange(16))) for _ in range(count)]
    found, whole = pieces.split_texts(texts), " ".join(["", *texts])
    assert found.distinct == list(dict.fromkeys(whole.split()))
    assert [found.distinct[i] for i in found.sequence] == whole.split()
    assert all(map(whole.startswith, whole.split(), found.starts.tolist()))


def test_neighbours_are_the_nearest_or_else_the_ends():
    for mask in np.random.default_rng(0).random((200, 7)) < 0.3:
        each, true = np.arange(7), mask.nonzero()[0]
        earlier = [max(true[true < i], default=0) for i in each]
        later = [min(true[true > i], default=6) for i in each]
        assert [found.tolist() for found in neighbours.nearest_where(mask)] == [earlier, later]
        for at in (None, each):
            assert neighbours.previous_where(mask, at).tolist() == earlier
            assert neighbours.next_where(mask, at).tolist() == later


def test_a_memo_is_bounded_and_keeps_what_is_in_use():
    asked = []
    memo = Memo(lambda key: asked.append(key) or key.upper(), 3)
    for key in "abacadaeafagahab":
        assert memo[key] == key.upper()
        assert len(memo) <= 3
    assert (asked.count("a"), asked.count("b")) == (1, 2)


def test_analysis_leaves_the_garbage_collector_as_it_was():
    try:
        for switch, state in ((gc.disable, False), (gc.enable, True)):
            switch()
            ENGLISH.analyse("Go.")
            assert gc.isenabled() == state
    finally:
        gc.enable()


def test_the_short_cuts_split_as_the_pattern_does():
    pieces = ['("well-known").', "Mr.", "Smith's,", "cannot,", "1990.", "12,", "J.", "isn't", "it."]
    assert list(map(tokens.split, pieces)) == list(map(tokens.TOKEN.findall, pieces))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith left.", " Dr. Lee paid 3.5 dollars!", " Why?"],
        ['He said "Stop."', " Then he left."],
        ['"Why?" she asked.'],
        ["He lives in the U.S.", " She does not."],
        ["A heading", "\n\nplain text that is\nwrapped."],
    ],
)
def test_sentence_ends(sentences):
    ends = [word.end for word in ENGLISH.analyse("".join(sentences)) if word.ends_sentence]
    assert ends == np.cumsum(list(map(len, sentences))).tolist()


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("The old car {hit} a new car.", "VBD"),
        ("They {put} the wedding off.", "VBD"),
        ("He stood up and {hit} the wall.", "VBD"),
        ("Did he {cut} the rope?", "VB"),
        ("Have the guests {selected} a seat?", "VBN"),
        ("Where have the children {put} the toys?", "VBN"),
        ("Has the man in the blue coat {paid}?", "VBN"),
        ("She has, of course, {finished} the work.", "VBN"),
        ("The fruit was picked and {consumed}.", "VBN"),
        ("The door was opened and the man {entered}.", "VBD"),
        ("This {results} in a large gain.", "VBZ"),
        ("Vitamin A {helps} the eyes.", "VBZ"),
        ("The dog {barks} at night.", "VBZ"),
        ("She sings and {dances} well.", "VBZ"),
        ("Does the plan {work}?", "VB"),
        ("They can {fish}.", "VB"),
        ("{Water} the plants daily.", "VB"),
        ("{Water} boils at a low heat.", "NN"),
        ("{Grace} opened the door.", "PROPN"),
        ("{Rose} opened her bag.", "PROPN"),
        ("{Will} opened the box.", "PROPN"),
        ("Vitamin {A} helps the eyes.", "PROPN"),
        ("{A} man came.", "DET"),
        ("She was {wrong}.", "ADJ"),
        ("The answer is {right}.", "ADJ"),
    ],
)
def test_tags(text, tag):
    sentence, at = marked(text)
    assert WordClass(sentence.tags[at]).name == tag


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("She {turned} the job down.", "turn down"),
        ("They {turned} down the offer.", "turn down"),
        ("He {picked} the box up.", "pick up"),
        ("They {took} the company over last year.", "take over"),
        ("She {rolled} the ball down the hill.", "roll"),
        ("He {drove} the car out of the garage.", "drive"),
        ("The {leaves} fell.", "leaf"),
        ("He {leaves} at noon.", "leave"),
        ("He is {naïve}.", "naive"),
        ("He is {nai\u0308ve}.", "naive"),
        ("The {gar\u00addens} grew.", "garden"),
        ("The {gar\u200bdens} grew.", "garden"),
        ("It is a {diffi-\ncult} choice.", "difficult"),
        ("He is a {well-\nknown} actor.", "well-known"),
    ],
)
def test_lemmas(text, lemma):
    sentence, at = marked(text)
    assert sentence.lemma(at) == lemma


@pytest.mark.parametrize("big", ["<b>big</b>", "*big*", "__big__", "&nbsp;big", "[big](x.html)"])
def test_markup_is_not_read(big):
    words = ENGLISH.analyse(f"She bought a {big} house.")
    assert [word.text for word in words] == ["She", "bought", "a", "big", "house", "."]


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("She {visits} a small bakery.", Complement.OBJECT),
        ('He {bought} a "smart" phone.', Complement.OBJECT),
        ("He's {finished} the job.", Complement.OBJECT),
        ("She {gave} the boy a book.", Complement.TWO_OBJECTS),
        ("The company {plans} to expand.", Complement.TO),
        ("She {asked} him to stay.", Complement.OBJECT_TO),
        ("She {said} he was late.", Complement.CLAUSE),
        ("She {helped} him carry the box.", Complement.OBJECT_BARE),
        ("He {arrived} last night.", Complement.NOTHING),
        ("She {relies} on us.", Complement.PREPOSITION + ENGLISH.prepositions.index("on")),
    ],
)
def test_complements(text, frame):
    sentence, at = marked(text)
    assert sentence.complements[at] == frame


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("She lost a {bag}.", Position.COUNTED),
        ("We need {advice}.", Position.BARE),
        ("The {happy} child slept.", Position.ATTRIBUTIVE),
        ("The child is {happy}.", Position.PREDICATIVE),
        ("Was the letter {sent} yesterday?", Position.PASSIVE),
    ],
)
def test_positions(text, position):
    sentence, at = marked(text)
    assert sentence.positions[at] == position


@pytest.mark.parametrize(
    ("text", "relation", "dependent"),
    [
        ("She {gave} the boy a book.", Relation.OBJECT, "book"),
        ("The letter was {sent}.", Relation.OBJECT, "letter"),
        ("I read the letter that was {sent}.", Relation.OBJECT, "letter"),
        ("What did she {buy}?", Relation.OBJECT, "what"),
        ("She {told} us to go.", Relation.OBJECT, None),
        ("The price of bread {rose}.", Relation.SUBJECT, "price"),
        ("She visits a small {bakery}.", Relation.MODIFIER, "small"),
    ],
)
def test_arcs(text, relation, dependent):
    sentence, at = marked(text)
    found = sentence.dependent(at, relation)
    assert (None if found is None else sentence.lemma(found)) == dependent


def test_a_treebank_keeps_its_contractions_and_heads():
    sentence = read_treebank(TREEBANK)[1]
    assert [(token.text, token.spaced, token.head) for token in sentence[1:4]] == [
        ("did", False, 3),
        ("n't", True, 3),
        ("open", True, -1),
    ]


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("\t", " ", "line 3: expected the 10 columns"),
        ("\tADJ\t", "\tJJ\t", "line 4: 'JJ' is not a tag"),
        ("\t3\tdet", "\t30\tdet", "line 3: the head '30'"),
        ("\t3\tdet", "\t1\tdet", "line 3: the head '1'"),
        ("\n\n", "\n", "line 12: expected word 8"),
        ("\n", " ", "has no sentences"),
    ],
)
def test_a_bad_treebank_is_refused_with_the_cause(tmp_path, old, new, saying):
    path = tmp_path / "bad.conllu"
    path.write_text(TREEBANK.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=saying):
        read_treebank(path)


def test_plain_sentences_keep_each_verb_with_its_object():
    made = list(plain_sentences(read_treebank(TREEBANK), read_tagger(MODEL).known))
    texts = [" ".join(text for text, _ in sentence).lower() for sentence in made]
    assert [text.rstrip(" .?")[-5:] for text in texts if "chase" in text] == ["a cat", "a cat"]
    assert not any("paint" in text for text in texts)


def test_a_fitted_tagger_is_the_same_each_time_and_knows_its_treebank(small_db, tmp_path):
    paths = [tmp_path / "first.npz", tmp_path / "second.npz"]
    for seed, path in enumerate(paths):
        arguments = ("fit", "tagger", TREEBANK, "--db", small_db, "--output", path)
        result = run(*arguments, PYTHONHASHSEED=str(seed))
        assert result.returncode == 0, result.stderr
    assert paths[0].read_bytes() == paths[1].read_bytes()
    result = run("evaluate", "analysis", TREEBANK, "--tagger", paths[0], "--json")
    scores = {row["measure"]: row["raw_text"] for row in json.loads(result.stdout)}
    assert scores["coarse_tags"] == scores["object_recall"] == 100


def test_a_file_that_is_no_tagger_is_refused():
    assert_refused(run("evaluate", "analysis", TREEBANK, "--tagger", TREEBANK), "lexdb fit tagger")
