"""Give a connection the current views when its file stores those of another version of lexdb."""

import sqlite3

from lexdb.queries import statements


def use_current_views(db: sqlite3.Connection) -> None:
    """Hide outdated views behind temporary ones of the same names. The file is not written to."""
    rows = db.execute("SELECT name, sql FROM main.sqlite_master WHERE type = 'view'")
    stored = {row[0]: row[1] for row in rows}
    views = statements("views")
    if all(stored[name].endswith(views[name]) for name in views.keys() & stored.keys()):
        return
    query_only = db.execute("PRAGMA query_only").fetchone()[0]
    db.execute("PRAGMA query_only = 0")  # It forbids temporary views too.
    try:
        # A stored view reads only other stored views, so the unchanged ones are hidden as well.
        for name, select in views.items():
            db.execute(f"CREATE TEMP VIEW IF NOT EXISTS {name} AS\n{select}")
    finally:
        db.execute(f"PRAGMA query_only = {query_only}")
