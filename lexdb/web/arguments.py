"""A request's query parameters, and the limits on them."""

import re
from collections.abc import Mapping

from lexdb.errors import QueryError

# Datasette's time limit cannot stop Python, so a request beyond these limits is refused. They were
# set by eye.
TEXT_CHARACTERS = 2000
DRAFT_CHARACTERS = 20_000
FORM_BYTES = 4_000_000
RESULTS = 100
GRAPH_VERTICES = 1000

Arguments = Mapping[str, str]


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
