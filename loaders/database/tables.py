"""Insert whole columns from NumPy arrays. This is the fast path, for tables of many rows."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.grammar_codes import FIRST_LINK
from lexdb.support.arrays import Array

Column: TypeAlias = Array | Sequence[Any] | int

# Both were set by timing. A block is what is converted to Python objects at one time.
_VALUES_PER_STATEMENT = (12_000, 200, 1)  # the smaller sizes take the rows that are left over
_STATEMENTS_PER_BLOCK = 10


def insert(db: sqlite3.Connection, table: str, **columns: Column) -> None:
    """Insert parallel columns; a plain integer stands for a constant column."""
    _write(db, f"INSERT INTO {table}", "", columns)


def replace(db: sqlite3.Connection, table: str, **columns: Column) -> None:
    """The same, in place of any rows that have the same keys."""
    _write(db, f"REPLACE INTO {table}", "", columns)


def add(db: sqlite3.Connection, table: str, count: str, **columns: Column) -> None:
    """The same, except that the column `count` is added to that of a row with the same key."""
    ending = f" ON CONFLICT DO UPDATE SET {count} = {count} + excluded.{count}"
    _write(db, f"INSERT INTO {table}", ending, columns)


def _write(db: sqlite3.Connection, verb: str, ending: str, columns: dict[str, Column]) -> None:
    """Many rows go into each statement, which is three times as fast as one row in each."""
    varying = [column for column in columns.values() if not isinstance(column, int)]
    row = ",".join(str(int(c)) if isinstance(c, int) else "?" for c in columns.values())
    head = f"{verb} ({','.join(columns)}) VALUES "
    width, sizes = len(varying), [max(most // len(varying), 1) for most in _VALUES_PER_STATEMENT]
    at_once = sizes[0] * _STATEMENTS_PER_BLOCK
    for start in range(0, len(varying[0]), at_once):
        block = [column[start : start + at_once] for column in varying]
        flat: list[Any] = [None] * (width * len(block[0]))
        for i, column in enumerate(block):
            flat[i::width] = column.tolist() if isinstance(column, np.ndarray) else column
        for rows in sizes:
            step = rows * width
            if whole := len(flat) - len(flat) % step:
                statement = head + ",".join(repeat(f"({row})", rows)) + ending
                db.executemany(statement, (flat[i : i + step] for i in range(0, whole, step)))
                flat = flat[whole:]


@contextmanager
def without_index(db: sqlite3.Connection, name: str) -> Iterator[None]:
    """Building an index after a bulk insert is far quicker than keeping it up during one."""
    (statement,) = db.execute("SELECT sql FROM sqlite_master WHERE name = ?", [name]).fetchone()
    db.execute(f"DROP INDEX {name}")
    yield
    db.execute(statement)


def insert_lists(
    db: sqlite3.Connection, table: str, others: Array, amounts: Array, **keys: Array | int
) -> None:
    """Insert one row for each run of equal keys, with its `others` and `amounts` as blobs."""
    if not len(others):
        return
    starts = run_starts(key for key in keys.values() if not isinstance(key, int))
    bounds = np.append(starts, len(others))
    encoded = blobs.encode_lists(table, others, amounts, bounds)
    insert(
        db,
        table,
        **{name: key if isinstance(key, int) else key[starts] for name, key in keys.items()},
        others=encoded[0],
        amounts=encoded[1],
    )


def insert_pairs(
    db: sqlite3.Connection, source: int, relation: int, words: Array, others: Array, amounts: Array
) -> None:
    insert_lists(
        db, "pair_counts", others, amounts, source_id=source, relation=int(relation), word_id=words
    )


def insert_arcs(
    db: sqlite3.Connection, source: int, links: Array, words: Array, others: Array, amounts: Array
) -> None:
    """Insert arcs that are in the order of their words and, within each link, of the others."""
    order = np.argsort(links.astype(np.uint8), kind="stable")
    keys = {"relation": links[order] + FIRST_LINK, "word_id": words[order]}
    insert_lists(db, "pair_counts", others[order], amounts[order], source_id=source, **keys)


def run_starts(keys: Iterable[Array]) -> Array:
    """The rows at which any of some parallel, non-empty arrays changes."""
    changed = np.logical_or.reduce([key[1:] != key[:-1] for key in keys])
    return np.flatnonzero(np.append(True, changed))
