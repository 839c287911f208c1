"""Arrange a target's substitutes for a reader: by sense, and with their scores put into words."""

from collections import defaultdict
from collections.abc import Sequence

from lexdb.records import RankedSense, Substitute
from lexdb.substitution import simplicity
from lexdb.substitution.blend import signals

# What a positive and a negative sum of each group say of a substitute.
FOR = signals.GROUPS | {simplicity.GROUP: simplicity.SUMMARY}
AGAINST = signals.AGAINST | {simplicity.GROUP: simplicity.AGAINST}

# These were set by reading examples.
_MOST_SAID = 3  # reasons, and as many objections
_WORTH_SAYING = 0.3  # the least that a group of signals has to add or take away
_OF_THE_BEST = 0.1  # a substitute needs this share of the score of the best in its sense


def grouped(
    substitutes: Sequence[Substitute], senses: Sequence[RankedSense], most: int
) -> list[Substitute]:
    """The best substitutes of each sense in turn. Both arguments have the best first."""
    groups: defaultdict[str | None, list[Substitute]] = defaultdict(list)
    for substitute in substitutes:
        group = groups[substitute.sense]
        if len(group) < most and (not group or substitute.score >= _OF_THE_BEST * group[0].score):
            group.append(substitute)
    return [each for key in (*(sense.key for sense in senses), None) for each in groups[key]]


def in_words(substitute: Substitute, is_of_likeliest_sense: bool) -> None:
    """Fill in what counted for a substitute and what against it, each with the weightiest first."""
    sums = dict(substitute.signals or {})
    if not is_of_likeliest_sense:  # it may still lead the many candidates of yet rarer senses
        sums["sense"] = min(sums["sense"], -_WORTH_SAYING)
    ranked = sorted(sums, key=lambda group: -abs(sums[group]))
    substitute.reasons = [FOR[g] for g in ranked if sums[g] >= _WORTH_SAYING][:_MOST_SAID]
    substitute.objections = [AGAINST[g] for g in ranked if sums[g] <= -_WORTH_SAYING][:_MOST_SAID]
