"""Turn a request into a page or its JSON.

Permissions are checked first. Queries run in threads, so that they do not block the event loop.
"""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import jinja2
from datasette import Response

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.errors import LexdbError, QueryError
from lexdb.storage.codes import KINDS
from lexdb.web import drafts
from lexdb.web.arguments import DRAFT_CHARACTERS, TEXT_CHARACTERS, Arguments, without
from lexdb.web.discovering import TEMPLATE_GLOBALS
from lexdb.web.pages import PAGES
from lexdb.web.replies import (
    arguments_of,
    json_reply,
    message_and_status,
    permitted_database,
    posted_arguments,
    with_cors,
)
from lexdb.web.searching import destination
from lexdb.web.site import Site, site_of

_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; "
    "base-uri 'none'"
)
_SCRIPT_POLICY = "; script-src 'nonce-{}'; connect-src 'self'"
_DRAFT_PAGES = ("substitute", "senses")
_DRAFT_FIELDS = ("q", "text", "seen", "use", "accept")  # These may be as long as a draft.


class _Allowed(NamedTuple):
    """What a visitor may see."""

    databases: list[str]
    tables: set[str]  # of those that the page draws on


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "html")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    environment.tests["web_link"] = lambda url: bool(url and re.match("https?://", url, re.I))
    environment.globals.update(TEMPLATE_GLOBALS, kinds=KINDS)
    environment.globals.update(encoded=drafts.encoded, draft_characters=DRAFT_CHARACTERS)
    return environment


def takes_draft(datasette: Any, path: str) -> bool:
    """Whether a path is one of these pages. A POST to them only reads, as a GET does."""
    bases = ("/", datasette.setting("base_url"))
    own = [f"{base}-/{name}" for base in bases for name in PAGES]
    return bool(site_of(datasette).lexicons) and path.removesuffix(".json") in own


def _check_lengths(name: str, arguments: Arguments) -> None:
    for field, value in arguments.items():
        is_draft = name in (*_DRAFT_PAGES, "lexdb") and field in _DRAFT_FIELDS
        limits.check_text(value, "text", DRAFT_CHARACTERS if is_draft else TEXT_CHARACTERS)


def _answered(
    name: str, lexicon: Lexicon, arguments: Arguments, tables: set[str], is_html: bool
) -> tuple[dict[str, Any], int]:
    """The variables of a page's template, and the status of the reply."""
    page, status = PAGES[name], 200
    if is_html and name in _DRAFT_PAGES:
        arguments = drafts.with_line_feeds(arguments)
    shown: dict[str, Any] = {}
    try:
        _check_lengths(name, arguments)
        if is_html:
            shown["notice"] = lexicon.info().note
            arguments, shown["set_aside"] = page.mend(lexicon, arguments)
        shown["result"] = page.restrict(page.answer(lexicon, arguments), tables)
        if is_html:
            shown |= page.extras(lexicon, arguments, shown["result"])
        elif shown["result"] is None:
            raise QueryError(page.needs)
    except LexdbError as error:
        shown["error"], status = message_and_status(error)
        if is_html and name in _DRAFT_PAGES:  # The visitor can still choose a word or an option.
            shown["result"] = None
            with suppress(LexdbError):
                shown |= page.extras(lexicon, without(arguments, "review"), None)
    return shown | {"args": arguments}, status


def _rows_url(site: Site, db: str, table: str, **filters: object) -> str:
    given = urlencode({name: value for name, value in filters.items() if value is not None})
    return f"{site.datasette.urls.table(db, table)}?{given}".removesuffix("?")


def _html(site: Site, name: str, db: str, arguments: Arguments, allowed: _Allowed) -> Any:
    shown, status = _answered(name, site.lexicons[db], arguments, allowed.tables, is_html=True)
    nonce, template = secrets.token_urlsafe(), _templates().get_template(f"{name}.html")
    html = template.render(
        shown,
        page=name,
        nonce=nonce,
        takes_draft=name in _DRAFT_PAGES,
        link_args=without(shown["args"], "page", "self", *_DRAFT_FIELDS),
        language=site.languages[db],
        db_name=db,
        databases={other: site.datasette.urls.database(other) for other in allowed.databases},
        viewable=allowed.tables,
        url=partial(site.url, db=arguments.get("db")),
        rows_url=partial(_rows_url, site, db),
    )
    policy = _POLICY + (_SCRIPT_POLICY.format(nonce) if name == "substitute" else "")
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer"}
    return Response.html(html, status, headers)


def _json(site: Site, name: str, db: str, arguments: Arguments, allowed: _Allowed) -> Any:
    shown, status = _answered(name, site.lexicons[db], arguments, allowed.tables, is_html=False)
    return json_reply(shown["result"] if status == 200 else {"error": shown["error"]}, status)


async def _reply(site: Site, request: Any, name: str, arguments: Arguments) -> Any:
    page, actor = PAGES[name], request.actor
    try:
        db = await permitted_database(site, request, arguments, page.tables)
    except QueryError as error:
        return json_reply({"error": str(error)}, 404)
    if name == "lexdb" and (found := destination(arguments)):
        if found[0] in _DRAFT_PAGES:  # A redirect would put the draft in an address.
            return await _reply(site, request, *found)
        return Response.redirect(site.url(found[0], **found[1]), 303)
    allowed = _Allowed(
        [other for other in site.lexicons if await site.may_view(actor, other)],
        {*page.tables, *[t for t in page.optional if await site.may_view(actor, db, t)]},
    )
    respond = _json if request.url_vars.get("json") else _html
    return await asyncio.get_running_loop().run_in_executor(
        site.engine, respond, site, name, db, arguments, allowed
    )


def view(name: str) -> Callable[..., Awaitable[Any]]:
    """The Datasette route for one of `PAGES`, which serves both its HTML and its JSON."""

    async def handle(datasette: Any, request: Any) -> Any:
        try:
            arguments = await posted_arguments(request)
        except QueryError as error:
            return json_reply({"error": str(error)}, 400)
        return await _reply(site_of(datasette), request, name, arguments)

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
