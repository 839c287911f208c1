"""Move a database that began as an older starter onto the current one."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import sources
from lexdb.loaders.database.copying import Copier
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.layers.shortlists import REDRAWN
from lexdb.loaders.upgrading import format1
from lexdb.storage import database

# The other kinds cannot be left out: their counts are pooled, or they show where the starter's
# words and documents end.
_SEPARABLE = ("thesaurus", "dictionary", "distributional")


class Moved(NamedTuple):
    is_altered: bool  # whether any of the starter's sources was reweighted or left out
    notes: list[str]  # for the user


def move_onto(writer: Writer, path: Path, starter: Path) -> Moved:
    """Refill lexdb's tables from a starter, and add the user's sources after it.

    Until the writer commits, a second connection still sees the old contents of `path`. The rows
    are read from there, so they are never put in a temporary file.
    """
    weights = {
        (name, kind): weight
        for name, kind, weight in writer.db.execute(
            "SELECT name, kind, weight FROM sources WHERE frozen"
        )
    }
    own = writer.table("sources").rows_where("NOT frozen", order_by="id")
    described = {row.pop("id"): row for row in own}
    _refill(writer, starter)
    moved = _repeat_changes(writer, weights)
    with closing(database.connect(path)) as old:
        copier = Copier(old, writer)
        for source, row in described.items():
            name, kind = row["name"], row["kind"]
            if writer.table("sources").count_where("name = ? AND kind = ?", [name, kind]):
                later = [other["name"] for other in described.values()]
                row["name"] = sources.free_name(writer, kind, name, later)
                moved.notes.append(
                    f"The starter now has a {kind} named {name!r}, so yours is {row['name']!r}."
                )
            copier.copy(source, sources.add_source(writer, **row))
    writer.save_words()
    return moved


def _refill(writer: Writer, starter: Path) -> None:
    """The starter keeps its ids. Tables that the user made are left alone."""
    db = writer.db
    db.execute("ATTACH ? AS starter", [f"{starter.resolve().as_uri()}?immutable=1"])
    db.execute("REPLACE INTO main.settings SELECT * FROM starter.settings")
    listing = "SELECT name FROM starter.sqlite_master WHERE type = 'table' AND name != 'settings'"
    for (table,) in db.execute(listing).fetchall():
        ours, theirs = (
            [row[1] for row in db.execute(f"PRAGMA {schema}.table_info({table})")]
            for schema in ("main", "starter")
        )
        # With no columns named, SQLite copies whole records, which is several times as fast.
        columns = "" if ours == theirs else f"({','.join(theirs)})"
        db.execute(f"DELETE FROM main.{table}")
        db.execute(f"INSERT INTO main.{table} {columns} SELECT * FROM starter.{table}")
    vars(writer).pop("ids", None)


def _repeat_changes(writer: Writer, weights: dict[tuple[str, str], float]) -> Moved:
    """Repeat what the user did in SQL to the old starter's sources, which now have `weights`."""
    shipped = format1.STARTER_SOURCES.get(writer.language.code, {})
    touched, notes, is_reweighted = [], [], False
    for source, name, kind in writer.db.execute("SELECT id, name, kind FROM sources").fetchall():
        was_removed = (name, kind) not in weights and name in shipped.get(kind, "").split()
        if was_removed and kind in _SEPARABLE:
            touched.append(sources.synonym_words(writer, [source]))
            sources.remove_source(writer, source)
        elif was_removed:
            notes.append(f"The starter's {kind} {name!r} is back, since the starter depends on it.")
        elif (weight := weights.get((name, kind), 1)) != 1:
            is_reweighted = True
            sources.update(writer, source, weight=weight)
    if touched:
        writer.set(REDRAWN, ",".join(map(str, np.unique(np.concatenate(touched)))))
    return Moved(bool(touched) or is_reweighted, notes)
