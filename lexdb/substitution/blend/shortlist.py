"""Words' candidates, and all that is known of them before the sentence is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.storage.figures import WordFigures
from lexdb.substitution.blend.pairs import WordPairs
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs


class Shortlist(NamedTuple):
    target: int  # its row in the figures
    pos: int
    words: Array  # the ids of the candidates, ascending
    amounts: Array  # what the dictionaries say, as `candidates` stores it
    affinities: Array | None  # [sense, candidate]; None unless the word has several senses
    prior: Array  # the weighted sum of `amounts`, and of the signals that need only the two words


class Candidates:
    """Some shortlists, as a run for each. `targets` and `pos` have a value for each run."""

    def __init__(self, figures: WordFigures, shortlists: Sequence[Shortlist]) -> None:
        self.figures, self.runs = figures, Runs([len(own.words) for own in shortlists])
        self.targets, self.pos = np.array([own[:2] for own in shortlists], np.intp).T
        self.words = np.concatenate([own.words for own in shortlists])
        self.rows = figures.row.take(self.words).astype(np.intp)

    def pairs(self) -> WordPairs:
        spread = self.runs.spread
        return WordPairs(self.figures, spread(self.targets), self.rows, spread(self.pos))
