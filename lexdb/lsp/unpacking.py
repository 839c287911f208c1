"""Unpack a starter in another process, so that the server goes on answering meanwhile."""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from lexdb.text.languages import MODULES

_POLL = 0.2  # in seconds
_TOKEN_WAIT = 2  # the seconds that an editor has to accept a report of progress


class Unpacker:
    def __init__(self, server: LanguageServer, on_ready: Callable[[], None]) -> None:
        self._server, self._on_ready = server, on_ready
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._failures: dict[str, str] = {}

    def start(self, code: str) -> str:
        """Start, unless that has been done already. Return a sentence on how things stand."""
        if code not in self._tasks:
            self._tasks[code] = asyncio.create_task(self._unpack(code))
        return self._failures.get(code) or f"{_title(code)}. This happens only once."

    async def _unpack(self, code: str) -> None:
        server, token, began = self._server, f"lexdb-unpack-{code}", time.monotonic()
        progress = server.work_done_progress
        if is_shown := await self._has_progress(token):
            progress.begin(token, types.WorkDoneProgressBegin(_title(code), cancellable=False))
        else:
            self._say(types.MessageType.Info, self.start(code))
        unpacking = asyncio.create_task(_run(code))
        while (await asyncio.wait([unpacking], timeout=1))[1]:
            if is_shown:
                message = f"{time.monotonic() - began:.0f} s so far; this happens only once"
                progress.report(token, types.WorkDoneProgressReport(message=message))
        failure = unpacking.result()
        if is_shown:
            progress.end(token, types.WorkDoneProgressEnd(message="Failed" if failure else "Ready"))
        if failure:
            self._failures[code] = failure
            self._say(types.MessageType.Error, failure)
            return
        if not is_shown:
            self._say(types.MessageType.Info, "The starter is ready.")
        self._on_ready()

    async def _has_progress(self, token: str) -> bool:
        """A server may report progress only with a token that the editor has accepted."""
        window = self._server.client_capabilities.window
        if window and window.work_done_progress:
            with suppress(JsonRpcException, TimeoutError):
                creating = self._server.work_done_progress.create_async(token)
                await asyncio.wait_for(creating, _TOKEN_WAIT)
                return True
        return False

    def _say(self, kind: types.MessageType, message: str) -> None:
        self._server.window_show_message(types.ShowMessageParams(kind, f"lexdb: {message}"))


def _title(code: str) -> str:
    return f"Unpacking the {MODULES[code].capitalize()} starter"


async def _run(code: str) -> str | None:
    """Unpack, and return what went wrong, if anything did. It stops if the server does."""
    # With -P, Python imports nothing from the folder that the user happens to be editing in.
    command = [sys.executable, "-P", "-m", "lexdb", "path", "--lang", code]
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
        try:
            while process.poll() is None:
                await asyncio.sleep(_POLL)
        finally:
            process.terminate()
        if not process.returncode:
            return None
        errors.seek(0)
        said = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
    return said.removeprefix("Error: ") or f"Unpacking stopped. Run: lexdb path --lang {code}"
