"""Which words get descriptors, and which words may serve as descriptors."""

import numpy as np

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.storage.codes import NOUN
from lexdb.storage.columns import select
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, unit
from lexdb.support.sparse import Matrix, matrix

# All of these were set by eye.
_NAME_CAPITALS = 0.6  # a word that has a capital more often than this is a name
_NOUN_DISCOUNT = 6  # a listed noun is described even if it is this many times rarer than "common"
_UNLISTED_PREMIUM = 3  # a word in no dictionary has to be this many times commoner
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
        self.settled = np.zeros(corpora.size, bool)  # the words that have a ranking already
        # The spelling that a word's evidence goes under. It is a copy, since names are added to it.
        self.standard = corpora.standard.astype(int)

        self.listed: Array = np.asarray(figures.parts[figures.row].any(axis=1))  # in a dictionary
        self.frequency = np.where(
            self.listed, figures.frequency[figures.row].sum(axis=1), corpora.occurrences
        )
        self.pos_shares = self._pos_shares()
        self.vector = figures.vector[figures.row]
        self.syntax_vector = figures.usual_syntax_vector(figures.row)

        is_name = corpora.capitalised > _NAME_CAPITALS * corpora.occurrences
        self.withheld = figures.register[figures.row] > 0
        self.usable = self._usable(~is_name & ~self.withheld)
        self.described = self._described()
        # A name is counted in lower case, and described with its capital.
        for name in np.flatnonzero(~self.listed & is_name).tolist():
            self.standard[name] = written = corpora.ids.get(corpora.words[name].title(), name)
            self.described[written] |= self.described[name]
        self.described &= self.standard == np.arange(corpora.size)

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
        corpora, language = self.corpora, self.language
        usable: Array = allowed & (self.frequency >= corpora.common)
        usable &= self.frequency >= corpora.occurrences / 2  # "used" is mostly a form of "use"
        usable[usable] = [
            language.is_content(word)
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
        common = self.worth_describing(common)
        inflected = np.zeros(corpora.size, bool)
        inflected[select(self.db, "form_id", "forms")[0]] = True
        common &= self.listed | ~inflected
        common[common] = [
            self.language.is_content(corpora.words[i]) for i in np.flatnonzero(common).tolist()
        ]
        return np.asarray(common | framed)
