"""One database as queries see it: a connection, and caches that last until the file changes."""

import sqlite3
import threading
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from lexdb import database
from lexdb.reader import Reader

if TYPE_CHECKING:
    from lexdb.substitution.substituter import Substituter


class Engine:
    """The parts that answer queries. NumPy is imported only when one needs it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.reader = Reader(db)

    @cached_property
    def substituter(self) -> "Substituter":
        from lexdb.store import Store
        from lexdb.substitution.substituter import Substituter

        return Substituter(Store(self.reader.db))


class Session:
    """`with session as engine:` gives one thread at a time one consistent state of the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = database.connect(path)
        if database.format_version(self._db) < database.FORMAT_VERSION:
            from lexdb.loaders.writer import upgrade

            upgrade(path)
        self._lock = threading.Lock()
        self._state: tuple[int, Engine] | None = None

    def __enter__(self) -> Engine:
        self._lock.acquire()
        try:
            self._db.execute("BEGIN")
            version = self._db.execute("PRAGMA data_version").fetchone()[0]
            if self._state is None or self._state[0] != version:
                self._state = version, Engine(self._db)
            return self._state[1]
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        try:
            self._db.rollback()
        finally:
            self._lock.release()
        if isinstance(error, sqlite3.Error):
            raise database.unusable(self.path, error) from error

    def close(self) -> None:
        with self._lock:
            self._db.close()
