"""Choose among the edits that a text could take, so that no two of them clash."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from lexdb.records import Edit

_THINNING = 4  # how quickly edits become fewer as their confidence rises; measured on running text
_LEEWAY = 0.6  # how far the seed may move the line between the edits made and the rest; set by eye


class Proposal(NamedTuple):
    """An edit that is good as long as the words that it was judged by stay as they are."""

    edit: Edit
    word: int  # the id of the substitute
    sentence: tuple[int, ...]  # the same for all the edits to one sentence
    own: frozenset[int]  # where each word that it replaces starts
    relies_on: frozenset[int]  # their neighbours, and the words that they have arcs with

    def clashes_with(self, other: "Proposal") -> bool:
        """For two in one sentence: whether they bring in one word, or one relies on the other's."""
        return (
            self.word == other.word
            or not self.own.isdisjoint(other.own | other.relies_on)
            or not other.own.isdisjoint(self.relies_on)
        )


Choices: TypeAlias = Sequence[Proposal]  # those for one word, best first


def compatible(proposals: Iterable[Proposal]) -> list[Edit]:
    """The edits in the order of the text. Of two that clash, the surer one is made."""
    taken: defaultdict[tuple[int, ...], list[Proposal]] = defaultdict(list)
    for proposal in sorted(proposals, key=lambda proposal: -proposal.edit.confidence):
        if not any(map(proposal.clashes_with, others := taken[proposal.sentence])):
            others.append(proposal)
    return sorted((p.edit for some in taken.values() for p in some), key=lambda edit: edit.start)


def raised_threshold(threshold: float, rate: float, chance: random.Random) -> float:
    """A threshold for one word, which about the share `rate` of the edits pass, chiefly the surest.

    A stream cannot be sorted, so an edit's place among all the edits is told from its confidence.
    """
    leeway = _LEEWAY * min(rate, 1 - rate)
    passing = chance.uniform(rate - leeway, rate + leeway)
    return threshold - (1 - threshold) * math.log(passing) / _THINNING if passing else 1


def chosen(words: Iterable[Choices], chance: random.Random | None) -> list[Edit]:
    """An edit for each word: its best, or with `chance`, one that is drawn by its confidence."""
    return compatible(
        chance.choices(own, [p.edit.confidence + 1e-6 for p in own])[0] if chance else own[0]
        for own in words
    )


def applied(text: str, edits: list[Edit], offset: int = 0) -> str:
    """`offset` is where the text stands in the one that the edits were made for."""
    parts: list[str] = []
    position = 0
    for edit in edits:
        parts += text[position : edit.start - offset], edit.replacement
        position = edit.end - offset
    return "".join(parts) + text[position:]
