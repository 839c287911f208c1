"""Compare each of a word's candidates with each of its senses."""

from typing import NamedTuple

import numpy as np

from lexdb.substitution.blend.links import Links, Product, SenseLinks
from lexdb.substitution.blend.senses import SensePairs
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.support.arrays import Array, pairs_within
from lexdb.support.sparse import row_numbers, sample
from lexdb.support.weights import Weights, weighted_sum


class Cells(NamedTuple):
    """Each sense of some words with each candidate of the same word, in that order."""

    senses: Array  # numbered from 0 through all the words
    candidates: Array  # a place among the candidates of all the words
    signals: dict[str, Array]
    shares: Array  # by sense: how common it is, among those of its word

    def where(self, kept: Array) -> "Cells":
        """Those of the candidates in a mask, which are numbered again."""
        keep = kept[self.candidates]
        signals = {name: values[keep] for name, values in self.signals.items()}
        places = (np.cumsum(kept) - 1)[self.candidates[keep]]
        return Cells(self.senses[keep], places, signals, self.shares)

    def at_large(self, weights: Weights, words: Array) -> Array:
        """P(candidate) over its word's senses. A word that has no senses gives even chances."""
        powers = np.exp(weighted_sum(self.signals, weights).astype(np.float64))
        chances = powers * (
            self.shares[self.senses] / np.bincount(self.senses, powers)[self.senses]
        )
        found = np.bincount(self.candidates, chances, len(words))
        return np.where(found > 0, found, 1 / np.bincount(words)[words])


class Comparer:
    def __init__(self, links: Links) -> None:
        self._links, self._words = links, links.by_sense
        self._products: dict[str, Product] = SIGNALS.compute(SenseLinks(links, self._words))

    def cells(self, rows: Array, words: Array, others: Array) -> Cells:
        """The arguments are the rows of some words, and their candidates as `Pooler` gives them."""
        shares = self._words.shares[rows]
        shares.sort_indices()
        senses, candidates = pairs_within(row_numbers(shares), words)
        wanted, columns = shares.indices, others[candidates]
        signals = {
            name: np.log1p(
                sample(product.cells(wanted), senses, columns) / np.float32(product.scale)
            )
            for name, product in self._products.items()
        }
        figures, pos = self._links.sources.figures, self._links.pos
        signals |= SIGNALS.compute(SensePairs(figures, self._words, pos, wanted[senses], columns))
        return Cells(senses, candidates, signals, shares.data)
