"""Datasette's CSV downloads: their text must not run as formulas, and a cancelled one must end."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote

from datasette.utils import tilde_decode

from lexdb.support.spreadsheet import rows_as_text


def guard_csv(app: Any, databases: Container[str], base_url: str) -> Any:
    """Wrap an ASGI application, so that CSV files from the named databases hold no formulas."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope.get("path", "").removeprefix(base_url).lstrip("/")
        database = tilde_decode(unquote(path).partition("/")[0].partition(".")[0])
        wants_csv = path.endswith(".csv") or b"_format=csv" in scope.get("query_string", b"")
        if wants_csv and database in databases:
            await _while_connected(app, scope, receive, partial(_send_as_text, send))
        else:
            await app(scope, receive, send)

    return guarded


class _ClientGone(BaseException):
    """It is no `Exception`, because Datasette would catch that and write it into the file."""


async def _while_connected(app: Any, scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Stop at the next row once the client has gone. Datasette would go on to read them all."""
    received = asyncio.Queue[dict[str, Any]](1)

    async def watch() -> None:
        while (message := await receive())["type"] != "http.disconnect":
            await received.put(message)

    async def send_or_stop(message: dict[str, Any]) -> None:
        await asyncio.sleep(0)  # This lets the server notice a closed connection between rows.
        if watcher.done():
            raise _ClientGone
        await send(message)

    watcher = asyncio.create_task(watch())
    try:
        with suppress(_ClientGone):
            await app(scope, received.get, send_or_stop)
    finally:
        watcher.cancel()


async def _send_as_text(send: Any, message: dict[str, Any]) -> None:
    """Guard one message. Datasette sends a CSV file one whole row at a time."""
    body = message.get("body", b"")
    if message.get("more_body") and body.endswith(b"\r\n"):
        message = message | {"body": rows_as_text(body.decode()).encode()}
    await send(message)
