"""Finish the sorts and facets of a whole view, which can take longer than a query is allowed.

A view has no index to be sorted by, so SQLite has to read all of its rows. Only the statements
that Datasette writes for a view's page get more time, and their results are kept for later pages.
"""

import asyncio
import re
from collections.abc import Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from datasette.database import Results

from lexdb import queries

_KEPT_RESULTS = 16  # set by eye, like the next
_KEPT_ROWS = 5000

_NAME = r"(?:\w+|\[\w+\]|\"\w+\")"
_FILTER = rf"{_NAME} (?:(?:[=<>]|[<>!]=|like) :p\d+|(?:not )?in \(:p\d+(?:, :p\d+)*\))"
_ROWS = (
    rf"select {_NAME}(?:, {_NAME})* from (?:{'|'.join(queries.statements('views'))})"
    rf"(?: where {_FILTER}(?: and {_FILTER})*)?"
)
_SORT = re.compile(
    rf"(?P<all>{_ROWS} order by {_NAME}(?: desc)?) limit (?P<size>\d+)(?: offset (?P<start>\d+))?"
)
_FACET = re.compile(
    rf"select {_NAME} as value, count\(\*\) as count from \( {_ROWS} \) where {_NAME} is not null "
    rf"group by {_NAME} order by count desc, value limit \d+"
    # Datasette counts the rows to suggest facets, and the whole page fails if that is interrupted.
    rf"|select count\(\*\) from \({_ROWS} \)"
)


def is_sort(sql: str) -> bool:
    return bool(_SORT.fullmatch(" ".join(sql.split())))


def is_facet(sql: str) -> bool:
    return bool(_FACET.fullmatch(" ".join(sql.split())))


class WholeViews:
    """Runs those statements on a database that has a longer time limit."""

    def __init__(self, patient: Any) -> None:
        self._patient = patient
        self._kept: dict[Hashable, Any] = {}
        self._turn = asyncio.Lock()

    def kept(self, sql: str, params: Mapping[str, Any]) -> Any:
        """The results of a statement if they are known already, and otherwise None."""
        wider, rows = _widened(sql)
        found = self._kept.get(self._key(wider, params))
        return None if found is None else _part(found, rows)

    async def run(self, sql: str, params: Mapping[str, Any]) -> Any:
        """Statements take turns, so that a second visitor gets the results of the first."""
        wider, rows = _widened(sql)
        async with self._turn:
            key = self._key(wider, params)
            if key not in self._kept:
                self._kept[key] = await self._patient.execute(wider, params)
                if len(self._kept) > _KEPT_RESULTS:
                    del self._kept[next(iter(self._kept))]
            return _part(self._kept[key], rows)

    def _key(self, sql: str, params: Mapping[str, Any]) -> Hashable:
        """It changes whenever the file or its log does."""
        versions = []
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                status = Path(f"{self._patient.path}{suffix}").stat()
                versions.append((status.st_mtime_ns, status.st_size))
        return sql, tuple(sorted(params.items())), tuple(versions)


def _widened(sql: str) -> tuple[str, slice]:
    """A statement that also has the rows of the next pages, and where this page's are in it."""
    if sort := _SORT.fullmatch(" ".join(sql.split())):
        start = int(sort["start"] or 0)
        if (end := start + int(sort["size"])) <= _KEPT_ROWS:
            return f"{sort['all']} limit {_KEPT_ROWS}", slice(start, end)
    return sql, slice(None)


def _part(results: Any, rows: slice) -> Any:
    return Results(results.rows[rows], False, results.description)
