"""Answer a request with a page of HTML."""

import re
import secrets
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import jinja2
from datasette import Response

from lexdb.api.lexicon import Lexicon
from lexdb.errors import LexdbError
from lexdb.storage.codes import KINDS
from lexdb.web import drafts
from lexdb.web.arguments import DRAFT_CHARACTERS, Arguments, without
from lexdb.web.discovering import TEMPLATE_GLOBALS
from lexdb.web.pages import DRAFT_FIELDS, DRAFT_PAGES, PAGES, check_lengths
from lexdb.web.replies import message_and_status
from lexdb.web.site import Site

_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; "
    "base-uri 'none'"
)
_SCRIPT_POLICY = "; script-src 'nonce-{}'; connect-src 'self'"


class Allowed(NamedTuple):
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


def _shown(
    name: str, lexicon: Lexicon, arguments: Arguments, tables: set[str]
) -> tuple[dict[str, Any], int]:
    """The variables of a page's template, and the status of the reply."""
    page, status = PAGES[name], 200
    if name in DRAFT_PAGES:
        arguments = drafts.with_line_feeds(arguments)
    shown: dict[str, Any] = {}
    try:
        check_lengths(name, arguments)
        shown["notice"] = lexicon.info().note
        arguments, shown["set_aside"] = page.mend(lexicon, arguments)
        shown["result"] = page.restrict(page.answer(lexicon, arguments), tables)
        shown |= page.extras(lexicon, arguments, shown["result"])
    except LexdbError as error:
        shown["error"], status = message_and_status(error)
        if name in DRAFT_PAGES:  # The visitor can still choose a word or an option.
            shown["result"] = None
            with suppress(LexdbError):
                shown |= page.extras(lexicon, without(arguments, "review"), None)
    return shown | {"args": arguments}, status


def _rows_url(site: Site, db: str, table: str, **filters: object) -> str:
    given = urlencode({name: value for name, value in filters.items() if value is not None})
    return f"{site.datasette.urls.table(db, table)}?{given}".removesuffix("?")


def html_reply(site: Site, name: str, db: str, arguments: Arguments, allowed: Allowed) -> Any:
    shown, status = _shown(name, site.lexicons[db], arguments, allowed.tables)
    nonce, template = secrets.token_urlsafe(), _templates().get_template(f"{name}.html")
    html = template.render(
        shown,
        page=name,
        nonce=nonce,
        takes_draft=name in DRAFT_PAGES,
        link_args=without(shown["args"], "page", "self", *DRAFT_FIELDS),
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
