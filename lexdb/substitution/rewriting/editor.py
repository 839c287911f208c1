"""Judge the best substitutes of some words, as edits that nobody will read over."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from lexdb.substitution.options import Options
from lexdb.substitution.rewriting import signals, vetoes
from lexdb.substitution.rewriting.change import Change, Place
from lexdb.substitution.rewriting.words import WordFacts
from lexdb.substitution.substituter import Substituter
from lexdb.text.target import Target

_JUDGED = 3  # the substitutes of each word that are judged; later ones are seldom good enough
_SIMPLER = 1.5  # how many times as common a simpler word is; set by reading rewritten text


class Editor:
    def __init__(self, substituter: Substituter) -> None:
        self.substituter, self.vocabulary = substituter, substituter.vocabulary
        self.facts = substituter.scorer and WordFacts(self.vocabulary, substituter.scorer)
        self.weights = signals.weights_of(self.vocabulary)

    def changes_each(self, targets: Sequence[Target], options: Options) -> Iterator[list[Change]]:
        """For each target that can be read, the best of the substitutes that fit its sentence."""
        read = [target for target in targets if not vetoes.is_unreadable(target)]
        found = self.substituter.offers_each(read, options)
        for target, (scored, offers) in zip(read, found, strict=True):
            if scored and self.facts:
                place = Place(self.facts, target, scored)
                yield [Change(place, offer) for offer in islice(offers, _JUDGED)]

    def _is_ruled_out(self, target: Target) -> bool:
        return vetoes.is_unreadable(target) or bool(vetoes.veto_of_target(self.vocabulary, target))

    def judged_each(
        self, targets: Sequence[Target], options: Options, threshold: float
    ) -> Iterator[list[tuple[Change, float]]]:
        """Those that pass the threshold and have no veto, each with its confidence."""
        free = [target for target in targets if not self._is_ruled_out(target)]
        for changes in self.changes_each(free, options):
            if options.simpler:
                changes = [change for change in changes if -change.rarity > math.log(_SIMPLER)]
            values = signals.SIGNALS.compute_each(changes)
            judged = zip(
                changes, (signals.confidence(v, self.weights) for v in values), strict=True
            )
            yield [each for each in judged if each[1] >= threshold and not vetoes.veto(each[0])]
