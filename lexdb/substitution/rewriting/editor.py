"""Judge the best substitutes of some words, as edits that nobody will read over.

Few words get an edit, so each step passes on only those that may still reach their threshold.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from lexdb.substitution.options import Options
from lexdb.substitution.rewriting import signals, vetoes
from lexdb.substitution.rewriting.change import Change, Place, Worded
from lexdb.substitution.rewriting.listed import InContext
from lexdb.substitution.rewriting.prospects import Prospects, Use
from lexdb.substitution.rewriting.words import WordFacts
from lexdb.substitution.substituter import Substituter
from lexdb.support.stages import in_groups
from lexdb.text.target import Target

_JUDGED = 3  # the substitutes of each word that may be used; later ones are seldom good enough


class Wanted(NamedTuple):
    target: Target
    needed: float  # the log odds that an edit to it has to pass


class _Hopeful(NamedTuple):
    """A change that is still being judged."""

    owner: int  # the place of its target among all that are wanted
    change: Change
    odds: float  # the weighted sum of its signals so far
    needed: float


class Editor:
    def __init__(self, substituter: Substituter) -> None:
        self.substituter, self.vocabulary = substituter, substituter.vocabulary
        self.weights = signals.weights_of(self.vocabulary)
        self._facts = facts = substituter.scorer and WordFacts(self.vocabulary, substituter.scorer)
        self._prospects = {
            simpler: Prospects(facts, self.weights, simpler) for simpler in (False, True) if facts
        }

    def are_promising(
        self, uses: Sequence[Use], needed: Sequence[float], simpler: bool
    ) -> list[bool | None]:
        """Whether each is worth judging. None if the word has no candidates."""
        if not self._prospects:
            return [None] * len(uses)
        return self._prospects[simpler].are_promising(uses, needed)

    def best_changes(self, target: Target) -> list[Worded]:
        """The best of the substitutes that fit, however poor, if the target can be read."""
        if vetoes.is_unreadable(target):
            return []
        ((scored, offers),) = self.substituter.offers_each([target], Options())
        if not (scored and self._facts):
            return []
        place, words = Place(self._facts, target, scored), scored.shortlist.words.tolist()
        best = islice(offers, _JUDGED)
        return [Worded(Change(place, words.index(word)), found) for word, found in best]

    def judged_each(
        self, wanted: Sequence[Wanted], options: Options
    ) -> list[list[tuple[Worded, float]]]:
        """For each target, the changes that pass and have no veto, each with its confidence.

        Every target has to be promising, and to have no veto of its own.
        """
        passed: list[tuple[_Hopeful, Worded]] = []
        for group in in_groups(enumerate(wanted)):
            hopefuls = self._with_costly_signals(list(self._hopefuls(dict(group), options)))
            free = [each for each in hopefuls if not vetoes.of_change(each.change)]
            passed += self._worded(free, options)
        found: list[list[tuple[Worded, float]]] = [[] for _ in wanted]
        reasons = vetoes.of_wordings([worded for _, worded in passed])
        for (hopeful, worded), reason in zip(passed, reasons, strict=True):
            if not reason:
                found[hopeful.owner].append((worded, signals.chance_of(hopeful.odds)))
        return found

    def _hopefuls(self, wanted: dict[int, Wanted], options: Options) -> Iterator[_Hopeful]:
        """Score the targets, and yield the candidates that may still pass."""
        assert self._facts
        owners, (targets, needed) = list(wanted), zip(*wanted.values(), strict=True)
        entries = [(target.word, target.pos) for target in targets]
        prospects = list(filter(None, self._prospects[options.simpler].of(entries)))
        context = InContext(targets, list(filter(None, self.substituter.blended(targets))))
        runs, odds = context.runs, np.concatenate([own.fixed for own in prospects])
        odds = odds + signals.log_odds(signals.SIGNALS.compute(context), self.weights)
        most = odds + np.concatenate([own.same_sense for own in prospects])
        most += signals.most_of(signals.COSTLY.keys() - {"pair.same_sense"}, self.weights)
        (places,) = (most > runs.spread(np.array(needed))).nonzero()
        for use, own in groupby(places.tolist(), runs.owners.item):
            place = Place(self._facts, targets[use], context.scored[use])
            for at in own:
                change = Change(place, at - runs.starts.item(use))
                yield _Hopeful(owners[use], change, odds.item(at), needed[use])

    def _with_costly_signals(self, hopefuls: list[_Hopeful]) -> list[_Hopeful]:
        """Add them in turn, and drop a change once the rest cannot save it."""
        assert self._facts
        self._facts.shortlists([(each.change.word, each.change.pos) for each in hopefuls])
        names = list(signals.COSTLY)
        for done, name in enumerate(names, 1):
            weight, compute = self.weights[name], signals.SIGNALS.by_name[name].compute
            most = signals.most_of(names[done:], self.weights)
            hopefuls = [
                _Hopeful(owner, change, total, needed)
                for owner, change, odds, needed in hopefuls
                if (total := odds + weight * compute(change)) + most > needed
            ]
        return hopefuls

    def _worded(
        self, hopefuls: Sequence[_Hopeful], options: Options
    ) -> Iterator[tuple[_Hopeful, Worded]]:
        """Those that are among the best of the substitutes that fit, with the best first."""
        by_place: defaultdict[Place, dict[int, _Hopeful]] = defaultdict(dict)
        for hopeful in hopefuls:
            by_place[hopeful.change.place][hopeful.change.word] = hopeful
        targets, scores = [own.target for own in by_place], [own.scored for own in by_place]
        found = self.substituter.offers_each(targets, options, scores)
        for waiting, (_, offers) in zip(by_place.values(), found, strict=True):
            for word, substitute in islice(offers, _JUDGED):
                if passed := waiting.pop(word, None):
                    yield passed, Worded(passed.change, substitute)
                if not waiting:
                    break
