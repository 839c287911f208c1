"""The pairs that are never offered as synonyms, however alike the two words are used."""

import numpy as np

from lexdb.loaders.discovery.usage.pairs import Pairs
from lexdb.storage.codes import NOUN
from lexdb.support.arrays import Array

# These were set by reading output.
_COORDINATED = 0.02  # the share of the rarer word's uses that may be coordinated with the other
_RELATED = 0.15  # the chance at which two words count as a kind and its class, or as siblings
_CLOSE = 0.1  # a word shares the opposites of a substitute that has this chance
_SELDOM = 0.4  # a pair's chance in the corpus's senses must be this share of its chance at large
_NO_FIT, _TYPICAL = 0.2, 2  # a cosine with a sense, and a `domain` figure
_SHORTEST_STEM, _LONGEST_PREFIX = 4, 5  # in letters


def vetoes(pairs: Pairs) -> dict[str, Array]:
    """For each reason, whether it rules out each pair."""
    return {
        "opposite": _opposite(pairs),
        "prefix": _differ_by_prefix(pairs),
        "coordinated": _coordinated(pairs),
        "class": pairs.kind_of > np.maximum(pairs.same_synset, _RELATED),
        "sibling": _siblings(pairs),
        "other sense": _in_other_senses(pairs),
    }


def is_vetoed(pairs: Pairs) -> Array:
    return np.asarray(np.any(list(vetoes(pairs).values()), axis=0))


def _opposite(pairs: Pairs) -> Array:
    """A wordnet opposes "large" and "small", and so "big" and "small" are opposed too."""
    opposites, chances = pairs.listed.opposites, pairs.listed.chances
    opposed = opposites + (chances >= _CLOSE) @ opposites
    return np.asarray(pairs.both_ways(opposed.tocsr()).any(axis=0))


def _differ_by_prefix(pairs: Pairs) -> Array:
    """Such words are opposites (able, unable), siblings (encode, decode) or kinds (subclass)."""
    words, texts = pairs.words, pairs.words.texts

    def is_word(stem: str) -> bool:
        return bool(words.figures.parts[words.figures.row[words.vocabulary.id_of(stem)]].any())

    def differ(first: int, second: int) -> bool:
        one, other = texts[first], texts[second]
        shorter, longer = sorted(map(len, (one, other)))
        shortest = max(min(_SHORTEST_STEM, shorter), longer - _LONGEST_PREFIX)
        stems = (one[-length:] for length in range(shortest, len(one) + 1))
        return any(
            other.endswith(stem) and (stem in (one, other) or is_word(stem)) for stem in stems
        )

    return np.fromiter(map(differ, pairs.first.tolist(), pairs.second.tolist()), bool)


def _coordinated(pairs: Pairs) -> Array:
    """Writers list siblings and opposites together. Only now and then do they add a synonym."""
    rarer = pairs.of_each(pairs.words.uses).min(axis=0)
    return np.asarray(pairs.coordinated > np.maximum(_COORDINATED * rarer, 1))


def _siblings(pairs: Pairs) -> Array:
    """Two nouns of one class that share no synset. A wordnet sorts other words too finely."""
    classes = pairs.listed.classes
    apart = (pairs.words.pos[pairs.first] == NOUN) & (pairs.same_synset == 0)
    return np.asarray(apart & (pairs.dots(classes, classes) > _RELATED))


def _in_other_senses(pairs: Pairs) -> Array:
    """They are synonyms in senses that the corpus seldom uses, or it uses one in a new sense."""
    listed, words = pairs.listed, pairs.words
    seldom = pairs.both_ways(listed.chances) < _SELDOM * pairs.both_ways(listed.at_large)
    is_new = (listed.fit < _NO_FIT) & (words.figures.domain[words.rows] > _TYPICAL)
    return np.asarray(pairs.is_listed & (seldom | pairs.of_each(is_new)).any(axis=0))
