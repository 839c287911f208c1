"""Which words of a sentence speak for one sense of its target."""

import numpy as np

from lexdb.senses.chooser import Choices, Chooser
from lexdb.storage.codes import ANY_POS
from lexdb.support.arrays import Array
from lexdb.text.sentence import WordClass

# These were set by reading examples.
_CLUES = 3  # the most words that are named
_LEAST_CLUE = 0.25  # the log odds that a word has to add
_PRONOUN = 0.1  # its share of what the arcs add, against 1.1 for a noun
# A neighbouring article or pronoun counts too, but a reader would learn nothing from it.
_TELLING_CLASSES = frozenset(
    [
        *range(WordClass.AUX),
        WordClass.ADP,
        WordClass.RP,
        WordClass.SCONJ,
        WordClass.TO,
        WordClass.NUM,
    ]
)


def telling_tokens(chooser: Chooser, choices: Choices, use: int, chances: Array) -> list[list[int]]:
    """For each sense of a use, the tokens that add most to its odds against the other senses."""
    uses = choices.uses
    own, (passage, tokens, pos, _) = uses.runs.slices[use], uses.settings.asked[use]
    _, _, arcs, near = uses.settings.of(use)
    senses = np.eye(len(chances))
    rivals = (chances + uses.words.shares()[own] / 4) * (1 - senses)
    leads = senses - rivals / rivals.sum(axis=1, keepdims=True)
    groups = {name: leads @ sums for name, sums in chooser.groups(choices, use).items()}
    credit = dict.fromkeys(near.tokens, np.zeros(len(leads)))

    def add(token: int, odds: Array) -> None:
        credit[token] = credit.get(token, 0) + odds

    def share_out(group: str, among: list[int], claims: Array) -> None:
        claims = np.maximum(claims, 0)
        shares = claims / (claims.sum(axis=-1, keepdims=True) + 1e-9)
        for token, share in zip(among, shares.T, strict=True):
            add(token, share * groups[group])

    cosines = leads @ (uses.subject[own] + uses.company[own])[:, near.columns]
    cues = 1 + near.association
    share_out("topic", near.tokens, cosines * near.weights * cues)
    share_out("graph", near.tokens, leads @ choices.graphs.flows(use)[1].T)
    linked = [arc.token for arc in arcs]
    share_out("arcs", linked, _PRONOUN + np.array([passage.pos(t) < ANY_POS for t in linked]))
    for side, token in (("left", tokens.start - 1), ("right", tokens.stop)):
        if 0 <= token < len(passage.tags) and passage.tags[token] in _TELLING_CLASSES:
            name = f"neighbours.{side}"
            add(token, chooser.weights[name][pos] * (leads @ choices.signals[name][own]))
    return [_best({t: odds.item(i) for t, odds in credit.items()}) for i in range(len(leads))]


def _best(credit: dict[int, float]) -> list[int]:
    ranked = sorted(credit, key=lambda token: -credit[token])[:_CLUES]
    return [token for token in ranked if credit[token] >= _LEAST_CLUE]
