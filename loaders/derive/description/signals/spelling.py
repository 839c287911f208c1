"""Signals from how a descriptor is spelled."""

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.signals.pairs import Proposals
from lexdb.support.arrays import Array


def _spellings(pairs: Proposals) -> list[tuple[str, str]]:
    spelled = pairs.roles.corpora.words
    ends = zip(pairs.words.tolist(), pairs.descriptors.tolist(), strict=True)
    return [(spelled[word].lower(), spelled[other].lower()) for word, other in ends]


@signal("descriptor.repeats", "It has the whole word in it.")
def repeats(pairs: Proposals) -> Array:
    return np.array([word in other for word, other in _spellings(pairs)], np.float32)


@signal("descriptor.inside", "It is a part of the word's spelling.")
def inside(pairs: Proposals) -> Array:
    return np.array([other in word for word, other in _spellings(pairs)], np.float32)


@signal("descriptor.one_letter", "It is a single character, which is often only part of a word.")
def one_letter(pairs: Proposals) -> Array:
    return np.asarray(pairs.roles.lengths[pairs.descriptors] == 1, np.float32)


@signal("descriptor.phrase", "It has several words.")
def phrase(pairs: Proposals) -> Array:
    return np.asarray(pairs.roles.heads[pairs.descriptors] != pairs.descriptors, np.float32)


@signal("descriptor.length", "It is long.")
def length(pairs: Proposals) -> Array:
    return np.asarray(np.log(pairs.roles.lengths[pairs.descriptors] + 1))
