"""A request's parameters, and the limits on them."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from lexdb.errors import QueryError

# Datasette's time limit cannot stop Python, so a request beyond these limits is refused. They were
# set by eye.
TEXT_CHARACTERS = 2000
DRAFT_CHARACTERS = 20_000
FORM_BYTES = 4_000_000
RESULTS = 100
GRAPH_VERTICES = 1000

_LISTS = ("sources", "accept")  # A form has a checkbox for each of their values.
_FORM = "application/x-www-form-urlencoded"

Arguments = Mapping[str, str]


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


def whole_number(arguments: Arguments, name: str, default: int | None, most: int) -> int | None:
    if name not in arguments:
        return default
    if not re.fullmatch("[0-9]{1,9}", arguments[name]) or int(arguments[name]) > most:
        raise QueryError(f"Give {name} as a whole number up to {most:,}.")
    return int(arguments[name])


def without(arguments: Arguments, *names: str) -> Arguments:
    return {name: value for name, value in arguments.items() if name not in names}


def switch(arguments: Arguments, name: str, default: bool = False) -> bool:
    value = arguments.get(name, str(default)).lower()
    if value not in ("1", "true", "on", "0", "false", "off"):
        raise QueryError(f"Give {name} as 1 or 0.")
    return value in ("1", "true", "on")
