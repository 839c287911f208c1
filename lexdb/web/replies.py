"""What every route does: read the parameters, check permissions, and reply with JSON."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qsl

import orjson
from datasette import Forbidden, Response
from datasette.utils import add_cors_headers

from lexdb.errors import DatabaseError, LexdbError, QueryError
from lexdb.web.arguments import FORM_BYTES, Arguments
from lexdb.web.site import Site

# These parameters are not text to look up, so they say nothing about the language of a request.
_SETTINGS = ("db", "method", "graph", "similarity", "sources", "kind", "pos", "spelling")
_LISTS = ("sources", "accept")  # A form has a checkbox for each of their values.
_FORM = "application/x-www-form-urlencoded"


def json_reply(value: object, status: int = 200) -> Any:
    return Response(orjson.dumps(value), status, content_type="application/json; charset=utf-8")


async def with_cors(handle: Callable[..., Awaitable[Any]], datasette: Any, request: Any) -> Any:
    """Send Datasette's CORS headers. A preflight request has no credentials, and needs none."""
    preflight = request.method == "OPTIONS"
    response = Response.text("ok") if preflight else await handle(datasette, request)
    if datasette.cors:
        add_cors_headers(response.headers)
    return response


def _cleaned(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Leave out the blank fields of a form. A button named `set` overrides the other fields."""
    given: dict[str, str] = {}
    for name, value in pairs:
        if name in _LISTS and name in given:
            given[name] += f",{value}"
        given.setdefault(name, value)
    given |= parse_qsl(given.pop("set", ""), keep_blank_values=True)
    return {name: v for name, v in given.items() if v.strip() or (v and name == "text")}


def arguments_of(request: Any) -> dict[str, str]:
    """The query parameters."""
    return _cleaned(parse_qsl(request.query_string))


async def posted_arguments(request: Any) -> dict[str, str]:
    """The fields of a posted form, and the query parameters."""
    body, message = bytearray(), {"more_body": request.method == "POST"}
    while message.get("more_body"):
        message = await request.receive()
        body += message.get("body", b"")
        if len(body) > FORM_BYTES:
            raise QueryError(f"The form is over the limit of {FORM_BYTES:,} bytes. Shorten it.")
    if body and not request.headers.get("content-type", "").startswith(_FORM):
        raise QueryError(f"Post the parameters as {_FORM}.")
    return _cleaned(parse_qsl(body.decode(errors="replace")) + parse_qsl(request.query_string))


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
