"""Biased PageRank on the directed graph of the senses of a sentence's words.

A sense is *tied* to the words that a wordnet links it to, that define it, and that it has been seen
with. Each sense of such a word points to it, and more strongly if that sense is tied back.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from lexdb.senses.word import Word
from lexdb.storage.profiles import TIE
from lexdb.support.arrays import Array

DAMPING = 0.85
# These were tuned on SemCor.
_TIED_BACK = 10.0
_LOOSE = 0.05  # the weight of a sense's ties to words that are not in the sentence
_STEPS = 3

_ONE_SENSE = np.ones(1, np.float32)
_LOW_BITS = 2**13 - 1  # of an id; a table of these rules out nearly all ties to absent words


class SenseGraph(NamedTuple):
    """The vertices are the senses of the target, and then those of each other word in turn."""

    words: Array  # which word each vertex belongs to; the target is 0
    edges: Array  # [a, b]: the share of a's rank that goes to b
    bias: Array  # where the random jump lands
    received: Array  # the rank that each vertex has from the others


def sense_graph(words: Sequence[Word | None], ids: Array, weights: Array) -> SenseGraph:
    """`words` has None for one with a single sense. The jump lands on each by its weight."""
    shares = [_ONE_SENSE if word is None else word.tagged_shares for word in words]
    sizes = [len(own) for own in shares]
    owners = np.arange(len(words)).repeat(sizes)
    forward = _tied(words, ids, sizes).take(owners, axis=0)  # [a, b]: b's tie to the word of a
    root = np.sqrt(forward)
    edges = root * root.T
    edges *= _TIED_BACK
    edges += forward
    edges /= (edges @ np.ones(len(edges), np.float32) + _LOOSE)[:, None]
    bias = np.concatenate(shares) * weights.take(owners)
    received = DAMPING * bias @ edges
    for _ in range(_STEPS - 1):
        received = DAMPING * (bias + received) @ edges
    return SenseGraph(owners, edges, bias, received)


def _tied(words: Sequence[Word | None], ids: Array, sizes: list[int]) -> Array:
    """[word, vertex]: how strongly each sense is tied to each word."""
    lists: list[Any] = [b"" if word is None else word.profile.ties for word in words]
    ties = np.frombuffer(b"".join(lists), TIE)  # `concatenate` is slow with records
    may_be_here = np.zeros(_LOW_BITS + 1, bool)
    may_be_here[ids & _LOW_BITS] = True
    likely = may_be_here.take(ties["word"] & _LOW_BITS).nonzero()[0]
    others, among = (ids[:, None] == ties["word"][likely]).nonzero()
    at = likely.take(among)
    ends, firsts = np.array([[*accumulate(map(len, lists))], [0, *accumulate(sizes[:-1])]])
    found, tied = ties.take(at), np.zeros((len(words), sum(sizes)), np.float32)
    tied[others, firsts.take(ends.searchsorted(at, "right")) + found["sense"]] = found["weight"]
    return tied
