"""How Datasette runs SQL on a lexdb database.

Datasette has no hook around a query. So the plugin registers a subclass with `add_database`, and
extends the public methods through which every read passes.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

from datasette.database import Database, QueryInterrupted

from lexdb.integrations.sql import functions_in, named_errors, time_limit
from lexdb.web import whole_views
from lexdb.web.caching import note_unfinished
from lexdb.web.replies import message_and_status
from lexdb.web.site import Site


class _WithFunctions(Database):  # type: ignore[misc]  # Datasette has no type annotations.
    """Its time limit holds for lexdb's functions too, and its errors say why one of them failed."""

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], Any]) -> Any:
        def run(connection: sqlite3.Connection) -> Any:
            with (
                named_errors(lambda error: message_and_status(error)[0]),
                time_limit(self.ds.sql_time_limit_ms / 1000),
            ):
                return fn(connection)

        return await super().execute_fn(run)


class LexdbDatabase(_WithFunctions):
    """Sends each statement that may be slow to other threads than Datasette's."""

    def __init__(self, site: Site, name: str, path: str, is_mutable: bool) -> None:
        super().__init__(site.datasette, path, is_mutable=is_mutable)
        self._calling = _WithFunctions(site.function_lane, path, is_mutable=is_mutable)
        self._patient = Database(site.patient_lane, path, is_mutable=is_mutable)
        self._calling.name = self._patient.name = name
        self._whole_views = whole_views.WholeViews(self._patient)

    async def execute(self, sql: str, params: Any = None, *others: Any, **options: Any) -> Any:
        try:
            return await self._in_its_lane(sql, params, *others, **options)
        except QueryInterrupted:
            note_unfinished(sql)
            raise

    async def _in_its_lane(self, sql: str, params: Any, *others: Any, **options: Any) -> Any:
        if functions_in(sql):
            return await self._calling.execute(sql, params, *others, **options)
        # A sort has a limit of its own only if the visitor asked for one, with `_timelimit`.
        is_sort = whole_views.is_sort(sql) and not options.get("custom_time_limit")
        if not (is_sort or whole_views.is_facet(sql)):
            return await super().execute(sql, params, *others, **options)
        if (kept := self._whole_views.kept(sql, params or {})) is not None:
            return kept
        try:
            return await super().execute(sql, params, *others, **options)
        except QueryInterrupted:
            return await self._whole_views.run(sql, params or {})

    def close(self) -> None:
        self._calling.close()
        self._patient.close()
        super().close()


def replace_databases(site: Site) -> None:
    """Serve each lexdb database as a `LexdbDatabase`. Call this before any query runs."""
    datasette = site.datasette
    # Datasette lists databases in the order they were added, so all of them are added again.
    for name, db in list(datasette.databases.items()):
        route = db.route
        if name in site.lexicons and not isinstance(db, LexdbDatabase):
            db = LexdbDatabase(site, name, db.path, db.is_mutable)
        datasette.remove_database(name)
        datasette.add_database(db, name=name, route=route)
