"""Signals from the LSA vectors of the sentence's words."""

import numpy as np

from lexdb.substitution.blend.context import InSentence
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It belongs to the sentence's topic."
AGAINST = "It belongs to another topic."


@signal("topic.context", "It belongs to the topic of the nearby words.")
def context(sentence: InSentence) -> Array:
    cosines: Array = sentence.cosines[:, -2]
    return cosines


@signal("topic.far", "It belongs to the topic of the whole passage.")
def far(sentence: InSentence) -> Array:
    cosines: Array = sentence.cosines[:, -1]
    return cosines


@signal("topic.echo", "It is very like one nearby word, and so may only repeat that word.")
def echo(sentence: InSentence) -> Array:
    alike = np.maximum(sentence.cosines[:, :-2], 0)
    weights = sentence.candidates.runs.spread(sentence.around.weights)
    return np.asarray(np.einsum("ij,ij,ij->i", alike, alike, weights))
