"""Take a source out so that nothing that only it held is left in the database.

Words are numbered as they are first met, so even the numbers of the words that stay would tell
what a removed text said, and in what order. Those words are therefore numbered afresh.
"""

from collections.abc import Iterable

import numpy as np

from lexdb.loaders.counting.spill import Spill
from lexdb.loaders.database import sources, starter_shortlists, tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import shortlists
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.forms import reading_weights
from lexdb.loaders.derive.senses import store as senses
from lexdb.storage.codes import NOT_WORDS, POS, POS_OF_TAG, Link
from lexdb.storage.columns import read_candidates, select
from lexdb.substitution.blend import weights as blend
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
# Every refresh fills these from nothing.
_REBUILT = (
    "arrays",
    "centralities",
    "descriptor_iwf",
    "joint_documents",
    "lemma_counts",
    "link_names",
    "ranked_collocates",
    "ranked_descriptors",
    "ranked_synonyms",
    "word_norms",
)


def erase_source(writer: Writer, source: int) -> Array:
    """Remove a source, its words and what was derived from it. A refresh has to follow.

    Returns the starter's words whose shortlists have to be drawn up again.
    """
    writer.erase_freed_bytes()
    writer.save_words()
    last_frozen = _last_starter_word(writer)
    stale = np.zeros(0, int)
    sources.remove_source(writer, source)
    is_mixed = not last_frozen or writer.get(senses.MIXED)
    for table in _REBUILT + (senses.TABLES if is_mixed else ()):
        writer.db.execute(f"DELETE FROM {table}")
    if last_frozen:
        changed = starter_shortlists.restore(writer.db)
        stale = _clear_additions(writer, last_frozen)
        if _is_altered(writer):
            stale = np.append(stale, changed)
    else:
        _clear_derived(writer)
    _renumber(writer, _words_to_keep(writer, source, last_frozen))
    return stale[stale <= last_frozen]


def _is_altered(writer: Writer) -> bool:
    """Whether the starter's shortlists are out of date even without the user's sources."""
    return bool(writer.get(blend.SETTING) or writer.get(starter_shortlists.ALTERED))


def _last_starter_word(writer: Writer) -> int:
    """The id of the starter's last word, or 0 if the database began empty.

    The starter's words come before all others, and are never renumbered.
    """
    queries = (
        "SELECT max(max(word_id, descriptor_id)) FROM starter_descriptors",
        "SELECT max(word_id) FROM senses JOIN synsets ON synsets.id = synset_id "
        "JOIN sources ON sources.id = source_id WHERE frozen",
        "SELECT max(word_id) FROM meanings JOIN sources ON sources.id = source_id WHERE frozen",
        "SELECT max(max(word_id, descriptor_id)) FROM expressions "
        "JOIN sources ON id = source_id WHERE frozen",
    )
    return max(int(writer.db.execute(query).fetchone()[0] or 0) for query in queries)


def _clear_derived(writer: Writer) -> None:
    for source in writer.source_weights("distributional"):
        sources.remove_source(writer, source)
    for table in ("forms", "spellings", "vectors", "candidates", "affinities"):
        writer.db.execute(f"DELETE FROM {table}")
    writer.set("lsa_tokens", "0")


def _clear_additions(writer: Writer, last_frozen: int) -> Array:
    """Delete what loads added to the starter's derived tables.

    Returns the words whose shortlists were deleted.
    """
    db = writer.db
    words, tags, forms = select(db, "word_id,tag,form_id", "forms")
    pos = np.array(POS_OF_TAG)[tags]
    added = (np.maximum(words, forms) > last_frozen) | (reading_weights(writer)[words, pos] == 0)
    lemmas = words * len(POS) + pos  # one number for each word and part of speech
    added = np.isin(lemmas, lemmas[added])
    db.executemany(
        "DELETE FROM forms WHERE word_id = ? AND tag = ?", np.c_[words, tags][added].tolist()
    )
    db.execute(
        """DELETE FROM spellings WHERE max(variant_id, word_id) > ? OR (
               (variant_id, word_id) NOT IN (
                   SELECT word_id, target_id FROM word_links WHERE relation = ?)
               AND NOT EXISTS (
                   SELECT 1 FROM senses AS a JOIN senses AS b USING (synset_id)
                   WHERE a.word_id = variant_id AND b.word_id = spellings.word_id))""",
        [last_frozen, Link.SPELLING],
    )
    words, _, others, _ = read_candidates(db)
    stale: Array = np.unique(words[np.maximum(words, others) > last_frozen])
    shortlists.forget(db, stale)
    return stale


def _held_by(writer: Writer, holders: Iterable[int]) -> Array:
    """A mask of the words that some sources mention."""
    held = np.zeros(len(writer.ids), bool)
    for table, columns in _WORD_COLUMNS.items():
        for column in columns:
            rows = (
                f"(SELECT DISTINCT {column} FROM {table} WHERE {sources.rows_of(table, holders)})"
            )
            held[select(writer.db, column, rows)[0]] = True
    return held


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
        counted = select(db, "word_id", f"word_counts WHERE source_id = {source}")[0]
        used = f"(SELECT DISTINCT relation FROM pair_counts WHERE source_id = {source})"
        relations = select(db, "relation", used)[0].tolist()
        for relation in relations if np.isin(counted, moved).any() else ():
            spill = Spill(writer.folder / "moving")
            for words, others, amounts in corpora.blocks(source, relation, every):
                others = others if relation in NOT_WORDS else numbers[others]
                spill.add(Cells(numbers[words], others, amounts))
            db.execute(
                "DELETE FROM pair_counts WHERE source_id = ? AND relation = ?", [source, relation]
            )
            for cells in spill.totals():
                tables.insert_pairs(db, source, relation, *cells)
