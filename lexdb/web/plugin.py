"""Datasette's hooks. Each does nothing for a database that is not lexdb's."""

import sqlite3
from functools import partial
from typing import Any

from datasette import hookimpl
from markupsafe import Markup

from lexdb.integrations import sql
from lexdb.queries.shadowing import use_current_views
from lexdb.web import assets, datamuse, pages, routes
from lexdb.web.caching import forget_unfinished
from lexdb.web.database import replace_databases
from lexdb.web.downloads import guard_csv
from lexdb.web.large_views import skip_totals
from lexdb.web.metadata import database_metadata
from lexdb.web.permissions import may_view_query
from lexdb.web.site import site_of

_WORD_COLUMNS = (
    "word",
    "synonym",
    "descriptor",
    "collocate",
    "tail",
    "head",
    "other",
    "other_word",
)


@hookimpl
def get_metadata(datasette: Any, database: str | None) -> dict[str, Any]:
    """Describe each lexdb database, whatever its file is called. The user's own metadata wins.

    Datasette copies the result for each table that it lists, so it has only what was asked about.
    """
    names = [name for name in site_of(datasette).lexicons if database in (None, name)]
    return database_metadata(names) if names else {}


@hookimpl
def prepare_connection(conn: sqlite3.Connection, database: str, datasette: Any) -> None:
    site = site_of(datasette)
    site.closer.watch(conn, database)
    if lexicon := site.lexicons.get(database):
        sql.register(conn, lexicon)
        use_current_views(conn)


@hookimpl
def register_routes(datasette: Any) -> list[tuple[str, Any]]:
    site = site_of(datasette)
    if not site.lexicons:
        return []
    found = [(rf"^/-/{name}(?P<json>\.json)?$", routes.view(name)) for name in pages.PAGES]
    found += [
        (rf"^/-/{name}\.csv$", routes.download(name))
        for name, page in pages.PAGES.items()
        if page.download
    ]
    found.append((assets.ROUTE, assets.script))
    if "words" not in site.names:
        found.append((r"^/words$", datamuse.words))
    if "sug" not in site.names:
        found.append((r"^/sug$", datamuse.suggestions))
    if len(site.lexicons) == len(site.names):
        found.append((r"^/$", routes.view("lexdb")))
    return found


@hookimpl
def permission_allowed(datasette: Any, actor: Any, action: str, resource: Any) -> Any:
    if action == "view-query" and resource[0] in (site := site_of(datasette)).lexicons:
        return partial(may_view_query, site, actor, *resource)
    return None


@hookimpl
def skip_csrf(datasette: Any, scope: dict[str, Any]) -> bool:
    """A POST to lexdb's pages only reads. A token would expire at a restart, and lose the draft."""
    return routes.takes_draft(datasette, scope["path"])


@hookimpl
def render_cell(value: object, column: str, database: str, datasette: Any) -> Markup | None:
    if column in _WORD_COLUMNS and value and isinstance(value, str):
        site = site_of(datasette)
        if database in site.lexicons:
            return Markup('<a href="{}">{}</a>').format(
                site.url("word", word=value, db=database), value
            )
    return None


@hookimpl
def extra_template_vars(view_name: str | None, database: str | None, datasette: Any) -> Any:
    """Keep a database's page from listing the temporary views as an attached database."""

    async def attached() -> dict[str, list[str]]:
        found = await datasette.databases[database].attached_databases()
        return {"attached_databases": [other.name for other in found if other.name != "temp"]}

    return attached if view_name == "database" and database in site_of(datasette).lexicons else None


@hookimpl
def menu_links(datasette: Any) -> list[dict[str, str]]:
    site = site_of(datasette)
    return [{"href": site.url("lexdb"), "label": "lexdb"}] if site.lexicons else []


@hookimpl
def asgi_wrapper(datasette: Any) -> Any:
    site = site_of(datasette)
    if not site.lexicons:
        return lambda app: app
    # The `startup` hook would be too late for this: by then Datasette has opened connections.
    replace_databases(site)

    def wrap(app: Any) -> Any:
        app = skip_totals(forget_unfinished(app), datasette, site.lexicons)
        app = guard_csv(app, site.lexicons, datasette.setting("base_url"))
        return site.closer.at_shutdown(app)

    return wrap
