"""The one transaction in which a load writes: all of it lands, or none."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from lexdb import database, starter
from lexdb.arrays import Array
from lexdb.errors import DatabaseError
from lexdb.languages import language
from lexdb.loaders import schema, tables


class Vocabulary(dict[str, int]):
    """Numbers each key the first time it is asked for."""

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
    def ids(self) -> Vocabulary:
        ids = Vocabulary(self.db.execute("SELECT word, id FROM words ORDER BY id"))
        self._saved = len(ids)
        return ids

    def words(self) -> list[str]:
        """Every word by its id, after storing those that are new."""
        self.save_words()
        return list(self.ids)

    def save_words(self) -> None:
        new = list(islice(reversed(self.ids), len(self.ids) - self._saved))[::-1]
        tables.insert(self.db, "words", id=np.arange(self._saved, len(self.ids)), word=new)
        self._saved = len(self.ids)

    def get(self, setting: str) -> str | None:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", [setting]).fetchone()
        return row[0] if row else None

    def set(self, setting: str, value: str) -> None:
        self.db.execute("REPLACE INTO settings VALUES (?, ?)", [setting, value])

    def next_id(self, table: str) -> int:
        return int(self.db.execute(f"SELECT coalesce(max(id), 0) + 1 FROM {table}").fetchone()[0])

    def source_weights(self, kind: str) -> dict[int, float]:
        return dict(self.db.execute("SELECT id, weight FROM sources WHERE kind = ?", [kind]))


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """Write through the write-ahead log, so that readers go on seeing the previous contents."""
    if starter.is_starter(path):
        raise DatabaseError("The starter is read-only. Make your own copy with: lexdb init PATH")
    with closing(database.connect(path, write=True)) as db:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")  # the checkpoint below syncs
            db.execute("PRAGMA cache_size = -200000")
            db.execute("PRAGMA busy_timeout = 500")
            db.execute("BEGIN IMMEDIATE")
            schema.migrate(db)
            # Only one writer gets this far, so anything in the folder was left by a killed one.
            scratch = path.resolve().with_name(f".{path.name}-scratch")
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            writer = Writer(db, scratch)
            try:
                yield writer
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
            if "ids" in vars(writer):
                writer.save_words()
            db.execute("COMMIT")
        except sqlite3.Error as error:
            raise database.unusable(path, error) from error
        finally:
            # Leave one self-contained file, unless a reader still holds the log.
            with suppress(sqlite3.Error):
                db.rollback()
                db.execute("PRAGMA busy_timeout = 0")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                db.execute("PRAGMA journal_mode = DELETE")


def upgrade(path: Path) -> None:
    """Bring a file up to the current format, which every write transaction begins by doing."""
    with writing(path):
        pass
