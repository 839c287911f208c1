"""Signals from the target's senses, by way of each candidate's affinity with each of them."""

import numpy as np

from lexdb.substitution.blend.senses import AtLarge, InSense
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It stands for the likeliest sense of the word."
AGAINST = "It suits a less likely sense of the word, or suits none well."

_UNLIKELY = 0.02  # a sense that is less likely than this sinks no further; set by eye


@signal("sense.at_large", "It stands for the word's common senses.")
def at_large(given: AtLarge) -> Array:
    return np.asarray(np.log(given.chances))


@signal("sense.here", "This sentence makes the senses that it stands for likelier.")
def here(given: InSense) -> Array:
    return np.asarray(np.log(given.likely @ given.affinities.chances / given.affinities.at_large))


@signal("sense.own", "The one sense that it stands for most is likely.")
def own(given: InSense) -> Array:
    return np.asarray(np.log(given.likely[given.own] + _UNLIKELY))
