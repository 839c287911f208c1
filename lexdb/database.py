"""Open a lexdb file, and refuse any other."""

import sqlite3
from contextlib import closing
from pathlib import Path

from lexdb.errors import DatabaseError

APPLICATION_ID = 0x4C584442  # "LXDB"
FORMAT_VERSION = 1


def connect(path: Path, *, write: bool = False) -> sqlite3.Connection:
    """Connect in autocommit mode to a lexdb database of this format or an older one."""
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


def is_lexdb(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error:
        return False


def format_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def language_of(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT value FROM settings WHERE name = 'language'").fetchone()[0])


def unusable(path: Path, error: sqlite3.Error) -> DatabaseError:
    """Say what a SQLite failure means for the user."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return DatabaseError(f"Another program is writing to {path}. Try again when it is done.")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return DatabaseError(f"Cannot use {path}: {error}. Free some disk space and try again.")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return DatabaseError(f"Cannot use {path}: {error}. Check its permissions and its folder's.")
    return DatabaseError(
        f"{path} is damaged or is not a lexdb database ({error}). Restore it or build it again; "
        "a starter unpacks again once you delete it."
    )
