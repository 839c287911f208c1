"""The signal from the form that a candidate has to take."""

from lexdb.substitution.blend.context import InSentence
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is often used in the form that the sentence needs."
AGAINST = "It is seldom used in the form that the sentence needs."


@signal("inflection.share", SUMMARY)
def share(sentence: InSentence) -> Array:
    shares: Array = sentence.candidates.form_shares[sentence.tag]
    return shares
