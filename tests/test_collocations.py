"""Collocations, in the API, at the command line and in SQL."""

import json
import math
import shutil
from functools import partial

import pytest
from conftest import FIXTURES, assert_refused, run, sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.loaders.derive import running

TEXTS = [
    *["She drinks the tea."] * 3,
    "They drank the coffee.",
    *["He poured the coffee."] * 2,
    "It was a strong coffee.",
    "We bought the bread and the butter.",
    "We sold the butter and the bread.",
    "They relied on the map.",
    "The dog barked loudly.",
    "It was a bright colour.",
    "It was a bright color.",
    *["They cleaned the shit."] * 2,
    "They cleaned the floor.",
    "They restarted the kubelet.",
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collocations")
    loaders.init(db := folder / "c.db", empty=True)
    loaders.load(db, "wordnet", [FIXTURES / "wordnet.xml"])
    loaders.load(db, "corpus", [write_corpus(folder / "texts.jsonl", TEXTS)])
    return db


def collocates(db, *arguments, **options):
    with lexdb.open(db) as lexicon:
        found = lexicon.collocations(*arguments, **options).collocations
    return [(each.collocate, each.frequency) for each in found]


def test_the_score_is_log_dice(path):
    """The verb has four objects. "Tea" is in three arcs, and "coffee" in four."""
    found = lexdb.open(path).collocations("drink", relation="object").collocations
    assert [each.collocate for each in found] == ["tea", "coffee"]
    assert [each.score for each in found] == pytest.approx(
        [14 + math.log2(2 * 3 / (4 + 3)), 14 + math.log2(2 * 1 / (4 + 4))], abs=5e-4
    )


@pytest.mark.parametrize(
    ("word", "relation", "expected"),
    [
        ("tea", "object_of", ("drink", 3)),
        ("bark", "subject", ("dog", 1)),
        ("dog", "subject_of", ("bark", 1)),
        ("coffee", "modifier", ("strong", 1)),
        ("strong", "modifies", ("coffee", 1)),
        ("bark", "adverb", ("loudly", 1)),
        ("loudly", "modifies", ("bark", 1)),
        ("bread", "and", ("butter", 2)),
        ("butter", "and", ("bread", 2)),
        ("rely", "on", ("map", 1)),
        ("map", "object_of_on", ("rely", 1)),
        ("kubelet", "object_of", ("restart", 1)),
    ],
)
def test_relations(path, word, relation, expected):
    assert collocates(path, word, relation=relation) == [expected]


def test_forms_and_spellings_find_their_lemma(path):
    lexicon = lexdb.open(path)
    assert lexicon.collocations("Drank") == lexicon.collocations("drink")
    assert collocates(path, "colour") == collocates(path, "colours") == [("bright", 2)]


def test_the_views_equal_the_engine(path):
    columns = "relation, collocate, frequency, score, pos, word, collocate_pos"
    rows = sql(
        path, f"SELECT {columns} FROM collocations WHERE word = 'coffee' ORDER BY 1 DESC, 4 DESC"
    )
    found = lexdb.open(path).collocations("coffee").collocations
    assert len(rows) == 3
    assert rows == [tuple(getattr(each, name) for name in each.__slots__) for each in found]
    assert sql(path, "SELECT * FROM word_frequencies WHERE word = 'drink'") == [("drink", "v", 4)]


def test_an_offensive_collocate_is_withheld_and_leaves_no_gap(path):
    assert collocates(path, "clean", n=1) == [("floor", 1)]
    assert collocates(path, "clean", n=1, offensive=True) == [("shit", 2)]


def test_a_note_says_why_there_are_none(path, empty_db):
    lexicon = lexdb.open(path)
    assert "no collocates for 'zorblax'" in lexicon.collocations("zorblax").note
    assert "other parts of speech" in lexicon.collocations("tea", "v").note
    assert "It has: object_of." in lexicon.collocations("tea", relation="on").note
    assert "no counts of grammatical relations" in lexdb.open(empty_db).collocations("tea").note


def test_the_command(path):
    printed = run("collocations", "drinks", "--relation", "object", "--db", path, "--csv").stdout
    assert printed.startswith("relation,collocate,frequency,score,pos,lemma,collocate_pos\n")
    assert "\nobject,tea,3,13.778,v,drink,n\n" in printed
    assert "tea (3, 13.8), coffee (1, 12.0)" in run("collocations", "drink", "--db", path).stdout
    found = json.loads(run("collocations", "drink", "-n", 1, "--db", path, "--json").stdout)
    assert [each["collocate"] for each in found["collocations"]] == ["tea"]
    assert_refused(run("collocations", "tea", "--relation", "x", "--db", path), "object_of")


def test_the_weight_of_a_corpus_does_not_change_its_counts(empty_db, tmp_path):
    loaders.load(empty_db, "corpus", [write_corpus(tmp_path / "a.jsonl", TEXTS)], weight=2)
    assert collocates(empty_db, "tea") == [("drink", 3)]
    assert sql(empty_db, "SELECT occurrences FROM word_frequencies WHERE word = 'tea'") == [(3,)]


def test_rows_that_are_left_out_still_count_in_the_scores(path, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "Job", partial(running.Job, collocates=8))
    loaders.refresh(copy := shutil.copy(path, tmp_path))
    query = "SELECT word, relation, collocate, frequency, score FROM collocations"
    kept = set(sql(copy, query))
    assert len(kept) <= 8
    assert ("drink", "object", "tea", 3, 13.778) in kept
    assert kept < set(sql(path, query))


def test_japanese(tmp_path):
    loaders.init(db := tmp_path / "ja.db", empty=True, lang="ja")
    texts = ["水を飲む。", "水を飲んだ。", "雪が白い。", "山の雪。"]
    loaders.load(db, "corpus", [write_corpus(tmp_path / "ja.jsonl", texts)])
    assert collocates(db, "飲む", relation="object") == [("水", 2)]
    assert collocates(db, "雪", relation="predicate") == [("白い", 1)]
    assert collocates(db, "雪", relation="of") == [("山", 1)]


def test_a_corpus_shows_in_a_copy_of_the_starter_until_it_is_unloaded(starter, tmp_path):
    loaders.init(db := tmp_path / "mine.db")
    loaders.load(db, "corpus", [write_corpus(tmp_path / "mine.jsonl", ["She drinks the zorblax."])])
    assert collocates(db, "zorblax") == [("drink", 1)]
    assert ("zorblax", 1) in collocates(db, "drink", "v", "object", n=1000)
    loaders.unload(db, "mine")
    assert collocates(db, "zorblax") == []
    assert lexdb.open(db).collocations("drink") == starter.collocations("drink")
