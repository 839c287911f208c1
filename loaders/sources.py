"""The `sources` table: which source a load is, and how to take one out again."""

import hashlib
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from lexdb.arrays import Array
from lexdb.errors import InputError
from lexdb.loaders import tables
from lexdb.loaders.writer import Writer

_BY_SYNSET = ("senses", "synset_links", "definition_words")
_BY_SOURCE = (
    "synsets",
    "word_links",
    "synonym_links",
    "documents",
    "word_counts",
    "pair_counts",
    "concept_weights",
    "expressions",
    "snippets",
    "searches",
)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()[:32]


def fingerprint(root: Path, files: Iterable[Path], options: object) -> str:
    """A SQLite file's latest rows may be in its log, so that counts too."""
    hashes = [repr(options)]
    for file in files:
        hashes.append(str(file.relative_to(root)))
        for part in filter(Path.is_file, (file, file.with_name(f"{file.name}-wal"))):
            with part.open("rb") as stream:
                hashes.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return digest(" ".join(hashes))


def find_earlier(
    writer: Writer, kind: str, name: str | None, origin: str, fingerprint: str
) -> tuple[int, str, str] | None:
    """The id, name and fingerprint of the source that a load would repeat or replace.

    That is the one with the name that the user gave; or else with the same bytes; or else read
    from the same place. A file never replaces another that merely shares its name.
    """
    rows = writer.db.execute(
        """SELECT id, name, fingerprint, frozen FROM sources WHERE kind = :kind
           AND iif(:name IS NULL, origin = :origin OR fingerprint = :fingerprint, name = :name)
           ORDER BY origin = :origin DESC""",
        {"kind": kind, "name": name, "origin": origin, "fingerprint": fingerprint},
    ).fetchall()
    if rows and rows[0][3]:
        raise InputError(f"'{name}' belongs to the starter, which is frozen. Give another --name.")
    return rows[0][:3] if rows else None


def free_name(writer: Writer, kind: str, name: str) -> str:
    rows = writer.db.execute("SELECT name FROM sources WHERE kind = ? OR frozen", [kind])
    taken = {row[0] for row in rows}
    return next(n for i in count(1) if (n := name if i == 1 else f"{name}-{i}") not in taken)


def add_source(writer: Writer, **columns: object) -> int:
    source = writer.next_id("sources")
    tables.insert(writer.db, "sources", id=source, **{k: [v] for k, v in columns.items()})
    return source


def words_of(writer: Writer, source: int) -> Array:
    """The words whose derived rows depend on a source."""
    found = [
        tables.select(writer.db, columns, f"{table} WHERE source_id = {source}")
        for table, columns in (
            ("word_counts", "word_id"),
            ("expressions", "word_id"),
            ("synonym_links", "word_id,synonym_id"),
        )
    ]
    found.append(
        tables.select(
            writer.db,
            "word_id",
            f"senses JOIN synsets ON id = synset_id WHERE source_id = {source}",
        )
    )
    return np.unique(np.concatenate([column for columns in found for column in columns]))


def remove_source(writer: Writer, source: int) -> None:
    for table in _BY_SYNSET:
        writer.db.execute(
            f"DELETE FROM {table} WHERE synset_id IN (SELECT id FROM synsets WHERE source_id = ?)",
            [source],
        )
    for table in _BY_SOURCE:
        writer.db.execute(f"DELETE FROM {table} WHERE source_id = ?", [source])
    writer.db.execute("DELETE FROM sources WHERE id = ?", [source])


def description(writer: Writer, source: int) -> dict[str, Any]:
    """What a source keeps when its contents are replaced."""
    columns = ("name", "licence", "credit", "weight")
    row = writer.db.execute(f"SELECT {','.join(columns)} FROM sources WHERE id = ?", [source])
    return dict(zip(columns, row.fetchone(), strict=True))


def weigh_against_starter(writer: Writer, source: int) -> None:
    """By default a corpus counts as a tenth of the starter, and from once to ten times its size."""
    writer.db.execute(
        """UPDATE sources SET weight = round(max(1, min(10, (
               SELECT total(tokens) FROM sources WHERE frozen AND kind = 'corpus'
           ) / 10 / max(tokens, 1))), 1) WHERE id = ?""",
        [source],
    )
