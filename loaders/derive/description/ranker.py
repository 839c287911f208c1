"""Propose descriptors for some words, and choose the best by the weights."""

from typing import Any, NamedTuple

import numpy as np

from lexdb.loaders.derive.description.labels import kinds
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.signals import EVIDENCE, FURTHER, SIGNALS
from lexdb.loaders.derive.description.signals.further import Scored
from lexdb.loaders.derive.description.signals.pairs import EvidenceTotals, Proposals
from lexdb.loaders.derive.description.signals.similar import Borrowed
from lexdb.storage.codes import KINDS
from lexdb.support.arrays import Array, ranks, top
from lexdb.support.sparse import Matrix, row_numbers, sample, with_values
from lexdb.support.weights import Weights, weighted_sum

# All of these were set by eye.
_POOL = 120  # descriptors proposed for each word
_GAIN, _BORROWED_GAIN = 10, 100  # a signal is ln(1 + gain * evidence)
_PEAK_PRIOR = 3  # added to a word's largest count, so that one sighting is not strong evidence
_LEAST_ROUGH_WEIGHT = 0.1  # lets a signal with a negative weight still propose descriptors
_HARVESTED_BONUS = 0.2  # added to the rough score of a pair that was seen in a frame
_RARE_KIND_DIVISOR = 8  # each rare kind may add an eighth to the length of a list
_RARE_KINDS = [KINDS.index(name) for name in ("broader", "instance", "metaphor")]
_WORDS_AT_ONCE = 2000


class Ranked(NamedTuple):
    """Parallel arrays, with an entry for each descriptor that was kept."""

    words: Array  # indexes into the ids that were asked for
    descriptors: Array
    shares: Array
    signals: dict[str, Array]


class Ranker:
    """Holds every word's evidence, so that descriptors can be ranked under any weights."""

    def __init__(self, roles: WordRoles, weights: Weights) -> None:
        self.roles, self.weights = roles, weights
        self._evidence: dict[str, Matrix] = {}
        for source in EVIDENCE:
            self._evidence |= self._compute(source(roles))
        self._totals = EvidenceTotals(self._evidence)

    def pool(self, ids: Array, borrowed: Matrix | None) -> tuple[Array, Array, dict[str, Array]]:
        """Some words' likeliest descriptors: the word's index, the descriptor's id, and signals.

        `borrowed` has a row from `borrowed_descriptors` for each id, or is None in the first pass.
        """
        roles = self.roles
        cells = {name: evidence[ids] for name, evidence in self._evidence.items()}
        if borrowed is not None:
            cells |= self._compute(Borrowed(borrowed, roles.corpora.size))
        scaled = {name: _scaled(name, evidence) for name, evidence in cells.items()}
        rough: Matrix = sum(
            values * (max(self.weights[name], 0) + _LEAST_ROUGH_WEIGHT)
            for name, values in scaled.items()
        )
        rough.sort_indices()
        words, others = row_numbers(rough), rough.indices
        in_frames = cells["frames.seen"] + cells["web.seen"] + cells["frames.instance"]
        harvested = sample(in_frames, words, others) > 0
        keep = roles.usable[others] | harvested & ~roles.withheld[others]
        keep &= others != ids[words]
        words, others = words[keep], others[keep]
        keep = top(words, rough.data[keep] + harvested[keep] * _HARVESTED_BONUS, _POOL)
        words, others = words[keep], others[keep]

        signals = {name: sample(values, words, others) for name, values in scaled.items()}
        signals |= self._compute(Proposals(roles, self._totals, ids[words], others))
        return words, others, signals | self._compute(Scored(signals))

    def _compute(self, given: object) -> dict[str, Any]:
        further = self.roles.language.has_further_descriptor_signals
        return SIGNALS.compute(given) | (FURTHER.compute(given) if further else {})

    def best(self, ids: Array, borrowed: Matrix | None, sizes: Array) -> Ranked:
        """The top of each word's pool, with each descriptor's share of the word's score."""
        words, others, signals = self.pool(ids, borrowed)
        scores = weighted_sum(signals, self.weights)
        keep = top(words, scores, sizes)
        if borrowed is not None:  # so that asking for one kind finds something
            kind = kinds(signals)
            places = ranks(words * len(KINDS) + kind, scores)
            keep |= np.isin(kind, _RARE_KINDS) & (places < sizes[words] // _RARE_KIND_DIVISOR)
        words, powers = words[keep], np.exp(scores[keep].astype(np.float64))
        shares = powers / np.bincount(words, powers)[words]
        return Ranked(
            words, others[keep], shares, {name: values[keep] for name, values in signals.items()}
        )


def _scaled(name: str, evidence: Matrix) -> Matrix:
    """Damp some evidence. Counts are first divided by the largest that their word has."""
    group = name.partition(".")[0]
    is_count = group not in ("wordnet", "similar")
    peak = (evidence.max(axis=1).toarray() + _PEAK_PRIOR)[row_numbers(evidence)] if is_count else 1
    gain = _BORROWED_GAIN if group == "similar" else _GAIN
    return with_values(evidence, np.log1p(evidence.data / peak * gain))


def blocks(ids: Array) -> list[Array]:
    """Split some ids into one or more blocks that are small enough to rank at once."""
    return [ids[i : i + _WORDS_AT_ONCE] for i in range(0, max(len(ids), 1), _WORDS_AT_ONCE)]
