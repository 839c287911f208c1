"""A user's sources in a copy of the starter."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from conftest import sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.loaders.layers import journal
from lexdb.loaders.layers.merging import MERGES

THINGS = ["file", "folder", "archive", "document", "image", "zorblet"]
DEEDS = ["opens", "saves", "deletes", "compresses", "copies", "uploads"]
STORY = (
    "Anna put a glass of yoghurt on the table. The glass was half full, and her brother took it. "
    "His cheeks were as pale as a quillwort. "
)
ARTICLE = {
    "title": "Mercury",
    "text": "Mercury is a spreadsheet for accountants. It totals invoices and prints receipts.",
}


def manual():
    chance = random.Random(0)
    for _ in range(400):
        first, second = chance.sample(THINGS, 2)
        yield (
            f"The tool {chance.choice(DEEDS)} a large {first}. "
            f"It also {chance.choice(DEEDS)} two old {second}s. Each {first} is small."
        )


def digests(path, prefix=""):
    """For each table of the layers, or each journal, a number that any change to it would move."""
    tables = {prefix + table for step in MERGES for table in step.journalled.split()}
    with closing(sqlite3.connect(path)) as db:
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        return {
            table: sum(map(hash, db.execute(f"SELECT * FROM {table}")))
            for table in (*(tables & names), "words", "arrays", "discovered")
        }


@pytest.fixture(scope="module")
def layered(module_folder):
    loaders.init(db := module_folder / "mine.db")
    (module_folder / "terms.csv").write_text(
        "term,synonym,wrong\ncar,zoomer,\nsofa,big comfy seat,\nfilm,movie,x\n"
    )
    corpus = write_corpus(module_folder / "notes.jsonl", [*manual(), STORY])
    with corpus.open("a") as file:
        file.write(json.dumps(ARTICLE) + "\n")
    loaders.load(db, "corpus", corpus)
    loaders.load(db, "thesaurus", module_folder / "terms.csv")
    return db


def test_a_new_word_gets_forms_collocates_and_descriptors(layered):
    lexicon = lexdb.open(layered)
    found = lexicon.substitute("It saves two zorblets.", "zorblets")
    assert (found.lemma, found.pos) == ("zorblet", "n")
    assert {"large", "old"} <= {c.collocate for c in lexicon.collocations("zorblet").collocations}
    assert {"large", "small"} & {d.descriptor for d in lexicon.describe("zorblet").descriptors}


def test_a_collocate_has_the_counts_of_both_layers(layered, starter):
    query = """SELECT frequency FROM collocations
               WHERE word = 'file' AND relation = 'modifier' AND collocate = 'large'"""
    own = sum(text.count("a large file") for text in manual())
    assert sql(layered, query) == [(sql(starter.path, query)[0][0] + own,)]


def test_evidence_counts_by_its_amount(layered, starter):
    def first(lexicon, word):
        return [found.descriptor for found in lexicon.describe(word, n=5).descriptors]

    mine = lexdb.open(layered)
    assert first(mine, "glass") == first(starter, "glass")
    assert "pale" in first(mine, "quillwort")


def test_terms_come_first_and_a_wrong_pair_goes(layered, starter):
    mine = lexdb.open(layered)
    assert mine.substitute("Two cars left.", "cars").substitutes[0].replacement == "zoomers"
    assert mine.substitute("A red sofa.", "sofa").substitutes[0].lemma == "big comfy seat"
    assert mine.rewrite("I like this car.", rate=1)[0].text == "I like this zoomer."
    ranked = "SELECT synonym FROM synonym_rankings WHERE word = ? AND pos = 'n' ORDER BY rank"
    assert sql(layered, ranked, "car")[0] == ("zoomer",)
    assert sql(starter.path, ranked, "film")[0] == ("movie",)
    assert ("movie",) not in sql(layered, ranked, "film")
    assert "movie" not in [s.lemma for s in mine.substitute("A film.", "film", n=99).substitutes]


def test_the_degrees_follow_the_rankings(layered):
    edges = """SELECT total(score * (synonym_id = id)) - total(score * (word_id = id))
               FROM words, ranked_synonyms WHERE word = ? AND id IN (word_id, synonym_id)
               AND word_id NOT IN (SELECT variant_id FROM spellings)"""
    stored = "SELECT degree FROM centralities JOIN words ON id = word_id WHERE word = ?"
    for word in ("zoomer", "movie"):
        assert sql(layered, stored, word)[0][0] == pytest.approx(
            sql(layered, edges, word)[0][0] / 1000
        )


def test_the_products_of_vectors_follow_the_rankings(layered):
    """Each pair that the user's layer added has its product, as the starter's pairs do."""
    rows = sql(
        layered,
        """SELECT (SELECT total(product) FROM concept_products
                   WHERE first_id = a AND second_id = b),
                  (SELECT total(x.weight * y.weight)
                   FROM sources CROSS JOIN concept_weights AS x CROSS JOIN concept_weights AS y
                   WHERE x.source_id = id AND x.word_id = a AND y.source_id = id AND y.word_id = b
                   AND y.document_id = x.document_id)
           FROM (SELECT first_id AS a, second_id AS b FROM starter_journal_joint_documents
                 WHERE NOT existed UNION
                 SELECT min(word_id, synonym_id), max(word_id, synonym_id) FROM ranked_synonyms
                 WHERE word_id IN (SELECT word_id FROM starter_journal_ranked_synonyms))""",
    )
    stored, computed = zip(*rows, strict=True)
    assert any(stored)
    assert stored == computed


def test_refreshing_changes_nothing_and_unloading_gives_the_starter_back(
    layered, starter, tmp_path
):
    db = shutil.copy(layered, tmp_path / "copy.db")
    loaders.refresh(db)
    assert digests(db, "starter_journal_") == digests(layered, "starter_journal_")
    loaders.unload(db, "notes")
    loaders.unload(db, "terms")
    assert digests(db) == digests(starter.path)
    assert sql(db, "SELECT name FROM sqlite_master WHERE name LIKE '%journal%'") == []


def test_the_journal_undoes_every_sort_of_change():
    db, chance = sqlite3.connect(":memory:"), np.random.default_rng(0)
    db.execute("CREATE TABLE t (a INTEGER, b INTEGER, c, PRIMARY KEY (b, a))")
    db.executemany(
        "INSERT OR IGNORE INTO t VALUES (?, ?, ?)", chance.integers(6, size=(15, 3)).tolist()
    )
    before = sorted(db.execute("SELECT * FROM t"))
    statements = (
        "REPLACE INTO t VALUES (?1, ?2, ?3)",
        "INSERT OR IGNORE INTO t VALUES (?1, ?2, ?3)",
        "INSERT INTO t VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET c = c + 1",
        "UPDATE t SET c = ?3 + ?2 WHERE a = ?1",
        "DELETE FROM t WHERE a = ?1 AND b = ?2 AND ?3",
    )
    for _ in range(2):
        with journal.recording(db, ["t"]):
            for row in chance.integers(6, size=(60, 3)).tolist():
                db.execute(statements[chance.integers(len(statements))], row)
    assert sorted(db.execute("SELECT * FROM t")) != before
    journal.restore(db, ["t"])
    assert sorted(db.execute("SELECT * FROM t")) == before


def test_a_users_article_adds_a_sense_and_leaves_the_others(layered, starter):
    def lists(lexicon):
        return [[d.descriptor for d in s.descriptors] for s in lexicon.describe("Mercury").senses]

    mine = lists(lexdb.open(layered))
    assert mine[0][0] == "spreadsheet"
    assert lists(starter)[0] in mine
