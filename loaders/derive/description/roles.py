"""Which words get descriptors, and which words may serve as descriptors."""

from functools import cached_property

import numpy as np

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.storage.codes import NOUN, Pair
from lexdb.storage.columns import select
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, unit
from lexdb.support.sparse import Matrix, matrix, row_numbers, with_values

# All of these were set by eye.
_NAME_CAPITALS = 0.6  # a word that has a capital more often than this is a name
_NOUN_DISCOUNT = 6  # a listed noun is described even if it is this many times rarer than "common"
_UNLISTED_PREMIUM = 3  # a word in no dictionary has to be this many times commoner
_MENTION_DISCOUNT = 2  # the same discount, for a name or a term of several words
_CLASS_DISCOUNT = 6  # a phrase is a usable class if articles name it this much less often
_LARGE_CORPUS = 2e7  # above this many tokens, a sighting or two may well be chance
_SMALL_CORPUS = 1e7  # below this many tokens, every noun of the wordnet is described


class WordRoles:
    """Arrays over word ids that every signal needs."""

    least_closeness = 0.0  # the cosine that a word needs with another to borrow its descriptors

    def __init__(
        self,
        writer: Writer,
        corpora: CorpusCounts,
        figures: WordFigures,
        read: CorpusCounts | None = None,
    ) -> None:
        """The pairs of words come from the corpora in `read`, or else from them all."""
        self.db, self.language = writer.db, writer.language
        self.corpora, self.figures, self.own_corpora = corpora, figures, (read or corpora).weights
        self.settled = self.has_ranking()
        # The spelling that a word's evidence goes under. It is a copy, since names are added to it.
        self.standard = corpora.standard.astype(int)

        self.listed: Array = np.asarray(figures.parts[figures.row].any(axis=1))  # in a dictionary
        self.frequency = np.where(
            self.listed, figures.frequency[figures.row].sum(axis=1), corpora.occurrences
        )
        self.mentions = self.pairs(Pair.MENTION)  # names and terms, by the ways they were written
        self.mentioned: Array = self.mentions.sum(axis=1)
        self.frequency = np.maximum(self.frequency, self.mentioned)
        self.capitalised = np.array([word != word.lower() for word in corpora.words], bool)
        self.pos_shares = self._pos_shares()
        self.vector = figures.vector[figures.row]
        self.syntax_vector = figures.usual_syntax_vector(figures.row)

        is_name = corpora.capitalised > _NAME_CAPITALS * corpora.occurrences
        self.withheld = figures.register[figures.row] > 0
        self.usable = self._usable(~is_name & ~self.withheld)
        named = np.flatnonzero(self.capitalised)
        lowered = [corpora.ids.get(corpora.words[i].lower(), 0) for i in named.tolist()]
        self.is_ordinary = np.zeros(corpora.size, bool)  # a common word with a capital
        self.is_ordinary[named] = (~is_name & (corpora.occurrences > 0))[lowered]
        # "Great" and "Bank" are pieces of longer names, but a dictionary has "Moon".
        self.is_piece = self.is_ordinary & ~self.listed
        self.usable &= ~self.is_piece
        self.is_large = corpora.size_of(self.own_corpora) > _LARGE_CORPUS
        self.described = self._described()
        self._join_names(np.flatnonzero(~self.listed & is_name))
        self.described &= self.standard == np.arange(corpora.size)

    def has_ranking(self) -> Array:
        """The words whose descriptors have been ranked already, by a starter."""
        return np.zeros(self.corpora.size, bool)

    def _join_names(self, names: Array) -> None:
        """Most counts have a name in lower case, but it is described with its capitals."""
        ids, words = self.corpora.ids, self.corpora.words
        for name in names.tolist():
            spellings = (ids.get(form, name) for form in (words[name].title(), words[name].upper()))
            written = max(spellings, key=lambda i: (self.mentioned[i], i != name))
            self.standard[name] = written
            self.described[written] |= self.described[name]
            self.vector[written] = self.vector[name]
            self.syntax_vector[written] = self.syntax_vector[name]

    @cached_property
    def heads(self) -> Array:
        """For a usable phrase in lower case, the id of its last word. Any other word is its own."""
        found, corpora = np.arange(self.corpora.size), self.corpora
        for word in np.flatnonzero(self.usable & ~self.capitalised).tolist():
            found[word] = corpora.ids.get(corpora.words[word].rpartition(" ")[2], word)
        return found

    @cached_property
    def lengths(self) -> Array:
        return np.fromiter(map(len, self.corpora.words), int)

    def pairs(self, relation: int) -> Matrix:
        """All the counts of a relation that the corpora to be read have."""
        every = np.ones(self.corpora.size, bool)
        return self.corpora.pairs(relation, every, every, self.own_corpora)

    def allow_classes(self, classes: Matrix) -> None:
        """A phrase that many articles give as a class is a usable descriptor, however rare."""
        articles = np.bincount(classes.indices, minlength=self.corpora.size)
        often = articles >= max(self.corpora.common / _CLASS_DISCOUNT, 1)
        self.frequency = np.maximum(self.frequency, articles)
        self.usable |= self._meaningful(often & ~self.withheld & ~self.capitalised)

    def standardised(self, counts: Matrix) -> Matrix:
        """Some counts with only their usable descriptors, in the standard spellings."""
        counts = with_values(counts, counts.data * self.usable[self.standard[counts.indices]])
        return self.evidence(row_numbers(counts), counts.indices, counts.data)

    def evidence(self, words: Array, descriptors: Array, values: Array | float) -> Matrix:
        """A matrix of words by descriptors, both in their standard spellings."""
        shape = (self.corpora.size, self.corpora.size)
        return matrix(self.standard[words], self.standard[descriptors], values, shape)

    def joined_vectors(self, ids: Array) -> Array:
        """Each word's syntax and topic vectors end to end, at unit length."""
        both = [self.figures.syntax[self.syntax_vector[ids]], self.figures.lsa[self.vector[ids]]]
        return unit(np.hstack(both).astype(np.float32))

    def _pos_shares(self) -> Array:
        """How each word's uses divide among the parts of speech."""
        figures, unlisted = self.figures, np.flatnonzero(~self.listed)
        by_pos = (figures.frequency[figures.row] + 1) * figures.parts[figures.row]
        guessed = [self.language.likely_pos(self.corpora.words[i]) for i in unlisted.tolist()]
        by_pos[unlisted, guessed] = 1
        return np.asarray(by_pos / by_pos.sum(axis=1, keepdims=True))

    def _usable(self, allowed: Array) -> Array:
        """Of some words, those that are common and meaningful enough to be descriptors."""
        usable: Array = allowed & (self.frequency >= self.corpora.common)
        usable &= self.frequency >= self.corpora.occurrences / 2  # "used" is mostly a form of "use"
        return self._meaningful(usable)

    def _meaningful(self, usable: Array) -> Array:
        corpora, language = self.corpora, self.language
        usable[usable] = [
            language.is_content(word.lower())
            and word not in language.frames.EMPTY
            and word not in language.offensive
            and (len(word) > 1 or not word.isascii())
            for word in map(corpora.words.__getitem__, np.flatnonzero(usable).tolist())
        ]
        return usable

    def worth_describing(self, common: Array) -> Array:
        """Given the words that are common enough. A small corpus has every noun of the wordnet."""
        rows = self.figures.row
        nouns = self.figures.parts[rows, NOUN] & (self.figures.senses[rows, NOUN] > 0)
        return np.asarray(common | nouns & (self.figures.tokens < _SMALL_CORPUS))

    def _described(self) -> Array:
        """The words to rank descriptors for."""
        corpora, figures = self.corpora, self.figures
        framed = np.zeros(corpora.size, bool)
        own_frames = "expressions JOIN sources ON id = source_id AND NOT frozen"
        framed[select(self.db, "word_id", own_frames)[0]] = True
        is_noun, least = figures.parts[figures.row, NOUN], corpora.common
        needed = np.where(self.listed, least, max(_UNLISTED_PREMIUM * least, 1))
        common = self.frequency >= np.where(is_noun, least // _NOUN_DISCOUNT, needed)
        written = np.maximum(self.mentioned, self.mentions.sum(axis=0))  # also as a short form
        common = self.worth_describing(common | (written > least / _MENTION_DISCOUNT))
        inflected = np.zeros(corpora.size, bool)
        inflected[select(self.db, "form_id", "forms")[0]] = True
        common &= self.listed | ~inflected
        common[common] = [
            self.language.is_content(corpora.words[i]) for i in np.flatnonzero(common).tolist()
        ]
        return np.asarray(common | framed)
