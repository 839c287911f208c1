"""Datasette's hooks. Each does nothing for a database that is not lexdb's."""

import sqlite3
from typing import Any

from datasette import hookimpl
from markupsafe import Markup

from lexdb import queries, sql
from lexdb.web import pages, routes
from lexdb.web.site import site_of

_WORD_COLUMNS = ("word", "synonym", "descriptor", "tail", "head", "other")


@hookimpl
def startup(datasette: Any) -> None:
    site_of(datasette).adopt()


@hookimpl
def prepare_connection(conn: sqlite3.Connection, database: str, datasette: Any) -> None:
    if lexicon := site_of(datasette).lexicons.get(database):
        sql.register(conn, lexicon)


@hookimpl
def register_routes(datasette: Any) -> list[tuple[str, Any]]:
    site = site_of(datasette)
    if not site.lexicons:
        return []
    found = [(rf"^/-/{name}(?P<json>\.json)?$", routes.view(name)) for name in pages.PAGES]
    if "words" not in site.names:
        found.append((r"^/words$", routes.datamuse))
    if len(site.lexicons) == len(site.names):
        found.append((r"^/$", routes.view("lexdb")))
    return found


@hookimpl
def canned_queries(datasette: Any, database: str) -> dict[str, Any]:
    """The first two comment lines of a file are its title and description."""
    if database not in site_of(datasette).lexicons:
        return {}
    return {
        name: {"title": title[3:], "description": description[3:], "sql": select}
        for name, text in queries.statements("canned").items()
        for title, description, select in [text.split("\n", 2)]
    }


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
def menu_links(datasette: Any) -> list[dict[str, str]]:
    site = site_of(datasette)
    return [{"href": site.url("lexdb"), "label": "lexdb"}] if site.lexicons else []


@hookimpl
def asgi_wrapper(datasette: Any) -> Any:
    return site_of(datasette).guard_csv
