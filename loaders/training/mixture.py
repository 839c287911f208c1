"""The loss of `blend` on gold substitutes, where the sense of each target is not known.

A candidate's total has two signals that are sums over senses, so it is not linear in the weights
of the affinities or of the choice of sense. Their gradient is worked out here.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.shortlists import Shortlists
from lexdb.loaders.training.fitting import Example, Lists, Table
from lexdb.support.arrays import Array, ranges, row_dots
from lexdb.support.runs import Runs
from lexdb.support.sparse import Matrix, matrix

_FIRST = 1.0  # what the first answer counts for, against the whole ranking; tuned
AT_LARGE, HERE = "sense.at_large", "sense.here"


class Question(NamedTuple):
    """One target of a gold set."""

    word: int  # its place among the words of the shortlists
    example: Example  # with the signals that depend on the sentence, apart from `HERE`
    choice: Mapping[str, Array]  # each group's sum for each sense, if the word has several


class _Pass(NamedTuple):
    """The totals of all the questions' candidates, and the steps that a gradient needs."""

    totals: Array
    chances: Array  # P(candidate | sense), for each cell
    likely: Array  # P(sense | sentence)
    at_large: Array
    by_sense: Array  # `chances` as a table
    choosing: Matrix  # `likely` as one
    here: Array  # P(candidate | sentence)
    large: Array  # these two are the signals `AT_LARGE` and `HERE`
    gain: Array


class Mixture:
    """The objective for one part of speech. Every word of `lists` has a candidate."""

    def __init__(self, lists: Shortlists, questions: Sequence[Question]) -> None:
        cells, self._lists = lists.cells, Lists([question.example for question in questions])
        listed = Runs(np.bincount(lists.words))
        asked = np.array([question.word for question in questions])
        self._candidates = ranges(listed.starts[asked], listed.lengths[asked])
        self._cells, self._of_sense = cells, Runs(np.bincount(cells.senses))
        senses = Runs(np.bincount(lists.words[cells.candidates[self._of_sense.starts]]))
        self._choices = Runs(senses.lengths[asked])
        self._chosen = ranges(senses.starts[asked], senses.lengths[asked])
        self._choosers = np.repeat(np.arange(len(asked)), self._choices.lengths)
        # Senses and questions are laid out as rows, with a column for each place on a shortlist.
        columns = np.arange(len(lists.words)) - listed.starts[lists.words]
        self._width = int(columns.max()) + 1
        self._in_senses = cells.senses * self._width + columns[cells.candidates]
        askers = np.repeat(np.arange(len(asked)), listed.lengths[asked])
        self._in_questions = askers * self._width + columns[self._candidates]
        self._tables = (
            self._lists.table,
            Table(
                [{n: v for n, v in lists.signals.items() if n != AT_LARGE}], Runs([len(columns)])
            ),
            Table([cells.signals], Runs([len(cells.senses)])),
            Table([question.choice for question in questions], self._choices),
        )
        self.spreads = {n: v for table in self._tables for n, v in table.spreads.items()}
        self.spreads |= {AT_LARGE: 1, HERE: 1}
        self._cuts = np.cumsum([len(table.spreads) for table in self._tables])

    def _laid_out(self, places: Array, values: Array, rows: int) -> Array:
        table = np.zeros(rows * self._width, np.float32)
        table[places] = values
        return table.reshape(rows, -1)

    def _forward(self, weights: Array) -> _Pass:
        *parts, (by_large, by_here) = np.split(weights, self._cuts)
        fit, prior, affinity, odds = (t.scores(w) for t, w in zip(self._tables, parts, strict=True))
        cells, shape = self._cells, (len(self._choices.starts), len(self._cells.shares))
        chances, likely = self._of_sense.softmax(affinity), self._choices.softmax(odds)
        at_large = np.bincount(cells.candidates, cells.shares[cells.senses] * chances)
        by_sense = self._laid_out(self._in_senses, chances, shape[1])
        choosing = matrix(self._choosers, self._chosen, likely, shape)
        here = (choosing @ by_sense).ravel()[self._in_questions] + 1e-30
        large = np.log(at_large)[self._candidates]
        gain = np.log(here) - large
        totals = fit + prior[self._candidates] + by_large * large + by_here * gain
        return _Pass(totals, chances, likely, at_large, by_sense, choosing, here, large, gain)

    def totals(self, weights: Array) -> list[Array]:
        """For each question, those of its candidates, up to a constant."""
        return np.split(self._forward(weights).totals, self._lists.runs.starts[1:])

    def loss(self, weights: Array) -> tuple[float, Array]:
        totals, chances, likely, at_large, by_sense, choosing, here, large, gain = self._forward(
            weights
        )
        (by_large, by_here), cells = weights[-2:], self._cells
        shares, shape = cells.shares[cells.senses], choosing.shape
        (whole, of_whole), (first, of_first) = (
            self._lists.errors(totals),
            self._lists.errors_of_first(totals),
        )
        value, errors = whole + _FIRST * first, of_whole + _FIRST * of_first
        of_candidates = np.bincount(self._candidates, errors, len(at_large))
        of_here = self._laid_out(self._in_questions, by_here * errors / here, shape[0])
        of_chances = (choosing.T @ of_here).ravel()[self._in_senses]
        of_chances += ((by_large - by_here) * of_candidates / at_large)[cells.candidates] * shares
        of_likely = row_dots(of_here, self._choosers, by_sense, self._chosen)
        slopes = (
            errors,
            of_candidates,
            self._of_sense.through_softmax(chances, of_chances),
            self._choices.through_softmax(likely, of_likely),
        )
        gradients = [table.gradient(own) for table, own in zip(self._tables, slopes, strict=True)]
        return value, np.concatenate([*gradients, [errors @ large, errors @ gain]])
