"""Count the members that every two of many sets have in common."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexdb.support.arrays import Array
from lexdb.support.parallel import thread_map

# Both were set by timing. The counts of a block have to fit in 16 bits.
_MEMBERS_IN_BLOCK = 2**14
_SETS_IN_STRIP = 32


def overlaps(sets: Sequence[Array]) -> Array:
    """The size of the intersection of every two sets. Each set is an array of ascending ids."""
    sizes = np.array([len(members) for members in sets], int)
    order = np.argsort(-sizes)[: np.count_nonzero(sizes)]
    found = np.zeros((len(sets), len(sets)), np.int32)
    if len(order):
        ranked = [sets[i] for i in order.tolist()]
        low, high = min(own[0] for own in ranked), max(own[-1] for own in ranked)
        edges = np.arange(low, high + _MEMBERS_IN_BLOCK + 1, _MEMBERS_IN_BLOCK, dtype=np.int32)
        cuts = (pairwise(own.searchsorted(edges).tolist()) for own in ranked)
        parts = ([own[i:j] for i, j in cut] for own, cut in zip(ranked, cuts, strict=True))
        lower = np.zeros((len(order), len(order)), np.int32)
        for counts in thread_map(_in_block, zip(*parts, strict=True)):
            lower += counts
        found[np.ix_(order, order)] = np.maximum(lower, lower.T)
    return found


def _in_block(sets: Sequence[Array]) -> Array:
    """The overlap of each set with those before it, among the ids of one block.

    A strip of sets is written out as the columns of a table, with a row for each id. The rows of a
    later set's members then add up to its overlap with the whole strip. The largest sets should
    come first, because the first sets are added up the fewest times.
    """
    from scipy.sparse import csr_array

    members = np.concatenate(sets) & _MEMBERS_IN_BLOCK - 1  # the last bits tell a block's ids apart
    bounds = np.cumsum([0, *map(len, sets)], dtype=np.int32)
    cells = members * np.intp(_SETS_IN_STRIP)
    cells += (np.arange(len(sets)) % _SETS_IN_STRIP).astype(np.uint8).repeat(np.diff(bounds))
    ones, counts = np.ones(len(members), np.uint16), np.zeros((len(sets), len(sets)), np.uint16)
    table = np.zeros((_MEMBERS_IN_BLOCK, _SETS_IN_STRIP), np.uint16)
    for first in range(0, len(sets), _SETS_IN_STRIP):
        last, start = min(first + _SETS_IN_STRIP, len(sets)), bounds[first]
        own = cells[start : bounds[last]]
        table.ravel()[own] = 1
        shape = len(sets) - first, _MEMBERS_IN_BLOCK
        later = csr_array((ones[start:], members[start:], bounds[first:] - start), shape)
        counts[first:, first:last] = (later @ table)[:, : last - first]
        table.ravel()[own] = 0
    return counts
