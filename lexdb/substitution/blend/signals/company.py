"""Signals from the content words near the target: the company that a candidate keeps."""

from lexdb.substitution.blend.context import InSentence
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is often seen near the sentence's other words."
AGAINST = "It is seldom seen near the sentence's other words."


@signal(
    "company.context", "It is often seen near the sentence's words, above all the close and rare."
)
def context(sentence: InSentence) -> Array:
    weights = sentence.around.weights
    pmi: Array = weights / (weights.sum() + 1) @ sentence.pmi[:-1]
    return pmi


@signal("company.target", "It is often seen near the word itself.")
def target(sentence: InSentence) -> Array:
    pmi: Array = sentence.pmi[-1]
    return pmi
