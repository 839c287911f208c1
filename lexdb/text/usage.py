"""What the corpora and the dictionaries say of how one word is used."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.storage.grammar_codes import COMPLEMENTS, Complement
from lexdb.storage.labels import Label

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


@dataclass(slots=True)
class Usage:
    row: int
    seen: float
    shares: Sequence[float]  # of each `Complement` and `Position`
    usual: Sequence[float]  # the same shares for a typical word of its part of speech
    labels: int
    with_object: float  # the sum of the shares of `WITH_OBJECT`
    without_object: float

    def at_most(self, frame: int) -> float:
        """A generous estimate of the share of its uses that have a frame."""
        return self.generous(self.shares[frame])

    def at_least(self, frame: int) -> float:
        """A cautious estimate of the same."""
        return self.cautious(self.shares[frame])

    def generous(self, share: float) -> float:
        return (share * self.seen + _MIGHT_HAVE_MISSED) / (self.seen + _MIGHT_HAVE_MISSED)

    def cautious(self, share: float) -> float:
        return share * self.seen / (self.seen + _CAUTION)

    def is_only(self, label: Label, opposite: Label) -> bool:
        return bool(self.labels >> label & 1 and not self.labels >> opposite & 1)


class UsageReader:
    def __init__(self, figures: WordFigures, grammar: Grammar) -> None:
        self._rows, self._grammar = figures.row, grammar
        self._usual: list[list[float]] = grammar.usual_shares.tolist()

    def read(self, word: int, pos: int) -> Usage:
        grammar, row = self._grammar, self._rows.item(word)
        use = grammar.use.item(row, pos)
        shares = array("f", grammar.frame_shares[use].astype("f").tobytes())
        return Usage(
            row,
            grammar.uses_seen.item(use) if use else 0.0,
            shares,
            self._usual[pos],
            grammar.labels.item(row, pos),
            sum(_OF_WITH_OBJECT(shares)),
            sum(_OF_WITHOUT_OBJECT(shares)),
        )
