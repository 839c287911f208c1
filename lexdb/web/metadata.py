"""The descriptions, facets and canned queries in metadata.yml and queries/canned."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import orjson
import yaml

from lexdb import queries

# A canned query's file must run in any SQLite client. A line that needs lexdb's functions is
# therefore commented out with this prefix, which is removed here.
_WITH_FUNCTIONS = "-- With lexdb's functions: "


@cache
def _whole_file() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load((Path(__file__).parent / "metadata.yml").read_bytes())
    return loaded


@cache
def canned_queries() -> dict[str, dict[str, str]]:
    """The first two comment lines of a query's file are its title and description."""
    from_files = {
        name: {
            "title": title.removeprefix("-- "),
            "description": description.removeprefix("-- "),
            "sql": select,
        }
        for name, text in queries.statements("canned").items()
        for title, description, select in [text.replace(_WITH_FUNCTIONS, "").split("\n", 2)]
    }
    return {**_whole_file()["databases"]["en"]["queries"], **from_files}


@cache
def _database_as_json() -> bytes:
    return orjson.dumps(_whole_file()["databases"]["en"] | {"queries": canned_queries()})


def site_metadata() -> dict[str, Any]:
    """The title, description, source and licence of the site as a whole."""
    return {key: value for key, value in _whole_file().items() if key != "databases"}


def database_metadata(names: Iterable[str]) -> dict[str, Any]:
    """The description of a lexdb database, under each of the given names.

    Datasette merges the user's own metadata into the result in place, so every call returns new
    copies. It asks many times for each page, and parsing JSON is a quick way to copy.
    """
    return {"databases": {name: orjson.loads(_database_as_json()) for name in names}}
