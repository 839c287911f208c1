"""What the corpora and the dictionaries say of how one word is used."""

from array import array
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from lexdb.storage.grammar import Grammar
from lexdb.storage.grammar_codes import COMPLEMENTS, Complement
from lexdb.storage.labels import Label
from lexdb.support.arrays import Array

WITH_PREPOSITION = range(Complement.PREPOSITION, Complement.OBJECT_PREPOSITION)
WITH_OBJECT = frozenset(
    [frame for frame in Complement if "OBJECT" in frame.name]
    + list(range(Complement.OBJECT_PREPOSITION, COMPLEMENTS))
)
WITHOUT_OBJECT = (Complement.NOTHING, *WITH_PREPOSITION)

_OF_WITH_OBJECT, _OF_WITHOUT_OBJECT = itemgetter(*WITH_OBJECT), itemgetter(*WITHOUT_OBJECT)

# A rare word gets the benefit of the doubt, both as a target and as a substitute. Set by eye.
_MIGHT_HAVE_MISSED = 0.5  # occurrences of a frame that the corpora could have had by chance
_CAUTION = 10  # occurrences without the frame that are added before it is said to be usual


class Usage(NamedTuple):
    row: int
    seen: float
    shares: Sequence[float]  # of each `Complement` and `Position`
    usual: Array  # the same shares for a typical word of its part of speech
    labels: int
    with_object: float  # the sum of the shares of `WITH_OBJECT`
    without_object: float

    def at_most(self, *frames: int) -> float:
        """A generous estimate of the share of its uses that have one of some frames."""
        share = 0.0
        for frame in frames:
            share += self.shares[frame]
        return self.generous(share)

    def at_least(self, *frames: int) -> float:
        """A cautious estimate of the same."""
        share = 0.0
        for frame in frames:
            share += self.shares[frame]
        return self.cautious(share)

    def generous(self, share: float) -> float:
        return (share * self.seen + _MIGHT_HAVE_MISSED) / (self.seen + _MIGHT_HAVE_MISSED)

    def cautious(self, share: float) -> float:
        return share * self.seen / (self.seen + _CAUTION)

    def is_only(self, label: Label, opposite: Label) -> bool:
        return bool(self.labels >> label & 1 and not self.labels >> opposite & 1)


def usage_of(grammar: Grammar, row: int, pos: int) -> Usage:
    use = grammar.use[row, pos]
    seen = float(grammar.uses_seen[use]) if use else 0.0
    shares = array("f", grammar.frame_shares[use].astype("f4").tobytes())
    return Usage(
        row,
        seen,
        shares,
        grammar.usual_shares[pos],
        int(grammar.labels[row, pos]),
        sum(_OF_WITH_OBJECT(shares)),
        sum(_OF_WITHOUT_OBJECT(shares)),
    )
