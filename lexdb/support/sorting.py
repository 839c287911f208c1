"""Sort integers with their places. NumPy's `sort` is several times as fast as its `argsort`."""

import numpy as np

from lexdb.support.arrays import Array


def stable_order(keys: Array) -> Array:
    """`np.argsort(keys, kind="stable")` for integers that are not negative."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    both = np.left_shift(keys, bits, dtype=np.int64)
    both |= np.arange(len(keys))
    both.sort()
    both &= (1 << bits) - 1
    return both


def numbered(keys: Array) -> tuple[Array, Array]:
    """`np.unique(keys, return_inverse=True)` for the same: the distinct keys, and each's number."""
    order = stable_order(keys)
    ordered, is_new = keys[order], np.ones(len(keys), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return ordered[is_new], numbers
