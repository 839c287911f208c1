"""Signals from the user's corpora. No gold set covers them, so their weights were set by eye."""

import numpy as np

from lexdb.storage.figures import WordFigures
from lexdb.substitution.blend.context import InDomain
from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is typical of your own corpora, as the word is."
AGAINST = "It is not typical of your own corpora."

# These are logarithms of how much commoner a word is in the user's corpora than in the starter.
TYPICAL_FROM = 1  # the target starts to count here, and counts fully at 1 more
_LEAST, _MOST = -2, 4  # the range within which a candidate's figure counts


@signal("domain.shared", "It and the word are both typical of your corpora.")
def shared(pairs: WordPairs) -> Array:
    return _shared(pairs.figures, pairs.targets, pairs.rows)


@signal("domain.foreign", "It is typical of your corpora, but this sentence is not.")
def foreign(given: InDomain) -> Array | None:
    if not given.foreign.any():
        return None
    candidates, spread = given.candidates, given.candidates.runs.spread
    both = _shared(candidates.figures, spread(candidates.targets), candidates.rows)
    return np.asarray(spread(given.foreign) * both)


def _shared(figures: WordFigures, targets: Array, rows: Array) -> Array:
    typical = np.minimum(np.maximum(figures.domain[targets] - TYPICAL_FROM, 0), 1)
    both: Array = typical * np.minimum(np.maximum(figures.domain[rows], _LEAST), _MOST)
    return both
