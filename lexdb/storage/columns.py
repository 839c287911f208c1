"""Read whole columns of a table into NumPy arrays."""

import sqlite3

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.codes import Space
from lexdb.support.arrays import Array


def select(db: sqlite3.Connection, columns: str, source: str) -> list[Array]:
    """Read the integer `columns` of `SELECT columns FROM source`, without a tuple for each row."""
    joined = ",".join(f"group_concat({column})" for column in columns.split(","))
    texts = db.execute(f"SELECT {joined} FROM {source}").fetchone()
    return [np.fromstring(text or "", dtype=np.int64, sep=",") for text in texts]


def among(column: str, ids: Array) -> str:
    """The SQL condition that a column has one of some integers. SQLite can use an index for it."""
    return f"{column} IN (SELECT value FROM json_each('{ids.tolist()}'))"


def read_candidates(
    db: sqlite3.Connection, words: Array | None = None
) -> tuple[Array, Array, Array, Array]:
    """The `candidates` table with a row for each candidate: word, pos, candidate and amounts."""
    wanted = "1" if words is None else among("word_id", words)
    query = f"SELECT word_id, pos, others, amounts FROM candidates WHERE {wanted} ORDER BY 1, 2"
    rows = db.execute(query).fetchall()
    lengths, others, amounts = blobs.decode_lists("candidates", rows)
    keys = np.array([row[:2] for row in rows], np.int32).reshape(-1, 2)
    words, pos = np.repeat(keys, np.array(lengths, int), axis=0).T
    return words, pos, others, amounts


def read_vectors(db: sqlite3.Connection, space: Space) -> tuple[Array, Array]:
    """The ids of the words that have a vector in a space, and those vectors."""
    query = "SELECT word_id, amounts FROM vectors WHERE space = ? ORDER BY word_id"
    rows = db.execute(query, [space]).fetchall()
    return np.array([row[0] for row in rows], np.int64), blobs.decode_vectors([r[1] for r in rows])
