"""Tell from a word alone whether an edit to it has much chance, so that most are never scored."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lexdb.substitution.rewriting import signals, vetoes
from lexdb.substitution.rewriting.listed import Listed
from lexdb.substitution.rewriting.words import WordFacts
from lexdb.support.arrays import Array
from lexdb.support.batched import Batched
from lexdb.support.weights import Weights

_SIMPLER = 1.5  # how many times as common a simpler word is; set by reading rewritten text
_KEPT = 20_000  # each takes about 1 kB
# A sentence seldom adds more than this to a word's prospect, in log odds. A surer edit owes more
# to its sentence, so the second figure grows with the log odds that are needed. They were fitted
# on running text, so that about one edit in twenty is lost at any threshold from 0.6 to 0.75.
_GAIN = 0.56
_GAIN_OF_SURE, _GAIN_WITH_NEED = 0.29, 0.62


class Prospect(NamedTuple):
    """What holds for a word's candidates in any sentence. Each figure is in log odds."""

    fixed: Array  # the sum of the signals that need no sentence, or minus infinity if it is barred
    same_sense: Array  # the most that the signal of this name can add
    best: float  # the greatest sum of those two, with each prior in the place of `blend`'s total


def least_prospect(needed: float) -> float:
    """What a word's best prospect has to be, for an edit that needs some log odds."""
    return min(needed - _GAIN, (1 - _GAIN_WITH_NEED) * needed - _GAIN_OF_SURE)


class Prospects:
    """`usual` and `simpler` give that of each word and part of speech, if it has candidates."""

    def __init__(self, facts: WordFacts, weights: Weights) -> None:
        self._facts, self._weights = facts, weights
        self.usual = Batched(_KEPT, partial(self._work_out, False))
        self.simpler = Batched(_KEPT, partial(self._work_out, True))

    def _work_out(self, simpler: bool, entries: Sequence[tuple[int, int]]) -> list[Prospect | None]:
        facts, weights, stored = self._facts, self._weights, self._facts.shortlists(entries)
        lists = {entry: own for entry, own in zip(entries, stored, strict=True) if own}
        if not lists:
            return [None] * len(entries)
        listed = Listed(facts.figures, list(lists.values()))
        runs, words = listed.candidates.runs, listed.candidates.words
        is_own = np.array([facts.is_own_term(word) for word, _ in lists])
        barred = vetoes.too_rare(listed.rarity, runs.spread(is_own))
        if simpler:
            barred |= -listed.rarity <= math.log(_SIMPLER)
        fixed = np.where(
            barred, -np.inf, signals.log_odds(signals.SIGNALS.compute(listed), weights)
        )
        mates = [facts.mates(*entry) for entry in lists]
        is_mate = [
            word in own
            for own, at in zip(mates, runs.slices, strict=True)
            for word in words[at].tolist()
        ]
        same_sense = np.array(is_mate) * np.float32(max(weights["pair.same_sense"], 0))
        prior = np.concatenate([own.prior for own in lists.values()])
        best = np.maximum.reduceat(fixed + same_sense + weights["blend.total"] * prior, runs.starts)
        found = {
            entry: Prospect(fixed[own], same_sense[own], most)
            for entry, own, most in zip(lists, runs.slices, best.tolist(), strict=True)
        }
        return list(map(found.get, entries))
