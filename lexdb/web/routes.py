"""Turn a request into a page or its JSON.

Permissions are checked first. Queries run in threads, so that they do not block the event loop.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from datasette import Response

from lexdb.errors import LexdbError, QueryError
from lexdb.web.arguments import Arguments, arguments_of, posted_arguments
from lexdb.web.pages import DRAFT_PAGES, PAGES, check_lengths
from lexdb.web.rendering import Allowed, html_reply
from lexdb.web.replies import (
    error_reply,
    json_reply,
    message_and_status,
    permitted_database,
    with_cors,
)
from lexdb.web.searching import destination
from lexdb.web.site import Site, site_of


def takes_draft(datasette: Any, path: str) -> bool:
    """Whether a path is one of these pages. A POST to them only reads, as a GET does."""
    bases = ("/", datasette.setting("base_url"))
    own = [f"{base}-/{name}" for base in bases for name in PAGES]
    return bool(site_of(datasette).lexicons) and path.removesuffix(".json") in own


async def _json(site: Site, name: str, db: str, arguments: Arguments, tables: set[str]) -> Any:
    page, lexicon = PAGES[name], site.lexicons[db]
    try:
        check_lengths(name, arguments)
        if quick := page.as_job(lexicon, arguments):
            result = await site.gatherer.answer(*quick)
        else:
            result = await site.run(page.answer, lexicon, arguments)
        if result is None:
            raise QueryError(page.needs)
    except LexdbError as error:
        return error_reply(error)
    return json_reply(page.restrict(result, tables))


async def _reply(site: Site, request: Any, name: str, arguments: Arguments) -> Any:
    page, actor = PAGES[name], request.actor
    try:
        db = await permitted_database(site, request, arguments, page.tables)
    except QueryError as error:
        return json_reply({"error": str(error)}, 404)
    if name == "lexdb" and (found := destination(arguments)):
        if found[0] in DRAFT_PAGES:  # A redirect would put the draft in an address.
            return await _reply(site, request, *found)
        return Response.redirect(site.url(found[0], **found[1]), 303)
    tables = {*page.tables, *[t for t in page.optional if await site.may_view(actor, db, t)]}
    if request.url_vars.get("json"):
        return await _json(site, name, db, arguments, tables)
    allowed = Allowed([each for each in site.lexicons if await site.may_view(actor, each)], tables)
    return await site.run(html_reply, site, name, db, arguments, allowed)


def view(name: str) -> Callable[..., Awaitable[Any]]:
    """The Datasette route for one of `PAGES`, which serves both its HTML and its JSON."""

    async def handle(datasette: Any, request: Any) -> Any:
        try:
            arguments = await posted_arguments(request)
        except QueryError as error:
            return error_reply(error)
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
            text = await site.run(page.download, site.lexicons[db], arguments)
        except LexdbError as error:
            return Response.text(*message_and_status(error))
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return Response(text, headers=headers, content_type="text/csv; charset=utf-8")

    return route
