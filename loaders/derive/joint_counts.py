"""The sums that let views compute the paper's graph: ESA norms and products, and joint counts."""

import sqlite3
from typing import NamedTuple

import numpy as np

from lexdb.loaders.counting.spill import Spill
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.concept_products import store_products
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.storage.codes import Pair
from lexdb.storage.columns import select
from lexdb.support.arrays import Array, ranges
from lexdb.support.parallel import thread_map
from lexdb.support.sparse import Cells

_DOCUMENTS_AT_ONCE = 2**13
_PAIRS_AT_ONCE = 2000


class Counted(NamedTuple):
    """The documents that hold each of some words, and those that hold each pair of them."""

    words: Array
    documents: Array
    first: Array
    second: Array
    joint: Array


def store_norms(writer: Writer, corpora: CorpusCounts) -> Array:
    """Store the length of each ESA vector, and return the squared lengths by word id."""
    squares = np.zeros(corpora.size)
    for source in writer.source_weights("concepts"):
        sums = "SELECT word_id, sum(weight * weight) AS total FROM concept_weights"
        ids, found = select(
            writer.db, "word_id,total", f"({sums} WHERE source_id = {source} GROUP BY 1)"
        )
        squares[ids] += found
    ids = np.flatnonzero(squares)
    writer.db.execute("DELETE FROM word_norms")
    tables.insert(
        writer.db, "word_norms", word_id=ids, esa_length=np.sqrt(squares[ids]), documents=0
    )
    return squares


def store_joint_documents(
    writer: Writer, corpora: CorpusCounts, entries: Array, synonyms: Array
) -> None:
    """`entries` has `word_id * 4 + pos` for each top synonym, in ascending order."""
    writer.db.execute("DELETE FROM joint_documents")
    keep = store_norms(writer, corpora)[synonyms] > 0
    store(writer.db, count(writer, corpora, entries[keep], synonyms[keep]))
    store_products(writer.db)


def count(writer: Writer, corpora: CorpusCounts, entries: Array, synonyms: Array) -> Counted:
    """Each word's documents are a set of bits, so a joint count is the popcount of an AND."""
    db, synonyms = writer.db, synonyms.astype(np.int64)
    later = entries.searchsorted(entries, "right") - np.arange(len(entries)) - 1
    ends = np.repeat(synonyms, later), synonyms[ranges(np.arange(len(entries)) + 1, later)]
    keys = np.sort(np.minimum(*ends) << 32 | np.maximum(*ends))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    used = np.unique(synonyms)
    first, second = used.searchsorted(keys >> 32), used.searchsorted(keys & 0xFFFFFFFF)

    wanted = np.zeros(corpora.size, bool)
    wanted[used] = True
    places = np.cumsum(wanted, dtype=np.int32) - 1
    documents, joint = np.zeros(len(used), int), np.zeros(len(keys), int)
    query = f"SELECT id, sampling FROM sources WHERE id IN ({','.join(map(str, corpora.weights))})"
    for source, sampling in db.execute(query).fetchall() if len(used) else ():
        by_document = Spill(writer.folder / "postings")
        for words, others, amounts in corpora.blocks(source, Pair.DOCUMENT, wanted):
            by_document.add(Cells(others, places[words], amounts))
        for ids, words, _ in by_document.totals():
            documents += np.bincount(words, minlength=len(used)) * sampling
            cuts = np.flatnonzero(np.diff(ids // _DOCUMENTS_AT_ONCE)) + 1
            for part in zip(np.split(words, cuts), np.split(ids, cuts), strict=True):
                joint += sampling * _in_common(*part, len(used), first, second)
    seen = joint > 0
    return Counted(used, documents, used[first[seen]], used[second[seen]], joint[seen])


def store(db: sqlite3.Connection, counted: Counted, *, adding: bool = False) -> None:
    """Replace the counts of the same words and pairs, or add to them."""
    db.executemany(
        f"UPDATE word_norms SET documents = ? {'+ documents' * adding} WHERE word_id = ?",
        np.c_[counted.documents, counted.words].tolist(),
    )
    columns = {"first_id": counted.first, "second_id": counted.second, "documents": counted.joint}
    if adding:
        tables.add(db, "joint_documents", "documents", **columns)
    else:
        tables.replace(db, "joint_documents", **columns)


def _in_common(words: Array, documents: Array, size: int, first: Array, second: Array) -> Array:
    """Count the documents that each pair shares, from postings in ascending document order."""
    is_here = np.bincount(words, minlength=size) > 0
    rows = np.cumsum(is_here, dtype=np.int32) - 1
    columns = documents - documents[:1]
    bits = np.zeros((is_here.sum(), int(columns.max(initial=0)) // 64 + 1), np.uint64)
    np.bitwise_or.at(bits, (rows[words], columns >> 6), np.uint64(1) << (columns & 63).astype("u1"))
    pairs, joint = np.flatnonzero(is_here[first] & is_here[second]), np.zeros(len(first), np.int32)

    def shared(some: Array) -> Array:
        both = bits[rows[first[some]]] & bits[rows[second[some]]]
        counts: Array = np.bitwise_count(both).sum(axis=1, dtype=np.int32)
        return counts

    blocks = np.array_split(pairs, len(pairs) // _PAIRS_AT_ONCE + 1)
    joint[pairs] = np.concatenate(list(thread_map(shared, blocks)))
    return joint
