"""Look up many words in many lists of pair counts."""

from typing import NamedTuple

import numpy as np

from lexdb.support.arrays import Array, look_up
from lexdb.support.runs import Runs

# Laying a list out by id is quicker than searching it, unless it has more than this many entries
# for each word that is wanted. It was set by timing a batch.
_WORTH_LAYING_OUT = 60


class PairLists(NamedTuple):
    """Some lists, of which several may be the same one."""

    distinct: list[tuple[Array, Array]]  # sorted ids, and their counts
    places: Array  # where each list is among those
    scratch: Array  # room for a number for each id

    def totals(self) -> Array:
        """The sum of each list's counts."""
        sums = [np.add.reduce(amounts, dtype=np.float32) for _, amounts in self.distinct]
        return np.array(sums, np.float32).take(self.places)

    def counts(self, runs: Runs, words: Array) -> Array:
        """The count of each word in its list. There is a run of words for each list."""
        _, at = runs.take(self.places.argsort(kind="stable"))
        merged = Runs(np.bincount(self.places, runs.lengths))
        ids, found, scratch = words.take(at), np.empty(len(at), np.float32), self.scratch
        indices, parts = ids.astype(np.intp), []
        for (others, amounts), own in zip(self.distinct, merged.slices, strict=True):
            wanted = indices[own]
            if len(others) > _WORTH_LAYING_OUT * len(wanted):
                parts.append(look_up(others, amounts, ids[own]))
            else:
                scratch[wanted] = 0
                scratch[others.astype(np.intp)] = amounts.astype(np.float32)
                parts.append(scratch[wanted])
        if parts:
            found[at] = np.concatenate(parts)
        return found
