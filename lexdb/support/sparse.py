"""Sparse matrices. SciPy is slow to import, so that waits until one is made."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lexdb.support.arrays import Array, top

Matrix: TypeAlias = Any  # scipy.sparse.csr_array, which has no type stubs

_CELLS_PER_SAMPLE = 2  # set by timing


class Cells(NamedTuple):
    rows: Array
    columns: Array
    amounts: Array


def matrix(
    rows: Array,
    columns: Array,
    values: Array | float,
    shape: tuple[int, int],
    dtype: type = np.float32,
) -> Matrix:
    """Build a matrix, adding up the values of repeated cells."""
    from scipy import sparse

    data: Array = np.broadcast_to(np.asarray(values, dtype=dtype), rows.shape)
    cells = (rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False))
    return sparse.coo_array((data, cells), shape=shape).tocsr()


def row_numbers(m: Matrix) -> Array:
    """The row of each stored value."""
    return np.repeat(np.arange(m.shape[0], dtype=np.int32), np.diff(m.indptr))


def with_values(m: Matrix, values: Array) -> Matrix:
    """The same cells with other values, less those that are now zero."""
    from scipy import sparse

    result = sparse.csr_array(
        (values.astype(np.float32), m.indices.copy(), m.indptr.copy()), m.shape
    )
    result.eliminate_zeros()
    return result


def binary(m: Matrix) -> Matrix:
    return with_values(m, m.data != 0)


def normalised(m: Matrix) -> Matrix:
    """Scale each row to sum to 1."""
    return with_values(m, m.data / np.maximum(m.sum(axis=1), 1e-12)[row_numbers(m)])


def unit_rows(m: Matrix) -> Matrix:
    """Scale each row to length 1."""
    rows = row_numbers(m)
    return with_values(m, m.data / np.sqrt(np.bincount(rows, m.data**2) + 1e-12)[rows])


def strongest(m: Matrix, k: int) -> Matrix:
    """Keep the k highest values of each row."""
    return with_values(m, m.data * top(row_numbers(m), m.data, k))


def sample(m: Matrix, rows: Array, columns: Array) -> Array:
    """The values of the given cells."""
    if not rows.size or not m.nnz:
        return np.zeros(rows.shape, np.float32)
    cells = rows.ravel(), columns.ravel()
    # Dropping the other cells spares sorting them, and SciPy would not bisect rows for so few.
    if m.nnz > _CELLS_PER_SAMPLE * rows.size:
        m = m.multiply(matrix(*cells, True, m.shape, bool))
    m.sort_indices()
    found: Array = m[cells].reshape(rows.shape)
    return found


def ppmi(counts: Matrix, smoothing: float = 0.75) -> Matrix:
    """Positive pointwise mutual information, with the columns' totals raised to `smoothing`."""
    columns = counts.sum(axis=0) ** smoothing
    columns = (columns / max(columns.sum(), 1)).astype(np.float32)
    expected = counts.sum(axis=1)[row_numbers(counts)] * columns[counts.indices]
    return with_values(counts, np.maximum(np.log(counts.data / expected), 0))


def transposed(m: Matrix) -> Matrix:
    return m.T.tocsr()
