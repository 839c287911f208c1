"""Encode and decode every blob that a database holds. No other module knows their bytes."""

import io
import sqlite3
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lexdb.support.arrays import Array

# The groups of signals whose weighted sums `candidates.amounts` holds for each candidate.
EVIDENCE_GROUPS = ("sense", "wordnet", "thesaurus", "dictionary", "related", "overlap")
EVIDENCE_STEPS = 4  # a sum is stored as a whole number of quarters
AFFINITY_STEPS = 3  # the same for an affinity
VECTOR_LENGTH = 24  # of a stored word vector; rounding to whole numbers moves a cosine by 0.02

_ID = np.dtype("<i4")
# The counts in a row of `pair_counts` take the fewest bytes that hold its largest one.
_COUNT_OF_WIDTH: dict[int, np.dtype[Any]] = {
    1: np.dtype("u1"),
    2: np.dtype("<u2"),
    4: np.dtype("<i4"),
}
_COORDINATE = np.dtype("i1")
_ONE_STEP_EACH = np.full(len(EVIDENCE_GROUPS), 1 / EVIDENCE_STEPS, np.float32)


class Lists(NamedTuple):
    """Some rows of `pair_counts` or `candidates`, joined end to end."""

    lengths: list[int]  # how many entries each row has
    others: Array
    amounts: Array  # a count for each pair, or a row of `EVIDENCE_GROUPS` for each candidate


def decode_lists(table: str, rows: Sequence[Sequence[Any]]) -> Lists:
    """Decode rows whose last two columns are the `others` and `amounts` of `table`."""
    lengths = [len(row[-2]) // _ID.itemsize for row in rows]
    others = np.frombuffer(b"".join([row[-2] for row in rows]), _ID)
    if table == "candidates":
        amounts = np.frombuffer(b"".join([row[-1] for row in rows]), _COORDINATE)
        return Lists(lengths, others, amounts.reshape(-1, len(EVIDENCE_GROUPS)))
    counts = [decode_counts(*row[-2:])[1] for row in rows]
    return Lists(lengths, others, np.concatenate(counts or [others], dtype=np.int32))


def decode_counts(others: bytes, amounts: bytes) -> tuple[Array, Array]:
    """One row of `pair_counts`. Its counts may be as narrow as one byte."""
    ids = np.frombuffer(others, _ID)
    return ids, np.frombuffer(amounts, _COUNT_OF_WIDTH[len(amounts) // len(ids)])


def encode_lists(
    table: str, others: Array, amounts: Array, bounds: Array
) -> tuple[list[bytearray], list[bytearray]]:
    """The `others` and `amounts` of rows that start and end at the entries in `bounds`."""
    if table == "candidates":
        return _cut(others, bounds, _ID), _cut(amounts, bounds, _COORDINATE)
    return _cut(others, bounds, _ID), _cut_counts(amounts.astype(np.int32, copy=False), bounds)


def _cut_counts(counts: Array, bounds: Array) -> list[bytearray]:
    """No row may be empty, since its length is what tells the width of its counts."""
    largest = np.maximum.reduceat(counts.view(np.uint32), bounds[:-1])
    widths = np.select([largest < 2**8, largest < 2**16], [1, 2], 4).tolist()
    data = {width: bytearray(counts.astype(_COUNT_OF_WIDTH[width]).data) for width in set(widths)}
    return [
        data[width][start * width : end * width]
        for width, (start, end) in zip(widths, pairwise(bounds.tolist()), strict=True)
    ]


def encode_vectors(vectors: Array) -> list[bytearray]:
    """A blob for each row of a matrix, which is rounded to whole numbers."""
    rounded = np.clip(np.rint(vectors), -127, 127)
    return _cut(rounded, np.arange(len(vectors) + 1), _COORDINATE)


def decode_vectors(blobs: Sequence[bytes]) -> Array:
    return np.frombuffer(b"".join(blobs), _COORDINATE).reshape(-1, len(blobs[0]) if blobs else 1)


def _cut(values: Array, bounds: Array, dtype: np.dtype[Any]) -> list[bytearray]:
    typed = np.ascontiguousarray(values, dtype=dtype)
    data = bytearray(typed.data)  # sqlite3 binds a bytearray faster than it does bytes
    edges = (bounds * (typed.nbytes // max(len(typed), 1))).tolist()
    return [data[start:end] for start, end in pairwise(edges)]


def round_evidence(sums: Array) -> Array:
    """The amounts to store for each candidate's sums, which have a column for each group.

    The running total is rounded, rather than each sum, so that the errors do not add up.
    """
    running = np.rint(np.cumsum(sums, axis=1) * EVIDENCE_STEPS)
    amounts: Array = np.clip(np.diff(running, axis=1, prepend=0), -127, 127).astype(np.int8)
    return amounts


def total_evidence(amounts: Array) -> Array:
    """Each candidate's stored sums, added up over the groups."""
    total: Array = amounts.astype(np.float32) @ _ONE_STEP_EACH
    return total


def encode_affinities(amounts: Array, bounds: Array) -> list[bytearray]:
    """Rows of `affinities`, from whole numbers of steps that start and end at `bounds`."""
    return _cut(amounts.clip(-127, 127), bounds, _COORDINATE)


def decode_affinities(blob: bytes, candidates: int) -> Array:
    """[sense, candidate], in whole steps."""
    return np.frombuffer(blob, _COORDINATE).reshape(-1, candidates)


def encode_array(array: Array) -> memoryview:
    """A row of the `arrays` table, in NumPy's .npy format."""
    data = io.BytesIO()
    np.save(data, array, allow_pickle=False)
    return data.getbuffer()


def decode_array(blob: sqlite3.Blob) -> Array:
    return np.lib.format.read_array(blob)
