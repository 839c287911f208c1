"""Hints for a word that is repeated nearby, and for one that has a plainer substitute."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lsprotocol import types

from lexdb.lsp.actions import Replacement
from lexdb.lsp.cursor import spelling_near
from lexdb.lsp.documents import Document, Located
from lexdb.lsp.lexicon import EditorLexicon
from lexdb.records import Edit
from lexdb.substitution.options import Spelling

REACH = 25_000  # hints are given for this many characters on either side of the focus
_NEARBY = 150  # the most characters between two uses of a word; set by reading drafts
_PASSAGES_KEPT = 4_000  # so that after an edit, only the passage that has changed is analysed


class Hint(NamedTuple):
    diagnostic: types.Diagnostic
    fix: Replacement | None = None


class Hinter:
    def __init__(self, lexicon: EditorLexicon, *, repeats: bool, plainer: bool) -> None:
        self._lexicon, self.repeats, self.plainer = lexicon, repeats, plainer
        self._words = lru_cache(_PASSAGES_KEPT)(lexicon.words)
        self._edits = lru_cache(_PASSAGES_KEPT)(self._plainer_edits)

    def hints(self, document: Document, located: Located, seen: dict[str, int]) -> list[Hint]:
        """Those for one passage. `seen` has where each lemma last ended, and is kept up to date."""
        return [
            *(self._repeated(document, located, seen) if self.repeats else ()),
            *(self._plainer(document, located) if self.plainer else ()),
        ]

    def _repeated(
        self, document: Document, located: Located, seen: dict[str, int]
    ) -> Iterator[Hint]:
        text = located.prose.text
        for start, end, lemma in self._words(text):
            if lemma and (span := located.span(start, end)):
                if lemma in seen and span[0] - seen[lemma] <= _NEARBY:
                    message = f"“{text[start:end]}” repeats a word nearby."
                    yield Hint(_diagnostic(document, span, "repeat", message))
                seen[lemma] = span[1]

    def _plainer(self, document: Document, located: Located) -> Iterator[Hint]:
        text = located.prose.text
        for edit in self._edits(text, spelling_near(document, located.offset, text, self._lexicon)):
            if placed := located.placed(edit.start, edit.end, edit.replacement):
                message = f"“{edit.replacement}” is plainer than “{edit.original}”."
                diagnostic = _diagnostic(document, placed[:2], "plainer", message)
                yield Hint(diagnostic, Replacement(*placed, edit.replacement))

    def _plainer_edits(self, text: str, spelling: Spelling) -> list[Edit]:
        return self._lexicon.rewrite(text, rate=1, simpler=True, spelling=spelling)[0].edits


def _diagnostic(
    document: Document, span: tuple[int, int], code: str, message: str
) -> types.Diagnostic:
    return types.Diagnostic(
        document.positions.range(*span),
        message,
        severity=types.DiagnosticSeverity.Hint,
        code=code,
        source="lexdb",
    )
