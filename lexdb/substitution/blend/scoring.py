"""Score a word's shortlist in a sentence."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexdb.senses.ranking import Sensed, SenseRanker
from lexdb.senses.signals import SIGNALS as SENSE_SIGNALS
from lexdb.storage import blobs
from lexdb.storage.reader import cached
from lexdb.substitution.blend.context import Candidates, InDomain, InSentence
from lexdb.substitution.blend.in_grammar import InGrammar
from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.senses import Affinities, InSense
from lexdb.substitution.blend.signals import GROUPS, SIGNALS
from lexdb.support.arrays import Array, softmax
from lexdb.support.weights import Weights, WeightsByPos, for_each_pos, weighted_sum
from lexdb.text.target import Target

# The curve of coverage is fitted on the English starter. With fewer sources, all totals are lower
# and it gives nearly 0, so it is held at this. It was set by eye.
_LEAST_COVERAGE = 0.3
_SHORTLISTS_KEPT = 2_000  # each takes up to 20 kB


class Shortlist(NamedTuple):
    """A word's candidates, and all that is known of them before the sentence is."""

    candidates: Candidates
    amounts: Array  # what the dictionaries say, as `candidates` stores it
    prior: Array  # the weighted sum of that and of the signals that need only the two words
    affinities: Affinities | None  # None unless the word has several senses


class Scored(NamedTuple):
    shortlist: Shortlist
    totals: Array  # each candidate's weighted sum
    in_context: dict[str, Array]  # the signals that the prior lacks
    sensed: Sensed
    in_sense: InSense | None

    def senses(self) -> Array:
        """The rank, from 0, of the sense that each candidate most likely stands for here."""
        if self.in_sense is None:
            return np.zeros(len(self.totals), int)
        return self.in_sense.own

    def of_the_best(self) -> dict[str, float]:
        """The figures that tell whether even the best candidate is right."""
        best = int(self.totals.argmax())
        found = {"coverage.bias": 1.0, "coverage.total": float(self.totals[best])}
        if self.in_sense:
            affinities, likely, *_ = self.in_sense
            found["coverage.senses"] = 1.0
            found["coverage.affinity"] = float(likely @ affinities.amounts[:, best])
            found["coverage.sure"] = float(likely @ likely)
        return found


class Scorer:
    def __init__(self, senses: SenseRanker, weights: WeightsByPos) -> None:
        self.senses, self.figures, self.weights = senses, senses.figures, for_each_pos(weights)
        self._vocabulary, self.counts = senses.vocabulary, senses.vocabulary.counts
        self.stored_shortlist = cached(_SHORTLISTS_KEPT, self._stored_shortlist)

    def _stored_shortlist(self, word: int, pos: int) -> Shortlist | None:
        found = self.counts.shortlist(word, pos)
        return found and self.shortlist(word, pos, *found)

    def shortlist(
        self, word: int, pos: int, words: Array, amounts: Array, by_sense: Array | None
    ) -> Shortlist:
        candidates = Candidates(self.figures, word, pos, words)
        usage = weighted_sum(self.pair_signals(candidates), self.weights[pos])
        affinities = None
        if by_sense is not None and (senses := self.senses.chooser.word(self.lemma(word), pos)):
            affinities = Affinities.of(by_sense, senses.shares)
        return Shortlist(candidates, amounts, blobs.total_evidence(amounts) + usage, affinities)

    def lemma(self, word: int) -> str:
        return self._vocabulary.language.headword(self._vocabulary.word_of(word))

    def pair_signals(self, candidates: Candidates) -> dict[str, Array]:
        pairs = WordPairs(self.figures, candidates.target, candidates.rows, candidates.pos)
        return SIGNALS.compute(pairs)

    def score(self, target: Target, shortlist: Shortlist) -> Scored:
        return self.score_each([(target, shortlist)])[0]

    def score_each(self, asked: Sequence[tuple[Target, Shortlist]]) -> list[Scored]:
        vocabulary, figures = self._vocabulary, self.figures
        sensed = self.senses.sensed_each(
            [(t, t.lemma or self.lemma(t.word), own.candidates.pos) for t, own in asked]
        )
        pairs = list(zip(asked, sensed, strict=True))
        uses = [(target, each.setting, own.candidates) for (target, own), each in pairs]
        sentences = [InSentence(vocabulary, figures, *use) for use in uses]
        stages = (
            SIGNALS.compute_each(sentences),
            SIGNALS.compute_each(
                [
                    InGrammar(self.counts, *use, s.general)
                    for use, s in zip(uses, sentences, strict=True)
                ]
            ),
            SIGNALS.compute_each([InDomain(figures, s.candidates, s.foreign) for s in sentences]),
        )
        return [
            self._scored(shortlist, each, of_sentence | of_grammar | of_domain)
            for ((_, shortlist), each), of_sentence, of_grammar, of_domain in zip(
                pairs, *stages, strict=True
            )
        ]

    def _scored(self, shortlist: Shortlist, sensed: Sensed, signals: dict[str, Array]) -> Scored:
        pos, in_sense = shortlist.candidates.pos, None
        if shortlist.affinities and sensed.choice:
            log_odds = weighted_sum(sensed.choice.signals, self._choosing[pos])
            likely = softmax(log_odds).astype(np.float32)
            probable = self.senses.chooser.probabilities(sensed.choice)
            in_sense = InSense.of(shortlist.affinities, likely, probable)
            signals |= SIGNALS.compute(in_sense)
        totals = shortlist.prior + weighted_sum(signals, self.weights[pos])
        return Scored(shortlist, totals, signals, sensed, in_sense)

    @cached_property
    def _choosing(self) -> list[Weights]:
        """The weight of each signal that chooses a sense, times that of its group in `choice`."""
        return [
            {
                name: theirs[name] * ours[f"choice.{signal.group}"]
                for name, signal in SENSE_SIGNALS.by_name.items()
            }
            for theirs, ours in zip(self.senses.chooser.weights, self.weights, strict=True)
        ]

    def choice(self, sensed: Sensed) -> dict[str, Array]:
        """What each group of the signals that choose a sense adds to each sense."""
        groups = self.senses.chooser.groups(sensed.choice) if sensed.choice else {}
        return {f"choice.{name}": sums for name, sums in groups.items()}

    def given_sense(self, scored: Scored, rank: int) -> Scored:
        """The scores if the word is known to have one sense."""
        if scored.in_sense is None:
            return scored
        weights = self.weights[scored.shortlist.candidates.pos]
        certain = np.eye(len(scored.in_sense.likely), dtype=np.float32)[rank]
        in_sense = InSense.of(scored.in_sense.affinities, certain, certain)
        signals = scored.in_context | SIGNALS.compute(in_sense)
        totals = scored.shortlist.prior + weighted_sum(signals, weights)
        return scored._replace(totals=totals, in_context=signals, in_sense=in_sense)

    def coverage(self, scored: Scored) -> float:
        """The chance that the best candidate is one that people would give."""
        weights = self.weights[scored.shortlist.candidates.pos]
        odds = sum(weights[name] * value for name, value in scored.of_the_best().items())
        return max((1 + math.tanh(odds / 2)) / 2, _LEAST_COVERAGE)

    def shares(self, scored: Scored) -> Array:
        """The candidates' scores. They add up to `coverage`, so a poor shortlist scores low."""
        return softmax(scored.totals) * self.coverage(scored)

    def explain(self, scored: Scored) -> dict[str, Array]:
        """What each group of signals adds to each candidate, against the shortlist's average."""
        shortlist = scored.shortlist
        stored = shortlist.amounts.T / blobs.EVIDENCE_STEPS
        groups = dict(zip(blobs.EVIDENCE_GROUPS, stored, strict=True))
        weights = self.weights[shortlist.candidates.pos]
        for name, values in (self.pair_signals(shortlist.candidates) | scored.in_context).items():
            group = SIGNALS.by_name[name].group
            groups[group] = groups.get(group, 0) + weights[name] * values
        return {name: groups[name] - groups[name].mean() for name in GROUPS if name in groups}
