"""The dot products of ESA vectors, from which the views compute their cosines."""

import sqlite3

import numpy as np

from lexdb.loaders.database import tables
from lexdb.storage.columns import among, select
from lexdb.support.arrays import Array
from lexdb.support.parallel import thread_map
from lexdb.support.sparse import Matrix, matrix

# Both were set by timing.
_PAIRS_AT_ONCE = 2000
_WORDS_AT_ONCE = 4000


def store_products(db: sqlite3.Connection) -> None:
    """Store the products of every edge of a graph, and of each word with its ranked synonyms."""
    db.execute("DELETE FROM concept_products")
    add_products(db, "joint_documents", "ranked_synonyms")


def add_products(db: sqlite3.Connection, joint: str, ranked: str) -> None:
    """Store the products for some rows of `joint_documents` and some of `ranked_synonyms`.

    Each is given as SQL that can follow FROM.
    """
    ends = np.hstack(
        [select(db, "first_id,second_id", joint), select(db, "word_id,synonym_id", ranked)]
    )
    ends = ends[:, np.isin(ends, select(db, "word_id", "word_norms")[0]).all(axis=0)]
    if not ends.size:
        return
    keys = np.sort(ends.min(axis=0) << 32 | ends.max(axis=0))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    first, second = keys >> 32, keys & 0xFFFFFFFF
    vectors = _vectors(db, np.flatnonzero(np.bincount(ends.ravel())))

    def block(start: int) -> Array:
        at = slice(start, start + _PAIRS_AT_ONCE)
        sums: Array = vectors[first[at]].multiply(vectors[second[at]]).sum(axis=1)
        return sums

    products = np.concatenate(list(thread_map(block, range(0, len(keys), _PAIRS_AT_ONCE))))
    kept = products > 0
    columns = {"first_id": first[kept], "second_id": second[kept], "product": products[kept]}
    tables.replace(db, "concept_products", **columns)


def _vectors(db: sqlite3.Connection, words: Array) -> Matrix:
    """A row for each word id, which is empty unless it is one of `words`."""
    sources = "source_id IN (SELECT id FROM sources WHERE kind = 'concepts')"
    parts = []
    for some in np.array_split(words, len(words) // _WORDS_AT_ONCE + 1):
        own = f"concept_weights WHERE {sources} AND {among('word_id', some)}"
        parts.append(np.array(select(db, "word_id,document_id,weight", own), np.int32))
    rows, concepts, weights = np.hstack(parts)
    return matrix(rows, concepts, weights, (words[-1] + 1, concepts.max() + 1), np.int64)
