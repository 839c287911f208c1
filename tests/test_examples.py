"""`examples`, the reverse dictionary, and the interfaces that use it."""

import json
from urllib.parse import urlencode

import pytest
from conftest import dump, run
from test_described_senses import with_lists
from test_web import plain

import lexdb
from lexdb.description.clues import read_description
from lexdb.description.reverse.finder import weights_file
from lexdb.description.reverse.signals import SIGNALS
from lexdb.evaluation import reverse
from lexdb.storage.codes import NOUN, VERB
from lexdb.text.languages import language


def words(result):
    return [found.word for found in result.examples]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("a person who fixes teeth", "dentist"),
        ("capital France", "Paris"),
        ("French capital", "Paris"),
        ("ringing in the ears", "tinnitus"),
        ("white cold", "snow"),
        ("to speak very loudly", "shout"),
        pytest.param(
            "白くて冷たいもの",
            "雪",
            marks=pytest.mark.xfail(reason="the corpora seldom say that snow is cold", strict=True),
        ),
    ],
)
def test_a_description_finds_its_word(starter, text, word):
    assert word in words(starter.examples(text, n=3))


@pytest.mark.parametrize(
    ("text", "clues", "classes", "parts"),
    [
        ("a sharp tool for cutting hedges", "sharp|tool|cutting|hedges", ["tool"], (NOUN,)),
        ("someone who lives in New York", "lives|New York", ["person"], (NOUN,)),
        ("to run as fast as you can", "run|fast", [], (VERB,)),
        ("歯を治す医者", "歯|治す|医者", ["医者"], (NOUN,)),
    ],
)
def test_reading_a_description(starter, text, clues, classes, parts):
    with starter._session(text) as engine:
        found = read_description(engine.vocabulary, text)
        assert list(map(engine.vocabulary.word_of, found.classes)) == classes
    assert "|".join(text[clue.start : clue.end] for clue in found.clues) == clues
    assert found.parts == parts


def test_a_word_with_all_the_clues_comes_first(own_db):
    lists = {("milk", 0): "white", ("snow", 0): "field moon white cold", ("white", 0): "cold"}
    first, *others = lexdb.open(with_lists(own_db, lists, {})).examples("white", "cold").examples
    assert (first.word, first.descriptors) == ("snow", ["white", "cold"])
    assert ("milk", ["white"]) in [(found.word, found.descriptors) for found in others]
    assert {"white", "cold"}.isdisjoint(found.word for found in others)


@pytest.mark.parametrize("code", ["en", "ja"])
def test_each_signal_has_a_weight_and_each_weight_a_signal(code):
    assert json.loads(weights_file(language(code)).read_bytes()).keys() == SIGNALS.by_name.keys()


def test_quotation_marks_make_no_difference(starter):
    text = "a place where books are kept"
    assert starter.examples(*text.split()).examples == starter.examples(text).examples


def test_a_descriptor_of_several_words_is_named_whole(starter):
    found = starter.examples("musical instrument", "strings").examples[0]
    assert found.descriptors == ["musical instrument", "strings"]


@pytest.mark.parametrize("text", ["", " ", "zorblax", "?!"])
def test_a_text_with_no_clue_gets_a_note(small_db, empty_db, text):
    for db in (small_db, empty_db):
        found = lexdb.open(db).examples(text)
        assert found.examples == []
        assert "No word" in found.note


@pytest.mark.parametrize("descriptors", [[], ["white"] * 21, ["white " * 700], [None]])
def test_bad_descriptions_are_refused(small_db, descriptors):
    with pytest.raises(lexdb.QueryError):
        lexdb.open(small_db).examples(*descriptors)


def test_ml_looks_up_only_a_phrase_that_has_no_synonyms(starter):
    def means_like(text):
        return [found.word for found in starter.associations({"ml": text}, n=5)]

    assert means_like("ringing in the ears") == words(starter.examples("ringing in the ears", n=5))
    assert "abandon" in means_like("give up")


def test_the_canned_query_ranks_as_the_command_does(small_db):
    (reply,) = plain(
        [small_db],
        f"/small/words_with_a_descriptor.json?{urlencode({'descriptor': 'white cold'})}",
        settings={"sql_time_limit_ms": 60_000},
    )
    printed = json.loads(run("examples", "white", "cold", "--json", "--db", small_db).stdout)
    ranked = [[found["word"], found["score"]] for found in printed["examples"]]
    assert len(ranked) > 1
    assert [row[:2] for row in reply.json()["rows"][:10]] == ranked


def test_scoring_against_norms(own_db, tmp_path):
    """The corpus never has these two words together, so the window baseline cannot find it."""
    db, norms = with_lists(own_db, {("snow", 0): "teacher"}, {}), tmp_path / "norms.tsv"
    norms.write_text("snow\ta_teacher\nsnow\tbeh_-_zorbles\nzorblax\ta_teacher\n")
    riddles = reverse.riddles_of_norms(norms, 3, seed=0)
    assert sorted(riddles["fitted"][0].clues) == ["a teacher", "zorbles"]
    before = dump(db)
    rows = json.loads(run("evaluate", "examples", norms, "--json", "--db", db).stdout)
    found = {
        (row["concepts"], row["method"]): row["in_top_10"]
        for row in rows
        if row["evidence"] == "descriptors"
    }
    assert (found["all", "blend"], found["fitted", "blend"]) == (0.5, 1)
    assert found["held out", "blend"] == found["all", "window"] == 0
    assert dump(db) == before
