"""Place a bag of words among the topics of LSA, so that senses and articles can be compared."""

import numpy as np

from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.support.arrays import Array, row_dots, unit
from lexdb.support.sparse import Matrix, matrix, row_numbers

_COMMONEST = 13  # the ln of the uses in 100M tokens at which a word says nothing; set by eye
_ROWS_AT_ONCE = 50_000


def placed(roles: WordRoles, bags: Matrix) -> Array:
    """A vector for each row of words, in which rarer words count more. An empty row has zeros."""
    log_uses = np.log1p(roles.frequency[bags.indices] * roles.figures.per_100m)
    weights = bags.data * np.maximum(_COMMONEST - log_uses, 1)
    return summed(bags, roles.vector, weights, roles.figures.lsa)


def summed(bags: Matrix, rows: Array, weights: Array, vectors: Array) -> Array:
    """The direction of each bag's words. `rows` has the place of each word in `vectors`."""
    shape = (bags.shape[0], len(vectors))
    cells, floats = (
        matrix(row_numbers(bags), rows[bags.indices], weights, shape),
        vectors.astype("f4"),
    )
    found = np.zeros((shape[0], vectors.shape[1]), np.int8)
    for start in range(0, shape[0], _ROWS_AT_ONCE):
        some = slice(start, min(start + _ROWS_AT_ONCE, shape[0]))
        found[some] = np.rint(unit(cells[some] @ floats) * VECTOR_LENGTH)
    return found


def closeness(first: Array, rows: Array, second: Array, others: Array) -> Array:
    """The cosine of each pair of rows of two arrays of such vectors."""
    return row_dots(first, rows, second, others) * np.float32(VECTOR_LENGTH**-2)
