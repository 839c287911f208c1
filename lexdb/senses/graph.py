"""Biased PageRank on the directed graph of the senses of a sentence's words.

A sense is *tied* to the words that a wordnet links it to, that define it, and that it has been seen
with. Each sense of such a word points to it, and more strongly if that sense is tied back.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.senses.word import joined
from lexdb.storage.profiles import TIE
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs, matches

DAMPING = 0.85
# These were tuned on SemCor.
_TIED_BACK = 10.0
_LOOSE = 0.05  # the weight of a sense's ties to words that are not in the sentence
_STEPS = 3

_ID_BITS = 32


class Tied(NamedTuple):
    """All that the graph needs of a word."""

    shares: Array  # of its senses, in tagged text
    ties: Array  # sorted by word


class SenseGraphs:
    """A graph for each use of a word. Its vertices are the senses of the use's words in turn."""

    def __init__(
        self, uses: Runs, distinct: Sequence[Tied], words: Array, ids: Array, weights: Array
    ) -> None:
        """Each use has a run of words, and the first of them is its target.

        Each word has its place in `distinct`, its id, and the weight of the jump to it.
        """
        self._uses = uses
        senses, shares = joined([word.shares for word in distinct], np.dtype(np.float32))
        self._vertices, at = senses.take(words)
        self.bias = shares.take(at) * self._vertices.spread(weights)
        # Each edge has the share of its tail's rank that goes to its head.
        self.tails, self.heads, self.edges = self._edges(distinct, words, ids)
        self.received: Array = np.zeros(len(at))  # the rank that each vertex has from the others
        for _ in range(_STEPS):
            passed = (self.bias + self.received).take(self.tails) * self.edges
            self.received = DAMPING * np.bincount(self.heads, passed, len(at))

    def _edges(self, distinct: Sequence[Tied], words: Array, ids: Array) -> tuple[Array, ...]:
        uses, vertices = self._uses, self._vertices
        lists, ties = joined([word.ties for word in distinct], TIE)
        keys = lists.spread(np.arange(len(distinct)) << _ID_BITS) | ties["word"]
        # Look for every word of a use among the ties of every one.
        pairs, others = uses.take(uses.owners)
        wanted = pairs.spread(words << _ID_BITS) | ids.take(others)
        (held,) = (np.append(keys, -1).take(keys.searchsorted(wanted)) == wanted).nonzero()
        found, at = matches(keys, wanted.take(held), wanted.take(held) + 1)
        holders, others = (found.spread(own.take(held)) for own in (pairs.owners, others))
        heads, strengths = vertices.starts.take(holders) + ties["sense"][at], ties["weight"][at]

        columns = uses.counting_from(0)
        tied = np.zeros((vertices.size, uses.lengths.max()), np.float32)
        tied[heads, columns.take(others)] = strengths
        senses, tails = vertices.take(others)
        forward = senses.spread(strengths.astype(np.float32))
        back = tied[tails, senses.spread(columns.take(holders))]
        edges = forward + _TIED_BACK * np.sqrt(forward * back)
        totals = np.bincount(tails, edges, vertices.size) + _LOOSE
        return tails, senses.spread(heads), edges / totals.take(tails)

    def of_targets(self) -> Array:
        """The rank that each sense of each target has received."""
        return self.received.take(self._vertices.take(self._uses.starts)[1])

    def flows(self, use: int) -> tuple[Array, Array]:
        """The rank of each word around a target, and what it passes to each sense of the target."""
        words, vertices = self._uses.slices[use], self._vertices
        ranks, senses = self.bias + self.received, vertices.slices[words.start]
        (own,) = ((self.heads >= senses.start) & (self.heads < senses.stop)).nonzero()
        tails, heads = self.tails[own], self.heads[own] - senses.start
        flows = np.zeros((words.stop - words.start, senses.stop - senses.start))
        passed = DAMPING * ranks[tails] * self.edges[own]
        np.add.at(flows, (vertices.owners[tails] - words.start, heads), passed)
        return vertices.sums(ranks)[words][1:], flows[1:]
