"""Search a MediaWiki or a SearXNG for a phrase."""

import html
import re
from typing import Any, NamedTuple

from lexdb.errors import InputError
from lexdb.loaders.web.client import Client


class Hit(NamedTuple):
    title: str
    url: str
    snippet: str


class Page(NamedTuple):
    hits: list[Hit]
    total: int | None  # of pages, where the service says
    following: dict[str, Any] | None  # the parameters that ask for the next page


def _text(value: object) -> str:
    return (
        " ".join(value.encode(errors="replace").decode().split()) if isinstance(value, str) else ""
    )


def mediawiki(client: Client, phrase: str, language: str, page: dict[str, Any]) -> Page:
    """https://www.mediawiki.org/wiki/API:Search"""
    reply = client.get(
        {
            "action": "query",
            "list": "search",
            "srsearch": f'"{phrase}"',
            "srwhat": "text",
            "srprop": "snippet",
            "srinfo": "totalhits",
            "srlimit": 50,
            "maxlag": 5,
            "format": "json",
            "formatversion": 2,
        }
        | {key: page[key] for key in ("sroffset", "continue") if key in page}
    )
    if "error" in reply:
        raise InputError(f"{client.name} refused the search: {str(reply['error'])[:200]}.")
    # The wiki's entry point for readers stands beside its api.php.
    index = client.url.join("index.php").copy_with(userinfo=b"")
    hits = [
        Hit(
            _text(result["title"]),
            str(index.copy_with(params={"title": _text(result["title"])})),
            _text(html.unescape(re.sub("<[^<>]*>", "", result.get("snippet", "")))),
        )
        for result in reply["query"]["search"]
    ]
    total = reply["query"].get("searchinfo", {}).get("totalhits")
    return Page(hits, None if total is None else min(int(total), 2**31), reply.get("continue"))


def searxng(client: Client, phrase: str, language: str, page: dict[str, Any]) -> Page:
    """https://docs.searxng.org/dev/search_api.html"""
    number = page.get("pageno", 1)
    reply = client.get(
        {"q": f'"{phrase}"', "format": "json", "language": language, "pageno": number}
    )
    hits = [
        Hit(*(_text(result.get(k)) for k in ("title", "url", "content")))
        for result in reply["results"]
    ]
    if not hits and number == 1 and reply.get("unresponsive_engines"):
        raise InputError(f"The engines behind {client.name} did not answer.")
    return Page(hits, None, {"pageno": number + 1} if hits else None)
