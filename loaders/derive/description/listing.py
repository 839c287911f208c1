"""Choose the topics that each word shows as its senses, and number their lists."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.subjects import closeness
from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.storage.codes import SCALE
from lexdb.support.arrays import Array, pairs_within, ranks
from lexdb.support.sparse import matrix, row_numbers, sample, with_values

# All of these were set by eye.
_MOST_SENSES = 5
# The share of its word that a sense needs. Half is enough if it has an article, or is the first
# sense of its part of speech.
_LEAST_SHARE = 0.05
_SAME = 0.88  # the cosine above which a name's sense is another of its senses under a second title
_USES_FOR_SENSES = 2  # times the uses of a common word, which a word needs to show several


class DescribedSenses(NamedTuple):
    """The columns of `described_senses`."""

    word_id: Array
    rank: Array
    synset_id: Array
    topic_id: Array
    sense: Array
    share: Array


def shown_topics(topics: Topics) -> tuple[Array, Array]:
    """Parallel arrays of words and of the topics that they show."""
    roles, shares = topics.roles, topics.shares
    words, ids = row_numbers(shares), shares.indices
    places, has_article = ranks(words, shares.data), topics.has_article[ids]
    is_common = roles.frequency[words] >= _USES_FOR_SENSES * roles.corpora.common
    leads_its_sort = ranks(words * len(Sort) + topics.sorts[ids], shares.data) == 0
    least = np.where(has_article | leads_its_sort, _LEAST_SHARE / 2, _LEAST_SHARE)
    shown = (is_common | has_article | roles.capitalised[words]) & (shares.data >= least)
    shown = (shown | (places == 0)) & roles.described[words]
    at = np.flatnonzero(shown)
    later, earlier = (at[side] for side in pairs_within(words[at], words[at]))
    rivals = (places[earlier] < places[later]) & (topics.sorts[ids[later]] == Sort.NAME)
    later, earlier = later[rivals], earlier[rivals]
    shown[later[closeness(topics.vectors, ids[later], topics.vectors, ids[earlier]) > _SAME]] = (
        False
    )
    shown &= ranks(words, shares.data * shown) < _MOST_SENSES
    shown |= sample(topics.titles, ids, words) > 0
    return words[shown], ids[shown]


def sense_numbers(topics: Topics, ranked: Array) -> Array:
    """For each topic, the number of its list among those of its word. Only `ranked` have lists."""
    numbers, words = np.full(len(topics.words), -1), topics.words[ranked]
    numbers[ranked] = ranks(words, sample(topics.shares, words, ranked))
    return numbers


def described_senses(topics: Topics, words: Array, ids: Array, numbers: Array) -> DescribedSenses:
    """The rows for some pairs of a word and a topic, except where that is its only list."""
    words, ids = words[numbers[ids] >= 0], ids[numbers[ids] >= 0]
    shares = sample(topics.shares, words, ids)
    is_plain = (np.bincount(words)[words] == 1) & (topics.words[ids] == words) & (numbers[ids] == 0)
    places = matrix(words, ids, (ranks(words, shares) + 1) * ~is_plain, topics.shares.shape)
    uses = topics.uses
    uses = uses.where(sample(with_values(places, places.data), uses.words, uses.topics) > 0)
    # What a sense has from articles and short forms goes to its synsets, if it has any.
    pairs = np.unique(uses.words.astype(np.int64) << 32 | uses.topics, return_inverse=True)[1]
    own = uses.weights * (uses.synsets > 0)
    total, of_synsets = np.bincount(pairs, uses.weights)[pairs], np.bincount(pairs, own)[pairs]
    weights = np.where(of_synsets > 0, total * own / np.maximum(of_synsets, 1e-9), total)
    keep = (uses.synsets > 0) | (of_synsets == 0) & (ranks(pairs, uses.weights) == 0)
    uses = uses._replace(weights=weights).where(keep)
    return DescribedSenses(
        uses.words,
        sample(places, uses.words, uses.topics).astype(int),
        uses.synsets,
        topics.words[uses.topics],
        numbers[uses.topics],
        np.maximum(np.rint(uses.weights * SCALE), 1).astype(int),
    )
