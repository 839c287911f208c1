"""Take a source out so that nothing that only it held is left in the database.

Words are numbered as they are first met, so even the numbers of the words that stay would tell
what a removed text said, and in what order. Those words are therefore numbered afresh.
"""

from collections.abc import Iterable

import numpy as np

from lexdb.loaders import refreshing
from lexdb.loaders.counting.spill import Spill
from lexdb.loaders.database import sources, tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.storage.codes import NOT_WORDS
from lexdb.storage.columns import select
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells

# The columns that hold word ids, in the tables of what each source said.
_WORD_COLUMNS = {
    "senses": ("word_id",),
    "definition_words": ("word_id",),
    "meanings": ("word_id",),
    "clues": ("word_id",),
    "word_links": ("word_id", "target_id"),
    "synonym_links": ("word_id", "synonym_id"),
    "word_labels": ("word_id",),
    "word_counts": ("word_id",),
    "concept_weights": ("word_id",),
    "expressions": ("word_id", "descriptor_id"),
    "snippets": ("word_id", "descriptor_id"),
}


def erase_source(writer: Writer, source: int) -> None:
    """Remove a source, its words and what was derived from it. A refresh has to follow."""
    writer.erase_freed_bytes()
    writer.save_words()
    sources.remove_source(writer, source)
    last_frozen = refreshing.clear(writer)
    _renumber(writer, _words_to_keep(writer, source, last_frozen))


def _held_by(writer: Writer, holders: Iterable[int]) -> Array:
    """A mask of the words that some sources mention."""
    held = np.zeros(len(writer.ids), bool)
    for table, columns in _WORD_COLUMNS.items():
        for column in columns:
            rows = (
                f"(SELECT DISTINCT {column} FROM {table} WHERE {sources.rows_of(table, holders)})"
            )
            held[select(writer.db, column, rows)[0]] = True
    corpora, every = CorpusCounts(writer), np.ones(len(held), bool)
    for source in holders:  # a name or a term of several words is only in the pairs
        for relation in _relations(writer, source):
            for words, others, _ in corpora.blocks(source, relation, every):
                held[words] = True
                if relation not in NOT_WORDS:
                    held[others] = True
    return held


def _relations(writer: Writer, source: int) -> list[int]:
    used = f"(SELECT DISTINCT relation FROM pair_counts WHERE source_id = {source})"
    return [int(relation) for relation in select(writer.db, "relation", used)[0]]


def _words_to_keep(writer: Writer, removed: int, last_frozen: int) -> Array:
    """The ids that stay, in their new order.

    The words of the starter and of earlier sources keep their order, and the rest are sorted.
    """
    words, own = writer.words(), sources.own_sources(writer)
    earlier = _held_by(writer, [source for source in own if source < removed])
    earlier[: last_frozen + 1] = True
    later = _held_by(writer, [source for source in own if source > removed]) & ~earlier
    dictionary = writer.language.dictionary()
    for lemma in sorted(word for word in words if word in dictionary):
        # The refresh would add these forms again, and keeping them means that fewer words move.
        if earlier[writer.ids[lemma]]:
            known = dictionary[lemma]
            forms = [writer.ids.get(form, 0) for written in known.values() for form in written]
            earlier[forms] |= ~later[forms]
    rest = sorted(np.flatnonzero(later).tolist(), key=words.__getitem__)
    return np.append(np.flatnonzero(earlier), np.array(rest, int))


def _renumber(writer: Writer, kept: Array) -> None:
    db, words = writer.db, writer.words()
    numbers = np.zeros(len(words), np.int32)
    numbers[kept] = np.arange(len(kept))
    moved = kept[kept != np.arange(len(kept))]
    first = int(numbers[moved].min(initial=len(kept)))
    if len(moved):
        _move_rows(writer, moved, numbers[moved])
        _move_pairs(writer, numbers, moved)
    db.execute("DELETE FROM words WHERE id >= ?", [first])
    texts = [words[word] for word in kept[first:].tolist()]
    tables.insert(db, "words", id=np.arange(first, len(kept)), word=texts)
    del writer.ids


def _move_rows(writer: Writer, old: Array, new: Array) -> None:
    """Rows are taken out and put back, since changing them in place would make keys collide."""
    db, own = writer.db, sources.own_sources(writer)
    db.execute("CREATE TEMP TABLE moves (old INTEGER PRIMARY KEY, new INTEGER)")
    tables.insert(db, "moves", old=old, new=new)
    for table, columns in _WORD_COLUMNS.items():
        any_moved = " OR ".join(f"+{column} IN (SELECT old FROM moves)" for column in columns)
        rows = f"FROM {table} WHERE {sources.rows_of(table, own)} AND ({any_moved})"
        db.execute(f"CREATE TEMP TABLE moving AS SELECT * {rows}")
        db.execute(f"DELETE {rows}")
        for column in columns:
            db.execute(f"UPDATE moving SET {column} = new FROM moves WHERE old = {column}")
        db.execute(f"INSERT INTO {table} SELECT * FROM moving")
        db.execute("DROP TABLE moving")
    db.execute("DROP TABLE moves")


def _move_pairs(writer: Writer, numbers: Array, moved: Array) -> None:
    db, corpora, every = writer.db, CorpusCounts(writer), np.ones(len(numbers), bool)
    for source in sources.own_sources(writer):
        is_moved = _held_by(writer, [source])[moved].any()
        for relation in _relations(writer, source) if is_moved else ():
            spill = Spill(writer.folder / "moving")
            for words, others, amounts in corpora.blocks(source, relation, every):
                others = others if relation in NOT_WORDS else numbers[others]
                spill.add(Cells(numbers[words], others, amounts))
            db.execute(
                "DELETE FROM pair_counts WHERE source_id = ? AND relation = ?", [source, relation]
            )
            for cells in spill.totals():
                tables.insert_pairs(db, source, relation, *cells)
