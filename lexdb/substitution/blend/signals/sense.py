"""Signals from the target's senses, by way of each candidate's affinity with each of them."""

import numpy as np

from lexdb.substitution.blend.senses import AtLarge, InSense
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It stands for the likeliest sense of the word."
AGAINST = "It suits a less likely sense of the word, or suits none well."

# A sense counts against a candidate from the first of these shares of the likeliest one's chance,
# and no further below the second. They were set by eye.
_BEHIND, _FAR_BEHIND = 0.5, 0.2


@signal("sense.at_large", "It stands for the word's common senses.")
def at_large(given: AtLarge) -> Array:
    return np.asarray(np.log(given.chances))


@signal("sense.here", "This sentence makes the senses that it stands for likelier.")
def here(given: InSense) -> Array:
    return np.asarray(np.log(given.mixed(given.likely) / given.mixed(given.words.shares())))


@signal("sense.own", "The sense that it stands for most is not far behind the likeliest.")
def own(given: InSense) -> Array:
    """Its weight is not fitted, since the other weights would then undo it."""
    senses = given.senses
    of_likeliest = given.probable / senses.each(given.probable, np.maximum)
    behind = of_likeliest.take(given.candidates.spread(senses.starts) + given.own)
    return np.asarray(np.log(behind.clip(_FAR_BEHIND, _BEHIND) / _BEHIND))
