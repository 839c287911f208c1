"""Keep the starter's own rows while the user's layer changes them, and put them back afterwards.

For each changed key, a table `starter_journal_<name>` has the starter's row, or says it had none.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lexdb.storage.columns import select
from lexdb.support.arrays import Array


def _columns(db: sqlite3.Connection, table: str) -> tuple[list[str], list[str]]:
    """Those of a table's key, and the others."""
    rows = db.execute("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk", [table]).fetchall()
    return [name for name, place in rows if place], [name for name, place in rows if not place]


def _has_journal(db: sqlite3.Connection, table: str) -> bool:
    found = db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [f"starter_journal_{table}"])
    return bool(found.fetchone())


def _triggers(table: str, keys: list[str], rest: list[str]) -> dict[str, str]:
    """For each event, the statement that notes a key's row unless the key has been noted.

    A trigger has to avoid conflicts itself, since a REPLACE that fires it overrides its OR IGNORE.
    """

    def noting(row: str) -> str:
        same = " AND ".join(f"t.{key} = {row}.{key}" for key in keys)
        values = [*(f"{row}.{key}" for key in keys), *(f"t.{name}" for name in rest)]
        return (
            f"WHEN NOT EXISTS (SELECT 1 FROM starter_journal_{table} AS t WHERE {same}) BEGIN "
            f"INSERT INTO starter_journal_{table} SELECT {','.join(values)}, t.{keys[0]} NOT NULL "
            f"FROM (SELECT 1) LEFT JOIN {table} AS t ON {same}; END"
        )

    return {"INSERT": noting("new"), "UPDATE": noting("old"), "DELETE": noting("old")}


@contextmanager
def recording(db: sqlite3.Connection, tables: Iterable[str]) -> Iterator[None]:
    """Note what was there before the first change to each row, even if that was nothing."""
    names = []
    for table in tables:
        keys, rest = _columns(db, table)
        columns = ",".join([*(f"{key} INTEGER" for key in keys), *rest, "existed"])
        db.execute(
            f"CREATE TABLE IF NOT EXISTS starter_journal_{table} ({columns}, "
            f"PRIMARY KEY ({','.join(keys)})) WITHOUT ROWID"
        )
        for event, body in _triggers(table, keys, rest).items():
            names.append(name := f"keep_{table}_{event}")
            db.execute(f"CREATE TEMP TRIGGER {name} BEFORE {event} ON main.{table} {body}")
    yield  # after an error, the rollback drops the triggers
    for name in names:
        db.execute(f"DROP TRIGGER {name}")


def restore(db: sqlite3.Connection, tables: Iterable[str]) -> None:
    """Give some tables the starter's rows again."""
    for table in (table for table in tables if _has_journal(db, table)):
        keys, rest = _columns(db, table)
        key, columns, kept = ",".join(keys), ",".join(keys + rest), f"FROM starter_journal_{table}"
        db.execute(f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} {kept} WHERE NOT existed)")
        db.execute(f"REPLACE INTO {table} ({columns}) SELECT {columns} {kept} WHERE existed")
        db.execute(f"DROP TABLE starter_journal_{table}")


def drop_empty(db: sqlite3.Connection, tables: Iterable[str]) -> None:
    for table in (table for table in tables if _has_journal(db, table)):
        if not db.execute(f"SELECT 1 FROM starter_journal_{table}").fetchone():
            db.execute(f"DROP TABLE starter_journal_{table}")


def changed_words(db: sqlite3.Connection, table: str) -> Array:
    """The words whose rows of a table have been changed since it began to be recorded."""
    return select(db, "word_id", f"(SELECT DISTINCT word_id FROM starter_journal_{table})")[0]
