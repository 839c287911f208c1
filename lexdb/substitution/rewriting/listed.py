"""The candidates of many words, as the judge of an edit sees them before any is worded."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.senses.around import Around
from lexdb.storage.figures import WordFigures
from lexdb.substitution.blend.scoring import Scored, Scores
from lexdb.substitution.blend.shortlist import Candidates, Shortlist
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs
from lexdb.text.target import Target

_FEW_USES = 2  # are added to those of each word, so that a tiny corpus says little of rarity


def rarity(uses: Array, uses_of_substitute: Array) -> Array:
    """The logarithm of how many times as rare as a word its substitute is."""
    return np.asarray(np.log((uses + _FEW_USES) / (uses_of_substitute + _FEW_USES)))


class Listed:
    """Some shortlists, with no sentence. An array has a value for each candidate."""

    def __init__(self, figures: WordFigures, shortlists: Sequence[Shortlist]) -> None:
        self.figures, self.candidates = figures, Candidates(figures, shortlists)
        self.pairs = pairs = self.candidates.pairs()
        self.amounts = np.concatenate([own.amounts for own in shortlists])
        self.uses: Array = figures.frequency[pairs.targets, pairs.pos]  # of the word itself
        self.rarity = rarity(self.uses, pairs.frequency)


class InContext(NamedTuple):
    """All the targets that were scored together, with a run of candidates for each."""

    targets: Sequence[Target]
    scored: Sequence[Scored]

    @property
    def scores(self) -> Scores:
        return self.scored[0].scores

    @property
    def runs(self) -> Runs:
        return self.scores.candidates.runs

    @property
    def around(self) -> Around:
        return self.scored[0].sensed.choices.uses.settings.around
