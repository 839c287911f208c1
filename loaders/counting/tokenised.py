"""A shard of documents as arrays of numbers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from operator import attrgetter

import numpy as np

from lexdb.loaders.readers.corpus.documents import Document
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, matrix
from lexdb.text.languages import language
from lexdb.text.sentence import Sentence
from lexdb.text.tokens import numbering, numbers
from lexdb.text.traits import ANY_CLASS, CONTENT

_WORD_CHARACTER = re.compile(r"\w")


class Tokenised:
    """The tokens of some documents, with a number for each form and lemma. 0 is "no word"."""

    def __init__(self, documents: Iterable[Document], code: str) -> None:
        self.language = language(code)
        self.headings: list[tuple[str | None, str | None]] = []
        texts = []
        for document in documents:
            self.headings.append((document.title, document.url))
            texts.append(unicodedata.normalize("NFC", document.text))
        self.tokens = self.language.tokenise(texts)
        distinct, self.ids = self.tokens.distinct, numbering()
        self.ids[""]
        forms, lemmas = (list(map(attrgetter(name), distinct)) for name in ("form", "lemmas"))
        # An analyser may take an unknown character, such as an invisible one, as a noun.
        for at in np.flatnonzero(~np.fromiter(map(str.isalnum, forms), bool)).tolist():
            if not _WORD_CHARACTER.search(forms[at]):
                self.tokens.traits[at] &= ~(CONTENT | ANY_CLASS)
        self.form_of = numbers(self.ids, forms)
        self._lemma_counts = np.fromiter(map(len, lemmas), np.int32)
        self._lemmas = numbers(self.ids, chain.from_iterable(lemmas))
        firsts = np.append(self._lemmas, [0])[np.cumsum(self._lemma_counts) - self._lemma_counts]
        self.likeliest_lemma_of = np.where(self._lemma_counts > 0, firsts, 0)

    @cached_property
    def sentence(self) -> Sentence:
        return self.language.analyse_tokens(self.tokens)

    def lemma_counts(self, content_only: bool = False) -> Matrix:
        """Documents by lemmas. A form counts for every lemma that it may belong to."""
        from scipy.sparse import csr_array

        def incidence(members: Array, bounds: Array, width: int) -> Matrix:
            ones = np.ones(len(members), np.int32)
            return csr_array((ones, members, bounds.astype(np.int32)), (len(bounds) - 1, width))

        cut, size = self.tokens, len(self.tokens.distinct)
        tokens = incidence(cut.piece_parts, np.append(0, np.cumsum(cut.piece_lengths)), size)
        of_lemma = np.repeat(np.arange(size), self._lemma_counts)
        keep = cut.traits[of_lemma] & CONTENT > 0 if content_only else slice(None)
        lemmas = matrix(of_lemma[keep], self._lemmas[keep], 1, (size, len(self.ids)), np.int32)
        return incidence(cut.pieces, cut.piece_bounds, len(cut.piece_lengths)) @ (tokens @ lemmas)
