"""Judge the best substitutes of some words, as edits that nobody will read over.

Few words get an edit, so each step passes on only those that may still reach their threshold.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexdb.substitution.blend.scoring import Scored
from lexdb.substitution.options import Options
from lexdb.substitution.rewriting import signals, vetoes
from lexdb.substitution.rewriting.change import Change, Place
from lexdb.substitution.rewriting.listed import InContext
from lexdb.substitution.rewriting.prospects import Prospect, Prospects, least_prospect
from lexdb.substitution.rewriting.words import WordFacts
from lexdb.substitution.substituter import Substituter
from lexdb.support.stages import in_groups
from lexdb.text.target import Target

_JUDGED = 3  # the substitutes of each word that are judged; later ones are seldom good enough


class Wanted(NamedTuple):
    target: Target
    needed: float  # the log odds that an edit to it has to pass


class _Hopeful(NamedTuple):
    """A change that is still being judged."""

    owner: int  # the place of its target among those that were scored together
    change: Change
    odds: float  # the weighted sum of its signals so far


class Editor:
    def __init__(self, substituter: Substituter) -> None:
        self.substituter, self.vocabulary = substituter, substituter.vocabulary
        self.weights = signals.weights_of(self.vocabulary)
        self._facts = facts = substituter.scorer and WordFacts(self.vocabulary, substituter.scorer)
        self._prospects = facts and Prospects(facts, self.weights)

    def prospects(self, entries: Sequence[tuple[int, int]], simpler: bool) -> list[Prospect | None]:
        """For each word and part of speech. One that has no candidates has none."""
        if not self._prospects:
            return [None] * len(entries)
        return (self._prospects.simpler if simpler else self._prospects.usual)(entries)

    def changes_each(self, targets: Sequence[Target], options: Options) -> Iterator[list[Change]]:
        """For each target that can be read, the best of the substitutes that fit, however poor."""
        read = [target for target in targets if not vetoes.is_unreadable(target)]
        for target in read:
            ((scored, offers),) = self.substituter.offers_each([target], options)
            if scored and self._facts:
                place = Place(self._facts, target, scored)
                yield [Change(place, offer) for offer in islice(offers, _JUDGED)]

    def judged_each(
        self, wanted: Sequence[Wanted], options: Options
    ) -> list[list[tuple[Change, float]]]:
        """For each target, the changes that pass and have no veto, each with its confidence."""
        entries = [(target.word, target.pos or 0) for target, _ in wanted]
        promising = (
            (at, prospect)
            for at, prospect in enumerate(self.prospects(entries, options.simpler))
            if prospect
            and prospect.best > least_prospect(wanted[at].needed)
            and not vetoes.is_ruled_out(self.vocabulary, wanted[at].target)
        )
        hopefuls = []
        for group in in_groups(promising):
            places, prospects = zip(*group, strict=True)
            some = [wanted[at] for at in places]
            passed = self._passed(some, list(self._hopefuls(some, prospects, options)))
            hopefuls += [each._replace(owner=places[each.owner]) for each in passed]
        found: list[list[tuple[Change, float]]] = [[] for _ in wanted]
        reasons = vetoes.late_vetoes([hopeful.change for hopeful in hopefuls])
        for (owner, change, odds), reason in zip(hopefuls, reasons, strict=True):
            if not reason:
                found[owner].append((change, signals.chance_of(odds)))
        return found

    def _hopefuls(
        self, wanted: Sequence[Wanted], prospects: Sequence[Prospect], options: Options
    ) -> Iterator[_Hopeful]:
        """Score the targets, and word those that have a candidate which may still pass."""
        assert self._facts
        targets, weights = [target for target, _ in wanted], self.weights
        scored: list[Scored] = list(filter(None, self.substituter.blended(targets)))
        context = InContext(targets, scored)
        fixed, same_sense = (np.concatenate([own[i] for own in prospects]) for i in range(2))
        odds = fixed + signals.log_odds(signals.SIGNALS.compute(context), weights)
        most = (
            odds
            + same_sense
            + signals.most_of(signals.COSTLY.keys() - {"pair.same_sense"}, weights)
        )
        runs = context.runs
        may_pass = most > runs.spread(np.array([needed for _, needed in wanted]))
        counts = runs.sums(may_pass.astype(int))
        owners = counts.nonzero()[0].tolist()
        found = self.substituter.offers_each(
            [targets[i] for i in owners], options, [scored[i] for i in owners]
        )
        for owner, (_, offers) in zip(owners, found, strict=True):
            place, left = Place(self._facts, targets[owner], scored[owner]), counts.item(owner)
            for offer in islice(offers, _JUDGED):
                change = Change(place, offer)
                if may_pass[at := runs.starts.item(owner) + change.at]:
                    if not vetoes.early_veto(change):
                        yield _Hopeful(owner, change, odds.item(at))
                    if not (left := left - 1):
                        break

    def _passed(self, wanted: Sequence[Wanted], hopefuls: list[_Hopeful]) -> list[_Hopeful]:
        """Add the costly signals in turn, and drop a change once the rest cannot save it."""
        assert self._facts
        names = list(signals.COSTLY)
        for done, name in enumerate(names, 1):
            if name == "pair.back":
                self._facts.shortlists([(h.change.word, h.change.pos) for h in hopefuls])
            weight, compute = self.weights[name], signals.SIGNALS.by_name[name].compute
            most = signals.most_of(names[done:], self.weights)
            hopefuls = [
                _Hopeful(owner, change, total)
                for owner, change, odds in hopefuls
                if (total := odds + weight * compute(change)) + most > wanted[owner].needed
            ]
        return hopefuls
