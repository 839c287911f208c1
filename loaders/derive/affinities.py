"""Compare each of a word's candidates with each of its senses."""

from typing import NamedTuple

import numpy as np

from lexdb.substitution.blend.links import Links, Product, SenseLinks
from lexdb.substitution.blend.senses import SensePairs
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.support.arrays import Array, pairs_within
from lexdb.support.sparse import sample
from lexdb.support.weights import Weights, weighted_sum


class Cells(NamedTuple):
    """Each sense of some words with each candidate of the same word, in that order."""

    senses: Array  # numbered from 0 through all the words
    candidates: Array  # a place among the candidates of all the words
    signals: dict[str, Array]
    shares: Array  # by sense: how common it is, among those of its word

    def where(self, kept: Array) -> "Cells":
        """Those of the candidates in a mask, which are numbered again."""
        keep = np.flatnonzero(kept[self.candidates])
        signals = {name: values[keep] for name, values in self.signals.items()}
        places = (np.cumsum(kept) - 1)[self.candidates[keep]]
        return Cells(self.senses[keep], places, signals, self.shares)

    def at_large(self, weights: Weights) -> Array:
        """P(candidate), over the senses of its word."""
        powers = np.exp(weighted_sum(self.signals, weights).astype(np.float64))
        chances = powers * self.shares[self.senses] / np.bincount(self.senses, powers)[self.senses]
        return np.bincount(self.candidates, chances)


class Comparer:
    def __init__(self, links: Links) -> None:
        self._links, self._words = links, links.by_sense
        self._products: dict[str, Product] = SIGNALS.compute(SenseLinks(links, self._words))

    def cells(self, rows: Array, words: Array, others: Array) -> Cells:
        """The arguments are the rows of some words, and their candidates as `Pooler` gives them.

        A word that has no senses is given one, for which every signal is 0.
        """
        known = self._words.shares[rows]
        known.sort_indices()
        counts = np.diff(known.indptr)
        owners = np.repeat(np.arange(len(rows)), counts.clip(1))
        is_known, shares = counts[owners] > 0, np.ones(len(owners), np.float32)
        shares[is_known] = known.data
        senses, candidates = pairs_within(owners, words)
        at = is_known[senses]
        places = (np.cumsum(is_known) - 1)[senses[at]]
        signals = {}
        for name, values in self._signals(known.indices, places, others[candidates[at]]).items():
            signals[name] = np.zeros(len(senses), np.float32)
            signals[name][at] = values
        return Cells(senses, candidates, signals, shares)

    def _signals(self, senses: Array, places: Array, rows: Array) -> dict[str, Array]:
        """For pairs of a place in `senses` and a candidate's row."""
        products = {
            name: np.log1p(sample(product.cells(senses), places, rows) / np.float32(product.scale))
            for name, product in self._products.items()
        }
        figures, pos = self._links.sources.figures, self._links.pos
        return products | SIGNALS.compute(
            SensePairs(figures, self._words, pos, senses[places], rows)
        )
