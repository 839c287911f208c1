"""Signals from how common a candidate is."""

import numpy as np

from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is a common, plain word with few senses."
AGAINST = "It is a rare word, or one with many senses."


@signal("frequency.log", "It is common.")
def log(pairs: WordPairs) -> Array:
    return np.asarray(np.log1p(pairs.frequency * pairs.figures.per_100m))


@signal("frequency.above_target", "It is commoner than the word.")
def above_target(pairs: WordPairs) -> Array:
    own = np.log1p(pairs.figures.frequency[pairs.targets, pairs.pos])
    return np.asarray(np.maximum(pairs.log_frequency - own, 0))


@signal("frequency.part_of_speech", "It mostly has this part of speech.")
def part_of_speech(pairs: WordPairs) -> Array:
    in_any = pairs.figures.in_all_forms(pairs.rows)
    return np.asarray((pairs.log_frequency - np.log1p(in_any)) * ~pairs.is_phrase)


@signal("frequency.senses", "It has many senses.")
def senses(pairs: WordPairs) -> Array:
    return np.asarray(np.log1p(pairs.figures.senses[pairs.rows, pairs.pos], dtype=np.float32))


@signal("frequency.spread", "Every corpus uses it.")
def spread(pairs: WordPairs) -> Array:
    return np.asarray(pairs.figures.spread[pairs.rows])


@signal("frequency.phrase", "It has several words.")
def phrase(pairs: WordPairs) -> Array:
    return np.asarray(pairs.is_phrase)


@signal("frequency.name", "It is often a name.")
def name(pairs: WordPairs) -> Array:
    return np.asarray(pairs.figures.named[pairs.rows])
