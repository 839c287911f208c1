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
from datasette import Response

from lexdb import limits
from lexdb.errors import LexdbError, QueryError
from lexdb.storage.codes import KINDS
from lexdb.web.arguments import TEXT_CHARACTERS, Arguments, with_chosen_word
from lexdb.web.discovering import TEMPLATE_GLOBALS
from lexdb.web.pages import PAGES
from lexdb.web.replies import (
    arguments_of,
    json_reply,
    message_and_status,
    permitted_database,
    with_cors,
)
from lexdb.web.site import Site, site_of

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
}
_LONGEST_TERM = 2  # Set by eye: a search for more words than this is taken to be a sentence.


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "html")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    environment.tests["web_link"] = lambda url: bool(url and re.match("https?://", url, re.I))
    environment.globals.update(TEMPLATE_GLOBALS, kinds=KINDS)
    return environment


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
            shown["error"], status = message_and_status(error)
        if visible is None:
            return json_reply(
                shown["result"] if status == 200 else {"error": shown["error"]}, status
            )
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
        site, arguments = site_of(datasette), with_chosen_word(arguments_of(request))
        try:
            db = await permitted_database(site, request, arguments, page.tables)
        except QueryError as error:
            return json_reply({"error": str(error)}, 404)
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
            return await with_cors(handle, datasette, request)
        return await handle(datasette, request)

    return route


def download(name: str) -> Callable[..., Awaitable[Any]]:
    """The Datasette route for the CSV form of one of `PAGES`."""
    page = PAGES[name]

    async def route(datasette: Any, request: Any) -> Any:
        assert page.download
        site, arguments = site_of(datasette), arguments_of(request)
        try:
            db = await permitted_database(site, request, arguments, page.tables)
            text = await asyncio.get_running_loop().run_in_executor(
                site.engine, page.download, site.lexicons[db], arguments
            )
        except LexdbError as error:
            return Response.text(*message_and_status(error))
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(text, headers=headers, content_type="text/csv; charset=utf-8")

    return route
