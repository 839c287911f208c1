"""The pairs of a corpus's words that may be synonyms, and what is known of each."""

from functools import cached_property

import numpy as np

from lexdb.loaders.discovery.usage.likeness import NEIGHBOURS, closeness_of
from lexdb.loaders.discovery.usage.listed import listed_for
from lexdb.loaders.discovery.usage.words import CorpusWords
from lexdb.storage.codes import Pair
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, binary, sample
from lexdb.text.vocabulary import Vocabulary

# These were set by reading output.
_LEAST_CHANCE = 0.01  # that each of two words stands for the other, if they are listed as synonyms
_FEWEST_WORDS = 200  # among fewer words, being the nearest says little
_NEAREST = 3  # two words that are not so listed must each be among this many nearest of the other


class Pairs:
    """`first` and `second` are places in `words`, and each pair is there once."""

    def __init__(self, words: CorpusWords) -> None:
        self.words, self.closeness, self.listed = words, closeness_of(words), listed_for(words)
        closeness, chances = self.closeness, self.listed.chances
        listed = chances.minimum(chances.T) >= _LEAST_CHANCE
        nearest = closeness.minimum(closeness.T) > NEIGHBOURS - _NEAREST
        cells = (listed.multiply(closeness + closeness.T) + nearest).tocoo()
        once = cells.row < cells.col
        self.first: Array = cells.row[once]
        self.second: Array = cells.col[once]
        # A word that no wordnet has may owe all its candidates to the counts.
        have_senses = self.of_each(words.senses).all(axis=0)
        self.is_listed: Array = have_senses & (sample(binary(listed), self.first, self.second) > 0)

    def of_each(self, values: Array) -> Array:
        """[end, pair], from a value for each word."""
        return np.array([values[self.first], values[self.second]])

    def both_ways(self, cells: Matrix) -> Array:
        """[direction, pair], from a matrix of words by words."""
        ends = np.array([self.first, self.second])
        return sample(cells, ends, ends[::-1])

    def dots(self, these: Matrix, those: Matrix) -> Array:
        """The product of the first word's row in one matrix with the second's in another."""
        return np.asarray(these[self.first].multiply(those[self.second]).sum(axis=1))

    def seen(self, counts: Matrix) -> Array:
        """[direction, pair], from a matrix that has a column for each id."""
        return self.both_ways(counts[:, self.words.ids])

    @cached_property
    def coordinated(self) -> Array:
        """How often the two are joined by "and" or "or"."""
        return np.asarray(self.seen(self.words.counts(Pair.AND))[0])

    @cached_property
    def coordinated_at_large(self) -> Array:
        """The same in the starter's corpora."""
        return np.asarray(self.seen(self.words.coordinated_at_large())[0])

    @cached_property
    def near(self) -> Array:
        """How often they are within three content words of each other."""
        return np.asarray(self.seen(self.words.nearby)[0])

    @cached_property
    def ranks(self) -> Array:
        """[direction, pair]: the place, from 1, that each has among the other's nearest words."""
        return NEIGHBOURS + 1 - self.both_ways(self.closeness)

    @cached_property
    def are_near(self) -> Array:
        """[direction, pair]: whether each is among the other's nearest words at all."""
        return self.ranks <= NEIGHBOURS

    @cached_property
    def same_sense(self) -> Array:
        """[direction, pair]: the share of each one's uses that is in a synset of the other."""
        shares = self.listed.synsets
        return np.array([self.dots(shares, binary(shares)), self.dots(binary(shares), shares)])

    @cached_property
    def same_synset(self) -> Array:
        """The chance that a use of one and a use of the other are in the same synset."""
        return self.dots(self.listed.synsets, self.listed.synsets)

    @cached_property
    def kind_of(self) -> Array:
        """The chance that a use of one is of a kind of what a use of the other means."""
        synsets, classes = self.listed.synsets, self.listed.classes
        return np.maximum(self.dots(synsets, classes), self.dots(classes, synsets))


def pairs_in(vocabulary: Vocabulary, source: int) -> Pairs | None:
    """None if a corpus is too small to show any."""
    figures = vocabulary.counts.figures
    if not figures or len(words := CorpusWords(vocabulary, figures, source)) < _FEWEST_WORDS:
        return None
    pairs = Pairs(words)
    return pairs if len(pairs.first) else None
