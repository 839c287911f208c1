"""Show the unfiltered pages of the largest views without counting all their rows.

Datasette counts and facets a whole view on every visit, which takes seconds for millions of rows.
Its `_nocount` and `_nofacet` parameters turn that off, and this module adds them to such requests.
"""

from collections.abc import Container
from pathlib import Path
from typing import Any

# On the English starter, counting and faceting each of these takes more than half a second.
_LARGE_VIEWS = (
    "collocations",
    "descriptor_rankings",
    "descriptors_by_sense",
    "esa_similarity",
    "esa_vectors",
    "sense_clues",
    "synonym_edges",
    "synonym_rankings",
    "synonyms",
    "usage_labels",
    "word_senses",
)
LARGE_FILE_BYTES = 100_000_000  # set by eye, at about a fifth of the English starter

# Datasette copies a request's parameters into the page's links and forms. The value "auto" marks
# these two as ours, so that they can be taken out again when the visitor adds a filter.
_SKIP_TOTALS = (b"_nocount=auto", b"_nofacet=auto")
_PAGING_AND_SORTING = (b"_next", b"_size", b"_sort", b"_sort_desc")


def skip_totals(app: Any, datasette: Any, databases: Container[str]) -> Any:
    """Wrap an ASGI application, so that large views of the named databases open quickly."""
    pages = {
        datasette.urls.table(name, view)
        for name, db in datasette.databases.items()
        if name in databases and Path(db.path).stat().st_size >= LARGE_FILE_BYTES
        for view in _LARGE_VIEWS
    }

    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            given = scope.get("query_string", b"").split(b"&")
            parameters = [part for part in given if part and part not in _SKIP_TOTALS]
            unfiltered = all(part.partition(b"=")[0] in _PAGING_AND_SORTING for part in parameters)
            if unfiltered and scope["path"] in pages:
                parameters += _SKIP_TOTALS
            scope = scope | {"query_string": b"&".join(parameters)}
        await app(scope, receive, send)

    return wrapped if pages else app
