"""What is known of each sense, as matrices with a row for it and a column for each word."""

from functools import cache, cached_property

import numpy as np

from lexdb.loaders.derive.senses.inventory import Clues, Senses
from lexdb.senses.around import rarity
from lexdb.storage.codes import POS, Link
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.substitution.blend.synonym_sources import SynonymSources
from lexdb.support.arrays import Array, unit
from lexdb.support.sparse import (
    Matrix,
    matrix,
    normalised,
    row_numbers,
    strongest,
    transposed,
    with_values,
)

# These were tuned on SemCor.
_MOST_WORDS = 24  # that are taken from all the narrower, sibling or related synsets of one
_DIGITAL = 0.4  # more than one such word counts for if it only defines a neighbouring synset
_TYPICAL = 0.5  # a power of the chance that a member has this sense, by which it counts


class Surroundings:
    """The words around each synset of the wordnets. Synset 0 stands for none, and has no words."""

    def __init__(self, sources: SynonymSources) -> None:
        self.sources, self.figures = sources, sources.figures
        likely = transposed(sum(sources.senses(pos) for pos in range(len(POS))))
        self.members = with_values(likely, likely.data**_TYPICAL)
        self.broader = sources.synset_links(Link.HYPERNYM) + sources.synset_links(Link.INSTANCE_OF)
        self.narrower = transposed(sources.synset_links(Link.HYPERNYM))
        self.similar = sources.synset_links(Link.SIMILAR)
        self.near = self.broader + self.narrower + self.similar
        links = (Link.RELATED, Link.PART, Link.SUBSTANCE, Link.TOPIC)
        related = sum(map(sources.synset_links, links))
        self.related = related + transposed(related)
        self.rarity = rarity(self.figures, np.arange(sources.size))
        lsa, syntax = self.figures.lsa, self.figures.syntax
        self.topic_vectors = unit(lsa.astype(np.float32))
        self.syntax_vectors = cache(lambda width: unit(syntax[:, :width].astype(np.float32)))

    def _several(self, links: Matrix, words: Matrix) -> Matrix:
        """The words of many linked synsets count for less each than those of one."""
        damped = with_values(links, np.diff(links.indptr)[row_numbers(links)] ** -0.5)
        return strongest(damped @ words, _MOST_WORDS)

    @cached_property
    def kin(self) -> Matrix:
        """The words that could stand for a synset, more or less."""
        narrower = self._several(self.narrower, self.members)
        opening = transposed(self.sources.defined_by)
        return (
            self.members
            + 0.5 * (self.broader @ self.members + self._several(self.similar, self.members))
            + 0.3 * narrower
            + 0.15 * self.broader @ strongest(narrower, _MOST_WORDS // 2)
            + 0.4 * opening
        )

    @cached_property
    def subject(self) -> Matrix:
        """The words that say what a synset is about."""
        definitions = self.sources.definitions
        own = self.members + with_values(definitions, np.ones(definitions.nnz))
        own = with_values(own, own.data * self.rarity[own.indices])
        return own + 0.5 * (
            self.broader @ own
            + self._several(self.narrower + self.similar, own)
            + self._several(self.related, own)
        )


class Evidence:
    """The same for some senses, with what their own clues add."""

    def __init__(self, around: Surroundings, senses: Senses, clues: Clues) -> None:
        self.around, self.senses, self.clues, self.figures = around, senses, clues, around.figures
        self.rows = around.sources.row[senses.word]
        self.shape = (len(senses.word), around.sources.size)

    def uses(self, senses: Array) -> Array:
        """Each one's row and part of speech, as one number."""
        return np.asarray(self.rows[senses] * len(POS) + self.senses.pos[senses])

    def has_rivals(self, senses: Array) -> Array:
        """Whether another of some senses has the same lemma, or the same use in the corpora."""
        entries, uses = self.senses.entry[senses], self.uses(senses)
        return np.asarray((np.bincount(entries) > 1)[entries] | (np.bincount(uses) > 1)[uses])

    def total(self, clue: Clue) -> Array:
        own = self.clues.where(self.clues.clue == int(clue))
        return np.bincount(own.owner, own.amount, self.shape[0])

    def words(self, *clues: Clue) -> Matrix:
        own = self.clues.where(np.logical_or.reduce([self.clues.clue == int(c) for c in clues]))
        return matrix(own.owner, self.around.sources.row[own.word], own.amount, self.shape)

    def others(self, words: Matrix) -> Matrix:
        """Without the sense's own word, which tells its senses no apart, and words with no row."""
        keep = (words.indices != self.rows[row_numbers(words)]) & (words.indices > 0)
        return with_values(words, words.data * keep)

    def _informative(self, counts: Matrix) -> Matrix:
        return with_values(counts, np.sqrt(counts.data) * self.around.rarity[counts.indices])

    @cached_property
    def kin(self) -> Matrix:
        """The words that could stand for a sense, in its part of speech."""
        translated, given = self.words(Clue.TRANSLATED), self.words(Clue.SUBSTITUTE)
        kin = self.others(
            self.around.kin[self.senses.synset]
            + 0.5 * normalised(self.words(Clue.OPENING))
            + self.words(Clue.EQUIVALENT).minimum(1)
            + normalised(with_values(translated, np.sqrt(translated.data)))
            + 2 * normalised(with_values(given, np.sqrt(given.data)))
        )
        parts = self.figures.parts | ~self.figures.parts.any(axis=1, keepdims=True)
        fits = parts[kin.indices, self.senses.pos[row_numbers(kin)]]
        return with_values(kin, kin.data * fits)

    @cached_property
    def subject(self) -> Matrix:
        """The words that say what a sense is about."""
        defining = self._informative(self.words(Clue.DEFINING, Clue.OPENING, Clue.EQUIVALENT))
        listed = 2 * normalised(self.words(Clue.TRANSLATED, Clue.SUBSTITUTE))
        return self.others(self.around.subject[self.senses.synset] + 0.7 * defining + listed)

    @cached_property
    def company(self) -> Matrix:
        """The words that a sense has been seen near."""
        return self.others(self._informative(self.words(Clue.NEAR)))

    @cached_property
    def is_digital(self) -> Array:
        """Whether each sense is defined or labelled by a word for computing or the Internet."""
        sources = self.around.sources
        subjects = set(sources.language.digital_subjects)
        digital = np.array([text in subjects for text in sources.text])
        by_words = (self.around.subject @ digital.astype(np.float32))[self.senses.synset] > _DIGITAL
        return np.asarray(by_words | (self.senses.marks & Mark.DIGITAL > 0))

    def topics(self, words: Matrix) -> Array:
        """The sum of the LSA vectors of each row's words."""
        return _summed(words, self.figures.vector[words.indices], self.around.topic_vectors)

    def usage(self, senses: Array | slice, dimensions: int | None = None) -> Array:
        """The sum of the syntax vectors of each of some senses' kin, at length 1."""
        words = self.kin[senses]
        pos = self.senses.pos[senses][row_numbers(words)]
        places = self.figures.syntax_vector[words.indices, pos]
        return unit(_summed(words, places, self.around.syntax_vectors(dimensions)))


def _summed(words: Matrix, places: Array, vectors: Array) -> Array:
    from scipy.sparse import csr_array

    weights = csr_array((words.data, places, words.indptr), (words.shape[0], len(vectors)))
    return np.asarray(weights @ vectors)
