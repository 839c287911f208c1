"""How rare some words are, and what they are about, by the corpora's counts and LSA."""

import math
from collections.abc import Sequence

import numpy as np

from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, unit
from lexdb.text.vocabulary import Vocabulary

# These were set by eye.
_COMMONEST = 400_000  # a word that is seen this often in 100M tokens says next to nothing
_LEAST_RARITY, _MOST_RARITY = 0.5, 5.5


class Topics:
    """A name is counted in lower case, so it has the figures of that spelling."""

    def __init__(self, vocabulary: Vocabulary, figures: WordFigures) -> None:
        self._vocabulary, self._figures = vocabulary, figures

    def counted_as(self, word: int) -> int:
        vocabulary = self._vocabulary
        return vocabulary.id_of(vocabulary.form(vocabulary.word_of(word))) or word

    def rarity(self, words: Sequence[int]) -> float:
        """The log of how much rarer than the commonest words the first of some words is."""
        figures, word = self._figures, self.counted_as(words[0])
        seen = max(figures.frequency[figures.row[word]].sum(), figures.occurrences[word])
        rarity = math.log(_COMMONEST / (seen * figures.per_100m + 1)) if seen else _MOST_RARITY
        return min(max(rarity, _LEAST_RARITY), _MOST_RARITY)

    def word_with_vector(self, words: Sequence[int]) -> int:
        """The first of some words that has an LSA vector, or 0."""
        vector, row = self._figures.vector, self._figures.row
        for word in words:
            if vector[row[word]] or vector[row[word := self.counted_as(word)]]:
                return word
        return 0

    def of_each(self, words: Sequence[int] | Array) -> Array:
        """A vector of length 1 for each word, or one of zeros."""
        figures = self._figures
        return figures.topics(figures.vector[figures.row[np.asarray(words, np.intp)]])

    def of_all(self, words: Sequence[int], weights: Array) -> Array:
        """The weighted sum of some words' vectors, scaled to length 1."""
        return unit(weights.astype(np.float32) @ self.of_each(words))
