"""What a signal needs if it compares a candidate with one sense of the target."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexdb.senses.word import Words
from lexdb.storage.figures import WordFigures
from lexdb.storage.profiles import MOST_SENSES
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs, maxima_by, sums_by
from lexdb.support.sparse import Matrix

# A candidate stands for a sense only if its chance there is this share of its chance in its best
# one. It was set by reading output.
_OF_ITS_BEST = 0.15


class SenseWords(NamedTuple):
    """The senses of one part of speech. A matrix has a row for each, and a column for each word.

    The senses of one lemma are together, in the order of their ranks.
    """

    shares: Matrix  # [word, sense]: how common each of a word's senses is in text of any kind
    synsets: Matrix  # [sense, synset]
    kin: Matrix  # the words that could stand for it, by all the sources; each row adds up to 1
    given: Matrix  # the share that each has of the substitutes that people gave for it
    defined: Matrix  # the words that lead a dictionary's definition of it
    collocates: Matrix  # [sense, slot]: the arcs that it is typical of
    fillers: Matrix  # [slot, word]: the words that are typical of each of those
    usage: Array  # the syntax vector of its kin
    subject: Array  # its LSA vector


class SensePairs(NamedTuple):
    """Some senses, each with one candidate, which is given by its row in the figures."""

    figures: WordFigures
    words: SenseWords
    pos: int
    senses: Array
    rows: Array


class InSense:
    """Some targets' candidates, and how likely each sense of each target is in its sentence.

    Each sense has a run of cells, with one for each candidate. A cell's *affinity* is the weighted
    sum of the signals in `signals/affinity.py`.
    """

    def __init__(
        self,
        candidates: Runs,
        words: Words,
        affinities: Sequence[Array | None],
        likely: Array,
        probable: Array,
    ) -> None:
        """`likely` has the factors that suit substitution. `probable` is what `senses` gives."""
        self.candidates, self.words, self.senses = candidates, words, words.runs
        senses, sizes = self.senses, zip(affinities, self.senses.lengths.tolist(), strict=True)
        self.has_senses = np.array([own is not None and len(own) == n > 1 for own, n in sizes])
        # A target without affinities is taken to have its first sense, which suits all alike.
        ranks, is_real = senses.counting_from(0), senses.spread(self.has_senses)
        self.likely, self.probable = (np.where(is_real, p, ranks == 0) for p in (likely, probable))
        self._cells, self._at = candidates.take(senses.owners)
        self._amounts = np.zeros(self._cells.size, np.float32)
        firsts = self._cells.starts.take(senses.starts).tolist()
        for own, first in compress(zip(affinities, firsts, strict=True), self.has_senses.tolist()):
            assert own is not None
            self._amounts[first : first + own.size] = own.ravel()
        self._chances = self._cells.softmax(self._amounts)  # P(candidate | sense)
        self.own = self._own(ranks)

    def _own(self, ranks: Array) -> Array:
        """The rank, from 0, of the sense that each candidate most likely stands for here."""
        cells, chances, at, size = self._cells, self._chances, self._at, self.candidates.size
        stands_for = chances >= (_OF_ITS_BEST * maxima_by(at, chances, size)).take(at)
        odds = cells.spread(self.likely + np.float32(1e-9)) * chances * stands_for
        is_best = odds == maxima_by(at, odds, size).take(at)
        return MOST_SENSES - maxima_by(at, is_best * cells.spread(MOST_SENSES - ranks), size)

    def mixed(self, shares: Array) -> Array:
        """P(candidate), if the senses have the given shares."""
        return sums_by(self._at, self._chances * self._cells.spread(shares), self.candidates.size)

    def expected_affinity(self, places: Array) -> Array:
        """That of one candidate of each target, which is given by its place in its shortlist."""
        amounts = self._amounts.take(self._cells.starts + self.senses.spread(places))
        return self.senses.sums(self.likely * amounts)

    def chances_of(self, target: int) -> Array:
        """[sense, candidate]: P(candidate | sense) for one target."""
        own, cells = self.senses.slices[target], self._cells
        found = self._chances[cells.starts[own.start] : cells.ends[own.stop - 1]]
        return found.reshape(own.stop - own.start, -1)


class AtLarge(NamedTuple):
    """For any number of words' candidates: P(candidate) over the senses in text of any kind."""

    chances: Array
