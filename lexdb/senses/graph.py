"""Biased PageRank on the directed graph of the senses of a sentence's words.

A sense is *tied* to the words that a wordnet links it to, that define it, and that it has been seen
with. Each sense of such a word points to it, and more strongly if that sense is tied back.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.senses.word import Word
from lexdb.support.arrays import Array

DAMPING = 0.85
# These were tuned on SemCor.
_TIED_BACK = 10.0
_LOOSE = 0.05  # the weight of a sense's ties to words that are not in the sentence
_STEPS = 3


class SenseGraph(NamedTuple):
    """The vertices are the senses of the target, and then those of each other word in turn."""

    words: Array  # which word each vertex belongs to; the target is 0
    edges: Array  # [a, b]: the share of a's rank that goes to b
    bias: Array  # where the random jump lands
    received: Array  # the rank that each vertex has from the others


def sense_graph(words: Sequence[Word | None], ids: Array, weights: Array) -> SenseGraph:
    """`words` has None for one with a single sense. The jump lands on each by its weight."""
    shares = [np.ones(1) if word is None else word.tagged_shares for word in words]
    sizes = [len(own) for own in shares]
    owners = np.repeat(np.arange(len(words)), sizes)
    tied, first = np.zeros((len(words), len(owners)), np.float32), 0  # [word, sense]
    for word, size in zip(words, sizes, strict=True):
        if word is not None:
            ties = word.profile.ties
            others, at = np.nonzero(ids[:, None] == ties["word"])
            found = ties[at]
            tied[others, first + found["sense"].astype(int)] = found["weight"]
        first += size
    forward = tied[owners]  # [a, b]: how strongly b is tied to the word of a
    edges = forward + _TIED_BACK * np.sqrt(forward * forward.T)
    edges /= edges.sum(axis=1, keepdims=True) + _LOOSE
    bias = np.concatenate(shares) * weights[owners]
    received = np.zeros(len(bias))
    for _ in range(_STEPS):
        received = DAMPING * (bias + received) @ edges
    return SenseGraph(owners, edges, bias, received)
