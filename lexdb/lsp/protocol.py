"""The parts of pygls's protocol that lexdb replaces, and its connection to the editor."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

_CHUNK = 2**20  # in bytes


class Protocol(LanguageServerProtocol):
    """Leaves the documents to the server's own handlers, and refuses requests out of turn."""

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: Any) -> Iterator[Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_OPEN], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: Any) -> Iterator[Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CLOSE)
    def lsp_text_document__did_close(self, params: Any) -> Iterator[Any]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CLOSE], (params,), None

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a malformed request without an answer."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                reason = f"These are not the parameters of {data['method']}."
                error = types.ResponseError(types.ErrorCodes.InvalidParams, reason)
                self._send_response(data["id"], error=error)
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if method and method != types.EXIT and self._shutdown:
            self._refuse(message, types.ErrorCodes.InvalidRequest, "The server has shut down.")
        elif method not in (None, types.INITIALIZE, types.EXIT) and self._workspace is None:
            self._refuse(message, types.ErrorCodes.ServerNotInitialized, "Send initialize first.")
        else:
            super().handle_message(message)

    def _refuse(self, message: Any, code: int, reason: str) -> None:
        if hasattr(message, "id"):
            self._send_response(message.id, error=types.ResponseError(code, reason))


def serve(server: LanguageServer) -> None:
    """Serve on standard input and output, until the editor says "exit" or goes away.

    pygls's own loop drops the exit status, and after a signal it waits for more input.
    """
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the editor
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
    server.protocol.set_writer(StdoutWriter(output))
    with suppress(asyncio.IncompleteReadError):
        asyncio.run(_listen(server))


def _is_fault(record: logging.LogRecord) -> bool:
    """A late cancellation or a refused request is routine, and stays out of the editor's log."""
    is_refusal = bool(record.exc_info and isinstance(record.exc_info[1], JsonRpcException))
    return record.levelno >= logging.ERROR and not is_refusal


async def _listen(server: LanguageServer) -> None:
    reader, loop = asyncio.StreamReader(), asyncio.get_running_loop()

    def feed() -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):
                while data := os.read(sys.stdin.fileno(), _CHUNK):
                    loop.call_soon_threadsafe(reader.feed_data, data)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=feed, daemon=True).start()
    report: Any = server.report_server_error
    await run_async(threading.Event(), reader, server.protocol, error_handler=report)
