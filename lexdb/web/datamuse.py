"""The routes that answer a Datamuse client."""

import asyncio
from functools import partial
from typing import Any

from lexdb import limits
from lexdb.errors import LexdbError
from lexdb.web.arguments import whole_number
from lexdb.web.replies import (
    arguments_of,
    json_reply,
    message_and_status,
    permitted_database,
    with_cors,
)
from lexdb.web.site import site_of

_DATAMUSE_TABLES = ("synonyms", "pair_counts", "descriptor_rankings")
_DATAMUSE_RESULTS = 100  # the default of `max` in Datamuse's API


async def words(datasette: Any, request: Any) -> Any:
    """Answer `/words` in the form that https://www.datamuse.com/api/ describes."""
    return await with_cors(_words, datasette, request)


async def _words(datasette: Any, request: Any) -> Any:
    site, arguments = site_of(datasette), arguments_of(request)
    try:
        db = await permitted_database(site, request, arguments, _DATAMUSE_TABLES)
        n = whole_number(arguments, "max", _DATAMUSE_RESULTS, limits.RESULTS)
        relations = {name: word for name, word in arguments.items() if name not in ("max", "db")}
        ask = partial(site.lexicons[db].associations, relations, n=n or 0)
        return json_reply(await asyncio.get_running_loop().run_in_executor(site.engine, ask))
    except LexdbError as error:
        message, status = message_and_status(error)
        return json_reply({"error": message}, status)
