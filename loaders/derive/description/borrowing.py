"""The first pass: rank common nouns by their own evidence, and pass that on to similar words."""

import numpy as np

from lexdb.loaders.derive.description.labels import kinds
from lexdb.loaders.derive.description.ranker import Ranker, blocks
from lexdb.storage.codes import KINDS, NOUN
from lexdb.support.arrays import Array
from lexdb.support.parallel import thread_map
from lexdb.support.sparse import Matrix, matrix, strongest

# All of these were set by eye.
_COMMON_NOUNS = 12_000  # how many nouns can be a word's neighbours
_NEIGHBOURS = 20
_FROM_EACH, _KEPT = 25, 100  # descriptors taken from each neighbour, and kept from all of them
_SHARPNESS = 4  # a neighbour counts by this power of its cosine
_WEIGHT_PRIOR = 0.2  # added to the sum of the weights, so that distant neighbours give little


def borrowed_descriptors(ranker: Ranker, ids: Array) -> Matrix:
    """A row for each word, laid out as `signals.similar.Borrowed` describes."""
    from scipy import sparse

    roles, size = ranker.roles, ranker.roles.corpora.size
    mostly_noun = roles.pos_shares[:, NOUN] > 1 / 2
    nouns = np.flatnonzero(roles.described & (roles.vector > 0) & roles.usable & mostly_noun)
    nouns = np.sort(nouns[np.argsort(-roles.frequency[nouns], kind="stable")[:_COMMON_NOUNS]])
    k = min(_NEIGHBOURS + 1, len(nouns))  # a noun is its own nearest neighbour
    if not k:
        return matrix(nouns, nouns, 0, (len(ids), 2 * size))

    def own(block: Array) -> Matrix:
        words, others, shares, signals = ranker.best(block, None, np.full(len(block), _FROM_EACH))
        halves = (shares, shares * (kinds(signals) == KINDS.index("broader")))
        return sparse.hstack(
            [matrix(words, others, half, (len(block), size)) for half in halves], format="csr"
        )

    of_nouns = sparse.vstack(list(thread_map(own, blocks(nouns))))
    noun_vectors = roles.joined_vectors(nouns)

    def borrow(block: Array) -> Matrix:
        placed = np.flatnonzero(roles.vector[block])
        closeness = roles.joined_vectors(block[placed]) @ noun_vectors.T
        nearest = np.argpartition(closeness, -k, axis=1)[:, -k:]
        weights = np.maximum(np.take_along_axis(closeness, nearest, axis=1), 0) ** _SHARPNESS
        weights[weights < roles.least_closeness**_SHARPNESS] = 0
        weights[nouns[nearest] == block[placed, None]] = 0
        weights /= weights.sum(axis=1, keepdims=True) + _WEIGHT_PRIOR
        shape = (len(block), len(nouns))
        neighbours = matrix(np.repeat(placed, k), nearest.ravel(), weights.ravel(), shape)
        return strongest(neighbours @ of_nouns, _KEPT)

    return sparse.vstack(list(thread_map(borrow, blocks(ids))), format="csr")
