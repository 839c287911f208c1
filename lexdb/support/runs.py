"""Many short lists that are joined end to end, so that one NumPy call serves them all."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexdb.support.arrays import Array


class Runs:
    """Where each list is. Its members are called entries.

    What is computed for a list never depends on the other lists, even in its last digit.
    """

    __slots__ = ("_owners", "_slices", "ends", "lengths", "size", "starts")

    def __init__(self, lengths: Sequence[int] | Array) -> None:
        self.lengths = np.asarray(lengths, np.intp)
        self.ends = self.lengths.cumsum()
        self.starts = self.ends - self.lengths
        self.size: int = self.ends.item(-1) if len(self.ends) else 0
        self._owners: Array | None = None
        self._slices: list[slice] | None = None

    @classmethod
    def of_equals(cls, values: Array) -> "Runs":
        """The stretches of equal values."""
        changes = (values[1:] != values[:-1]).nonzero()[0] + 1
        return cls(np.diff([0, *changes.tolist(), len(values)]) if len(values) else [])

    @property
    def owners(self) -> Array:
        """The list that each entry belongs to."""
        if self._owners is None:
            self._owners = np.arange(len(self.lengths)).repeat(self.lengths)
        return self._owners

    @property
    def slices(self) -> list[slice]:
        if self._slices is None:
            self._slices = list(map(slice, self.starts.tolist(), self.ends.tolist()))
        return self._slices

    def spread(self, values: Array) -> Array:
        """Give each entry the value of its list."""
        return values.repeat(self.lengths, axis=0)

    def counting_from(self, firsts: Array | int) -> Array:
        """Number the entries of each list, from its own first number."""
        numbers: Array = np.arange(self.size) + self.spread(firsts - self.starts)
        return numbers

    def take(self, lists: Array) -> tuple["Runs", Array]:
        """Some of the lists, which may repeat, and where their entries come from."""
        runs = Runs(self.lengths.take(lists))
        return runs, runs.counting_from(self.starts.take(lists))

    def sums(self, values: Array) -> Array:
        """Here and in the methods below that combine a list's values, no list may be empty."""
        return np.asarray(np.add.reduceat(values, self.starts))

    def each(self, values: Array, combine: np.ufunc = np.add) -> Array:
        """For each entry, the sum of its list, or its other combination."""
        return self.spread(combine.reduceat(values, self.starts))

    def places_of_greatest(self, values: Array) -> Array:
        """The entry that has the greatest value of each list, or the first of those that tie."""
        (places,) = (values == self.each(values, np.maximum)).nonzero()
        return np.asarray(places.take(places.searchsorted(self.starts)))

    def shares(self, values: Array) -> Array:
        shares: Array = values / self.each(values)
        return shares

    def softmax(self, scores: Array) -> Array:
        return self.shares(np.exp(scores - self.each(scores, np.maximum)))

    def through_softmax(self, shares: Array, gradient: Array) -> Array:
        """The gradient for the scores, from that for their shares."""
        return np.asarray(shares * (gradient - self.each(shares * gradient)))

    def products(self, table: Array, rows: Array, factors: Iterable[Array]) -> Array:
        """Multiply the row of a table that each entry names by its list's vector or matrix."""
        found = [
            table.take(rows[own], axis=0).astype(np.float32).dot(factor)
            for own, factor in zip(self.slices, factors, strict=True)
        ]
        return np.concatenate(found) if found else np.zeros(0, np.float32)


def matches(keys: Array, firsts: Array, stops: Array) -> tuple[Runs, Array]:
    """For each range of values, the places in some sorted keys that are within it."""
    starts = keys.searchsorted(firsts)
    runs = Runs(keys.searchsorted(stops) - starts)
    return runs, runs.counting_from(starts)


def sums_by(places: Array, values: Array, size: int) -> Array:
    """Add each value to its place in an array of zeros."""
    return np.bincount(places, values, size).astype(np.float32)


def maxima_by(places: Array, values: Array, size: int) -> Array:
    """The greatest of the values at each place. None may be negative."""
    greatest = np.zeros(size, values.dtype)
    np.maximum.at(greatest, places, values)
    return greatest
