"""Copy a source into a database that numbers its words, synsets and documents differently."""

import sqlite3
from collections.abc import Callable
from typing import Any

import numpy as np

from lexdb.loaders.database import sources, tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.corpus.documents import batches
from lexdb.storage import blobs
from lexdb.storage.codes import NOT_WORDS, Pair
from lexdb.storage.columns import select
from lexdb.support.arrays import Array

# Both were set by eye.
_ROWS_AT_ONCE = 50_000
_BYTES_AT_ONCE = 2**22

# For each table whose ids are referred to, the function that turns old ids into new ones.
_Numbering = dict[str, Callable[[Array], Array]]


class Copier:
    """Copies from `old` to a writer. A word is added only when a copied row refers to it."""

    def __init__(self, old: sqlite3.Connection, writer: Writer) -> None:
        self._old, self._writer = old, writer
        self._words: dict[int, str] = dict(old.execute("SELECT id, word FROM words"))
        self._numbers = np.full(max(self._words) + 1, -1, np.int32)

    def copy(self, source: int, target: int) -> None:
        """Copy the rows of `source`, as those of `target`, which has none yet."""
        numbering: _Numbering = {
            "sources": lambda ids: np.full(len(ids), target),
            "words": self._word_ids,
            "synsets": self._shift("synsets", source),
            "meanings": self._shift("meanings", source),
            "documents": self._shift("documents", source),
        }
        for table in sources.TABLES:
            if table != "pair_counts":
                self._copy_rows(table, source, numbering)
        self._copy_pairs(source, target, numbering)

    def _has(self, table: str) -> bool:
        """Whether the old format had a table."""
        return bool(self._old.execute(f"PRAGMA table_info({table})").fetchall())

    def _word_ids(self, ids: Array) -> Array:
        new = np.unique(ids[self._numbers[ids] < 0])
        self._numbers[new] = self._writer.ids.numbers(self._words[i] for i in new.tolist())
        found: Array = self._numbers[ids]
        return found

    def _shift(self, table: str, source: int) -> Callable[[Array], Array]:
        """A source's rows in a table keep their order, after all that the writer has."""
        if not self._has(table):
            return lambda ids: ids
        query = f"SELECT coalesce(min(id), 0) FROM {table} WHERE source_id = ?"
        shift = self._writer.next_id(table) - self._old.execute(query, [source]).fetchone()[0]
        return lambda ids: ids + shift

    def _copy_rows(self, table: str, source: int, numbering: _Numbering) -> None:
        """The schema's foreign keys tell which columns hold ids."""
        if not self._has(table):
            return
        keys = self._old.execute(f"PRAGMA foreign_key_list({table})")
        parents = {"id": table} | {column: parent for _, _, parent, column, *_ in keys}
        cursor = self._old.execute(
            f"SELECT * FROM {table} WHERE {sources.rows_of(table, [source])}"
        )
        names = [column[0] for column in cursor.description]
        while block := cursor.fetchmany(_ROWS_AT_ONCE):
            columns: dict[str, Any] = {}
            for name, values in zip(names, zip(*block, strict=True), strict=True):
                renumber = numbering.get(parents.get(name, ""))
                columns[f'"{name}"'] = renumber(np.array(values)) if renumber else values
            tables.insert(self._writer.db, table, **columns)

    def _copy_pairs(self, source: int, target: int, numbering: _Numbering) -> None:
        """The ids inside each blob change too, and have to ascend again."""
        used = f"(SELECT DISTINCT relation FROM pair_counts WHERE source_id = {source})"
        for relation in select(self._old, "relation", used)[0].tolist():
            cursor = self._old.execute(
                "SELECT word_id, others, amounts FROM pair_counts "
                "WHERE source_id = ? AND relation = ?",
                [source, relation],
            )
            for block in batches(cursor, lambda row: len(row[1]), _BYTES_AT_ONCE):
                lengths, others, amounts = blobs.decode_lists("pair_counts", block)
                words = np.repeat(self._word_ids(np.array([row[0] for row in block])), lengths)
                if relation == Pair.DOCUMENT:
                    others = numbering["documents"](others)
                elif relation not in NOT_WORDS:
                    others = self._word_ids(others)
                order = np.lexsort((others, words))
                tables.insert_pairs(
                    self._writer.db, target, relation, words[order], others[order], amounts[order]
                )
