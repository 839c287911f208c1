"""Which words are used for which topics, beyond those that senses and titles give."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.storage.codes import Tag
from lexdb.storage.columns import select
from lexdb.support.arrays import Array, ranks
from lexdb.support.sparse import Matrix, row_numbers, with_values

# Both were set by reading examples.
_OF_COMMON_NOUN = 9  # against the square root of the times that the word stood for a longer name
_OF_SINGULAR = 2  # times the weight of the plural's own senses


class Uses(NamedTuple):
    """Parallel arrays: a word is used for a topic, perhaps in the sense of one synset."""

    words: Array
    topics: Array
    synsets: Array
    weights: Array

    @classmethod
    def of(cls, words: Array, topics: Array, weights: Array | float) -> "Uses":
        return cls(words, topics, np.zeros(len(words), int), np.broadcast_to(weights, words.shape))

    def where(self, keep: Array) -> "Uses":
        return Uses(*(column[keep] for column in self))

    def joined(self, *others: "Uses") -> "Uses":
        return Uses(*map(np.concatenate, zip(self, *others, strict=True)))

    def main_topics(self, size: int) -> Array:
        """For each word id, the topic of its weightiest use, or -1."""
        best, found = self.where(ranks(self.words, self.weights) == 0), np.full(size, -1)
        found[best.words] = best.topics
        return found


def shortenings(roles: WordRoles) -> Matrix:
    """Long names that are described, by the other spellings that stood for them."""
    mentions, rows = roles.mentions, row_numbers(roles.mentions)
    keep = (rows != mentions.indices) & roles.described[rows]
    return with_values(mentions, mentions.data * keep)


def of_short_forms(roles: WordRoles, uses: Uses, has_article: Array, has_senses: Array) -> Uses:
    """A short name is used for the main topic of each long name that it stood for.

    If the short name has an article, only a long name with an article or a sense is its rival.
    """
    stood, main = shortenings(roles), uses.main_topics(roles.corpora.size)
    short = Uses.of(stood.indices, main[row_numbers(stood)], np.sqrt(stood.data))
    short = short.where(short.topics >= 0)
    is_free = ~np.isin(short.words, uses.words[has_article[uses.topics]])
    return short.where((has_article | has_senses)[short.topics] | is_free)


def of_capitals(roles: WordRoles, uses: Uses, has_article: Array, titles: Array) -> Uses:
    """A heading or a title writes "Soup" for soup, unless it is well known as a name."""
    ids, words = roles.corpora.ids, np.setdiff1d(uses.words[roles.is_ordinary[uses.words]], titles)
    lowered = [ids[roles.corpora.words[word].lower()] for word in words.tolist()]
    main = uses.main_topics(roles.corpora.size)[np.array(lowered, int)]
    return Uses.of(words, main, _OF_COMMON_NOUN).where(np.append(has_article, False)[main])


def of_plurals(roles: WordRoles, uses: Uses, is_tangible: Array) -> Uses:
    """A wordnet has "shoes" only for a situation, but it is mostly used for more than one shoe."""
    plurals, singulars = select(
        roles.db, "form_id,word_id", f"forms WHERE tag = {Tag.NNS.value} AND form_id != word_id"
    )
    main = uses.main_topics(roles.corpora.size)
    own, theirs = main[plurals], main[singulars]
    is_tangible = np.append(is_tangible, False)  # for the topic -1
    keep = (own >= 0) & is_tangible[theirs] & ~is_tangible[own]
    weights = np.bincount(uses.words, uses.weights, roles.corpora.size)[plurals]
    return Uses.of(plurals, theirs, _OF_SINGULAR * weights).where(keep)
