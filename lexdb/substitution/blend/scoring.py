"""Score some words' shortlists in their sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.senses.ranking import Sensed, SenseRanker
from lexdb.senses.sentence import Arcs
from lexdb.senses.signals import SIGNALS as SENSE_SIGNALS
from lexdb.storage import blobs
from lexdb.substitution.arcs import OBJECT_LINK, object_link
from lexdb.substitution.blend.context import InDomain, InSentence
from lexdb.substitution.blend.in_grammar import InGrammar
from lexdb.substitution.blend.senses import InSense
from lexdb.substitution.blend.shortlist import Candidates, Shortlist
from lexdb.substitution.blend.signals import GROUPS, SIGNALS
from lexdb.support.arrays import Array
from lexdb.support.batched import Batched
from lexdb.support.runs import Runs
from lexdb.support.weights import WeightsByPos, weighted_by_pos
from lexdb.text.target import Target

# The curve of coverage is fitted on the English starter. With fewer sources, all totals are lower
# and it gives nearly 0, so it is held at this. It was set by eye.
_LEAST_COVERAGE = 0.3
_SHORTLISTS_KEPT = 4_000  # each takes about 3 kB


class Scores(NamedTuple):
    """The candidates of some targets that were scored together."""

    candidates: Candidates
    totals: Array  # each candidate's weighted sum
    in_context: dict[str, Array]  # the signals that the prior lacks
    in_sense: InSense
    of_the_best: dict[str, Array]  # by target: what tells whether even its best candidate is right
    shares: Array  # a target's add up to its coverage, so a poor shortlist scores low


class Scored(NamedTuple):
    """One target's part of those."""

    shortlist: Shortlist
    sensed: Sensed
    scores: Scores

    def _own(self, values: Array) -> Array:
        return values[self.scores.candidates.runs.slices[self.sensed.use]]

    @property
    def totals(self) -> Array:
        return self._own(self.scores.totals)

    @property
    def shares(self) -> Array:
        return self._own(self.scores.shares)

    @property
    def senses(self) -> Array:
        """The rank, from 0, of the sense that each candidate most likely stands for here."""
        return self._own(self.scores.in_sense.own)

    @property
    def has_senses(self) -> bool:
        """Whether the word has several senses, and its candidates have affinities with them."""
        return bool(self.scores.in_sense.has_senses[self.sensed.use])

    @property
    def chances(self) -> Array:
        """[sense, candidate]: P(candidate | sense)."""
        return self.scores.in_sense.chances_of(self.sensed.use)

    def signal(self, name: str) -> Array:
        """One of those that depend on the sentence."""
        return self._own(self.scores.in_context[name])

    def of_the_best(self) -> dict[str, float]:
        return {name: by.item(self.sensed.use) for name, by in self.scores.of_the_best.items()}


class Scorer:
    def __init__(self, senses: SenseRanker, weights: WeightsByPos) -> None:
        self.senses, self.figures, self.weights = senses, senses.figures, weights
        self._vocabulary, self.counts = senses.vocabulary, senses.vocabulary.counts
        # This gives the shortlist of each word and part of speech, or None.
        self.stored_shortlists = Batched(_SHORTLISTS_KEPT, self._read_shortlists)
        # The weight of each signal that chooses a sense, times that of its group in `choice`.
        self._choosing = {
            name: np.multiply(senses.chooser.weights[name], weights[f"choice.{own.group}"]).tolist()
            for name, own in SENSE_SIGNALS.by_name.items()
        }

    def _read_shortlists(self, entries: list[tuple[int, int]]) -> list[Shortlist | None]:
        stored = {entry: found for entry in entries if (found := self.counts.shortlist(*entry))}
        made = self.shortlists([(*entry, *found) for entry, found in stored.items()])
        return list(map(dict(zip(stored, made, strict=True)).get, entries))

    def shortlists(
        self, given: Sequence[tuple[int, int, Array, Array, Array | None]]
    ) -> list[Shortlist]:
        """Work out the priors. Each word comes with the other fields of its `Shortlist`."""
        if not given:
            return []
        row_of, unknown = self.figures.row.item, np.zeros(0)
        found = [Shortlist(row_of(own[0]), *own[1:], unknown) for own in given]
        candidates = Candidates(self.figures, found)
        prior = blobs.total_evidence(np.concatenate([own.amounts for own in found]))
        prior += self._weighted(SIGNALS.compute(candidates.pairs()), candidates)
        slices = candidates.runs.slices
        return [Shortlist(*own[:-1], prior[at]) for own, at in zip(found, slices, strict=True)]

    def _weighted(self, signals: dict[str, Array], candidates: Candidates) -> Array:
        return weighted_by_pos(signals, self.weights, candidates.runs, candidates.pos)

    def score(
        self, targets: Sequence[Target], shortlists: Sequence[Shortlist], sense: str | None = None
    ) -> list[Scored]:
        """`sense` is the key of the sense that the targets have, if that is known."""
        if not targets:
            return []
        vocabulary, pairs = self._vocabulary, list(zip(targets, shortlists, strict=True))
        sensed = self.senses.sensed(
            [(t, t.lemma or vocabulary.word_of(t.word), own.pos) for t, own in pairs]
        )
        settings, candidates = sensed[0].choices.uses.settings, Candidates(self.figures, shortlists)
        domain = InDomain(settings, candidates)
        in_sense = self._in_sense(targets, shortlists, candidates, sensed, sense)
        signals: dict[str, Array] = {}
        for given in (
            InSentence(vocabulary, targets, settings, candidates, domain.general),
            InGrammar(
                self.counts, targets, self._arcs(targets, settings.arcs), candidates, domain.general
            ),
            domain,
            in_sense,
        ):
            signals |= SIGNALS.compute(given)
        totals = np.concatenate([own.prior for own in shortlists])
        totals += self._weighted(signals, candidates)
        runs, best = candidates.runs, _of_the_best(candidates.runs, totals, in_sense)
        shares = runs.softmax(totals) * runs.spread(self.coverage(best, candidates.pos))
        scores = Scores(candidates, totals, signals, in_sense, best, shares)
        return [Scored(*each, scores) for each in zip(shortlists, sensed, strict=True)]

    def _arcs(self, targets: Sequence[Target], arcs: Arcs) -> Arcs:
        """The targets' arcs, as their substitutes would have them."""
        links = np.array([object_link(self._vocabulary.language, target) for target in targets])
        return arcs._replace(link=np.where(arcs.link == links[arcs.use], OBJECT_LINK, arcs.link))

    def _in_sense(
        self,
        targets: Sequence[Target],
        shortlists: Sequence[Shortlist],
        candidates: Candidates,
        sensed: Sequence[Sensed],
        sense: str | None,
    ) -> InSense:
        choices, affinities = sensed[0].choices, [own.affinities for own in shortlists]
        words = choices.uses.words
        if sense is None:
            likely = choices.chances(self._choosing)
            probable = np.concatenate([own.chances for own in sensed])
        else:
            ranks = [own.place_of(sense, t) for own, t in zip(sensed, targets, strict=True)]
            likely = probable = (words.runs.counting_from(-np.array(ranks)) == 0).astype("f4")
        return InSense(candidates.runs, words, affinities, likely, probable)

    def coverage(self, of_the_best: dict[str, Array], pos: Array) -> Array:
        """For each target, the chance that its best candidate is one that people would give."""
        odds = sum(
            values * np.take(self.weights[name], pos) for name, values in of_the_best.items()
        )
        return np.asarray(np.maximum((1 + np.tanh(odds / 2)) / 2, _LEAST_COVERAGE), np.float32)

    def signals(self, scored: Scored) -> dict[str, Array]:
        """Those that the stored evidence lacks."""
        of_pairs = SIGNALS.compute(Candidates(self.figures, [scored.shortlist]).pairs())
        return of_pairs | {name: scored.signal(name) for name in scored.scores.in_context}

    def choice(self, sensed: Sensed) -> dict[str, Array]:
        """What each group of the signals that choose a sense adds to each sense."""
        groups = self.senses.chooser.groups(sensed.choices, sensed.use)
        return {f"choice.{name}": sums for name, sums in groups.items()}

    def explain(self, scored: Scored) -> dict[str, Array]:
        """What each group of signals adds to each candidate, against the shortlist's average."""
        stored = scored.shortlist.amounts.T / blobs.EVIDENCE_STEPS
        groups = dict(zip(blobs.EVIDENCE_GROUPS, stored, strict=True))
        for name, values in self.signals(scored).items():
            group, weight = SIGNALS.by_name[name].group, self.weights[name][scored.shortlist.pos]
            groups[group] = groups.get(group, 0) + weight * values
        return {name: groups[name] - groups[name].mean() for name in GROUPS if name in groups}


def _of_the_best(runs: Runs, totals: Array, in_sense: InSense) -> dict[str, Array]:
    best, has_senses, likely = runs.places_of_greatest(totals), in_sense.has_senses, in_sense.likely
    return {
        "coverage.bias": np.ones(len(best)),
        "coverage.total": totals.take(best),
        "coverage.senses": has_senses,
        "coverage.affinity": in_sense.expected_affinity(best - runs.starts),
        "coverage.sure": in_sense.senses.sums(likely * likely) * has_senses,
    }
