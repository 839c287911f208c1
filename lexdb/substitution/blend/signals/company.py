"""Signals from the content words near the target: the company that a candidate keeps."""

import numpy as np

from lexdb.substitution.blend.context import InSentence
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is often seen near the sentence's other words."
AGAINST = "It is seldom seen near the sentence's other words."


@signal(
    "company.context", "It is often seen near the sentence's words, above all the close and rare."
)
def context(sentence: InSentence) -> Array:
    around = sentence.around
    weights, at = around.weights / (around.weights.sum(axis=1)[:, None] + 1), around.is_word
    return sentence.company(at.nonzero()[0], around.rows[at], weights[at])


@signal("company.target", "It is often seen near the word itself.")
def target(sentence: InSentence) -> Array:
    rows = sentence.candidates.targets
    return sentence.company(np.arange(len(rows)), rows, np.ones(len(rows), np.float32))
