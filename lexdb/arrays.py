"""Small NumPy helpers that the engine and the loaders share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def unit(vectors: Array) -> Array:
    """Scale the last axis to length 1, leaving zero vectors as they are."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Array = vectors / np.maximum(lengths, np.float32(1e-9))[..., None]
    return scaled


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max())
    shares: Array = powers / powers.sum()
    return shares


def look_up(keys: Array, values: Array, wanted: Array) -> Array:
    """The value of each wanted key among sorted `keys`, or 0 where it is absent."""
    if not len(keys):
        return np.zeros(wanted.shape, np.float32)
    places = keys.searchsorted(wanted)
    found: Array = values.take(places, mode="clip") * (keys.take(places, mode="clip") == wanted)
    return found


def ranges(starts: Array, lengths: Array) -> Array:
    """The concatenation of `range(start, start + length)` for each pair."""
    shifts = starts - (np.cumsum(lengths) - lengths)
    indices: Array = np.repeat(shifts, lengths) + np.arange(lengths.sum())
    return indices


def ranks(groups: Array, scores: Array) -> Array:
    """Each score's place within its group, from 0 for the highest. Ties keep their order."""
    bits = np.asarray(scores, np.float32).view(np.int32).astype(np.int64)
    ascending = np.where(bits < 0, ~bits & 0x7FFFFFFF, bits + 2**31)  # orders as the floats do
    order = np.argsort((groups.astype(np.int64) << 32) - ascending, kind="stable")
    sizes = np.bincount(groups)
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return places
