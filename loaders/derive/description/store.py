"""Rank the descriptors of every word that is described, and store them."""

import sqlite3
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description import listing
from lexdb.loaders.derive.description.borrowing import Lender
from lexdb.loaders.derive.description.labels import bases
from lexdb.loaders.derive.description.listing import DescribedSenses
from lexdb.loaders.derive.description.ranker import Ranker
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.topics import Topics
from lexdb.loaders.derive.description.weights import weights_of
from lexdb.storage.codes import SCALE
from lexdb.storage.columns import among, select
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, ranks
from lexdb.support.parallel import thread_map

# A topic keeps 5 ln(1 + uses in 100M tokens) descriptors, and from 12 to 40. Set by eye.
_PER_LOG_USE, _FEWEST, _MOST = 5, 12, 40


class Descriptors(NamedTuple):
    """Parallel arrays. The scores of one sense of a word add up to 1000."""

    words: Array
    senses: Array
    descriptors: Array
    kinds: Array
    bases: Array
    scores: Array

    def where(self, keep: Array) -> "Descriptors":
        return Descriptors(*(column[keep] for column in self))

    def lists(self) -> Array:
        """The number of each row's list, in the order of the words and their senses."""
        keys = self.words.astype(np.int64) << 16 | self.senses
        return np.unique(keys, return_inverse=True)[1].astype(np.int64)


def store_descriptors(writer: Writer, corpora: CorpusCounts, figures: WordFigures) -> None:
    store_ranked(writer, Ranker(Topics(WordRoles(writer, corpora, figures)), weights_of(writer)))


def store_ranked(writer: Writer, ranker: Ranker) -> None:
    found, senses = ranked(ranker)
    for table in ("ranked_descriptors", "described_senses"):
        writer.db.execute(f"DELETE FROM {table}")
    with tables.without_index(writer.db, "ranked_descriptors_by_descriptor"):
        insert_descriptors(writer.db, found)
    tables.insert(writer.db, "described_senses", **senses._asdict())


def ranked(ranker: Ranker) -> tuple[Descriptors, DescribedSenses]:
    topics, roles, lender = ranker.topics, ranker.roles, Lender(ranker)
    words, shown = listing.shown_topics(topics)
    uses = topics.shares.T @ roles.frequency * roles.figures.per_100m
    sizes = np.clip(_PER_LOG_USE * np.log1p(uses), _FEWEST, _MOST).astype(int)

    def rank(ids: Array) -> list[Array]:
        pool, kinds, shares = ranker.best(ids, lender.lend(ids), sizes[ids])
        return [ids[pool.rows], pool.descriptors, kinds, bases(pool.signals), shares * SCALE]

    parts = [[np.zeros(0, int)] * 5, *thread_map(rank, ranker.blocks(np.unique(shown)))]
    ids, *rest = map(np.concatenate, zip(*parts, strict=True))
    numbers = listing.sense_numbers(topics, np.unique(ids))
    return (
        Descriptors(topics.words[ids], numbers[ids], *rest),
        listing.described_senses(topics, words, shown, numbers),
    )


def read_descriptors(db: sqlite3.Connection, words: Array) -> Descriptors:
    """Stored scores are rounded, so each is lowered a little by its rank, to keep ties in order."""
    *columns, scores, places = select(
        db,
        "word_id,sense,descriptor_id,kind,basis,score,rank",
        f"ranked_descriptors WHERE {among('word_id', words)}",
    )
    return Descriptors._make([*columns, scores - places / SCALE])


def insert_descriptors(db: sqlite3.Connection, found: Descriptors) -> None:
    """Add up the scores of each pair. Its kind is that of the stronger evidence."""
    if not len(found.words):
        return
    lists, others = found.lists(), found.descriptors
    order = np.lexsort((-found.scores, lists << 32 | others))
    starts = tables.run_starts([lists[order], others[order]])
    scores = np.add.reduceat(found.scores[order], starts)
    basis, first = np.bitwise_or.reduceat(found.bases[order], starts), order[starts]
    places = ranks(lists[first], scores)
    final = np.argsort(lists[first] << 16 | places)
    first = first[final]
    tables.insert(
        db,
        "ranked_descriptors",
        word_id=found.words[first],
        sense=found.senses[first],
        rank=places[final] + 1,
        descriptor_id=others[first],
        kind=found.kinds[first],
        basis=basis[final],
        score=np.maximum(np.rint(scores[final]), 1).astype(int),
    )
