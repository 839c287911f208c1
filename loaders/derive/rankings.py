"""The rankings that SQL clients read."""

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.storage.blobs import total_evidence
from lexdb.storage.codes import SCALE
from lexdb.storage.columns import among, read_candidates, select
from lexdb.storage.figures import WordFigures
from lexdb.storage.reader import Reader
from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.substitution.blend.weights import weights_of
from lexdb.substitution.paper import centrality
from lexdb.support.arrays import Array, ranks, top
from lexdb.support.parallel import thread_map
from lexdb.support.sorting import numbered, stable_order
from lexdb.support.sparse import Matrix, matrix, normalised
from lexdb.support.weights import for_each_pos, weighted_sum
from lexdb.text.registers import TAINTED_PAIRS

SYNONYMS = 12  # stored for each word and part of speech; this and the next were set by eye
GRAPH_SYNONYMS = 8  # the views synonym_edges and synonym_degrees have this number too
_AT_ONCE = 20_000
_CONVERGED = 1e-9  # the mean term at which the series of PageRank is cut off


def store_rankings(writer: Writer, figures: WordFigures) -> tuple[Array, Array]:
    """Store the rankings. Return `word_id * 4 + pos` and the synonym id of each top synonym."""
    db = writer.db
    db.execute("DELETE FROM centralities")
    words, pos, places, synonyms, scores = store_ranked_synonyms(writer, figures)
    if len(words):
        vertices, ends = numbered(np.append(words, synonyms))
        edges = matrix(
            ends[: len(words)], ends[len(words) :], scores / SCALE, (len(vertices),) * 2, np.float64
        )
        degree = centrality.degree(edges, is_directed=True).round(6)
        tables.insert(
            db, "centralities", word_id=vertices, degree=degree, pagerank=_pagerank(edges)
        )
    best = places < GRAPH_SYNONYMS
    return words[best] * 4 + pos[best], synonyms[best]


def store_ranked_synonyms(
    writer: Writer, figures: WordFigures, only: Array | None = None
) -> tuple[Array, ...]:
    """Replace the rows of every word, or of `only` some. Returns the columns, as `_rank` does."""
    db, own = writer.db, "1" if only is None else among("word_id", only)
    db.execute(f"DELETE FROM ranked_synonyms WHERE {own}")
    variants = f"SELECT variant_id FROM spellings WHERE {own}"
    db.execute(f"DELETE FROM ranked_synonyms WHERE word_id IN ({variants})")
    words, pos, places, synonyms, scores = ranked = _rank(writer, figures, only)
    columns = {"word_id": words, "pos": pos, "rank": places + 1, "synonym_id": synonyms}
    tables.insert(db, "ranked_synonyms", **columns, score=scores)
    # A variant spelling has the ranking of the standard one, and stays out of the graph.
    db.execute(
        "INSERT OR IGNORE INTO ranked_synonyms SELECT variant_id, pos, rank, synonym_id, score "
        f"FROM spellings CROSS JOIN ranked_synonyms USING (word_id) WHERE {own}"
    )
    return ranked


def _rank(writer: Writer, figures: WordFigures, only: Array | None) -> tuple[Array, ...]:
    """The word, part of speech, place, synonym and score of the best few of each shortlist."""
    words, pos, others, amounts = read_candidates(writer.db, only)
    shares = _shares(writer, figures, words, pos, others, total_evidence(amounts))
    is_fit = (figures.register[figures.row] == 0)[others] & ~_are_tainted(writer, words, others)
    words, pos, others, shares = (column[is_fit] for column in (words, pos, others, shares))
    entries = words * 4 + pos
    best = np.flatnonzero(top(entries, shares, SYNONYMS))
    places = ranks(entries[best], shares[best])
    order = stable_order(entries[best].astype(np.int64) * SYNONYMS + places)
    best, places = best[order], places[order]
    scores = np.maximum(np.rint(shares[best] * SCALE), 1).astype(np.int32)
    return words[best], pos[best], places, others[best], scores


def _shares(
    writer: Writer, figures: WordFigures, words: Array, pos: Array, others: Array, evidence: Array
) -> Array:
    """`Shortlist.prior` for many words at once: each candidate's share of its shortlist."""
    weights, scores = for_each_pos(weights_of(Reader(writer.db))), evidence.astype(np.float64)

    def usage(at: Array) -> Array:
        signals = SIGNALS.compute(
            WordPairs(figures, figures.row[words[at]], figures.row[others[at]], pos[at[0]])
        )
        return weighted_sum(signals, weights[pos[at[0]]])

    by_pos = (np.flatnonzero(pos == part) for part in range(4))
    blocks = [at[i : i + _AT_ONCE] for at in by_pos for i in range(0, len(at), _AT_ONCE)]
    for at, values in zip(blocks, thread_map(usage, blocks), strict=True):
        scores[at] += values
    shares, entries = np.exp(scores, out=scores), words * 4 + pos
    shares /= np.bincount(entries, shares)[entries]
    return np.asarray(shares)


def _are_tainted(writer: Writer, words: Array, others: Array) -> Array:
    firsts, seconds = select(writer.db, "word_id,other_id", f"({TAINTED_PAIRS})")
    found = np.isin(words, firsts)
    found[found] = np.isin(
        words[found].astype(np.int64) << 32 | others[found], firsts << 32 | seconds
    )
    return found


def _pagerank(edges: Matrix) -> Array:
    """`centrality.pagerank` for a graph too large to solve directly: the sum of its series."""
    step = (normalised(edges).T * centrality.DAMPING).tocsr()
    total: Array = np.ones(edges.shape[0])
    term = total
    while term.sum() > _CONVERGED * len(term):
        term = step @ term
        total = total + term
    total /= total.sum()
    return total
