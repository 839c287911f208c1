"""Turn a request into a page or its JSON.

Permissions are checked first. Queries run in threads, so that they do not block the event loop.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2
import orjson
from datasette import Forbidden, Response
from datasette.utils import add_cors_headers

from lexdb import limits
from lexdb.errors import DatabaseError, LexdbError, QueryError
from lexdb.storage.codes import KINDS
from lexdb.web.arguments import TEXT_CHARACTERS, Arguments, whole_number, with_chosen_word
from lexdb.web.discovering import TEMPLATE_GLOBALS
from lexdb.web.pages import PAGES
from lexdb.web.site import Site, site_of

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
}
_DATAMUSE_TABLES = ("synonyms", "pair_counts", "descriptor_rankings")
_DATAMUSE_RESULTS = 100  # the default of `max` in Datamuse's API
_LONGEST_TERM = 2  # Set by eye: a search for more words than this is taken to be a sentence.
# These parameters are not text to look up, so they say nothing about the language of a request.
_SETTINGS = ("db", "method", "graph", "similarity", "sources", "kind", "pos", "spelling")


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "html")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    environment.tests["web_link"] = lambda url: bool(url and re.match("https?://", url, re.I))
    environment.globals.update(TEMPLATE_GLOBALS, kinds=KINDS)
    return environment


def _json(value: object, status: int = 200) -> Any:
    return Response(orjson.dumps(value), status, content_type="application/json; charset=utf-8")


async def _with_cors(handle: Callable[..., Awaitable[Any]], datasette: Any, request: Any) -> Any:
    """Send Datasette's CORS headers. A preflight request has no credentials, and needs none."""
    preflight = request.method == "OPTIONS"
    response = Response.text("ok") if preflight else await handle(datasette, request)
    if datasette.cors:
        add_cors_headers(response.headers)
    return response


def _arguments(request: Any) -> dict[str, str]:
    """The query parameters, without the empty ones that a form sends for its blank fields."""
    given = {
        name: ",".join(request.args.getlist(name)) if name == "sources" else request.args[name]
        for name in request.args
    }
    return {name: value for name, value in given.items() if value.strip()}


async def _database(site: Site, request: Any, arguments: Arguments, tables: tuple[str, ...]) -> str:
    name = site.choose(
        arguments.get("db"),
        arguments.get("text") or " ".join(v for k, v in arguments.items() if k not in _SETTINGS),
    )
    if not await site.may_view(request.actor, name, *tables):
        raise Forbidden("view-database")
    return name


def _status(error: LexdbError) -> tuple[str, int]:
    """An error's message and HTTP status. A database's own message would reveal its path."""
    if isinstance(error, DatabaseError):
        return "The database cannot be read just now.", 503
    return str(error), 400


def view(name: str) -> Callable[..., Awaitable[Any]]:
    """The Datasette route for one of `PAGES`, which serves both its HTML and its JSON."""
    page = PAGES[name]

    def respond(site: Site, db: str, arguments: Arguments, visible: list[str] | None) -> Any:
        """`visible` names the databases that the HTML links to. It is None for JSON."""
        lexicon, status = site.lexicons[db], 200
        shown: dict[str, Any] = {}
        try:
            for value in arguments.values():
                limits.check_text(value, "text", TEXT_CHARACTERS)
            if visible is not None:
                shown["notice"] = lexicon.info().note
                arguments, shown["set_aside"] = page.mend(lexicon, arguments)
            shown["result"] = page.answer(lexicon, arguments)
            if visible is not None:
                shown |= page.extras(lexicon, arguments, shown["result"])
            elif shown["result"] is None:
                raise QueryError(page.needs)
        except LexdbError as error:
            shown["error"], status = _status(error)
        if visible is None:
            return _json(shown["result"] if status == 200 else {"error": shown["error"]}, status)
        html = (
            _templates()
            .get_template(f"{name}.html")
            .render(
                shown,
                page=name,
                args=arguments,
                link_args={
                    key: value for key, value in arguments.items() if key not in ("page", "self")
                },
                language=site.languages[db],
                databases={other: site.datasette.urls.database(other) for other in visible},
                url=partial(site.url, db=arguments.get("db")),
            )
        )
        return Response.html(html, status, _HEADERS)

    async def handle(datasette: Any, request: Any) -> Any:
        site, arguments = site_of(datasette), with_chosen_word(_arguments(request))
        try:
            db = await _database(site, request, arguments, page.tables)
        except QueryError as error:
            return _json({"error": str(error)}, 404)
        if name == "lexdb" and (typed := arguments.get("q", "").strip()):
            is_text = len(typed.split()) > _LONGEST_TERM or typed.endswith(tuple(".!?。"))
            where = (
                {"page": "substitute", "text": typed}
                if is_text
                else {"page": "word", "word": typed}
            )
            return Response.redirect(site.url(**where, db=arguments.get("db")))
        visible = None
        if not request.url_vars.get("json"):
            visible = [
                other for other in site.lexicons if await site.may_view(request.actor, other)
            ]
        return await asyncio.get_running_loop().run_in_executor(
            site.engine, respond, site, db, arguments, visible
        )

    async def route(datasette: Any, request: Any) -> Any:
        if request.url_vars.get("json"):
            return await _with_cors(handle, datasette, request)
        return await handle(datasette, request)

    return route


def download(name: str) -> Callable[..., Awaitable[Any]]:
    """The Datasette route for the CSV form of one of `PAGES`."""
    page = PAGES[name]

    async def route(datasette: Any, request: Any) -> Any:
        assert page.download
        site, arguments = site_of(datasette), _arguments(request)
        try:
            db = await _database(site, request, arguments, page.tables)
            text = await asyncio.get_running_loop().run_in_executor(
                site.engine, page.download, site.lexicons[db], arguments
            )
        except LexdbError as error:
            return Response.text(*_status(error))
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(text, headers=headers, content_type="text/csv; charset=utf-8")

    return route


async def datamuse(datasette: Any, request: Any) -> Any:
    """Answer `/words` in the form that https://www.datamuse.com/api/ describes."""
    return await _with_cors(_words, datasette, request)


async def _words(datasette: Any, request: Any) -> Any:
    site, arguments = site_of(datasette), _arguments(request)
    try:
        db = await _database(site, request, arguments, _DATAMUSE_TABLES)
        n = whole_number(arguments, "max", _DATAMUSE_RESULTS, limits.RESULTS)
        relations = {name: word for name, word in arguments.items() if name not in ("max", "db")}
        ask = partial(site.lexicons[db].associations, relations, n=n or 0)
        return _json(await asyncio.get_running_loop().run_in_executor(site.engine, ask))
    except LexdbError as error:
        message, status = _status(error)
        return _json({"error": message}, status)
