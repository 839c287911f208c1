"""Give each topic the vectors that a word would have if it were used only in that sense."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description import subjects
from lexdb.loaders.derive.description.topics import Topics
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.support.arrays import Array, unit
from lexdb.support.sparse import normalised, sample

_OWN_VECTOR = 3  # how much a word's own vector counts, times the square of the share; set by eye


class Places(NamedTuple):
    """A row for each of some topics, scaled as the stored vectors are."""

    lsa: Array
    syntax: Array

    def joined(self) -> Array:
        return unit(np.hstack([self.syntax, self.lsa]))


def places_of(topics: Topics, ids: Array) -> Places:
    """A word's own vectors suit its main sense. For a lesser one, its definition says more."""
    roles, words, figures = topics.roles, topics.words[ids], topics.roles.figures
    weights = _OWN_VECTOR * sample(topics.shares[words], np.arange(len(ids)), ids)[:, None] ** 2
    synsets, wordnet = topics.synsets[ids], topics.wordnet
    alike = normalised((synsets + synsets @ wordnet.up) @ wordnet.names)
    alike += normalised(topics.titles[ids] @ topics.articles.classes)
    of_class = subjects.summed(alike, roles.syntax_vector, alike.data, figures.syntax)
    by_sort = figures.syntax_vector[figures.row[words], topics.sorts[ids] % 3]
    own = np.where(by_sort > 0, by_sort, roles.syntax_vector[words])
    return Places(
        unit(topics.vectors[ids] + weights * figures.lsa[roles.vector[words]]) * VECTOR_LENGTH,
        unit(of_class + weights * figures.syntax[own]) * VECTOR_LENGTH,
    )
