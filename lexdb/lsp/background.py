"""The work that is done for each document while the writer pauses.

It is done in short steps on the server's own thread, so a request waits for one step at most.
"""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from lexdb.errors import LexdbError
from lexdb.lsp.actions import Replacement
from lexdb.lsp.documents import Document
from lexdb.lsp.hints import REACH, Hint, Hinter

_PAUSE = 0.3  # the seconds without an edit after which work starts
_BREATH = 0.001  # the seconds between steps, in which a waiting message is read
_OUTLINE_STEP = 10_000  # in characters
_PREPARED = 2_000  # the characters after the focus whose languages are made ready


class _Published(NamedTuple):
    revision: int
    focus: int
    hints: list[Hint]


class Background:
    def __init__(
        self, server: LanguageServer, hinter: Hinter, prepare: Callable[[str], bool]
    ) -> None:
        """`prepare` gets a text's database ready, and says whether it can answer now."""
        self._server, self._hinter, self._prepare = server, hinter, prepare
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._published: dict[str, _Published] = {}

    def start(self, document: Document, pause: float = _PAUSE) -> None:
        """Start again, and drop any work on an earlier version."""
        if task := self._tasks.get(document.uri):
            task.cancel()
        self._tasks[document.uri] = asyncio.create_task(self._work(document, pause))

    def follow(self, document: Document) -> None:
        """Bring the hints along, if the cursor has moved a long way through a long document."""
        last = self._published.get(document.uri)
        if last and abs(last.focus - _centre(document)) > REACH / 2:
            self.start(document)

    def forget(self, uri: str) -> None:
        if task := self._tasks.pop(uri, None):
            task.cancel()
        if self._published.pop(uri, None):
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def fixes(self, document: Document, at: int) -> dict[Replacement, types.Diagnostic]:
        """The edits that the hints at an offset propose, unless the text has changed since."""
        last = self._published.get(document.uri)
        hints = last.hints if last and last.revision == document.revision else []
        return {fix: hint for hint, fix in hints if fix and fix.start <= at <= fix.end}

    async def _work(self, document: Document, pause: float) -> None:
        try:
            await asyncio.sleep(pause)
            for located in document.prose(document.focus, document.focus + _PREPARED):
                self._prepare(located.prose.text)
            hinter = self._hinter
            if hinter.repeats or hinter.plainer or document.uri in self._published:
                await self._publish(document)
            await _outline(document)
        except LexdbError as error:
            message = types.LogMessageParams(types.MessageType.Error, str(error))
            self._server.window_log_message(message)

    async def _publish(self, document: Document) -> None:
        centre, hints = _centre(document), []
        seen: dict[str, int] = {}
        for located in document.prose(centre - REACH, centre + REACH):
            if self._prepare(located.prose.text):
                hints += self._hinter.hints(document, located, seen)
            await asyncio.sleep(_BREATH)
        self._published[document.uri] = _Published(document.revision, centre, hints)
        diagnostics = [hint.diagnostic for hint in hints]
        self._server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )


def _centre(document: Document) -> int:
    """The middle of the stretch that gets hints. It is the focus, except near either end."""
    return max(min(document.focus, len(document.text) - REACH), REACH)


async def _outline(document: Document) -> None:
    """Outline the whole text, so that a jump to any part of it is answered at once."""
    at = _OUTLINE_STEP
    while at < len(document.text):
        # Inside a long stretch of HTML, each step reads it from its start, so the steps grow.
        at += max(_OUTLINE_STEP, at - document.outline.start_before(at))
        await asyncio.sleep(_BREATH)
    document.outline.start_before(len(document.text))
