"""Signals that score a descriptor once other evidence has proposed it."""

from collections.abc import Mapping

import numpy as np

from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.signal import signal
from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB
from lexdb.storage.figures import cosines
from lexdb.support.arrays import Array
from lexdb.support.sparse import (
    Matrix,
    sample,
)

# Both were set by eye.
_VERY_COMMON = 9  # the ln of uses in 100M tokens, which is about 8,100 of them
_PEER = 0.4  # the cosine of syntax vectors above which two words are things of one sort


class EvidenceTotals:
    """How much of each kind of evidence a descriptor has, over all the words that it describes."""

    def __init__(self, evidence: Mapping[str, Matrix]) -> None:
        self._evidence = evidence
        self._totals: dict[str, Array] = {}

    def of(self, name: str) -> Array:
        if name not in self._totals:
            self._totals[name] = np.log1p(self._evidence[name].sum(axis=0))
        return self._totals[name]

    def of_pairs(self, name: str, words: Array, descriptors: Array) -> Array:
        return sample(self._evidence[name], words, descriptors)


class Proposals:
    """Parallel arrays of word ids and the ids of descriptors proposed for them."""

    def __init__(
        self, roles: WordRoles, totals: EvidenceTotals, words: Array, descriptors: Array
    ) -> None:
        self.roles, self.words, self.descriptors, self._totals = roles, words, descriptors, totals
        self.log_frequency: Array = np.log1p(roles.frequency[descriptors] * roles.figures.per_100m)
        self.syntax_cosines = cosines(
            roles.figures.syntax, roles.syntax_vector[words], roles.syntax_vector[descriptors]
        )

    def total(self, evidence: str) -> Array:
        return np.asarray(self._totals.of(evidence)[self.descriptors])

    def amount(self, *evidence: str) -> Array:
        """How much of some evidence each pair has, before it is scaled by its word's largest."""
        parts = (self._totals.of_pairs(name, self.words, self.descriptors) for name in evidence)
        return np.asarray(sum(parts))

    def share(self, pos: int) -> Array:
        return np.asarray(self.roles.pos_shares[self.descriptors, pos])


@signal("descriptor.class", "It is often named as a class, whatever the word.")
def as_class(pairs: Proposals) -> Array:
    return pairs.total("frames.class")


@signal("descriptor.quality", "It is often named as a quality, whatever the word.")
def quality(pairs: Proposals) -> Array:
    return pairs.total("frames.quality")


@signal("descriptor.is", "It is often what a thing is said to be, whatever the word.")
def predicate(pairs: Proposals) -> Array:
    return pairs.total("patterns.is")


@signal("descriptor.has", "It is often something that a thing has, whatever the word.")
def has(pairs: Proposals) -> Array:
    return pairs.total("patterns.has")


@signal("descriptor.of", "It is often something that belongs to a thing, whatever the word.")
def of(pairs: Proposals) -> Array:
    return pairs.total("patterns.of")


@signal("descriptor.made_of", "It is often a material, whatever the word.")
def made_of(pairs: Proposals) -> Array:
    return pairs.total("patterns.made_of")


@signal("descriptor.in", "It is often a place, whatever the word.")
def place(pairs: Proposals) -> Array:
    return pairs.total("patterns.in")


@signal("descriptor.definition", "It is often in definitions, whatever the word.")
def definition(pairs: Proposals) -> Array:
    return pairs.total("wordnet.definition")


@signal("descriptor.part", "It is often a part, whatever the word.")
def part(pairs: Proposals) -> Array:
    return pairs.total("wordnet.part")


@signal("descriptor.frequency", "It is common.")
def frequency(pairs: Proposals) -> Array:
    return pairs.log_frequency


@signal("descriptor.very_common", "It is among the very commonest words.")
def very_common(pairs: Proposals) -> Array:
    return np.asarray(np.maximum(pairs.log_frequency - _VERY_COMMON, 0))


@signal("descriptor.adjective", "It is mostly an adjective.")
def adjective(pairs: Proposals) -> Array:
    return pairs.share(ADJECTIVE)


@signal("descriptor.verb", "It is mostly a verb.")
def verb(pairs: Proposals) -> Array:
    return pairs.share(VERB)


@signal("descriptor.adverb", "It is mostly an adverb.")
def adverb(pairs: Proposals) -> Array:
    return pairs.share(ADVERB)


@signal("descriptor.topic", "It occurs in the same topics as the word.")
def topic(pairs: Proposals) -> Array:
    vector = pairs.roles.vector
    return cosines(pairs.roles.figures.lsa, vector[pairs.words], vector[pairs.descriptors])


@signal("descriptor.syntax", "It takes the same places in a sentence as the word.")
def syntax(pairs: Proposals) -> Array:
    return pairs.syntax_cosines


@signal("descriptor.peer", "It is used so like the word that it is another thing of its sort.")
def peer(pairs: Proposals) -> Array:
    return np.asarray(np.maximum(pairs.syntax_cosines - _PEER, 0))
