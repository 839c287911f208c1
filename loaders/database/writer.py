"""The one transaction in which a load writes: all of it lands, or none."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexdb.errors import DatabaseError
from lexdb.loaders.database import rows, schema, tables
from lexdb.storage import database, starters
from lexdb.support.arrays import Array
from lexdb.text.languages import language

if TYPE_CHECKING:
    from sqlite_utils.db import Table

# These were all set by eye.
READER_WAIT = 60  # seconds that a write waits for other programs to finish reading
UPGRADE_WAIT = 1800  # seconds that an upgrade waits for another program's write or upgrade
_LOCK_WAIT = 0.25  # seconds in each try for a lock, during which new readers are held up
_SILENT_WAIT = 3  # seconds of waiting before the user is told why
_CACHE_KIBIBYTES = 200_000
_FEW_WORDS = 20_000


class WordNumbers(dict[str, int]):
    """A dictionary that gives each new word the next number when it is first looked up."""

    def __missing__(self, word: str) -> int:
        self[word] = number = len(self)
        return number

    def numbers(self, words: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, words), np.int32)


class Writer:
    """A connection, and the `words` table held in memory. Word 0 is "no word"."""

    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self.db = db
        self.folder = folder  # where temporary files go: /tmp is often small
        self.language = language(database.language_of(db))
        self._saved = 0

    @cached_property
    def ids(self) -> WordNumbers:
        ids = WordNumbers(self.db.execute("SELECT word, id FROM words ORDER BY id"))
        self._saved = len(ids)
        return ids

    @property
    def size(self) -> int:
        """One more than the highest id of a word."""
        return len(self.ids) if "ids" in vars(self) else self.next_id("words")

    def _is_few(self, items: Sized) -> bool:
        """Whether looking each one up is quicker than reading all the words."""
        return "ids" not in vars(self) and len(items) <= _FEW_WORDS

    def _stored_id(self, word: str) -> int:
        row = self.db.execute("SELECT id FROM words WHERE word = ?", [word]).fetchone()
        return int(row[0]) if row else 0

    def known(self, words: Sequence[str]) -> Array:
        """The id of each word, or 0 if it has none."""
        found = map(self._stored_id, words) if self._is_few(words) else map(self.ids.get, words)
        return np.array([number or 0 for number in found], np.int32)

    def numbers(self, words: Sequence[str]) -> Array:
        """The id of each word. A new word is given the next one."""
        if not self._is_few(words):
            return self.ids.numbers(words)
        self.db.executemany("INSERT OR IGNORE INTO words (word) VALUES (?)", zip(words))
        return self.known(words)

    def texts(self, ids: Array) -> list[str]:
        """The word that each id stands for."""
        if not self._is_few(ids):
            return list(map(self.words().__getitem__, ids.tolist()))
        query = "SELECT word FROM words WHERE id = ?"
        return [self.db.execute(query, [number]).fetchone()[0] for number in ids.tolist()]

    def table(self, name: str) -> "Table":
        """A table as sqlite-utils gives it, for writing a few rows in this transaction."""
        return rows.editor(self.db).table(name)

    def words(self) -> list[str]:
        """Every word by its id, after storing those that are new."""
        self.save_words()
        return list(self.ids)

    def save_words(self) -> None:
        if "ids" not in vars(self):
            return
        new = list(islice(reversed(self.ids), len(self.ids) - self._saved))[::-1]
        tables.insert(self.db, "words", id=np.arange(self._saved, len(self.ids)), word=new)
        self._saved = len(self.ids)

    def get(self, setting: str) -> str | None:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", [setting]).fetchone()
        return row[0] if row else None

    def set(self, setting: str, value: str) -> None:
        self.table("settings").insert({"name": setting, "value": value}, replace=True)

    def unset(self, setting: str) -> None:
        self.db.execute("DELETE FROM settings WHERE name = ?", [setting])

    def erase_freed_bytes(self) -> None:
        """Have the file rewritten after this transaction, so that no deleted row can be read.

        The request is stored as a setting. If this program is killed before it has rewritten the
        file, the next write does so.
        """
        self.db.execute("PRAGMA secure_delete = ON")
        self.set("vacuum_due", "1")

    def next_id(self, table: str) -> int:
        return int(self.db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {table}").fetchone()[0])

    def source_weights(self, kind: str) -> dict[int, float]:
        return dict(self.db.execute("SELECT id, weight FROM sources WHERE kind = ?", [kind]))


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """Write through the write-ahead log, so that readers go on seeing the previous contents."""
    if starters.is_starter(path):
        raise DatabaseError("The starter is read-only. Make your own copy with: lexdb init PATH")
    upgrade(path)
    with _transaction(path, _begin) as writer:
        schema.store_views(rows.editor(writer.db))
        yield writer


@contextmanager
def _transaction(path: Path, begin: Callable[[sqlite3.Connection, Path], None]) -> Iterator[Writer]:
    db = database.connect(path, write=True)
    try:
        db.execute("PRAGMA synchronous = NORMAL")  # the checkpoint syncs
        db.execute(f"PRAGMA cache_size = -{_CACHE_KIBIBYTES}")
        db.execute(f"PRAGMA busy_timeout = {1000 * _LOCK_WAIT:.0f}")
        begin(db, path)
        # Only one writer gets this far, so anything in the folder was left by a killed one.
        scratch = path.resolve().with_name(f".{path.name}-scratch")
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        writer = Writer(db, scratch)
        try:
            yield writer
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        writer.save_words()
        db.execute("COMMIT")
        if writer.get("vacuum_due"):
            _vacuum(db, path)
        _checkpoint(db, path)
    except sqlite3.Error as error:
        raise database.unusable(path, error) from error
    finally:
        db.close()
        database.leave_whole(path)


def _tries(path: Path) -> Iterator[None]:
    """Yield once for each try at something that readers hold up, until the wait is over."""
    began, told = time.monotonic(), False
    yield
    while (waited := time.monotonic() - began) < READER_WAIT:
        if waited > _SILENT_WAIT and not told:
            logging.getLogger("lexdb").warning("Waiting for a program to finish reading %s.", path)
            told = True
        time.sleep(_LOCK_WAIT)
        yield


def _begin(db: sqlite3.Connection, path: Path) -> None:
    """Turn the log on, which needs a moment without readers, and take the writer's lock."""
    for _ in _tries(path):
        try:
            mode = db.execute("PRAGMA journal_mode = WAL").fetchone()
        except sqlite3.OperationalError as error:
            if not database.is_busy(error):
                raise
            mode = None
        db.execute("BEGIN IMMEDIATE")  # only another writer can refuse this
        if db.execute("PRAGMA journal_mode").fetchone() == mode:
            return
        db.rollback()
    raise DatabaseError(
        f"Another program has been reading {path} for {READER_WAIT} seconds. "
        "Try again when it is done."
    )


def _vacuum(db: sqlite3.Connection, path: Path) -> None:
    try:
        editor = rows.editor(db)
        editor.vacuum()
        editor.table("settings").delete("vacuum_due")
    except sqlite3.Error as error:
        raise DatabaseError(
            f"The change is made, but {path} could not be rewritten without its deleted text "
            f"({error}). Free twice its size on the disk, and run: lexdb refresh"
        ) from error


def _checkpoint(db: sqlite3.Connection, path: Path) -> None:
    """Move the log into the file, so that a copy of the file alone has what was just written."""
    for _ in _tries(path):
        if not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            return
    logging.getLogger("lexdb").warning(
        "Another program is still reading %s. Do not copy the file until that has closed it.", path
    )


def upgrade(path: Path) -> None:
    """Bring a file up to the current format, in a transaction of its own. Say what that did."""
    with closing(database.connect(path)) as db:
        if not database.is_old(db):
            return
    _check_upgradable(path)
    log = logging.getLogger("lexdb")
    with suppress(_Upgraded):
        with _transaction(path, _begin_upgrade) as writer:
            log.warning("Upgrading %s to format %d, once.", path, database.FORMAT_VERSION)
            # Any write may begin with a migration, which needs the layers above this one.
            from lexdb.loaders.upgrading.migrations import migrate

            notes = migrate(writer, path)
        for note in notes:
            log.warning(note)


class _Upgraded(Exception):
    """Another program has upgraded the file meanwhile."""


def _check_upgradable(path: Path) -> None:
    if starters.is_starter(path):
        raise DatabaseError(
            f"{path} is the starter of an earlier lexdb, and can be deleted. "
            "Name no database to use the current starter."
        )
    # The mode is checked too, since `os.access` lets the superuser write to anything.
    writable = (os.access(place, os.W_OK) for place in (path, path.resolve().parent))
    if not (all(writable) and path.stat().st_mode & 0o222):
        raise DatabaseError(
            f"{path} was made by an earlier lexdb and has to be upgraded, but it or its folder is "
            "read-only. Make both writable and open it once, or open a writable copy."
        )


def _begin_upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Wait for the writer's lock, since whoever holds it is probably upgrading the same file."""
    began, told = time.monotonic(), False
    while True:
        try:
            if database.is_old(db):
                _begin(db, path)
            if not database.is_old(db):
                raise _Upgraded
            return
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - began
            if not database.is_busy(error) or waited > UPGRADE_WAIT:
                raise
        if waited > _SILENT_WAIT and not told:
            logging.getLogger("lexdb").warning("Waiting for a program to finish writing %s.", path)
            told = True
        time.sleep(_LOCK_WAIT)
