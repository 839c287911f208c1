"""Open a lexdb file, and refuse any other."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from lexdb.errors import DatabaseError

APPLICATION_ID = 0x4C584442  # "LXDB"
REFRESH_DUE = "refresh_due"  # the setting that a load with `defer` leaves
FORMAT_VERSION = 2
OLDEST_SQLITE = (3, 35)
COMPANIONS = ("-wal", "-shm", "-journal")  # the endings of the files that SQLite keeps beside one


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(
            f"lexdb needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python that was built with a newer one."
        )


def connect(path: Path, *, write: bool = False) -> sqlite3.Connection:
    """Connect in autocommit mode to a lexdb database of this format or an older one."""
    check_sqlite()
    if not path.is_file():
        raise DatabaseError(f"There is no database at {path}. Make one with: lexdb init {path}")
    try:
        # Readers ask for "rw" too, which falls back on reading: only then can SQLite roll back
        # what a killed load left behind.
        db = sqlite3.connect(
            f"{path.resolve().as_uri()}?mode=rw",
            uri=True,
            isolation_level=None,
            check_same_thread=False,
        )
        db.execute(f"PRAGMA query_only = {int(not write)}")
        ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        version = format_version(db)
    except sqlite3.Error as error:
        raise unusable(path, error) from error
    if not ours:
        db.close()
        raise DatabaseError(f"{path} is not a lexdb database. Make one with: lexdb init PATH")
    if version > FORMAT_VERSION:
        db.close()
        raise DatabaseError(
            f"{path} has format {version}, newer than this lexdb's {FORMAT_VERSION}. Upgrade lexdb."
        )
    return db


def leave_whole(path: Path) -> None:
    """If nobody has the database open, make it one file that can be read without writing.

    A load turns the write-ahead log on, and it can be turned off only by the last program there.
    """
    for _ in range(3):
        try:
            uri = f"{path.resolve().as_uri()}?mode=rw"
            with closing(sqlite3.connect(uri, uri=True, timeout=0)) as db:
                if db.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
                    db.execute("PRAGMA journal_mode = DELETE")
            return
        except sqlite3.Error as error:
            if not is_busy(error):
                return
        time.sleep(os.urandom(1)[0] / 10_000)  # two programs may be closing at the same moment


def is_refresh_due(db: sqlite3.Connection) -> bool:
    """Whether sources were loaded with `defer`."""
    due = db.execute("SELECT 1 FROM settings WHERE name = ?", [REFRESH_DUE]).fetchone()
    return bool(due)


def is_lexdb(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error:
        return False


def format_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_old(db: sqlite3.Connection) -> bool:
    """Whether the file has to be migrated before it is used."""
    return format_version(db) < FORMAT_VERSION


def language_of(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT value FROM settings WHERE name = 'language'").fetchone()[0])


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def unusable(path: Path, error: sqlite3.Error) -> DatabaseError:
    """Say what a SQLite failure means for the user."""
    name = getattr(error, "sqlite_errorname", "")
    if is_busy(error):
        return DatabaseError(f"Another program is writing to {path}. Try again when it is done.")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return DatabaseError(f"Cannot use {path}: {error}. Free some disk space and try again.")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return DatabaseError(f"Cannot use {path}: {error}. Check its permissions and its folder's.")
    return DatabaseError(
        f"{path} is damaged or is not a lexdb database ({error}). Restore it or build it again; "
        "a starter unpacks again once you delete it."
    )
