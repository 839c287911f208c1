"""The `sources` table, and the rows that belong to each source."""

from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

from lexdb.loaders.database.writer import Writer
from lexdb.storage.columns import select
from lexdb.support.arrays import Array

# These decide the default weight of a corpus beside the starter. They were set by eye.
_STARTER_TIMES_LARGER = 10
_LEAST_WEIGHT = 1
_GREATEST_WEIGHT = 10

# The tables whose rows belong to a source: through their synset or meaning, or by `source_id`.
_BY_SYNSET = ("senses", "sense_keys", "synset_links", "definition_words")
_BY_SOURCE = (
    "synsets",
    "meanings",
    "word_links",
    "synonym_links",
    "documents",
    "word_labels",
    "word_counts",
    "pair_counts",
    "concept_weights",
    "expressions",
    "snippets",
    "searches",
    "sightings",
    "discovered",
)
TABLES = ("clues", *_BY_SYNSET, *_BY_SOURCE)


def free_name(writer: Writer, kind: str, name: str, reserved: Iterable[str] = ()) -> str:
    """The name itself if no source has taken it, or else the first free of name-2, name-3..."""
    rows = writer.db.execute("SELECT name FROM sources WHERE kind = ? OR frozen", [kind])
    taken = {row[0] for row in rows}.union(reserved)
    return next(n for i in count(1) if (n := name if i == 1 else f"{name}-{i}") not in taken)


def add_source(writer: Writer, **columns: object) -> int:
    source = writer.next_id("sources")
    writer.table("sources").insert({"id": source, **columns})
    return source


def update(writer: Writer, source: int, **columns: object) -> None:
    """Set some columns of a source's row."""
    writer.table("sources").update(source, columns)


def count_documents(writer: Writer, source: int, change: int) -> None:
    """Add to a source's number of documents, or subtract from it if `change` is negative."""
    writer.table("sources").update(
        source, {"documents": change}, conversions={"documents": "documents + ?"}
    )


def own_sources(writer: Writer) -> list[int]:
    """The sources that did not come with the starter."""
    return [source for (source,) in writer.db.execute("SELECT id FROM sources WHERE NOT frozen")]


def rows_of(table: str, sources: Iterable[int]) -> str:
    """The SQL condition for the rows of a table that belong to some sources."""
    among = f"source_id IN ({','.join(map(str, sources))})"
    if table == "clues":
        return f"meaning_id IN (SELECT id FROM meanings WHERE {among})"
    return f"synset_id IN (SELECT id FROM synsets WHERE {among})" if table in _BY_SYNSET else among


def synonym_words(writer: Writer, sources: list[int]) -> Array:
    """The words that some sources give senses or synonyms, which their shortlists depend on.

    Tagged text gives a word neither, and nor does a synset that repeats one of the starter's.
    """
    with_synsets = select(writer.db, "source_id", "(SELECT DISTINCT source_id FROM synsets)")[0]
    wordnets = np.intersect1d(with_synsets, sources).tolist()
    lists = [source for source in sources if source not in wordnets]
    among = rows_of("meanings", lists)
    found = select(writer.db, "word_id,synonym_id", f"synonym_links WHERE {among}")
    found += select(writer.db, "word_id", f"meanings WHERE key IS NULL AND {among}")
    if wordnets:
        frozen = set(select(writer.db, "id", "sources WHERE frozen")[0].tolist())
        new = _synsets(writer, wordnets) - _synsets(writer, frozen.difference(wordnets))
        found.append(np.array([word for _, members in new for word in members], int))
    return np.unique(np.concatenate(found))


def _synsets(writer: Writer, sources: Iterable[int]) -> set[tuple[int, frozenset[int]]]:
    """The part of speech and the members of each synset of some sources."""
    rows = writer.db.execute(
        "SELECT pos, group_concat(word_id) FROM synsets JOIN senses ON synset_id = id "
        f"WHERE {rows_of('synsets', sources)} GROUP BY id"
    )
    return {(pos, frozenset(map(int, members.split(",")))) for pos, members in rows}


def words_with_added_senses(writer: Writer, sources: list[int]) -> Array:
    """The words whose rows of `known_senses` may be more, or fewer, because of some sources."""
    added = f"{rows_of('senses', sources)} OR synset_id = 0 AND {rows_of('meanings', sources)}"
    unmatched = f"key IS NULL AND {rows_of('meanings', sources)}"
    found = select(writer.db, "word_id", f"known_senses WHERE {added}")
    return np.concatenate(found + select(writer.db, "word_id", f"meanings WHERE {unmatched}"))


def remove_source(writer: Writer, source: int) -> None:
    # Plain SQL deletes the bulk. In the savepoint of sqlite-utils, SQLite would first copy every
    # page to a temporary file, and some of those pages hold text that is meant to be erased.
    for table in TABLES:
        writer.db.execute(f"DELETE FROM {table} WHERE {rows_of(table, [source])}")
    writer.table("sources").delete(source)


def description(writer: Writer, source: int) -> dict[str, Any]:
    """What a source keeps when its contents are replaced."""
    row = writer.table("sources").get(source)
    return {column: row[column] for column in ("name", "licence", "credit", "weight")}


def weigh_against_starter(writer: Writer, source: int) -> None:
    """Give a corpus its default weight, by which its counts are multiplied.

    The weight is chosen so that the corpus counts for as much as a tenth of the starter's text
    does. It is then held between 1 and 10, and rounded to one decimal place.
    """
    # The rounding is left to SQLite, which rounds a half up, where Python rounds it to even.
    (weight,) = writer.db.execute(
        """SELECT round(max(?, min(?, (
               SELECT total(tokens) FROM sources WHERE frozen AND kind = 'corpus'
           ) / ? / max(tokens, 1))), 1) FROM sources WHERE id = ?""",
        [_LEAST_WEIGHT, _GREATEST_WEIGHT, _STARTER_TIMES_LARGER, source],
    ).fetchone()
    update(writer, source, weight=weight)
