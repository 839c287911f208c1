"""Small NumPy helpers that the engine and the loaders share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

_ROWS_AT_ONCE = 2000  # set by eye


def unit(vectors: Array) -> Array:
    """Scale the last axis to length 1, leaving zero vectors as they are."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Array = vectors / np.maximum(lengths, np.float32(1e-9))[..., None]
    return scaled


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def rounded(chances: Array) -> list[float]:
    """Some chances, to the six decimals that a result gives."""
    found: list[float] = chances.astype(float).round(6).tolist()
    return found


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


def _keys(groups: Array, scores: Array) -> Array:
    """Integers that sort by group, and within it by falling score."""
    bits = np.asarray(scores, np.float32).view(np.int32)
    keys: Array = (groups.astype(np.int64) << 32) - (bits ^ (bits >> 31 & 0x7FFFFFFF))
    return keys


def ranks(groups: Array, scores: Array) -> Array:
    """Each score's place within its group, from 0 for the highest. Ties keep their order."""
    order = np.argsort(_keys(groups, scores), kind="stable")
    sizes = np.bincount(groups)
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return places


def top(groups: Array, scores: Array, k: Array | int) -> Array:
    """`ranks(groups, scores) < k[groups]` for ascending groups, several times as fast."""
    keys, sizes = _keys(groups, scores), np.bincount(groups)
    if not len(keys):
        return np.zeros(0, bool)
    room = np.minimum(sizes, k if isinstance(k, int) else k[: len(sizes)])
    last = np.repeat(np.sort(keys)[np.cumsum(sizes) - sizes + room - 1], sizes)
    keep: Array = keys < last
    tied = np.flatnonzero(keys == last)
    room -= np.bincount(groups[keep], minlength=len(sizes))
    keep[tied] = np.arange(len(tied)) - groups[tied].searchsorted(groups[tied]) < room[groups[tied]]
    return keep


def pairs_within(first: Array, second: Array) -> tuple[Array, Array]:
    """Every pair of places at which two arrays have the same value, in the order of the first."""
    order = np.argsort(second, kind="stable")
    starts, ends = (second[order].searchsorted(first, side) for side in ("left", "right"))
    return np.repeat(np.arange(len(first)), ends - starts), order[ranges(starts, ends - starts)]


def row_dots(first: Array, rows: Array, second: Array, others: Array) -> Array:
    """The dot product of each pair of rows. Blocks of them stay in the processor's cache."""
    dots = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = slice(start, start + _ROWS_AT_ONCE)
        dots[some] = np.einsum("ij,ij->i", first[rows[some]], second[others[some]], dtype="f4")
    return dots
