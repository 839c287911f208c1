"""What every route does: choose a database, check permissions, and reply with JSON."""

from collections.abc import Awaitable, Callable
from typing import Any

import orjson
from datasette import Forbidden, Response
from datasette.utils import add_cors_headers

from lexdb.errors import DatabaseError, LexdbError
from lexdb.web.arguments import Arguments
from lexdb.web.site import Site

# These parameters are not text to look up, so they say nothing about the language of a request.
_SETTINGS = ("db", "method", "graph", "similarity", "sources", "kind", "pos", "spelling")


def json_reply(value: object, status: int = 200) -> Any:
    return Response(orjson.dumps(value), status, content_type="application/json; charset=utf-8")


async def with_cors(handle: Callable[..., Awaitable[Any]], datasette: Any, request: Any) -> Any:
    """Send Datasette's CORS headers. A preflight request has no credentials, and needs none."""
    preflight = request.method == "OPTIONS"
    response = Response.text("ok") if preflight else await handle(datasette, request)
    if datasette.cors:
        add_cors_headers(response.headers)
    return response


async def permitted_database(
    site: Site, request: Any, arguments: Arguments, tables: tuple[str, ...]
) -> str:
    name = await site.choose_for(
        request.actor,
        arguments.get("db"),
        arguments.get("text") or " ".join(v for k, v in arguments.items() if k not in _SETTINGS),
    )
    if not await site.may_view(request.actor, name, *tables):
        raise Forbidden("view-database")
    return name


def message_and_status(error: LexdbError) -> tuple[str, int]:
    """An error's message and HTTP status. A database's own message would reveal its path."""
    if isinstance(error, DatabaseError):
        return "The database cannot be read just now.", 503
    return str(error), 400


def error_reply(error: LexdbError) -> Any:
    message, status = message_and_status(error)
    return json_reply({"error": message}, status)
