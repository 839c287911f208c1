"""Rank again the synonyms of the words that the user's sources bear on, for SQL clients."""

import sqlite3

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.derive import concept_products, joint_counts, rankings
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.layers import journal
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.codes import SCALE
from lexdb.storage.columns import among, select
from lexdb.substitution.blend.signals.domain import TYPICAL_FROM
from lexdb.substitution.paper.centrality import DAMPING
from lexdb.support.arrays import Array, look_up

_IN_GRAPH = "word_id NOT IN (SELECT variant_id FROM spellings)"


def merge_rankings(layer: Layer) -> None:
    db, figures = layer.writer.db, layer.figures
    typical = figures.word[figures.domain > TYPICAL_FROM]
    words = np.union1d(journal.changed_words(db, "candidates"), typical)
    before = _edges(db, words)
    rankings.store_ranked_synonyms(layer.writer, figures, words)
    _move_centralities(db, before, _edges(db, words))


def _edges(db: sqlite3.Connection, words: Array) -> list[Array]:
    own = f"ranked_synonyms WHERE {among('word_id', words)} AND {_IN_GRAPH}"
    return select(db, "word_id,synonym_id,score", own)


def _move_centralities(db: sqlite3.Connection, before: list[Array], after: list[Array]) -> None:
    """Degree is exact. PageRank takes one step from the starter's, along the changed edges."""
    ids = np.unique(np.concatenate(before[:2] + after[:2]))
    least = db.execute("SELECT coalesce(min(pagerank), 1) FROM centralities").fetchone()[0]
    query = f"SELECT word_id, degree, pagerank FROM centralities WHERE {among('word_id', ids)}"
    known, degrees, ranks = np.array(db.execute(f"{query} ORDER BY 1").fetchall()).reshape(-1, 3).T
    degree = look_up(known, degrees, ids).astype(float)
    pagerank = np.maximum(look_up(known, ranks, ids).astype(float), least)
    moved = pagerank.copy()
    for sign, (tails, heads, scores) in ((-1, before), (1, after)):
        tails, heads = ids.searchsorted(tails), ids.searchsorted(heads)
        outgoing = np.bincount(tails, scores, len(ids))
        degree += sign * (np.bincount(heads, scores, len(ids)) - outgoing) / SCALE
        flow = DAMPING * pagerank[tails] * scores / outgoing[tails]
        moved += sign * np.bincount(heads, flow, len(ids))
    columns = {"word_id": ids, "degree": degree.round(6), "pagerank": np.maximum(moved, least)}
    tables.replace(db, "centralities", **columns)


def merge_joint_documents(layer: Layer) -> None:
    """Add the user's documents to every pair, and count the pairs of changed rankings afresh."""
    writer, db = layer.writer, layer.writer.db
    top = f"ranked_synonyms WHERE rank <= {rankings.GRAPH_SYNONYMS}"
    if layer.sources("NOT frozen AND kind = 'concepts'"):  # any word may have gained a vector
        lists = select(db, "word_id * 4 + pos,synonym_id", top)
        joint_counts.store_joint_documents(writer, CorpusCounts(writer), *lists)
        return
    has_vector = np.zeros(writer.size, bool)
    has_vector[select(db, "word_id", "word_norms")[0]] = True
    if layer.corpora.weights:
        entries, synonyms = select(db, "word_id * 4 + pos,synonym_id", top)
        keep = has_vector[synonyms] & _is_in_documents(layer)[synonyms]
        counted = joint_counts.count(writer, layer.corpora, entries[keep], synonyms[keep])
        joint_counts.store(db, counted, adding=True)
    changed = among("word_id", journal.changed_words(db, "ranked_synonyms"))
    entries, synonyms = select(db, "word_id * 4 + pos,synonym_id", f"{top} AND {changed}")
    keep = has_vector[synonyms]
    every = CorpusCounts(writer)
    joint_counts.store(db, joint_counts.count(writer, every, entries[keep], synonyms[keep]))
    new_pairs = "starter_journal_joint_documents WHERE NOT existed"
    concept_products.add_products(db, new_pairs, f"ranked_synonyms WHERE {changed}")


def _is_in_documents(layer: Layer) -> Array:
    found = np.zeros(layer.writer.size, bool)
    own = among("source_id", np.array(layer.own))
    found[select(layer.writer.db, "word_id", f"word_counts WHERE {own} AND documents > 0")[0]] = (
        True
    )
    return found
