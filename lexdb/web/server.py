"""`lexdb serve`."""

import asyncio
import copy
import os
import socket
from pathlib import Path
from typing import Any

import uvicorn
from datasette import Response
from datasette.app import Datasette

import lexdb
from lexdb.errors import LexdbError
from lexdb.languages import MODULES
from lexdb.web.site import metadata

SETTINGS = {
    "suggest_facets": False,
    "facet_time_limit_ms": 1000,
    "sql_time_limit_ms": 3000,
    "allow_download": False,
}
_LOOPBACK_NAMES = (b"127.0.0.1", b"localhost")


def application(db: Path | None, lang: str | None) -> Datasette:
    """Datasette opens every file read-only. Only a starter can also be promised not to change."""
    if db or os.environ.get("LEXDB_DB"):
        files, starters = [lexdb.open(db, lang).path], []
    else:
        files, starters = [], [lexdb.open(lang=code).path for code in ([lang] if lang else MODULES)]
    described = {
        key: copy.deepcopy(value) for key, value in metadata().items() if key != "databases"
    }
    return Datasette(
        list(map(str, files)), list(map(str, starters)), metadata=described, settings=SETTINGS
    )


def _local_only(app: Any) -> Any:
    """A web page can point its own host name at 127.0.0.1, and must not be able to read this."""

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> None:
        host = dict(scope.get("headers", ())).get(b"host", b"localhost").partition(b":")[0]
        if host.lower() in _LOOPBACK_NAMES:
            await app(scope, receive, send)
        else:
            await Response.text("Use 127.0.0.1 or localhost.", status=400).asgi_send(send)

    return checked


def serve(db: Path | None, lang: str | None, port: int) -> None:
    datasette = application(db, lang)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise LexdbError(
            f"Cannot listen on port {port}: {error.strerror}. Give another --port."
        ) from error
    # Accepted connections inherit this. Without it each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"Serving on http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl-C stops)", flush=True)
    config = uvicorn.Config(_local_only(datasette.app()), log_level="warning", lifespan="on")
    asyncio.run(uvicorn.Server(config).serve([listener]))
