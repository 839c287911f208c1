"""Close a server's lexdb databases when it stops, so that each is left as one whole file.

Datasette's connections are read-only, and cannot fold a write-ahead log into its database. A
lexicon can, but only if nothing else has the file open, so the lexicons are closed last.
"""

import asyncio
import atexit
import sqlite3
import threading
import weakref
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from typing import Any

from lexdb.api.lexicon import Lexicon

_SECONDS_BETWEEN_INTERRUPTS = 0.05  # set by eye

_unclosed: weakref.WeakSet["Closer"] = weakref.WeakSet()


class _ThreadConnection:
    """Closes a connection when its thread ends, if it is kept in that thread's local storage."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # Another thread is dropping the storage.
            self._connection.close()


class Closer:
    """Closes everything through which one Datasette has lexdb databases open."""

    def __init__(
        self, datasette: Any, lexicons: Mapping[str, Lexicon], executors: Sequence[Executor]
    ) -> None:
        self._datasette = datasette
        self._lexicons = lexicons
        self._executors = executors
        self._connections: list[sqlite3.Connection] = []
        self._local = threading.local()
        if lexicons:
            _unclosed.add(self)

    def watch(self, connection: sqlite3.Connection, database: str) -> None:
        """Note a new connection. With `--crossdb`, those to `_memory` attach every database."""
        if database in self._lexicons:
            self._connections.append(connection)
        elif database == "_memory" and self._datasette.crossdb and self._lexicons:
            self._connections.append(connection)
            # Datasette never closes these, and only the thread that made one is allowed to.
            self._local.owner = _ThreadConnection(connection)

    def at_shutdown(self, app: Any) -> Any:
        """Wrap an ASGI application, so that the end of its lifespan closes the databases."""

        async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
            async def close_and_send(message: dict[str, Any]) -> None:
                # The server may end the process as soon as it has this message.
                if message["type"].startswith("lifespan.shutdown."):
                    self.close()
                await send(message)

            if scope["type"] != "lifespan":
                await app(scope, receive, send)
                return
            try:
                await app(scope, receive, close_and_send)
            except asyncio.CancelledError:
                # After a second Ctrl-C the server cancels the lifespan, and sends no message.
                self.close()
                raise

        return wrapped

    def close(self) -> None:
        """Stop the queries, close Datasette's connections, and then close the lexicons."""
        if self not in _unclosed:
            return
        self._stop_queries()
        self._connections.clear()
        for name, db in self._datasette.databases.items():
            if name in self._lexicons:
                db.close()
        self._local.owner = None  # This thread ran the queries if Datasette has no others.
        _unclosed.discard(self)
        with ExitStack() as stack:
            for lexicon in self._lexicons.values():
                stack.callback(lexicon.close)

    def _stop_queries(self) -> None:
        """Interrupt the queries and wait for them, since a connection in use cannot be closed."""
        finished = threading.Event()

        def interrupt() -> None:
            while not finished.wait(_SECONDS_BETWEEN_INTERRUPTS):
                for connection in self._connections:
                    with suppress(sqlite3.ProgrammingError):  # Its owner has closed it already.
                        connection.interrupt()

        interrupter = threading.Thread(target=interrupt)
        # Python starts no thread while it exits, but by then it has waited for the queries.
        with suppress(RuntimeError):
            interrupter.start()
        try:
            for executor in filter(None, (self._datasette.executor, *self._executors)):
                executor.shutdown(cancel_futures=True)
        finally:
            finished.set()
        if interrupter.is_alive():
            interrupter.join()


@atexit.register
def _close_the_rest() -> None:
    """Close at exit what got no shutdown event, as with `datasette --get` or a failed start."""
    for closer in list(_unclosed):
        closer.close()
