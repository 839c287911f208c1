"""The reduce step: add up a sparse matrix of any size, exactly, in bounded memory."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lexdb.support.arrays import Array
from lexdb.support.parallel import thread_map
from lexdb.support.sparse import Cells, Matrix, matrix, row_numbers

CELLS_IN_MEMORY = 4_000_000  # about 50 MB; set by eye
_CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("amount", "<i4")])
_INDEX_STEP = 1024  # a run's index has the row of one cell in this many; set by eye
_END_ROW = np.iinfo(np.int32).max


class Spill:
    """Cells gather in memory, go to disk in sorted runs, and are merged by ranges of rows."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._waiting: list[Cells] = []
        self._runs: list[tuple[int, int, Array]] = []  # the offset, length and index of each
        self._written = 0

    def add(self, cells: Cells) -> None:
        if len(cells.rows):
            self._waiting.append(cells)
        if sum(len(part.rows) for part in self._waiting) >= CELLS_IN_MEMORY:
            self._flush()

    def totals(self) -> Iterator[Cells]:
        """The summed cells in order of row and column, a range of whole rows at a time."""
        if not self._runs:
            if self._waiting:
                yield self._take()
            return
        self._flush()
        marks = np.sort(np.concatenate([index for _, _, index in self._runs]))
        step = max(CELLS_IN_MEMORY // _INDEX_STEP, 1)
        edges = np.unique([0, *marks[step::step], _END_ROW]).tolist()
        yield from thread_map(self._merge, itertools.pairwise(edges))
        self._path.unlink()

    def _take(self) -> Cells:
        parts, self._waiting = self._waiting, []
        return _summed(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def _flush(self) -> None:
        if not self._waiting:
            return
        cells = self._take()
        run = np.empty(len(cells.rows), _CELL)
        run["row"], run["column"], run["amount"] = cells
        with self._path.open("ab") as file:
            file.write(run.data)
        self._runs.append((self._written, len(run), cells.rows[::_INDEX_STEP].copy()))
        self._written += len(run)

    def _merge(self, rows: tuple[int, int]) -> Cells:
        parts = []
        for offset, length, index in self._runs:
            first, last = (index.searchsorted(rows) * _INDEX_STEP).tolist()
            first, last = max(first - _INDEX_STEP, 0), min(last, length)
            start = (offset + first) * _CELL.itemsize
            part = np.fromfile(self._path, _CELL, last - first, offset=start)
            parts.append(part[slice(*part["row"].searchsorted(rows))])
        cells = np.concatenate(parts)
        return _summed(cells["row"], cells["column"], cells["amount"])


def _summed(rows: Array, columns: Array, amounts: Array) -> Cells:
    if not len(rows):
        return Cells(rows, columns, amounts)
    shape = (int(rows.max()) + 1, int(columns.max()) + 1)
    total: Matrix = matrix(rows, columns, amounts, shape, np.int32)
    return Cells(row_numbers(total), total.indices, total.data)
