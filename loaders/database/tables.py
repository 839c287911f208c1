"""Insert whole columns from NumPy arrays. This is the fast path, for tables of many rows."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, repeat
from typing import Any, TypeAlias

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.grammar_codes import FIRST_LINK
from lexdb.support.arrays import Array

Column: TypeAlias = Array | Sequence[Any] | int
_Parts: TypeAlias = list[tuple[Any, int]]  # the columns in one parameter, each with its shift

# These were set by timing. A block is what is converted to Python objects at one time.
_VALUES_PER_STATEMENT = (12_000, 200, 1)  # the smaller sizes take the rows that are left over
_STATEMENTS_PER_BLOCK = 10
_ENTRIES_PER_BLOCK = 2**20  # of lists
_INTEGER_BITS = 63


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
    parameters, expressions = _parameters(columns.values())
    head = f"{verb} ({','.join(columns)}) SELECT {','.join(expressions)} FROM (VALUES "
    width, row = len(parameters), f"({','.join('?' * len(parameters))})"
    sizes = [max(most // len(columns), 1) for most in _VALUES_PER_STATEMENT]
    at_once = sizes[0] * _STATEMENTS_PER_BLOCK
    for start in range(0, len(parameters[0][0][0]), at_once):
        block = [_bound(parts, slice(start, start + at_once)) for parts in parameters]
        flat: list[Any] = [None] * (width * len(block[0]))
        for i, values in enumerate(block):
            flat[i::width] = values
        for rows in sizes:
            step = rows * width
            if whole := len(flat) - len(flat) % step:
                statement = f"{head}{','.join(repeat(row, rows))}) WHERE true{ending}"
                db.executemany(statement, (flat[i : i + step] for i in range(0, whole, step)))
                flat = flat[whole:]


def _parameters(columns: Iterable[Column]) -> tuple[list[_Parts], list[str]]:
    """The parameters of a row, and the SQL that gives each column from them.

    Binding a value costs more than SQLite's arithmetic does, so small integers share a parameter.
    """
    parameters: list[_Parts] = []
    expressions: list[str] = []
    used = _INTEGER_BITS  # of the last parameter
    for column in columns:
        if isinstance(column, int):
            expressions.append(str(int(column)))
            continue
        bits = _bits(column)
        if not bits or used + bits > _INTEGER_BITS:
            parameters.append([])
            used = 0
        parameters[-1].append((column, used))
        name = f"column{len(parameters)}"
        expressions.append(f"{name} >> {used} & {2**bits - 1}" if bits else name)
        used += bits or _INTEGER_BITS
    return parameters, expressions


def _bits(column: Array | Sequence[Any]) -> int:
    """How many bits the column needs, or 0 unless it is an array of integers from 0 up."""
    if isinstance(column, np.ndarray) and column.dtype.kind == "i" and column.min(initial=0) >= 0:
        return int(column.max(initial=1)).bit_length()
    return 0


def _bound(parts: _Parts, rows: slice) -> Sequence[Any]:
    """The values of one parameter for some rows."""
    values = parts[0][0][rows]
    for column, shift in parts[1:]:
        values = values | np.left_shift(column[rows], shift, dtype=np.int64)
    bound: Sequence[Any] = values.tolist() if isinstance(values, np.ndarray) else values
    return bound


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
    edges = np.append(starts, len(others))
    for first, last in pairwise([*run_starts([starts // _ENTRIES_PER_BLOCK]), len(starts)]):
        bounds, at = edges[first : last + 1], slice(edges[first], edges[last])
        lists = blobs.encode_lists(table, others[at], amounts[at], bounds - bounds[0])
        own = {
            name: key if isinstance(key, int) else key[bounds[:-1]] for name, key in keys.items()
        }
        insert(db, table, **own, others=lists[0], amounts=lists[1])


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
