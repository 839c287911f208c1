"""Tell cheaply whether an edit to a word has much chance, so that most words are never scored."""

import math
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lexdb.storage.codes import BASE_TAG, Pair
from lexdb.substitution.rewriting import signals, vetoes
from lexdb.substitution.rewriting.change import pmi
from lexdb.substitution.rewriting.listed import Listed
from lexdb.substitution.rewriting.words import WordFacts
from lexdb.support.arrays import Array
from lexdb.support.batched import Batched
from lexdb.support.runs import Runs
from lexdb.support.weights import Weights
from lexdb.text.target import Target

_SIMPLER = 1.5  # how many times as common a simpler word is; set by reading rewritten text
_KEPT = 20_000  # prospects; each takes about 1 kB
_LEADERS = 3  # the candidates of a word that are tried beside its neighbours
# These are in log odds. They were fitted on running text, so that about one edit in twenty is
# lost at any threshold from 0.6 to 0.75.
_PMI, _LOSS = 0.08, -0.1  # for a candidate's PMI with a neighbour, and its loss against the word
_MOST_OF_NEIGHBOURS = 0.35  # what those two seldom add more than
# The rest of a sentence seldom adds more than the first figure. A surer edit owes more to its
# sentence, so for that it is the second figure, and the third times the log odds that are needed.
_GAIN, _GAIN_OF_SURE, _GAIN_WITH_NEED = 0.45, 0.22, 0.57


class Prospect(NamedTuple):
    """What holds for a word's candidates in any sentence. The figures are in log odds."""

    fixed: Array  # the sum of the signals that need no sentence, or minus infinity if it is barred
    same_sense: Array  # the most that the signal of this name can add
    leading: list[float]  # the greatest sums of those two and of the prior as `blend`'s total
    leaders: list[int]  # the rows of the candidates that have those sums


class Use(NamedTuple):
    """As much of a target as its chance is told from. The tokens are given by their forms."""

    entry: tuple[int, int]  # its word and part of speech
    tag: int
    complement: int | None
    before: str
    first: str
    last: str
    after: str

    @classmethod
    def of(cls, target: Target) -> "Use":
        own = target.passage.forms[target.tokens.start : target.tokens.stop] or [""]
        before, after = (side[0] if side else "" for side in (target.left, target.right))
        entry = (target.word, target.pos or 0)
        return cls(entry, target.tag, target.complement, before, own[0], own[-1], after)


def least_estimate(needed: Array) -> Array:
    """What a word's estimate has to pass, for an edit that needs some log odds."""
    return np.asarray(np.minimum(needed - _GAIN, (1 - _GAIN_WITH_NEED) * needed - _GAIN_OF_SURE))


class Prospects:
    def __init__(self, facts: WordFacts, weights: Weights, simpler: bool) -> None:
        self._facts, self._weights, self._simpler = facts, weights, simpler
        # This gives the prospect of each word and part of speech, or None if it has no candidates.
        self.of = Batched(_KEPT, self._work_out)

    def _work_out(self, entries: Sequence[tuple[int, int]]) -> list[Prospect | None]:
        facts, weights, stored = self._facts, self._weights, self._facts.shortlists(entries)
        lists = {entry: own for entry, own in zip(entries, stored, strict=True) if own}
        if not lists:
            return [None] * len(entries)
        listed = Listed(facts.figures, list(lists.values()))
        runs, words = listed.candidates.runs, listed.candidates.words.tolist()
        is_own = np.array([facts.is_own_term(word) for word, _ in lists])
        barred = vetoes.too_rare(listed.rarity, runs.spread(is_own))
        if self._simpler:
            barred |= -listed.rarity <= math.log(_SIMPLER)
        fixed = signals.log_odds(signals.SIGNALS.compute(listed), weights).astype(np.float32)
        fixed = np.where(barred, -np.inf, fixed)
        is_mate: list[bool] = []
        for entry, own in zip(lists, runs.slices, strict=True):
            is_mate += map(facts.mates(*entry).__contains__, words[own])
        same_sense = np.array(is_mate) * np.float32(max(weights["pair.same_sense"], 0))
        prior = np.concatenate([own.prior for own in lists.values()])
        sums = fixed + same_sense + weights["blend.total"] * prior
        ranks = np.minimum(np.arange(_LEADERS), runs.lengths[:, None] - 1)
        best = np.lexsort((-sums, runs.owners)).take(runs.starts[:, None] + ranks)
        leading = zip(sums[best].tolist(), listed.candidates.rows[best].tolist(), strict=True)
        found = {
            entry: Prospect(fixed[own], same_sense[own], *leaders)
            for entry, own, leaders in zip(lists, runs.slices, leading, strict=True)
        }
        return list(map(found.get, entries))

    def are_promising(self, uses: Sequence[Use], needed: Sequence[float]) -> list[bool | None]:
        """Whether an edit to each may pass its log odds. None if the word has no candidates."""
        prospects = self.of([use.entry for use in uses])
        found: list[bool | None] = [prospect and False for prospect in prospects]
        clause = self._weights["word.clause"]
        tried = [
            (at, use, prospect, short)
            for at, (use, prospect, least) in enumerate(
                zip(uses, prospects, least_estimate(np.array(needed)).tolist(), strict=True)
            )
            if prospect
            and prospect.leading[0] + _MOST_OF_NEIGHBOURS
            > (short := least - clause * (use.complement in signals.CLAUSES))
        ]
        if tried:
            places, some, own, shorts = zip(*tried, strict=True)
            passes = self.estimates(some, own) > np.array(shorts)
            for at, is_promising in zip(places, passes.tolist(), strict=True):
                found[at] = is_promising
        return found

    def estimates(self, uses: Sequence[Use], prospects: Sequence[Prospect]) -> Array:
        """The greatest of each word's leading sums, once its two neighbours are counted."""
        figures = self._facts.figures
        entries, tags, _, before, first, last, after = zip(*uses, strict=True)
        rows, own = np.array([prospect.leaders for prospect in prospects]), np.array(tags)[:, None]
        base = np.take(BASE_TAG, [pos for _, pos in entries])[:, None]
        own = np.where(figures.first[rows, own], own, base)
        sums = np.array([prospect.leading for prospect in prospects])
        sums += self._beside(Pair.NEXT, before, first, figures.first[rows, own])
        sums += self._beside(Pair.PREVIOUS, after, last, figures.last[rows, own])
        return np.asarray(sums.max(axis=1))

    def _beside(
        self, relation: Pair, neighbours: Sequence[str], forms: Sequence[str], new: Array
    ) -> Array:
        """What the neighbour on one side adds for each token that would replace each form."""
        vocabulary, figures = self._facts.vocabulary, self._facts.figures
        id_of, full_stop = vocabulary.id_of, vocabulary.language.full_stop
        others = np.array([id_of(form or full_stop) for form in neighbours])
        tokens = np.column_stack((np.array(list(map(id_of, forms)), new.dtype), new))
        lists = vocabulary.counts.lists(repeat((int(relation),)), others, np.zeros(len(new), bool))
        seen = lists.counts(Runs([_LEADERS + 1] * len(new)), tokens.ravel()).reshape(tokens.shape)
        rates = figures.occurrences.take(others)[:, None] / float(figures.tokens)
        bonds = pmi(seen, rates * figures.occurrences.take(tokens))
        return np.asarray(_PMI * bonds[:, 1:] + _LOSS * np.maximum(bonds[:, :1] - bonds[:, 1:], 0))
