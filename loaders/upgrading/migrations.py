"""Bring a database of an older format up to date.

To change the schema, edit `schema.sql`, raise `FORMAT_VERSION` in `lexdb.storage.database`, and
add a function to `MIGRATIONS`. That function converts only what the old file already holds. After
the last one, `migrate` adds the tables that are new, moves a copy of the starter onto the current
starter, and derives everything again. So no query ever meets what an older lexdb derived.

The format is kept in `PRAGMA user_version`, which a reader can check without reading a table.
That is why the `Migrations` class of sqlite-utils, which keeps a table of its own, is not used.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from lexdb.errors import DatabaseError
from lexdb.loaders import refreshing
from lexdb.loaders.database import identity, rows, schema, sources
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.description import weights as descriptors
from lexdb.loaders.starter import unpack
from lexdb.loaders.upgrading import format1, rebasing
from lexdb.senses import chooser as senses
from lexdb.storage import database
from lexdb.storage.reader import Reader
from lexdb.substitution.blend import weights as blend

# Under the key n is the function that turns format n into format n + 1. It must not commit.
MIGRATIONS: dict[int, Callable[[Writer], object]] = {1: format1.convert}


def migrate(writer: Writer, path: Path) -> list[str]:
    """Migrate inside the writer's transaction. Returns what the user should be told afterwards."""
    editor = rows.editor(writer.db)
    schema.drop_views(editor)  # SQLite will not alter a table in a way that breaks a view
    for version in range(database.format_version(writer.db), database.FORMAT_VERSION):
        if version not in MIGRATIONS:
            raise DatabaseError(f"No lexdb ever wrote format {version}. Build the database again.")
        MIGRATIONS[version](writer)
    _add_new_tables(writer)
    notes = list(_drop_unusable_weights(writer))
    is_stale = bool(sources.own_sources(writer) or writer.get(blend.SETTING))
    if refreshing.has_starter(writer):
        starter = unpack.unpacked_starter(writer.language.code)
        moved = rebasing.move_onto(writer, path, starter)
        notes += moved.notes
        is_stale |= moved.is_altered
    if is_stale:
        refreshing.refresh(writer)
    schema.store_views(editor)
    writer.db.execute(f"PRAGMA user_version = {database.FORMAT_VERSION}")
    if names := identity.outdated_names(writer):
        notes.append(
            f"These corpora keep their counts, but have no grammatical arcs: {', '.join(names)}. "
            "To gain arcs, load each one again: lexdb load corpus FILE --name NAME"
        )
    return notes


def _add_new_tables(writer: Writer) -> None:
    """Create each table and index of `schema.sql` that the file lacks."""
    listing = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND type != 'view'"
    present = dict(writer.db.execute(listing))
    with closing(schema.create(Path(":memory:"), writer.language.code)) as current:
        for name, statement in current.execute(listing).fetchall():
            if name not in present:
                writer.db.execute(statement)
            elif _columns(current, name) - _columns(writer.db, name):
                raise DatabaseError(
                    f"The database has a table {name!r}, and lexdb now needs that name. Rename it."
                )


def _columns(db: sqlite3.Connection, table: str) -> set[tuple[str]]:
    return set(db.execute("SELECT name FROM pragma_table_info(?)", [table]))


def _drop_unusable_weights(writer: Writer) -> Iterator[str]:
    """Delete fitted weights whose signals are not the current ones, and yield a note for each."""
    checks: dict[tuple[str, str], Callable[[], object]] = {
        (blend.SETTING, "substitution"): lambda: blend.weights_of(Reader(writer.db)),
        (senses.SETTING, "senses"): lambda: senses.weights_of(Reader(writer.db)),
        ("descriptors", "descriptors"): lambda: descriptors.weights_of(writer),
    }
    for (setting, task), check in checks.items():
        try:
            if writer.get(setting):
                check()
        except DatabaseError:
            writer.table("settings").delete(setting)
            yield (
                f"The weights that were fitted for {task} do not match the current signals, so "
                f"lexdb's own replace them. To fit them again, run: lexdb fit {task}"
            )
