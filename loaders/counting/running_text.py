"""A shard's tokens as discovery reads them: which are prose, and how each is spelled."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.support.arrays import Array
from lexdb.text.plain.language import Plain
from lexdb.text.sentence import WordClass
from lexdb.text.tokens import numbering, numbers
from lexdb.text.traits import CONTENT, IN_DICTIONARY, PUNCTUATION, Token

# These were all set by eye.
_MARGIN = 7  # tokens kept on each side of what a snippet shows
_LONGEST_SNIPPET = 300  # characters
_LONGEST_WORD = 40  # characters
_SHORT_LINE = 45  # characters; a shorter line was ended by its writer, and not by wrapping
_FUNCTION_SHARE = 0.001  # with no list of function words, a short word that is this common is one
_FUNCTION_LENGTH = 5

_JOINS_CODE = frozenset("_/.:=\\@$#%<>[]{}-")
_NOUNS = (WordClass.NN, WordClass.NNS, WordClass.PROPN)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Sighting(NamedTuple):
    kind: str
    term: str
    other: str
    occurrences: int
    document: int
    snippet: str


def hashed(*columns: Array) -> Array:
    """One number for each row of some columns. Unequal rows almost never share one."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = (mixed + column.astype(np.uint64) + np.uint64(1)) * _MIXER
        mixed ^= mixed >> np.uint64(29)
    return mixed


def shifted(values: Array, by: int) -> Array:
    """For each token, the value of the one that is `by` places later, or 0 beyond either end."""
    padded = np.pad(values, abs(by))
    return padded[abs(by) + by :][: len(values)]


class RunningText:
    """Each array has a value for each token. `texts` are the documents that were tokenised."""

    def __init__(self, tokenised: Tokenised, texts: Sequence[str]) -> None:
        self.language, self.sentence = tokenised.language, tokenised.sentence
        self._tokenised, self._texts = tokenised, texts
        self.types = self.sentence.types
        self.forms = tokenised.form_of[self.types]
        self.traits = tokenised.tokens.traits[self.types]
        self.opens = np.diff(self.sentence.sentences, prepend=-1) != 0
        self.spaced = (self.sentence.starts > shifted(self.sentence.ends, -1)) | self.opens
        self._bounds = np.append(np.flatnonzero(self.opens), len(self.types))
        self._sentences = np.cumsum(self.opens) - 1
        # A word that a line end broke has a soft hyphen in it, and its form is whole again.
        self.written = [
            token.form if "\u00ad" in token.written else token.written
            for token in self.sentence.distinct
        ]

    def having(self, forms: frozenset[str]) -> Array:
        """Whether each token is one of some forms."""
        wanted = np.zeros(len(self._tokenised.ids), bool)
        wanted[[self._tokenised.ids[form] for form in forms if form in self._tokenised.ids]] = True
        return wanted.take(self.forms)

    def starting(self, at: Array, forms: Sequence[str]) -> Array:
        """Those of some tokens with which a sequence of forms begins."""
        at = at[at + len(forms) < len(self.forms)]
        for i, form in enumerate(forms):
            at = at[self.forms[at + i] == self._tokenised.ids.get(form, -1)]
        return at

    @cached_property
    def fresh(self) -> Array:
        """Whether a token's sentence is met for the first time, so that boilerplate counts once."""
        places = np.arange(len(self.types)) - self._bounds[self._sentences]
        sums = np.add.reduceat(hashed(self.types, places), self._bounds[:-1])
        is_first = np.zeros(len(sums), bool)
        is_first[np.unique(sums, return_index=True)[1]] = True
        found: Array = is_first[self._sentences]
        return found

    @cached_property
    def follows(self) -> Array:
        """Whether a token goes on from the last one, and does not open a sentence or an item."""
        breaks = self._tokenised.tokens.places().line_breaks > 0
        firsts = np.flatnonzero(breaks | (np.diff(self.sentence.texts, prepend=-1) != 0))
        widths = self.sentence.ends[firsts[1:] - 1] - self.sentence.starts[firsts[:-1]]
        follows: Array = ~self.opens
        follows[firsts[1:][widths < _SHORT_LINE]] = False
        return follows

    @cached_property
    def is_word(self) -> Array:
        """Whether a token is a content word of prose, and no part of a path or an identifier."""
        attached = ~self.spaced
        sign = self.having(_JOINS_CODE) & ~(self.having(frozenset(".:")) & ~shifted(attached, 1))
        call = self.having(frozenset("(")) & shifted(self.having(frozenset(")")), 1)
        in_code = attached & shifted(sign, -1) | shifted(attached & (sign | call), 1)
        lengths = np.fromiter(map(len, self.written), int)
        usable = np.fromiter(("/" not in w and "@" not in w for w in self.written), bool)
        usable &= lengths <= _LONGEST_WORD
        if isinstance(self.language, Plain):
            is_common = np.bincount(self.forms)[self.forms] > _FUNCTION_SHARE * len(self.forms)
            is_short = np.fromiter((len(w) <= _FUNCTION_LENGTH for w in self.written), bool)
            is_short &= ~np.fromiter(map(str.isupper, self.written), bool)
            in_code |= is_common & is_short[self.types]
        found: Array = (self.traits & CONTENT > 0) & usable[self.types] & ~in_code
        return found

    @cached_property
    def is_noun(self) -> Array:
        found: Array = np.isin(self.sentence.tags, _NOUNS) & self.is_word
        return found

    @cached_property
    def in_phrase(self) -> Array:
        """Whether a token is a noun, or a word that may modify one within a term."""
        if self.language.naming.is_unspaced:  # 小さい頃 is never a term, as "big data" is
            return self.is_noun
        tags = self.sentence.tags
        vague = self.having(self.language.frames.EMPTY | frozenset(self.language.operators))
        participle = np.isin(tags, (WordClass.VBG, WordClass.VBN))
        participle &= np.isin(shifted(tags, -1), (WordClass.DET, WordClass.ADJ))
        found: Array = self.is_noun | ((tags == WordClass.ADJ) | participle) & self.is_word & ~vague
        return found

    @cached_property
    def is_mark(self) -> Array:
        found: Array = self.traits & PUNCTUATION > 0
        return found

    @cached_property
    def lemmas(self) -> tuple[list[str], Array]:
        """Lemmas with the capitals that they are written with, and the place of each token's."""
        sentence, names = self.sentence, numbering()
        width = len(sentence.lemma_names)
        keys = (self.types.astype(np.int64) * width + sentence.lemmas) * 2 + ~self.follows
        used, places = np.unique(keys[self.is_word], return_inverse=True)
        spellings = (
            self._with_capitals(sentence.distinct[kind], sentence.lemma_names[lemma], opens)
            for kind, lemma, opens in zip(
                *(part.tolist() for part in (*np.divmod(used // 2, width), used % 2)), strict=True
            )
        )
        found = np.zeros(len(keys), np.int32)
        found[self.is_word] = numbers(names, spellings)[places]
        return list(names), found

    def _with_capitals(self, token: Token, lemma: str, opens: bool) -> str:
        written = token.written
        if written == token.form or self.language.form(written) != token.form:
            return lemma
        if (single := self.singular(written)) != written:
            return single
        is_known = (
            token.traits & IN_DICTIONARY or "-" in written or isinstance(self.language, Plain)
        )
        if opens and is_known and written[1:].islower() and not self.language.capitalises_nouns:
            return lemma
        return written[: len(lemma)] if token.form.startswith(lemma) else lemma

    def singular(self, short: str) -> str:
        """An abbreviation without its plural ending."""
        single = short.removesuffix(self.language.naming.plural)
        return single if single[-2:].isupper() and len(single) > 1 else short

    def phrase(self, first: int, end: int, *, as_lemma: bool = False) -> str:
        """Some tokens as they are written, with single spaces. The last may become its lemma."""
        words = [self.written[kind] for kind in self.types[first:end].tolist()]
        if as_lemma and self.is_word[end - 1]:
            names, places = self.lemmas
            words[-1] = names[places[end - 1]]
        gaps = self.spaced[first:end].tolist()
        return "".join(" " * gap + word for gap, word in zip(gaps, words, strict=True)).lstrip()

    def sentence_around(self, at: Array) -> tuple[Array, Array]:
        """The first token of some tokens' sentences, and the first after those sentences."""
        return self._bounds[self._sentences[at]], self._bounds[self._sentences[at] + 1]

    def best_shown(self, groups: Array, at: Array) -> Array:
        """For each group of tokens in order, the first with the most of a sentence around it."""
        low, high = self.sentence_around(at)
        lack = 2 * _MARGIN - np.minimum(at - low, _MARGIN) - np.minimum(high - at - 1, _MARGIN)
        best = np.full(groups.max(initial=-1) + 1, np.iinfo(np.int64).max)
        np.minimum.at(best, groups, lack.astype(np.int64) << 32 | at)
        return best & 0xFFFFFFFF

    def snippets(self, firsts: Array, ends: Array) -> Iterator[tuple[int, str]]:
        """The document of each span of tokens, and the span with a few words on each side."""
        low, high = self.sentence_around(firsts)
        starts = self.sentence.starts[np.maximum(firsts - _MARGIN, low)]
        stops = self.sentence.ends[np.minimum(ends + _MARGIN, high) - 1]
        starts = np.maximum(starts, self.sentence.starts[firsts] - _LONGEST_SNIPPET // 3)
        stops = np.minimum(stops, starts + _LONGEST_SNIPPET)
        documents = self.sentence.texts[firsts].tolist()
        for document, start, stop in zip(documents, starts.tolist(), stops.tolist(), strict=True):
            yield document, " ".join(self._texts[document][start:stop].split())
