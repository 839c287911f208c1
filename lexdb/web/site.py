"""The lexdb databases that one Datasette serves, and who may see them."""

import asyncio
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from lexdb.api.lexicon import Lexicon
from lexdb.errors import QueryError
from lexdb.storage import database
from lexdb.text.languages import code_of_script
from lexdb.web.gathering import Gatherer
from lexdb.web.lanes import Lane
from lexdb.web.shutdown import Closer
from lexdb.web.viewing import Viewing

# Set by eye. A lexicon answers one query at a time, so more threads would only wait for it.
_ENGINE_THREADS = 2
# Set by eye, so that a canned query finds a thread while a few slow queries run.
_FUNCTION_THREADS = 8
# How many times Datasette's time limit a whole view may take. Its default limit is one second, and
# the slowest view of the English starter takes about five.
_PATIENCE = 20

_sites: weakref.WeakKeyDictionary[Any, "Site"] = weakref.WeakKeyDictionary()


def site_of(datasette: Any) -> "Site":
    """The plugin's state for one Datasette, which is made at the first call."""
    if datasette not in _sites:
        # A strong reference back to the key would keep both alive for ever.
        _sites[datasette] = Site(weakref.proxy(datasette))
    return _sites[datasette]


class Site:
    """An open lexicon for each lexdb database, and the threads that run their queries."""

    def __init__(self, datasette: Any) -> None:
        self.datasette = datasette
        self.names = [name for name in datasette.databases if name != "_internal"]
        self.lexicons: dict[str, Lexicon] = {
            name: Lexicon(db.path)
            for name, db in datasette.databases.items()
            if db.path and database.is_lexdb(Path(db.path))
        }
        self.languages = {name: lexicon.info().language for name, lexicon in self.lexicons.items()}
        self.may_view = Viewing(datasette).may_view
        self._engine = ThreadPoolExecutor(_ENGINE_THREADS, "lexdb")
        self.gatherer = Gatherer()
        self.function_lane = Lane(datasette, _FUNCTION_THREADS)
        self.patient_lane = Lane(datasette, 1, _PATIENCE)
        others = (self.gatherer, self.function_lane, self.patient_lane)
        executors = (self._engine, *(each.executor for each in others))
        self.closer = Closer(datasette, self.lexicons, executors)

    async def run(self, query: Callable[..., Any], *arguments: Any) -> Any:
        """Call a function in a thread, so that it does not block the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._engine, query, *arguments)

    def url(self, page: str, **query: object) -> str:
        given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
        return str(self.datasette.urls.path(f"/-/{page}")) + (f"?{given}" if given else "")

    async def choose_for(self, actor: Any, name: str | None, query: str) -> str:
        """The database that was named, or else the first that fits the query's script.

        One that the visitor may see comes before any other.
        """
        if name and name not in self.lexicons:
            raise QueryError("There is no lexdb database of that name here. Leave db out.")
        if name:
            return name
        code = code_of_script(query)
        visible = [found for found in self.lexicons if await self.may_view(actor, found)]
        return min(visible or self.lexicons, key=lambda found: self.languages[found] != code)
