"""The first pass: rank common nouns by their own evidence, and pass that on to similar ones."""

import numpy as np

from lexdb.loaders.derive.description.placing import places_of
from lexdb.loaders.derive.description.ranker import Ranker
from lexdb.loaders.derive.description.signals.similar import Borrowed
from lexdb.loaders.derive.description.synsets import FIELDS
from lexdb.loaders.derive.description.topics import Sort
from lexdb.storage.codes import KINDS
from lexdb.support.arrays import Array
from lexdb.support.parallel import thread_map
from lexdb.support.sparse import (
    Matrix,
    binary,
    matrix,
    normalised,
    row_numbers,
    sample,
    strongest,
    transposed,
    with_values,
)

# All of these were set by eye.
_COMMON_NOUNS = 14_000  # how many topics can be a topic's neighbours
_LEAST_SHARE = 0.3  # that such a topic has of its word
_NEIGHBOURS, _WIDER_CIRCLE = 20, 80
_FEWEST_MEMBERS = 6  # the common nouns that a class needs
_FROM_EACH, _KEPT = 25, 100  # descriptors taken from each neighbour, and kept from all of them
_SHARPNESS = 4  # a neighbour counts by this power of its cosine
_WEIGHT_PRIOR = 0.2  # added to the sum of the weights, so that distant neighbours give little
_BROADER = KINDS.index("broader")


class Lender:
    """Holds the descriptors of the common nouns, as they are before any borrowing."""

    def __init__(self, ranker: Ranker) -> None:
        from scipy import sparse

        self._ranker, topics, roles = ranker, ranker.topics, ranker.roles
        words = topics.words
        shares = sample(topics.shares, words, np.arange(len(words)))
        is_common = (roles.vector[words] > 0) & roles.usable[words] & (shares >= _LEAST_SHARE)
        nouns = np.flatnonzero(is_common & (topics.sorts == Sort.THING))
        uses = (roles.frequency[words] * shares)[nouns]
        self._nouns = nouns = np.sort(nouns[np.argsort(-uses, kind="stable")[:_COMMON_NOUNS]])
        if not len(nouns):
            return
        parts = zip(*thread_map(self._own, ranker.blocks(nouns)), strict=True)
        self._shares, self._broader = (sparse.vstack(part, format="csr") for part in parts)
        self._has = binary(self._shares) / _FROM_EACH
        self._vectors = places_of(topics, nouns).joined()
        classes = transposed(binary(self._classes(nouns)))
        self._members = np.diff(classes.indptr)
        self._of_class = strongest(normalised(classes) @ self._has, _KEPT)
        fields = topics.fields[nouns]
        by_field = matrix(fields, np.arange(len(nouns)), fields > 0, (FIELDS, len(nouns)))
        self._of_field = strongest(normalised(by_field) @ self._has, _KEPT)

    def _own(self, ids: Array) -> tuple[Matrix, Matrix]:
        pool, kinds, shares = self._ranker.best(ids, None, np.full(len(ids), _FROM_EACH))
        shape, cells = (len(ids), self._ranker.roles.corpora.size), (pool.rows, pool.descriptors)
        return matrix(*cells, shares, shape), matrix(*cells, shares * (kinds == _BROADER), shape)

    def _classes(self, ids: Array) -> Matrix:
        topics = self._ranker.topics
        return topics.synsets[ids] @ (topics.wordnet.up + topics.wordnet.above)

    def lend(self, ids: Array) -> Borrowed | None:
        """Only things borrow. What one person, verb or quality has says little of another."""
        topics, nouns = self._ranker.topics, self._nouns
        if not len(nouns) or topics.sorts[ids[0]] != Sort.THING:
            return None
        k = min(_WIDER_CIRCLE, len(nouns))
        closeness = places_of(topics, ids).joined() @ self._vectors.T
        nearest = np.argpartition(closeness, -k, axis=1)[:, -k:]
        cosines = np.take_along_axis(closeness, nearest, axis=1)
        cosines *= cosines >= topics.roles.least_closeness
        cosines *= topics.words[nouns[nearest]] != topics.words[ids, None]
        rows = np.repeat(np.arange(len(ids)), k)
        circle = matrix(rows, nearest.ravel(), cosines.ravel() ** _SHARPNESS, closeness.shape)
        near = _damped(strongest(circle, _NEIGHBOURS))
        # A class counts most when it is small, but has enough members to show what they share.
        classes = self._classes(ids)
        members = self._members[classes.indices]
        telling = classes.data * (members >= _FEWEST_MEMBERS) / np.sqrt(members + 1)
        return Borrowed(
            strongest(near @ self._shares, _KEPT),
            strongest(near @ self._broader, _FROM_EACH),
            strongest(_damped(circle) @ self._has, _KEPT),
            strongest(normalised(with_values(classes, telling)) @ self._of_class, _KEPT),
            self._of_field[topics.fields[ids]],
        )


def _damped(weights: Matrix) -> Matrix:
    totals = weights.sum(axis=1) + _WEIGHT_PRIOR
    return with_values(weights, weights.data / totals[row_numbers(weights)])
