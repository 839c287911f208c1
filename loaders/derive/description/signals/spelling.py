"""Signals from how a descriptor is spelled."""

from operator import contains

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.signals.pairs import Proposals
from lexdb.support.arrays import Array


@signal("descriptor.repeats", "It has the whole word in it.")
def repeats(pairs: Proposals) -> Array:
    words, descriptors = pairs.in_lower_case
    return np.fromiter(map(contains, descriptors, words), bool).astype(np.float32)


@signal("descriptor.inside", "It is a part of the word's spelling.")
def inside(pairs: Proposals) -> Array:
    words, descriptors = pairs.in_lower_case
    return np.fromiter(map(contains, words, descriptors), bool).astype(np.float32)


@signal("descriptor.one_letter", "It is a single character, which is often only part of a word.")
def one_letter(pairs: Proposals) -> Array:
    return np.asarray(pairs.roles.lengths[pairs.descriptors] == 1, np.float32)


@signal("descriptor.phrase", "It has several words.")
def phrase(pairs: Proposals) -> Array:
    return np.asarray(pairs.roles.heads[pairs.descriptors] != pairs.descriptors, np.float32)


@signal("descriptor.length", "It is long.")
def length(pairs: Proposals) -> Array:
    return np.asarray(np.log(pairs.roles.lengths[pairs.descriptors] + 1))
