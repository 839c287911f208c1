"""The signals of `blend` that come from corpus counts. Each is a number for every candidate.

A signal's name is its group, a dot, and its own name. Those that come from dictionaries are worked
out at load time, in `loaders/derive/evidence.py`.
"""

import numpy as np

from lexdb.arrays import Array, look_up
from lexdb.codes import TAGS_OF_POS, Pair
from lexdb.store import VECTOR_LENGTH, Layout, Store
from lexdb.substitution.target import Target

CONTEXT_WORDS = 10  # on either side
_SMOOTHING = np.float32(0.5)


def cosines(vectors: Array, first: Array, second: Array) -> Array:
    dots: Array = np.einsum("...i,...i->...", vectors[first], vectors[second], dtype=np.float32)
    return dots * np.float32(VECTOR_LENGTH**-2)


def usage_signals(layout: Layout, targets: Array, rows: Array, pos: int) -> dict[str, Array]:
    """What holds in any sentence, for pairs of a target's row and a candidate's."""
    vectors, own = layout.vector[rows], layout.vector[targets]
    syntax = cosines(layout.syntax, vectors, own)
    by_pos = layout.frequency[rows]
    frequency = np.log1p(by_pos[:, pos])
    phrase = layout.length[rows] > 1
    # As in a corpus of 100M tokens, so that the weights suit one of any size.
    scaled = np.log1p(by_pos[:, pos] * layout.per_100m)
    return {
        "similarity.topic": cosines(layout.lsa, vectors, own),
        "similarity.syntax": syntax,
        "similarity.syntax_squared": syntax * syntax,
        "similarity.unknown": vectors == 0,
        "frequency.log": scaled,
        "frequency.very_common": np.maximum(scaled - 8, 0),
        "frequency.above_target": np.maximum(
            frequency - np.log1p(layout.frequency[targets, pos]), 0
        ),
        "frequency.part_of_speech": (frequency - np.log1p(by_pos.sum(axis=1))) * ~phrase,
        "frequency.senses": np.log1p(layout.senses[rows, pos], dtype=np.float32),
        "frequency.spread": layout.spread[rows],
        "frequency.phrase": phrase,
        "frequency.name": layout.named[rows],
        "domain.shared": np.clip(layout.domain[targets] - 1, 0, 1)
        * np.clip(layout.domain[rows], -1, 3),
    }


class Forms:
    """The tokens that some candidates begin and end with, in each inflection."""

    __slots__ = ("ends", "first_tag", "phrase", "rates", "shares")

    def __init__(self, layout: Layout, rows: Array, pos: int) -> None:
        tags = TAGS_OF_POS[pos]
        self.first_tag = tags.start
        inflections = slice(tags.start, tags.stop)
        self.ends = np.array([layout.first[rows, inflections].T, layout.last[rows, inflections].T])
        counts = layout.occurrences[self.ends]  # [first or last, tag, candidate]
        self.rates = counts / layout.tokens
        self.phrase = layout.length[rows] > 1
        self.shares = (
            np.log((counts[0] + 1) / (layout.frequency[rows].sum(axis=1) + 1)) * ~self.phrase
        )


def neighbour_signals(store: Store, target: Target, forms: Forms) -> dict[str, Array]:
    """Smoothed pointwise mutual information with the token on each side."""
    tag = target.tag - forms.first_tag
    signals = {"inflection.share": forms.shares[tag]}
    for end, (side, tokens, relation) in enumerate(
        (("left", target.left, Pair.NEXT), ("right", target.right, Pair.PREVIOUS))
    ):
        token = tokens[0] if tokens else store.language.full_stop
        others, amounts, total = store.neighbours(relation, store.id_of(token))
        seen = look_up(others, amounts, forms.ends[end])
        expected = forms.rates[end] * total
        in_any_form = np.add.reduce(seen)
        pmi = np.log((in_any_form + _SMOOTHING) / (np.add.reduce(expected) + _SMOOTHING))
        kind = "word" if store.lemma_of(token) else "function"
        signals[f"neighbours.{side}_{kind}"] = pmi
        signals[f"neighbours.{side}_{kind}_form"] = np.log(
            (seen[tag] + _SMOOTHING) / (expected[tag] + _SMOOTHING)
        )
        signals[f"neighbours.{side}_phrase"] = pmi * forms.phrase
        if kind == "word":
            signals[f"neighbours.{side}_seen"] = np.sign(in_any_form)
    return signals


def context_words(store: Store, target: Target) -> tuple[list[int], list[float]]:
    """The rows of the nearest content words, and how much each says: more if near and rare."""
    rows, weights = [], []
    for side in (target.left, target.right):
        found = [(i, entry) for i, entry in enumerate(map(store.topic_word, side)) if entry]
        for distance, (row, rarity) in found[:CONTEXT_WORDS]:
            rows.append(row)
            weights.append(rarity * (1 + 3 / (distance + 1)))
    return rows, weights


def topic_signals(vectors: Array, own: Array, context: Array, weights: Array) -> dict[str, Array]:
    """Cosines with the context, and with just the part of it that resembles the target."""
    topic = weights @ context
    alike = np.maximum(context @ own, 0) ** 2
    return {
        "topic.context": vectors @ topic / (np.sqrt(topic @ topic) + np.float32(1e-6)),
        "topic.like_target": vectors @ (alike @ context) / (alike.sum() + np.float32(0.1)),
    }
