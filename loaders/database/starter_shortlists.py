"""Keep the starter's own shortlists while a user's sources change them.

They were drawn up from sources that the starter has since pruned, so they cannot be made again.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from lexdb.storage.columns import select
from lexdb.support.arrays import Array

ALTERED = "starter_altered"  # the setting that says that its sources were reweighted or left out
_BLOBS = {"candidates": ("others", "amounts"), "affinities": ("amounts",)}


@contextmanager
def keeping(db: sqlite3.Connection) -> Iterator[None]:
    """Note what was there before the first change to each row, even if that was nothing."""
    for table, blobs in _BLOBS.items():
        events = {
            "DELETE": f"old.word_id, old.pos, {', '.join(f'old.{name}' for name in blobs)}",
            "INSERT": f"new.word_id, new.pos, {', '.join('NULL' for _ in blobs)}",
        }
        for event, row in events.items():
            db.execute(
                f"CREATE TEMP TRIGGER keep_{table}_{event} AFTER {event} ON main.{table} "
                f"BEGIN INSERT OR IGNORE INTO starter_{table} VALUES ({row}); END"
            )
    yield  # after an error, the rollback drops the triggers
    for table in _BLOBS:
        for event in ("DELETE", "INSERT"):
            db.execute(f"DROP TRIGGER keep_{table}_{event}")


def restore(db: sqlite3.Connection) -> Array:
    """Put the starter's shortlists back, and return the words whose shortlists had changed."""
    words = select(db, "word_id", "starter_candidates")[0]
    for table in _BLOBS:
        kept = f"FROM starter_{table}"
        db.execute(f"DELETE FROM {table} WHERE (word_id, pos) IN (SELECT word_id, pos {kept})")
        db.execute(f"INSERT INTO {table} SELECT * {kept} WHERE amounts NOT NULL")
        db.execute(f"DELETE {kept}")
    return words
