"""Signals from spelling. People seldom give a substitute that repeats the target."""

from lexdb.substitution.blend.links import Pool
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It does not merely repeat the word."
AGAINST = "It repeats the word."

_STEM = "S4"  # the first four bytes; set by eye


@signal("overlap.contains", "It has the word inside it.")
def contains(pool: Pool) -> Array:
    found: Array = pool.contains_target
    return found


@signal("overlap.phrase", "It is a phrase that has the word inside it.")
def phrase(pool: Pool) -> Array:
    found: Array = pool.contains_target & (pool.sources.figures.length[pool.rows] > 1)
    return found


@signal("overlap.stem", "It starts as the word does.")
def stem(pool: Pool) -> Array:
    found: Array = pool.own.astype(_STEM) == pool.theirs.astype(_STEM)
    return found
