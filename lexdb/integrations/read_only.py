"""Run one statement for `lexdb sql`, in a way that cannot change the database."""

import sqlite3
from contextlib import closing
from typing import Any

from lexdb.api.lexicon import Lexicon
from lexdb.errors import QueryError
from lexdb.integrations.sql import named_errors, register
from lexdb.queries.shadowing import use_current_views
from lexdb.storage import database


def query(
    lexicon: Lexicon, statement: str, parameters: dict[str, str]
) -> tuple[list[str], list[Any]]:
    """Run one read-only statement on a lexicon's file. Returns the column names and the rows.

    Its connection is closed on return, so that the lexicon can be the last to close the file.
    """
    db = database.connect(lexicon.path)
    try:
        register(db, lexicon)
        use_current_views(db)
        db.set_authorizer(_read_only)
        # SQLite keeps the file open for as long as any cursor has an unfinished statement.
        with named_errors(), closing(db.cursor()) as cursor:
            cursor.execute(statement, parameters)
            return [column[0] for column in cursor.description or ()], cursor.fetchall()
    except (sqlite3.Error, UnicodeError) as error:
        raise QueryError(f"The query failed: {error}") from error
    finally:
        db.close()


def _read_only(action: int, name: str | None, value: str | None, *_: object) -> int:
    """Refuse a pragma that sets a value, since `query_only` does not stop it changing the file."""
    changes = action == sqlite3.SQLITE_PRAGMA and value and "_info" not in str(name)
    return sqlite3.SQLITE_DENY if changes else sqlite3.SQLITE_OK
