"""Sight the places where a text defines an abbreviation, or gives another name for a thing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexdb.loaders.counting import initials
from lexdb.loaders.counting.running_text import RunningText, Sighting, shifted
from lexdb.support.arrays import Array
from lexdb.text.sentence import WordClass
from lexdb.text.traits import IN_DICTIONARY

# These were all set by eye.
_REACH = 24  # tokens read on each side of a link
_LONGEST_NAME = 5  # words
_TRIMMED = 0.6  # the cost of leaving out a word that stands between a long form and its link
_EXACT = 0.35  # the most that a match may cost where the link says little

_OPENING, _CLOSING = frozenset("(（["), frozenset(")）]")
_QUOTES = frozenset("\"'`«»„「」")
_SEPARATORS = frozenset([",", ":", "-", "--", "–", "—", "="])
_INSIDE_WORDS = frozenset("/&+.-_")


class _Link(NamedTuple):
    """The tokens that stand between two names."""

    first: int
    end: int
    kind: str  # "bracket", "alias", "expansion", or "loose" if it may join any two things


class _Word(NamedTuple):
    """Tokens with no space between them, such as those of "I/O"."""

    text: str
    first: int
    end: int


class _Named(NamedTuple):
    kind: str
    term: str
    other: str
    first: int
    end: int


def find_definitions(text: RunningText) -> Iterator[Sighting]:
    """NumPy finds the links, so Python looks only at the few tokens around each."""
    reader = _Reader(text)
    named = dict.fromkeys(filter(None, map(reader.named, reader.links())))
    counts = Counter(found[:3] for found in named)
    shown = list({found[:3]: found for found in reversed(named)}.values())
    firsts, ends = np.array([found[3:] for found in shown], np.int64).reshape(-1, 2).T
    for (kind, term, other, *_), place in zip(shown, text.snippets(firsts, ends), strict=True):
        yield Sighting(kind, term, other, counts[kind, term, other], *place)


class _Reader:
    def __init__(self, text: RunningText) -> None:
        self._text, self._naming = text, text.language.naming
        self._forms = [token.form for token in text.sentence.distinct]
        self._skipped = _QUOTES | frozenset(self._naming.articles)
        self._padding = _OPENING | _SEPARATORS | _QUOTES | frozenset(self._naming.fillers)

    def _form(self, at: int) -> str:
        return self._forms[int(self._text.types[at])]

    def links(self) -> Iterator[_Link]:
        text, naming = self._text, self._naming
        capitals = np.fromiter((not word[1:].islower() for word in text.written), bool)
        shaped = np.fromiter(map(initials.may_be_short, text.written), bool)
        strong = (shaped & capitals)[text.types]
        opens = text.having(_OPENING)
        closes = text.having(_CLOSING | frozenset(",;"))
        skipped = text.having(self._skipped)
        # An abbreviation is the first thing after its link, or the last thing before it.
        after = shifted(strong, 1) | shifted(skipped, 1) & (shifted(strong, 2) | shifted(strong, 3))
        before = shifted(strong, -1) | shifted(skipped, -1) & shifted(strong, -2)
        unknown = shaped[text.types] & (text.traits & IN_DICTIONARY == 0) & text.is_word
        slashed = shifted(text.having(frozenset("/&")) & ~text.spaced, 2) & shifted(closes, 4)
        alone = shifted(unknown, 1) & shifted(closes, 2) | slashed
        brackets = opens & (after | before | alone | shifted(unknown, -1) & text.spaced)
        yield from self._each(brackets, "bracket")
        long_follows = shifted(text.is_word | skipped, 1) & shifted(text.is_word, 2)
        yield from self._each(text.having(_SEPARATORS) & before & long_follows, "loose")
        for kind, phrases in (
            ("alias", naming.aliases),
            ("expansion", naming.expansions),
            ("loose", naming.alternatives),
        ):
            cut = [
                [text.language.form(token) for w in p.split() for token in text.language.tokens(w)]
                for p in phrases
            ]
            starts = np.flatnonzero(text.having(frozenset(forms[0] for forms in cut)) & text.fresh)
            for forms in cut:
                at = text.starting(starts, forms)
                if kind == "loose":
                    at = at[after[at + len(forms) - 1] | before[at] | before[at - 1]]
                yield from (_Link(first, first + len(forms), kind) for first in at.tolist())

    def _each(self, begins: Array, kind: str) -> Iterator[_Link]:
        for first in np.flatnonzero(begins & self._text.fresh).tolist():
            yield _Link(first, first + 1, kind)

    def _edges(self, link: _Link) -> tuple[int, int]:
        """Where the name before a link ends, and where the one after it begins."""
        opens, end, first = self._text.opens, link.first, link.end
        padding = _QUOTES if link.kind == "bracket" else self._padding
        while not opens[end] and self._form(end - 1) in padding:
            end -= 1
        while first < len(opens) - 1 and self._form(first) in self._skipped:
            if self._text.written[self._text.types[first]].isupper():  # as in "A Programming"
                break
            first += 1
        return end, first

    def _words(self, start: int, step: int) -> list[_Word]:
        """The words from a token on, or back from just before it, as far as a mark."""
        text = self._text
        low, high = (start, start + _REACH) if step > 0 else (max(start - _REACH, 0), start)
        own = slice(low, high)
        tokens = zip(
            range(low, high),
            text.types[own].tolist(),
            text.is_mark[own].tolist(),
            text.spaced[own].tolist(),
            text.opens[own].tolist(),
            strict=False,
        )
        words: list[_Word] = []
        pending = ""  # marks that belong to a word only if more of it follows
        for at, kind, is_mark, spaced, opens in tokens:
            written = text.written[kind]
            joins = bool(words) and not spaced
            is_inner = is_mark and joins and written in _INSIDE_WORDS
            if opens or (is_mark and not is_inner and written != "&") or (pending and spaced):
                if step > 0:
                    break
                words, pending, joins = [], "", False
                if is_mark:
                    continue
            if is_inner and written != "+":
                pending += written
            elif joins:
                words[-1] = _Word(words[-1].text + pending + written, words[-1].first, at + 1)
                pending = ""
            else:
                words.append(_Word(written, at, at + 1))
        return words if step > 0 or not pending else []

    def named(self, link: _Link) -> _Named | None:
        """What a link says, if anything."""
        end, first = self._edges(link)
        if self._text.opens[end]:
            return None
        left, right = self._words(end, -1), self._words(first, 1)
        if not left or not right:
            return None
        found = self._abbreviation(link, left, right)
        return found or (self._alias(left, right) if link.kind == "alias" else None)

    def _abbreviation(self, link: _Link, left: list[_Word], right: list[_Word]) -> _Named | None:
        most = initials.WORST if link.kind != "loose" else _EXACT
        is_alone = len(right) == 1 or link.kind != "bracket"
        if is_alone and self._is_short(right[0].text, link):
            longs = [
                (left[start:stop], _TRIMMED * (len(left) - stop))
                for stop in (len(left), len(left) - 1)
                for start in range(max(stop - initials.most_words(right[0].text), 0), stop)
            ]
            if found := self._best(right[0], longs[::-1], most):
                return found
        if self._is_short(left[-1].text, link):
            spare = _TRIMMED if link.kind == "bracket" else _EXACT / _REACH
            longs = [
                (right[:stop], spare * (len(right) - stop))
                for stop in range(1, min(len(right), initials.most_words(left[-1].text)) + 1)
            ]
            return self._best(left[-1], longs, most)
        return None

    def _is_short(self, word: str, link: _Link) -> bool:
        if link.kind == "loose" and (len(self._text.singular(word)) < 3 or word[1:].islower()):
            return False
        if self._naming.is_unspaced and not word.isascii():  # `find_shortenings` reads those
            return False
        is_function_word = word[0].isalpha() and not self._text.language.is_content(word.lower())
        return initials.may_be_short(word) and (
            word[1:] != word[1:].lower() or not is_function_word
        )

    def _best(
        self, short: _Word, longs: list[tuple[list[_Word], float]], most: float
    ) -> _Named | None:
        """The cheapest of some long forms, each of which comes with a cost of its own."""
        text, best = self._text, None
        single = text.singular(short.text)
        is_content = text.language.is_content
        most = min(most, _EXACT) if single[1:].islower() else most
        for words, own in longs:
            if own < most and words[0].text.lower() not in self._naming.articles:
                total = own + initials.cost(single, [word.text for word in words], is_content)
                if total < most and self._is_phrase(words, total):
                    best, most = words, total
        if not best:
            return None
        first, end = best[0].first, best[-1].end
        long = text.phrase(first, end, as_lemma=single != short.text and text.is_noun[end - 1])
        return _Named("abbreviation", single, long, min(first, short.first), max(end, short.end))

    def _is_phrase(self, words: list[_Word], cost: float) -> bool:
        """A long form has no identifier, nor a function word at an end unless it fits exactly."""
        ends = (words[0].text, words[-1].text)
        is_cut = any(end.islower() and not self._text.language.is_content(end) for end in ends)
        return not any("_" in word.text for word in words) and (cost < _EXACT or not is_cut)

    def _alias(self, left: list[_Word], right: list[_Word]) -> _Named | None:
        """The noun phrases on the two sides of a link, if each of them is whole."""
        text = self._text
        name = self._name(left[::-1])[::-1]
        other = self._name(right)
        if not name or not other or not text.is_noun[name[-1].end - 1]:
            return None
        if len(other) < len(right) and right[len(other)].text not in self._naming.alternatives:
            return None
        # In "the phase of x, also known as", the other name may be that of either noun.
        outside = [word for word in left[: -len(name)] if word.text.lower() not in self._skipped]
        if outside and text.sentence.tags[outside[-1].first] in (WordClass.ADP, WordClass.NUM):
            return None
        term, alias = (text.phrase(n[0].first, n[-1].end, as_lemma=True) for n in (name, other))
        # What opens a sentence is likelier to be a whole name, and not a word for its class.
        before = name[0].first - (len(left) - len(name))
        kind = "subject alias" if not outside and not text.follows[before] else "alias"
        return _Named(kind, term, alias, name[0].first, other[-1].end)

    def _name(self, words: list[_Word]) -> list[_Word]:
        """The first of some words that can be in a noun phrase, unless they are too many."""
        in_phrase, name = self._text.in_phrase, []
        for word in words:
            if not in_phrase[word.first : word.end].all():
                break
            name.append(word)
        return name if len(name) <= _LONGEST_NAME else []
