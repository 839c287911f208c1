"""Arrange a target's substitutes for a reader: by sense, and with their scores put into words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from lexdb.records import RankedSense, Substitute
from lexdb.substitution.blend.signals import AGAINST, GROUPS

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


def in_words(sums: Mapping[str, float]) -> tuple[list[str], list[str]]:
    """What counted for a substitute and what against it, each with the weightiest first."""
    ranked = sorted(sums, key=lambda group: -abs(sums[group]))
    reasons = [GROUPS[group] for group in ranked if sums[group] >= _WORTH_SAYING]
    objections = [AGAINST[group] for group in ranked if sums[group] <= -_WORTH_SAYING]
    return reasons[:_MOST_SAID], objections[:_MOST_SAID]
