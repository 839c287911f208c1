"""A document that is open in the editor, and the prose in it."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lsprotocol import types

from lexdb.lsp.positions import PositionedText
from lexdb.text.markup import Prose
from lexdb.text.markup.commits import message_only
from lexdb.text.markup.outline import Outline

_COMMIT_LANGUAGES = ("gitcommit", "git-commit")
_COMMIT_FILES = ("/COMMIT_EDITMSG", "/MERGE_MSG", "/SQUASH_MSG", "/TAG_EDITMSG")
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON may hold these, but SQLite may not
_REVISIONS = count()


class Located(NamedTuple):
    """Some prose, and the offset of its source in the document."""

    offset: int
    prose: Prose

    def character(self, at: int) -> int | None:
        """Which character of the prose is at an offset, unless it is locked or is not there."""
        prose, at = self.prose, at - self.offset
        spans = enumerate(zip(prose.locked, prose.starts, prose.ends, strict=False))
        return next((i for i, (lock, start, end) in spans if not lock and start <= at < end), None)

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a span of the prose is in the document, unless any of it is locked."""
        if any(self.prose.locked[start:end]):
            return None
        return self.offset + self.prose.starts[start], self.offset + self.prose.ends[end - 1]

    def placed(self, start: int, end: int, replacement: str) -> tuple[int, int, str] | None:
        """An edit to the prose as one to the document, unless it could harm the markup."""
        placed = self.prose.placed(start, end, replacement)
        return placed and (self.offset + placed[0], self.offset + placed[1], placed[2])


class Document:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri, self.version = item.uri, item.version
        # An editor may use a version number again when it reopens a file. This is never reused.
        self.revision = next(_REVISIONS)
        self.focus = 0  # the offset of the last edit or request
        self.positions = PositionedText(_readable(item.text), encoding)
        self._is_commit = item.language_id in _COMMIT_LANGUAGES or item.uri.endswith(_COMMIT_FILES)
        self.outline = Outline(message_only(self.text) if self._is_commit else self.text)

    @property
    def text(self) -> str:
        return self.positions.text

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        self.version, self.revision = params.text_document.version, next(_REVISIONS)
        for change in params.content_changes:
            start, end = 0, len(self.text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = self.span(change.range)
            self.positions.replace(start, end, _readable(change.text))
            if self._is_commit:
                self.outline = Outline(message_only(self.text))
            else:
                self.outline.edit(self.text, start, end)

    def span(self, where: types.Range) -> tuple[int, int]:
        """The offsets of a range that the editor has sent, which becomes the focus."""
        start, end = sorted(map(self.positions.offset, (where.start, where.end)))
        self.focus = start
        return start, end

    def prose(self, start: int, end: int) -> Iterator[Located]:
        return (Located(*found) for found in self.outline.prose(start, end))


def _readable(text: str) -> str:
    """The stand-in has the width of a surrogate in every encoding."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
