"""Rank the descriptors of every word that is described, and store them."""

import sqlite3
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description.borrowing import borrowed_descriptors
from lexdb.loaders.derive.description.labels import bases, kinds
from lexdb.loaders.derive.description.ranker import Ranker, blocks
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.weights import weights_of
from lexdb.storage.codes import SCALE
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, ranks
from lexdb.support.parallel import thread_map
from lexdb.support.weights import Weights

# A word keeps 5 ln(1 + uses in 100M tokens) descriptors, and from 12 to 40. Set by eye.
_PER_LOG_USE, _FEWEST, _MOST = 5, 12, 40


class Descriptors(NamedTuple):
    """Parallel arrays. A word's scores add up to 1000."""

    words: Array
    descriptors: Array
    kinds: Array
    bases: Array
    scores: Array


def store_descriptors(writer: Writer, corpora: CorpusCounts, figures: WordFigures) -> None:
    found = ranked(WordRoles(writer, corpora, figures), weights_of(writer))
    writer.db.execute("DELETE FROM ranked_descriptors")
    with tables.without_index(writer.db, "ranked_descriptors_by_descriptor"):
        insert_descriptors(writer.db, found)


def ranked(roles: WordRoles, weights: Weights) -> Descriptors:
    ranker, ids = Ranker(roles, weights), np.flatnonzero(roles.described)
    borrowed = borrowed_descriptors(ranker, ids)
    log_uses = np.log1p(roles.frequency[ids] * roles.figures.per_100m)
    sizes = np.clip(_PER_LOG_USE * log_uses, _FEWEST, _MOST).astype(int)

    def rank(at: Array) -> Descriptors:
        words, others, shares, signals = ranker.best(ids[at], borrowed[at], sizes[at])
        return Descriptors(ids[at][words], others, kinds(signals), bases(signals), shares * SCALE)

    parts = thread_map(rank, blocks(np.arange(len(ids))))
    return Descriptors(*map(np.concatenate, zip(*parts, strict=True)))


def insert_descriptors(db: sqlite3.Connection, found: Descriptors) -> None:
    """Add up the scores of each pair. Its kind is that of the stronger evidence."""
    if not len(found.words):
        return
    words, others = found.words.astype(np.int64), found.descriptors
    order = np.lexsort((-found.scores, words << 32 | others))
    starts = tables.run_starts([words[order], others[order]])
    scores = np.add.reduceat(found.scores[order], starts)
    basis, first = np.bitwise_or.reduceat(found.bases[order], starts), order[starts]
    places = ranks(words[first], scores)
    final = np.argsort(words[first] << 16 | places)
    first = first[final]
    tables.insert(
        db,
        "ranked_descriptors",
        word_id=words[first],
        rank=places[final] + 1,
        descriptor_id=others[first],
        kind=found.kinds[first],
        basis=basis[final],
        score=np.maximum(np.rint(scores[final]), 1).astype(int),
    )
