"""Signals from the article that is about a topic."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.topics import Topics
from lexdb.support.sparse import Matrix, with_values

_COMMONEST = 13  # the ln of the uses in 100M tokens at which a word says nothing; set by eye


class Texts(NamedTuple):
    topics: Topics

    def telling(self, counts: Matrix) -> Matrix:
        """Some counts for each topic, damped, in which a rarer word counts more."""
        roles, counts = self.topics.roles, self.topics.titles @ counts
        log_uses = np.log1p(roles.frequency[counts.indices] * roles.figures.per_100m)
        return with_values(counts, np.log1p(counts.data) * np.maximum(_COMMONEST - log_uses, 1))


@signal("article.class", "The opening of its article names it as the class.")
def as_class(texts: Texts) -> Matrix:
    return texts.topics.titles @ texts.topics.articles.classes


@signal("article.opening", "It is in the opening of the article.")
def opening(texts: Texts) -> Matrix:
    return texts.topics.titles @ texts.topics.articles.opening


@signal("article.says", "It is in a sentence of the article that has the topic as its subject.")
def says(texts: Texts) -> Matrix:
    return texts.telling(texts.topics.articles.says)


@signal("article.words", "It is common in the article.")
def words(texts: Texts) -> Matrix:
    return texts.telling(texts.topics.articles.words)
