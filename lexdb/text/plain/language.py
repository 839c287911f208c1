"""A language of which lexdb knows only what its sources say."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from lexdb.storage.codes import BASE_TAG
from lexdb.storage.reader import Analysis
from lexdb.text.base import Frame, Language, Match
from lexdb.text.plain import tokens
from lexdb.text.plain.capitals import Capitals
from lexdb.text.plain.inflections import Inflections
from lexdb.text.traits import (
    ANY_CLASS,
    CAN_BE_NOUN,
    CAPITAL,
    CONTENT,
    ENDS_SENTENCE,
    PUNCTUATION,
    Token,
)

if TYPE_CHECKING:
    from lexdb.text.target import FitIn, Inflect, Target

_LOOK_BACK = 40  # characters that are searched for the end of the last sentence; set by eye
_STOPS = re.escape("".join(sorted(tokens.SENTENCE_ENDS)))
# A sentence may also open after a colon, a line break, an opening quotation mark or a tag.
_BEFORE_OPENING = re.compile(rf"""(?:^|[{_STOPS}:;\n>])[\W\d_]*$|\s["„“‚‘«»¿¡]\s?$""")
_NAMED = 0.5  # the share of its uses with a capital from which an opening word is a name


class _NoFrames:
    FRAMES: Sequence[Frame] = ()
    PROBE = ""
    EMPTY: frozenset[str] = frozenset()

    def is_anchor(self, token: Token) -> bool:
        return False

    def matches(
        self, tokens: Sequence[Token], at: int, is_name: Callable[[str], bool]
    ) -> Iterator[Match]:
        return iter(())

    def open_phrases(self, frame: Frame, word: str) -> Iterator[str]:
        return iter(())


class Plain(Language):
    """Counting needs no database. Wording a substitute needs the `inflections` of one."""

    full_stop = "."
    frames = _NoFrames()

    def __init__(self, code: str, inflections: Inflections | None = None) -> None:
        self.code = code
        self.token_pattern = tokens.token_pattern()
        self.capitals = Capitals(code)
        self.capitalises_nouns = self.capitals.on_nouns
        self.inflections = inflections

    def tokens(self, text: str) -> list[str]:
        return [text] if text.isalpha() else self.token_pattern.findall(text)

    def look_up(self, token: str) -> Token:
        form = self.form(token)
        if not form[0].isalnum():
            ends = ENDS_SENTENCE if token in tokens.SENTENCE_ENDS else 0
            return Token(form, (), PUNCTUATION | ends, token)
        if not self.is_content(form):
            return Token(form, (form,), 0, token)
        if token[0].isupper():
            return Token(form, (form,), CONTENT | ANY_CLASS | CAPITAL, token)
        classes = ANY_CLASS & ~CAN_BE_NOUN if self.capitalises_nouns else ANY_CLASS
        return Token(form, (form,), CONTENT | classes, token)

    def form(self, written: str) -> str:
        return self.capitals.lower(tokens.standardised(written))

    def inflect(self, lemma: str, tag: int) -> str | None:
        return lemma if tag in BASE_TAG else None

    def is_whole_word(self, text: str, start: int, end: int, *, strictly: bool) -> bool:
        return all(tokens.is_boundary(text, at, strictly=strictly) for at in (start, end))

    def readings(self, target: Target, options: list[Analysis]) -> list[Analysis]:
        """Where nouns have capitals, those tell "das Essen" from "wir essen"."""
        written = target.written
        if _is_in_capitals(written) or (written[0].isupper() and _opens_sentence(target)):
            return options
        return [a for a in options if a.lemma[0].isupper() == written[0].isupper()] or options

    def refusal(self, target: Target, namedness: float) -> str | None:
        written = target.written
        if not any(map(str.isalpha, written)):
            return f"{written!r} is not a word."
        if self.capitalises_nouns or not written[0].isupper() or _is_in_capitals(written):
            return None
        if namedness > _NAMED or not _opens_sentence(target):
            return f"{written!r} looks like a name. If it is not one, give its part of speech."
        return None

    def wording(self, target: Target, inflect: Inflect) -> FitIn:
        return lambda lemma, repair: self._fit_in(target, lemma)

    def _fit_in(self, target: Target, lemma: str) -> tuple[str, int, int] | None:
        written = target.written
        replacement = self._inflected(target, lemma)
        if replacement is None:
            return None
        own = target.lemma or ""
        if _is_in_capitals(written) and not own.isupper():
            replacement = self.capitals.upper(replacement)
        elif written[0].isupper() and (_opens_sentence(target) or not own[:1].isupper()):
            replacement = self.capitals.opening(replacement)
        return replacement, target.start, target.end

    def _inflected(self, target: Target, lemma: str) -> str | None:
        """A target that is spelled as its lemma is taken to be uninflected."""
        form = self.form(" ".join(target.written.split()))
        if target.lemma is None or target.pos is None or form == self.form(target.lemma):
            return lemma
        if self.inflections is None:
            return None
        found = self.inflections.matching(lemma, target.pos, target.lemma, form)
        return found and self.capitals.as_in_lemma(found, lemma)


def _is_in_capitals(written: str) -> bool:
    return len(written) > 1 and written.isupper()


def _opens_sentence(target: Target) -> bool:
    return bool(
        _BEFORE_OPENING.search(target.text, max(target.start - _LOOK_BACK, 0), target.start)
    )
