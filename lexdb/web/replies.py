"""What every route does: read the parameters, check permissions, and reply with JSON."""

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


def arguments_of(request: Any) -> dict[str, str]:
    """The query parameters, without the empty ones that a form sends for its blank fields."""
    given = {
        name: ",".join(request.args.getlist(name)) if name == "sources" else request.args[name]
        for name in request.args
    }
    return {name: value for name, value in given.items() if value.strip()}


async def permitted_database(
    site: Site, request: Any, arguments: Arguments, tables: tuple[str, ...]
) -> str:
    name = site.choose(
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
