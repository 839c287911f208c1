"""Threads of their own for slow SQL, so that Datasette's few stay free for every other page."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any


class Lane:
    """Stands in for a Datasette when a `Database` is made, and gives it other threads to run in.

    `patience` multiplies Datasette's time limit.
    """

    def __init__(self, datasette: Any, threads: int, patience: int = 1) -> None:
        self._datasette = datasette
        self._patience = patience
        self.executor = ThreadPoolExecutor(threads, "lexdb-sql")

    @property
    def sql_time_limit_ms(self) -> int:
        return int(self._datasette.sql_time_limit_ms * self._patience)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._datasette, name)
