"""Look to the left and the right of every token at once, in sentences that have padding."""

import numpy as np

from lexdb.support.arrays import Array


def before(values: Array) -> Array:
    """Each token's left neighbour's value. The padding at both ends makes the wrap harmless."""
    return np.concatenate((values[-1:], values[:-1]))


def after(values: Array) -> Array:
    return np.concatenate((values[1:], values[:1]))


def _places(mask: Array) -> Array:
    """Both ends, and the places where a mask is true."""
    mask = mask.copy()
    mask[0] = mask[-1] = True
    return mask.nonzero()[0]


def previous_where(mask: Array, at: Array | None = None) -> Array:
    """The nearest earlier place where a mask is true, or else the first: for all, or `at` some."""
    places = _places(mask)
    if at is not None:
        return places.take(places[1:].searchsorted(at))
    lengths = places[1:] - places[:-1]
    lengths[0] += 1
    return places[:-1].repeat(lengths)


def next_where(mask: Array, at: Array | None = None) -> Array:
    """The nearest later place where a mask is true, or else the last: for all, or `at` some."""
    places = _places(mask)
    if at is not None:
        return places.take(places.searchsorted(at, "right"), mode="clip")
    lengths = places[1:] - places[:-1]
    lengths[-1] += 1
    return places[1:].repeat(lengths)


def nearest_where(mask: Array, values: Array | None = None) -> tuple[Array, Array]:
    """`previous_where` and `next_where`, or the values at the places that they give."""
    places = _places(mask)
    found = places if values is None else values[places]
    passed = mask.astype(np.intp)
    passed[0] = passed[-1] = 0
    passed.cumsum(out=passed)
    return np.concatenate((found[:1], found.take(passed[:-1]))), found[1:].take(passed)
