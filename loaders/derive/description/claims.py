"""Divide what the corpora say of a word among the word's senses."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, matrix, row_numbers, sample, with_values

# All of these were set by reading examples.
_BY_SUBJECT = 12  # a sense's claim on a descriptor grows by e to this times their cosine
_BY_SHARE = 0.8  # and as this power of the sense's share of its word
_WITHOUT_VECTOR = 10  # multiplies that power where there is no cosine, so the main sense wins
_LEAST_CLAIM = 0.3  # against that of the strongest sense


class Claims:
    """How much of some words' evidence belongs to each of some topics."""

    def __init__(self, topics: Topics, ids: Array, used: Matrix) -> None:
        """`used` has the share of each word, for each of the topics in `ids`."""
        self._topics, self._ids = topics, ids
        self.words, self._rows = used.indices, row_numbers(used)  # one for each use
        shape = (len(ids), len(self.words))
        self._by_topic = matrix(self._rows, np.arange(len(self.words)), 1, shape)

    def divided(self, evidence: Mapping[str, Matrix], of_any_pos: set[str]) -> dict[str, Matrix]:
        """Turn evidence with a row for each of `words` into evidence with a row for each topic.

        A noun's senses do not compete with a verb's for an arc, but do for the rest: `of_any_pos`.
        """
        cells: Matrix = sum(evidence.values())
        cells.sort_indices()
        among_sort, among_all = (
            with_values(cells, claim * (claim >= _LEAST_CLAIM))
            for claim in self._of(cells.indptr, cells.indices)
        )
        return {
            name: self._by_topic @ (rows * (among_all if name in of_any_pos else among_sort))
            for name, rows in evidence.items()
        }

    def on(self, rows: Array, descriptors: Array) -> Array:
        """The claim of some topics on some descriptors, within each topic's own word."""
        shape = (len(self._ids), self._topics.roles.corpora.size)
        own = self.words == self._topics.words[self._ids[self._rows]]
        uses = with_values(self._by_topic, own[self._by_topic.indices])
        cells = uses.T.tocsr() @ matrix(rows, descriptors, 1, shape)
        claims = uses @ with_values(cells, self._of(cells.indptr, cells.indices)[1])
        return sample(claims, rows, descriptors)

    def _of(self, bounds: Array, descriptors: Array) -> Array:
        """The claims on the descriptors of each use: among senses of its sort, and among all."""
        topics, roles = self._topics, self._topics.roles
        found, shares = np.ones((2, len(descriptors)), np.float32), topics.shares
        sorts = np.where(topics.sorts[shares.indices] == Sort.NAME, 0, topics.sorts[shares.indices])
        places = roles.vector[descriptors]
        own = zip(self.words.tolist(), self._ids[self._rows].tolist(), strict=True)
        for (word, topic), (start, end) in zip(own, pairwise(bounds.tolist()), strict=True):
            senses = slice(shares.indptr[word], shares.indptr[word + 1])
            if senses.stop - senses.start > 1 and end > start:
                rivals = shares.indices[senses]
                vectors = topics.vectors[rivals] * np.float32(_BY_SUBJECT / VECTOR_LENGTH**2)
                scores = vectors @ roles.figures.lsa[places[start:end]].astype(np.float32).T
                scores += _BY_SHARE * np.log(shares.data[senses, None])
                scores[:, places[start:end] == 0] *= _WITHOUT_VECTOR
                at = int((rivals == topic).argmax())
                alike = sorts[senses] == sorts[senses][at]
                found[0, start:end] = np.exp(scores[at] - scores[alike].max(axis=0))
                found[1, start:end] = np.exp(scores[at] - scores.max(axis=0))
        return found
