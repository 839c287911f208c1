"""Find the word under the cursor."""

from typing import NamedTuple

from lexdb import limits
from lexdb.lsp.documents import Document, Located
from lexdb.lsp.lexicon import EditorLexicon
from lexdb.substitution.options import Spelling
from lexdb.text.passages import CONTEXT_CHARACTERS

_CONTEXT = 2 * CONTEXT_CHARACTERS  # that is analysed on either side of the cursor
_SURROUNDINGS = 5_000  # the characters on either side that decide between US and UK spelling


class Cursor(NamedTuple):
    """A cursor or a selection in some prose. Its offsets are those of `text`."""

    located: Located
    text: str  # the part of the prose that is near it
    shift: int  # where that starts in the prose
    start: int
    end: int

    def targets(self, lexicon: EditorLexicon) -> list[tuple[int, int]]:
        """The spans that may be meant: a selected phrase, and then its first content word."""
        words = lexicon.words(self.text)
        touched = [word for word in words if word.end > self.start and word.start < self.end]
        spans = [(touched[0].start, touched[-1].end)] if len(touched) > 1 else []
        content = [word for word in touched if word.lemma] or touched
        spans += [(word.start, word.end) for word in content[:1]]
        return [
            (start, end)
            for start, end in spans
            if end - start <= limits.WORD_CHARACTERS and self.span(start, end)
        ]

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        return self.located.span(self.shift + start, self.shift + end)

    def placed(self, start: int, end: int, replacement: str) -> tuple[int, int, str] | None:
        return self.located.placed(self.shift + start, self.shift + end, replacement)


def cursor_in(document: Document, start: int, end: int) -> Cursor | None:
    """None if the place is not in prose. A cursor that is just after a word is on that word."""
    text = document.text
    if end - start > 1:
        selected = text[start : min(end, start + limits.WORD_CHARACTERS)]
        start += len(selected) - len(selected.lstrip())
    elif not text[start : start + 1].isalnum() and text[start - 1 : start].isalnum():
        start, end = start - 1, start
    for located in document.prose(start, start):
        if (first := located.character(start)) is not None:
            last = max(located.character(end - 1) or 0, first)
            shift = max(first - _CONTEXT, 0)
            near = located.prose.text[shift : first + _CONTEXT]
            return Cursor(located, near, shift, first - shift, last + 1 - shift)
    return None


def spelling_near(document: Document, at: int, text: str, lexicon: EditorLexicon) -> Spelling:
    return lexicon.spelling(text, document.text[max(at - _SURROUNDINGS, 0) : at + _SURROUNDINGS])
