"""Datasette and `lexdb sql -p` bind every value as text. Numbers must still act as numbers."""

import json
import operator
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlencode

import pytest
from conftest import assert_refused, run, sql, write_corpus
from test_web import plain

import lexdb
from lexdb import loaders, queries
from lexdb.integrations.read_only import query

VIEWS = queries.statements("views")
# Each operator has its SQL, its name in Datasette, and its meaning.
OPERATORS = [
    ("= :v", "exact", operator.eq),
    ("!= :v", "not", operator.ne),
    ("> :v", "gt", operator.gt),
    (">= :v", "gte", operator.ge),
    ("< :v", "lt", operator.lt),
    ("<= :v", "lte", operator.le),
    ("IN (:v, -99)", "in", operator.eq),
    ("NOT IN (:v, -99)", "notin", operator.ne),
]


@pytest.fixture(scope="module")
def old_db(labelled_db, tmp_path_factory):
    """A database whose stored views cast nothing, like those of lexdb 0.1.0."""
    path = shutil.copy(labelled_db, tmp_path_factory.mktemp("old") / "old.db")
    for name, select in VIEWS.items():
        uncast = re.sub(r"\bCAST(?=\()| AS (DOUBLE|BIGINT|INTEGER|TEXT)(?=\))", "", select)
        sql(path, f"DROP VIEW {name}")
        sql(path, f"CREATE VIEW {name} AS\n{uncast}")
    assert not sql(path, "SELECT * FROM synonym_rankings WHERE score > '0'")
    return path


def filters(names, rows):
    """Yield a filter for each numeric column and operator, with the number of rows it keeps."""
    numeric = [i for i, value in enumerate(rows[0]) if isinstance(value, int | float)]
    assert numeric
    for i in numeric:
        values = sorted(row[i] for row in rows)
        # SQLite does not promise to read all 17 digits of a float exactly.
        middle = round(values[len(values) // 2], 6)
        for clause, key, holds in OPERATORS:
            yield names[i], clause, key, str(middle), sum(holds(v, middle) for v in values)


def filters_of(path, view):
    names = [name for (name,) in sql(path, "SELECT name FROM pragma_table_info(?)", view)]
    return list(filters(names, sql(path, f"SELECT * FROM {view}")))


@pytest.mark.parametrize("view", VIEWS)
def test_stored_views_and_lexdb_sql_filter_by_text(labelled_db, old_db, view):
    before = old_db.read_bytes()
    with closing(sqlite3.connect(labelled_db)) as db, lexdb.open(old_db) as old:
        for column, clause, _, value, count in filters_of(labelled_db, view):
            statement = f"SELECT count(*) FROM {view} WHERE {column} {clause}"
            assert db.execute(statement, {"v": value}).fetchall() == [(count,)], statement
            assert query(old, statement, {"v": value})[1] == [(count,)], statement
    assert old_db.read_bytes() == before


@pytest.mark.parametrize("kind", ["current", "old", "old and immutable"])
def test_datasette_filters_every_numeric_column(labelled_db, old_db, kind):
    path = labelled_db if kind == "current" else old_db
    before = path.read_bytes()
    expected = {
        f"/{path.stem}/{view}.json?{column}__{key}={value}&_nofacet=1&_size=1": count
        for view in VIEWS
        for column, _, key, value, count in filters_of(labelled_db, view)
    }
    files, immutables = ([], [str(path)]) if "immutable" in kind else ([path], [])
    page, *replies = plain(files, f"/{path.stem}", *expected, immutables=immutables)
    counts = [reply.json()["filtered_table_rows_count"] for reply in replies]
    assert dict(zip(expected, counts, strict=True)) == expected
    assert "attached" not in page.text
    assert path.read_bytes() == before


def test_canned_queries_give_numbers_that_filter_by_text(starter):
    """Each query runs with its default words, which were chosen to have answers in the starter."""
    (listing,) = plain([starter.path], "/en.json")
    assert len(listing.json()["queries"]) == 6
    for canned in listing.json()["queries"]:
        empty = dict.fromkeys(re.findall(r":(\w+)", canned["sql"]), "")
        for column, clause, _, value, count in filters(*query(starter, canned["sql"], empty)):
            statement = f"SELECT count(*) FROM ({canned['sql']}) WHERE {column} {clause}"
            assert query(starter, statement, empty | {"v": value})[1] == [(count,)], statement


def test_the_command_filters_an_old_file_and_still_only_reads(old_db):
    statement = "SELECT count(*) AS n FROM synonym_rankings WHERE score > :least"
    ((count,),) = sql(old_db, statement.replace(":least", "0.05"))
    printed = run("sql", statement, "-p", "least=0.05", "--db", old_db, "--json").stdout
    assert json.loads(printed) == [{"n": count}] != [{"n": 0}]
    assert_refused(run("sql", "DELETE FROM words", "--db", old_db), "readonly")


# Datasette has sqlite3 report each error in a function, which pytest turns into a warning.
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    "call", ["describe('snow', :n)", "substitute('A bright boy.', 'bright', :n)"]
)
def test_a_count_may_come_from_a_form_field(own_db, tmp_path, call):
    qualities = ["red", "wet", "hot", "old", "new", "big", "sad", "dry", "fat", "raw", "shy", "odd"]
    (tmp_path / "many.txt").write_text(",".join(["bright", *qualities]))
    loaders.load(own_db, "thesaurus", [tmp_path / "many.txt"])
    similes = [f"It was as {quality} as snow." for quality in qualities] * 3
    loaders.load(own_db, "corpus", [write_corpus(tmp_path / "similes.jsonl", similes)])
    statement = f"SELECT json_array_length({call}) AS n"
    lengths = {"3": 3, " 4 ": 4, "2.0": 2, "": 10, " ": 10}
    refused = ["0", "-1", "2.5", "many", "1001", "9" * 5000]
    replies = plain(
        [own_db],
        *(f"/own.json?{urlencode({'sql': statement, 'n': n})}" for n in [*lengths, *refused]),
        settings={"sql_time_limit_ms": 60_000},
    )
    assert [r.json()["rows"] for r in replies[: len(lengths)]] == [[[n]] for n in lengths.values()]
    for reply in replies[len(lengths) :]:
        assert reply.status_code == 400
        assert "between 1 and 1,000" in reply.json()["error"]
