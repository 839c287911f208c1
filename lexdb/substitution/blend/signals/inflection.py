"""The signal from the form that a candidate has to take."""

import numpy as np

from lexdb.substitution.blend.context import InSentence
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is often used in the form that the sentence needs."
AGAINST = "It is seldom used in the form that the sentence needs."


@signal("inflection.share", SUMMARY)
def share(sentence: InSentence) -> Array:
    figures, rows = sentence.figures, sentence.candidates.rows
    in_form = figures.occurrences.take(sentence.first_tokens.take(sentence.form))
    shares = (in_form + 1) / (figures.in_all_forms(rows) + 1)
    return np.asarray(np.log(shares) * (figures.length.take(rows) <= 1))
