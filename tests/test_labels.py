import json
import sqlite3
from contextlib import closing

import pytest
from conftest import sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.errors import InputError
from lexdb.storage.codes import POS
from lexdb.storage.labels import Label
from lexdb.text.vocabulary import Vocabulary


def entry(word, pos, *senses, synonyms=()):
    """Each sense is its tags, with commas between them."""
    return {
        "word": word,
        "pos": pos,
        "lang_code": "en",
        "senses": [{"tags": tags.split(",")} if tags else {} for tags in senses],
        "synonyms": [{"word": synonym} for synonym in synonyms],
    }


def load(db, *entries):
    path = db.with_name("wiktionary.jsonl")
    path.write_text("".join(json.dumps(one) + "\n" for one in entries), encoding="utf-8")
    return loaders.load(db, "thesaurus", path)[0]


def shares(db, word, pos):
    query = "SELECT label, share FROM usage_labels WHERE word = ? AND pos IS ?"
    return dict(sql(db, query, word, pos))


def decided(db, word, pos):
    with closing(sqlite3.connect(db)) as connection:
        vocabulary = Vocabulary(connection)
        row = vocabulary.counts.figures.row[vocabulary.id_of(word)]
        bits = vocabulary.counts.grammar.labels[row, POS.index(pos)]
    return {label.name.lower() for label in Label if bits >> label & 1}


@pytest.mark.parametrize(
    ("pos", "tags", "expected"),
    [
        ("noun", "usually uncountable", {"uncountable": 1}),
        ("noun", "uncountable,usually", {"uncountable": 1}),
        ("noun", "not countable", {"uncountable": 1}),
        ("noun", "countable and uncountable", {"countable": 1, "uncountable": 1}),
        ("noun", "accounting,archaic", {"obsolete": 1}),
        ("noun", "ethnic slur", {"derogatory": 1, "offensive": 1}),
        ("noun", "sometimes pejorative", {"derogatory": 0.5}),
        ("noun", "derogatory,sometimes", {"derogatory": 0.5}),
        ("verb", "intransitive", {"intransitive": 1}),
        ("verb", "ditransitive", {"transitive": 1}),
        ("verb", "ambitransitive", {"transitive": 1, "intransitive": 1}),
        ("verb", "ergative,countable", {"transitive": 1, "intransitive": 1}),
    ],
)
def test_tags_are_read_as_written_and_as_normalised(empty_db, pos, tags, expected):
    assert load(empty_db, entry("word", pos, tags)).unit == "labels"
    assert shares(empty_db, "word", pos[0]) == expected


def test_shares_cover_all_entries_and_leave_out_obsolete_senses(empty_db):
    load(
        empty_db,
        entry("wend", "verb", "intransitive", "transitive,obsolete"),
        entry("wend", "noun", ""),
        entry("wend", "verb", ""),
    )
    assert shares(empty_db, "wend", "v") == {"intransitive": 0.5, "obsolete": 0.333}
    assert shares(empty_db, "wend", None) == {"obsolete": 0.25}


def test_labels_add_no_words_or_synonyms_and_are_unloaded(own_db):
    tables = ("words", "synonym_links", "ranked_synonyms")
    before = [sql(own_db, f"SELECT * FROM {table}") for table in tables]
    load(own_db, entry("snow", "noun", "uncountable"), entry("zorblax", "noun", "uncountable"))
    assert sql(own_db, "SELECT word FROM usage_labels") == [("snow",)]
    assert [sql(own_db, f"SELECT * FROM {table}") for table in tables] == before
    assert decided(own_db, "snow", "n") == {"uncountable"}
    loaders.unload(own_db, "wiktionary")
    assert sql(own_db, "SELECT * FROM word_labels") == []
    assert decided(own_db, "snow", "n") == set()


def test_tags_that_are_not_a_list_are_refused(empty_db):
    with pytest.raises(InputError, match="line 1"):
        load(empty_db, {"word": "bug", "senses": [{"tags": "countable"}]})


def test_counts_overrule_rare_senses(empty_db, tmp_path):
    text = "She gave advice. They ate two cakes. He arrived at noon. She opened the door. " * 40
    loaders.load(empty_db, "corpus", write_corpus(tmp_path / "text.jsonl", [text]), jobs=1)
    load(
        empty_db,
        entry("advice", "noun", "uncountable", "countable", synonyms=["counsel"]),
        entry("cake", "noun", "uncountable", synonyms=["gateau"]),
        entry("arrive", "verb", "intransitive", "transitive", synonyms=["come"]),
        entry("open", "verb", "intransitive", synonyms=["unlock"]),
    )
    assert decided(empty_db, "advice", "n") == {"uncountable"}
    assert decided(empty_db, "cake", "n") == {"countable", "uncountable"}
    assert decided(empty_db, "arrive", "v") == {"intransitive"}
    assert decided(empty_db, "open", "v") == {"transitive", "intransitive"}


def test_only_a_word_that_is_nearly_always_marked_is_hidden(empty_db):
    load(
        empty_db,
        entry("cart", "noun", "", synonyms=["wain", "wagon", "barrow", "zonk", "jalopy"]),
        entry("wain", "noun", "archaic", "obsolete"),
        entry("wagon", "noun", "", "obsolete", "offensive"),
        entry("barrow", "noun", "obsolete"),
        entry("barrow", "verb", ""),
        entry("zonk", "noun", "vulgar"),
        entry("jalopy", "noun", "derogatory"),
    )
    found = lexdb.open(empty_db).substitute("Push the cart.", "cart").substitutes
    assert {one.lemma for one in found} == {"wagon", "barrow", "jalopy"}


def test_a_common_word_is_not_hidden_by_its_label(empty_db, tmp_path):
    corpus = write_corpus(tmp_path / "text.jsonl", ["We saw a zink. " * 200 + "We saw a zonk."])
    loaders.load(empty_db, "corpus", corpus, jobs=1)
    load(empty_db, entry("zink", "noun", "offensive"), entry("zonk", "noun", "offensive"))
    lexicon = lexdb.open(empty_db)
    assert lexicon.is_offensive("zonk")
    assert not lexicon.is_offensive("zink")


def test_one_filter_knows_the_words_that_are_made_from_offensive_ones(starter):
    made = ["motherfucking", "fuckwit", "shitting", "negroes", "Chinamen", "the shits", "シナ人"]
    innocent = ["swank", "Wankel engine", "Jews", "craps", "cocked hat", "spices", "漁師"]
    assert [word for word in made + innocent if starter.is_offensive(word)] == made
