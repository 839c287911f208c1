"""What the corpora and the dictionaries say of how one word is used."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from lexdb.storage.grammar import Grammar
from lexdb.storage.labels import Label
from lexdb.support.arrays import Array

# A rare word gets the benefit of the doubt, both as a target and as a substitute. Set by eye.
_MIGHT_HAVE_MISSED = 0.5  # occurrences of a frame that the corpora could have had by chance
_CAUTION = 10  # occurrences without the frame that are added before it is said to be usual


class Usage(NamedTuple):
    row: int
    seen: float
    shares: Sequence[float]  # of each `Complement` and `Position`
    usual: Array  # the same shares for a typical word of its part of speech
    labels: int

    def at_most(self, *frames: int) -> float:
        """A generous estimate of the share of its uses that have one of some frames."""
        return (sum(map(self.shares.__getitem__, frames)) * self.seen + _MIGHT_HAVE_MISSED) / (
            self.seen + _MIGHT_HAVE_MISSED
        )

    def at_least(self, *frames: int) -> float:
        """A cautious estimate of the same."""
        return sum(map(self.shares.__getitem__, frames)) * self.seen / (self.seen + _CAUTION)

    def is_only(self, label: Label, opposite: Label) -> bool:
        return bool(self.labels >> label & 1 and not self.labels >> opposite & 1)


def usage_of(grammar: Grammar, row: int, pos: int) -> Usage:
    use = grammar.use[row, pos]
    seen, shares = float(grammar.uses_seen[use]) if use else 0.0, grammar.frame_shares[use]
    return Usage(
        row,
        seen,
        array("f", shares.astype("f4").tobytes()),
        grammar.usual_shares[pos],
        int(grammar.labels[row, pos]),
    )
