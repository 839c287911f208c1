"""The views, read with no lexdb code, and held equal to the engine."""

import json
import math
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import duckdb
import networkx as nx
import pandas as pd
import pytest
from conftest import FIXTURES, assert_refused, run, sql

import lexdb
from lexdb import loaders, queries
from lexdb.storage.codes import ADJECTIVE

PROMISED = {
    "sources": "name kind licence",
    "synonyms": "word pos synonym source weight",
    "document_frequencies": "word documents",
    "esa_vectors": "word concept weight",
    "comparative_expressions": "word descriptor frame frequency",
    "descriptor_scores": "word descriptor frequency iwf score",
    "synonym_rankings": "word pos rank synonym score",
    "descriptor_rankings": "word rank descriptor kind score",
    "descriptors_by_sense": "word sense topic key probability rank descriptor kind score",
    "word_centrality": "word degree pagerank",
    "collocations": "word pos relation collocate frequency score",
    "word_frequencies": "word pos occurrences",
    "word_senses": "word pos rank key label definition",
}


@pytest.mark.parametrize("name", PROMISED)
def test_promised_columns_in_pandas(small_db, name):
    with closing(sqlite3.connect(small_db)) as db:
        frame = pd.read_sql(f"SELECT * FROM {name} LIMIT 5", db)
    assert " ".join(frame.columns).startswith(PROMISED[name])
    assert not frame.empty


@pytest.mark.parametrize("name", queries.statements("views"))
def test_a_look_up_by_word_does_little_work(starter, name):
    with closing(sqlite3.connect(starter.path)) as db:
        db.set_progress_handler(lambda: True, 1_000_000)  # a scan would take more steps than this
        rows = db.execute(f"SELECT * FROM {name} WHERE word = 'snow'").fetchall()
    assert rows or name in ("usage_labels", "discoveries")  # the starter has none for this word


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 shell")
def test_the_shell_reads_every_view(labelled_db):
    for name in queries.statements("views"):
        printed = subprocess.check_output(["sqlite3", labelled_db, f"SELECT count(*) FROM {name}"])
        assert [(int(printed),)] == sql(labelled_db, f"SELECT count(*) FROM {name}") != [(0,)]


def test_duckdbs_dialect_gives_the_same_numbers(labelled_db):
    duck = duckdb.connect()
    with closing(sqlite3.connect(labelled_db)) as db:
        for (table,) in sql(labelled_db, "SELECT name FROM sqlite_master WHERE type = 'table'"):
            duck.register(table, pd.read_sql(f"SELECT * FROM {table}", db))
    views = queries.statements("views")
    reading_views = ("descriptor_rankings", "synonym_degrees")
    for name in sorted(views, key=lambda view: view in reading_views):
        duck.execute(f"CREATE VIEW {name} AS {views[name]}")
        ours, theirs = (
            sorted(
                repr([round(x, 9) + 0 if isinstance(x, float) else x for x in row]) for row in rows
            )
            for rows in (
                sql(labelled_db, f"SELECT * FROM {name}"),
                duck.execute(f"FROM {name}").fetchall(),
            )
        )
        assert ours == theirs, name


def test_descriptor_scores_equal_the_engine(small):
    rows = sql(small.path, "SELECT descriptor, score FROM descriptor_scores WHERE word = 'snow'")
    found = small.describe("snow", method="murasaki", n=1000).descriptors
    assert found
    assert dict(rows) == pytest.approx({d.descriptor: d.score for d in found})


def test_descriptor_rankings_equal_the_engine(small):
    rows = sql(
        small.path,
        "SELECT descriptor, kind, score FROM descriptor_rankings "
        "WHERE word = 'snow' AND rank <= 10 ORDER BY rank",
    )
    assert rows
    assert rows == [(d.descriptor, d.kind, d.score) for d in small.describe("snow").descriptors]


def test_synonym_rankings_equal_the_engine(small):
    rows = sql(
        small.path,
        "SELECT synonym, score FROM synonym_rankings WHERE word = 'bright' AND pos = 'a'",
    )
    with small._session() as engine:
        vocabulary = engine.substituter.vocabulary
        entry = vocabulary.id_of("bright"), ADJECTIVE
        (shortlist,) = engine.substituter.scorer.stored_shortlists([entry])
        words = map(vocabulary.word_of, shortlist.words.tolist())
        odds = dict(zip(words, map(math.exp, shortlist.prior), strict=True))
    assert len(rows) > 3
    assert dict(rows) == pytest.approx({w: odds[w] / sum(odds.values()) for w, _ in rows}, abs=1e-3)


def test_word_centrality_is_of_the_rankings_without_variant_spellings(small_db):
    """A variant spelling only repeats its standard spelling's ranking, so its rows add no edges."""
    spellings = sql(small_db, "SELECT word FROM spellings JOIN words ON id = variant_id")
    variants = {word for (word,) in spellings}
    rankings = sql(small_db, "SELECT word, synonym, score FROM synonym_rankings")
    assert variants & {word for word, _, _ in rankings} == {"colour"}
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(row for row in rankings if row[0] not in variants)
    rows = sql(small_db, "SELECT * FROM word_centrality")
    assert {w: rank for w, _, rank in rows} == pytest.approx(
        nx.pagerank(graph, tol=1e-12, max_iter=999), abs=1e-7
    )
    degrees = {v: graph.in_degree(v, "weight") - graph.out_degree(v, "weight") for v in graph}
    assert {w: degree for w, degree, _ in rows} == pytest.approx(degrees, abs=1e-5)


@pytest.fixture
def listed(own_db, tmp_path):
    """A thesaurus lists all of "lamp"'s ranked synonyms, as the paper's graph takes no others."""
    ranked = sql(own_db, "SELECT synonym FROM synonym_rankings WHERE word = 'lamp'")
    (tmp_path / "lamp.txt").write_text(",".join(["lamp", *(word for (word,) in ranked)]))
    loaders.load(own_db, "thesaurus", [tmp_path / "lamp.txt"])
    with lexdb.open(own_db) as lexicon:
        yield lexicon


def test_the_computed_graph_equals_the_engine(listed):
    word, pos = "lamp", "n"

    def view(columns, name):
        return sql(
            listed.path, f"SELECT {columns} FROM {name} WHERE word = ? AND pos = ?", word, pos
        )

    degrees = dict(view("synonym, degree", "synonym_degrees"))
    graph = listed.graph(word, word, pos=pos, method="pagerank", only=list(degrees))
    assert set(graph) == set(degrees)
    edges = {(a, b): weight for a, b, weight in view("tail, head, weight", "synonym_edges")}
    assert edges
    assert edges == pytest.approx({(a, b): weight for a, b, weight in graph.edges(data="weight")})
    assert degrees == pytest.approx(
        {v: graph.in_degree(v, "weight") - graph.out_degree(v, "weight") for v in graph}
    )
    with closing(sqlite3.connect(listed.path)) as db:
        ranks = db.execute(
            queries.statements("canned")["synonym_pagerank"], {"word": word, "pos": pos}
        )
        assert dict(ranks) == pytest.approx(nx.pagerank(graph, tol=1e-13, max_iter=999))
    cosines = dict(view("synonym, esa", "esa_similarity"))
    assert cosines
    assert cosines == pytest.approx(
        {other: listed.similarity(word, other).esa for other in cosines}, abs=1e-6
    )


def test_a_load_refreshes_the_rankings(empty_db):
    loaders.load(empty_db, "thesaurus", [FIXTURES / "moby.txt"])
    assert ("sly",) in sql(empty_db, "SELECT synonym FROM synonym_rankings WHERE word = 'clever'")


def test_functions_on_another_database_answer_from_the_starter(starter):
    with closing(sqlite3.connect(":memory:")) as db:
        lexdb.register(db)
        found = db.execute(
            "SELECT json_extract(value, '$.lemma') FROM json_each(substitute('A big dog.', 'big'))"
        )
        assert [lemma for (lemma,) in found] == [
            s.lemma for s in starter.substitute("A big dog.", "big").substitutes
        ]
        pair = starter.similarity("cat", "dog")
        row = db.execute(
            "SELECT dsim('cat', 'dog'), esa('cat', 'dog'), esa(NULL, 'dog'), describe('zorblax')"
        )
        assert row.fetchone() == (pair.dsim, pair.esa, None, "[]")


def test_is_offensive(small_db):
    with closing(sqlite3.connect(small_db)) as db:
        lexdb.register(db)
        row = db.execute("SELECT is_offensive('shit'), is_offensive('snow'), is_offensive(NULL)")
        assert row.fetchone() == (1, 0, None)
        assert db.execute("SELECT is_offensive(7), is_offensive('')").fetchone() == (0, 0)


def test_functions_use_the_connections_own_file(small_db):
    statement = "SELECT json_extract(describe('milk'), '$[0].descriptor') AS top"
    expected = [{"top": lexdb.open(small_db).describe("milk").descriptors[0].descriptor}]
    assert json.loads(run("sql", statement, "--db", small_db, "--json").stdout) == expected
    assert (
        json.loads(
            subprocess.check_output([sys.executable, "-m", "sqlite_utils", small_db, statement])
        )
        == expected
    )


def test_lexdb_sql_only_reads_and_says_what_failed(own_db):
    assert_refused(run("sql", "DELETE FROM words", "--db", own_db), "readonly")
    assert_refused(run("sql", "PRAGMA journal_mode = WAL", "--db", own_db), "not authorized")
    assert_refused(run("sql", "SELECT substitute('a b', 'c')", "--db", own_db), "not in the text")
