"""Whole columns arrive in a table as they were given."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from lexdb.loaders.database import tables
from lexdb.storage import blobs


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:")) as db:
        yield db


@pytest.mark.parametrize("size", [0, 1, 23, 15_001])
def test_columns_of_every_kind_and_width(db, size):
    random = np.random.default_rng(0)
    columns = {
        "a": random.integers(0, 2**31, size, np.int32),
        "b": random.integers(0, 2**31, size, np.int32),
        "c": random.integers(0, 2, size, np.int8),
        "d": np.full(size, 2**63 - 1),
        "e": random.integers(-5, 5, size),
        "f": np.zeros(size, int),
        "g": random.random(size),
        "h": [None if i % 2 else str(i) for i in range(size)],
    }
    db.execute(f"CREATE TABLE t (constant, {','.join(columns)})")
    tables.insert(db, "t", constant=7, **columns)
    given = zip([7] * size, *map(list, columns.values()), strict=True)
    assert db.execute("SELECT * FROM t").fetchall() == list(given)


def test_lists_stay_whole_across_blocks(db, monkeypatch):
    monkeypatch.setattr(tables, "_ENTRIES_PER_BLOCK", 4)
    db.execute("CREATE TABLE pair_counts (source_id, relation, word_id, others, amounts)")
    words = np.repeat([1, 2, 3, 4], [3, 9, 1, 2])
    tables.insert_pairs(db, 1, 0, words, np.arange(15), np.arange(15) * 30)
    rows = db.execute("SELECT word_id, others, amounts FROM pair_counts").fetchall()
    lengths, others, amounts = blobs.decode_lists("pair_counts", rows)
    assert ([row[0] for row in rows], lengths) == ([1, 2, 3, 4], [3, 9, 1, 2])
    assert (others.tolist(), amounts.tolist()) == (list(range(15)), list(range(0, 450, 30)))
