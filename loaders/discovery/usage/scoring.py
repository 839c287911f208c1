"""The chance that each pair is right, by a logistic regression over the signals."""

from pathlib import Path

import numpy as np
from scipy.special import expit

from lexdb.loaders.discovery.usage.pairs import Pairs
from lexdb.loaders.discovery.usage.signals import SIGNALS
from lexdb.loaders.discovery.usage.vetoes import is_vetoed
from lexdb.storage.codes import SCALE
from lexdb.support.arrays import Array
from lexdb.support.weights import Weights, read_weights, weighted_sum

FILE = Path(__file__).with_name("weights.json")  # `python -m benchmarks.usage` writes it
_FITTED_FOR = "en"
# The weights were fitted on corpora about computing. Another field gives everyday words exact
# meanings that they have not seen, so these log odds are taken off. They were set by eye.
_CAUTION = 0.9
_UNCHECKED = 690  # the highest score where precision is unknown; an export wants 700


def chances(signals: dict[str, Array], weights: Weights) -> Array:
    return np.asarray(expit(weighted_sum(signals, weights) - _CAUTION))


def scores_of(pairs: Pairs) -> Array:
    """Whole thousandths. A pair that is ruled out has 0."""
    scores = np.rint(SCALE * chances(SIGNALS.compute(pairs), read_weights(FILE.read_bytes())))
    scores[is_vetoed(pairs)] = 0
    unchecked = scores.clip(max=_UNCHECKED)
    if pairs.words.vocabulary.language.code == _FITTED_FOR:
        return np.asarray(np.where(pairs.is_listed, scores, unchecked))
    # In other languages, most of the pairs that only the counts suggest are siblings.
    return np.where(pairs.is_listed, unchecked, 0)
