"""Keep browsers from caching a page that lacks something because a query ran out of time."""

from contextvars import ContextVar
from typing import Any

# It is a list so that the tasks which a request starts can add to it too.
_unfinished = ContextVar[list[str]]("unfinished")


def note_unfinished(sql: str) -> None:
    """Say that a statement of the current request was interrupted."""
    _unfinished.get([]).append(sql)


def forget_unfinished(app: Any) -> Any:
    """Wrap an ASGI application, so that reloading such a page, or going back to it, tries again."""

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        statements: list[str] = []

        async def send_uncached(message: dict[str, Any]) -> None:
            if statements and message["type"] == "http.response.start":
                others = [
                    pair for pair in message["headers"] if pair[0].lower() != b"cache-control"
                ]
                message = message | {"headers": [*others, (b"cache-control", b"no-store")]}
            await send(message)

        token = _unfinished.set(statements)
        try:
            await app(scope, receive, send_uncached)
        finally:
            _unfinished.reset(token)

    return wrapped
