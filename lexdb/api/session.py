"""One database as queries see it: a connection, and caches that last until the file changes."""

import os
import sqlite3
import threading
import weakref
from contextlib import ExitStack, closing, suppress
from functools import cached_property, lru_cache
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from lexdb.collocations.sketch import Sketcher
from lexdb.description.describer import Describer
from lexdb.storage import database, starters
from lexdb.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from lexdb.description.reverse.finder import Finder
    from lexdb.senses.ranking import SenseRanker
    from lexdb.similarity.relatedness import Relatedness
    from lexdb.substitution.rewriting.editor import Editor
    from lexdb.substitution.substituter import Substituter

REFRESH_DUE = (
    "Sources were loaded with --defer, so answers are missing or out of date. Run: lexdb refresh"
)
_PAGE_CACHE_KB = 8_000  # set by timing a batch
_SHARED_SESSIONS = 4  # set by eye


class Engine:
    """The parts that answer queries. NumPy is imported only when one needs it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.vocabulary = Vocabulary(db)
        self.notice = REFRESH_DUE if database.is_refresh_due(db) else None

    @cached_property
    def sketcher(self) -> Sketcher:
        return Sketcher(self.vocabulary)

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.vocabulary, lambda: self.senses)

    @cached_property
    def finder(self) -> "Finder":
        from lexdb.description.reverse.finder import Finder

        return Finder(self.vocabulary)

    @cached_property
    def related(self) -> "Relatedness":
        from lexdb.similarity.relatedness import Relatedness

        return Relatedness(self.vocabulary)

    @cached_property
    def senses(self) -> "SenseRanker | None":
        """None if the database is empty, or is waiting for a refresh."""
        from lexdb.senses.ranking import SenseRanker

        return SenseRanker(self.vocabulary) if self.vocabulary.counts.figures else None

    @cached_property
    def substituter(self) -> "Substituter":
        from lexdb.substitution.substituter import Substituter

        return Substituter(self.vocabulary, self.related, self.senses)

    @cached_property
    def editor(self) -> "Editor":
        from lexdb.substitution.rewriting.editor import Editor

        return Editor(self.substituter)


def starter_path(code: str) -> Path:
    """Where a starter is. The loaders are slow to import, so only unpacking it imports them."""
    if starters.is_whole(path := starters.unpacked_path(code)):
        return path
    from lexdb.loaders.starter.unpack import unpacked_starter

    return unpacked_starter(code)


def _for_queries(path: Path) -> sqlite3.Connection:
    db = database.connect(path)
    db.execute(f"PRAGMA cache_size = -{_PAGE_CACHE_KB}")
    return db


class _Connection:
    """A connection that is opened on first use, with the engine that has cached its answers."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.lock = threading.RLock()
        self.db: sqlite3.Connection | None = None
        self.state: tuple[int, Engine] | None = None

    def disconnect(self) -> None:
        with self.lock:
            if self.db:
                self.db.close()
            self.db = self.state = None

    def close(self) -> None:
        with self.lock:
            self.disconnect()
            database.leave_whole(self.path)


class Session:
    """An open database. Inside `with session as engine:`, a thread has the engine to itself.

    It also sees the file as it was on entering, even if a load finishes meanwhile.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        with OPENING:
            with closing(database.connect(path)) as db:
                is_old = database.is_old(db)
            if is_old:
                from lexdb.loaders.database.writer import upgrade

                upgrade(path)
            self._connection = _Connection(path)
            _CONNECTIONS.add(self._connection)
        weakref.finalize(self, self._connection.close)  # this also runs when the program ends

    def __enter__(self) -> Engine:
        own = self._connection
        own.lock.acquire()
        try:
            db = own.db = own.db or _for_queries(own.path)
            db.execute("BEGIN")
            version = db.execute("PRAGMA data_version").fetchone()[0]
            if own.state is None or own.state[0] != version:
                own.state = version, Engine(db)
            return own.state[1]
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        try:
            if self._connection.db:
                self._connection.db.rollback()
        finally:
            self._connection.lock.release()
        if isinstance(error, sqlite3.Error):
            raise database.unusable(self.path, error) from error

    def close(self) -> None:
        self._connection.close()


def shared_session(path: Path) -> Session:
    """A session that the process keeps, so that each task of a pool finds its caches warm."""
    with suppress(OSError):
        return _kept_session(path, path.stat().st_ino)
    return Session(path)


@lru_cache(_SHARED_SESSIONS)
def _kept_session(path: Path, inode: int) -> Session:
    """The inode tells a database from a later one of the same name."""
    return Session(path)


OPENING = threading.RLock()  # held while a database is unpacked or opened
_CONNECTIONS: weakref.WeakSet[_Connection] = weakref.WeakSet()
_held_for_fork = ExitStack()


def _before_fork() -> None:
    """Let running queries finish, and disconnect.

    A child would wait for ever on a lock that another thread held, and SQLite forbids it to use
    or even close its parent's connections. Both processes connect again at their next query.
    """
    OPENING.acquire()
    for connection in list(_CONNECTIONS):
        _held_for_fork.enter_context(connection.lock)
        connection.disconnect()


def _after_fork() -> None:
    _held_for_fork.close()
    OPENING.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork
    )
