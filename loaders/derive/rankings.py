"""The rankings that SQL clients read, and the sums that let views compute the paper's graph."""

import numpy as np

from lexdb.arrays import Array, ranges, ranks
from lexdb.codes import SCALE, Pair
from lexdb.loaders import tables
from lexdb.loaders.derive.totals import Totals
from lexdb.loaders.sparse import Matrix, matrix, normalised, row_numbers
from lexdb.loaders.writer import Writer
from lexdb.parallel import thread_map
from lexdb.senses import TAINTED_PAIRS
from lexdb.store import Layout
from lexdb.substitution import blend, centrality
from lexdb.substitution.evidence import total_evidence
from lexdb.substitution.signals import usage_signals

SYNONYMS = 12  # for each word and part of speech
GRAPH_SYNONYMS = 8  # queries/views/synonym_edges.sql has this number too
_AT_ONCE = 20_000
_DOCUMENTS_AT_ONCE = 2**14


def store_rankings(writer: Writer, layout: Layout) -> tuple[Array, Array]:
    """Returns the top synonyms, and for each the number of its word and part of speech."""
    db = writer.db
    for table in ("ranked_synonyms", "centralities"):
        db.execute(f"DELETE FROM {table}")
    words, pos, places, synonyms, scores = _rank(writer, layout)
    tables.insert(
        db,
        "ranked_synonyms",
        word_id=words,
        pos=pos,
        rank=places + 1,
        synonym_id=synonyms,
        score=scores,
    )
    # A variant spelling has the ranking of the standard one, and stays out of the graph.
    db.execute(
        "INSERT OR IGNORE INTO ranked_synonyms SELECT variant_id, pos, rank, synonym_id, score "
        "FROM spellings CROSS JOIN ranked_synonyms USING (word_id)"
    )
    if len(words):
        vertices, ends = np.unique([words, synonyms], return_inverse=True)
        edges = matrix(ends[0], ends[1], scores / SCALE, (len(vertices),) * 2, np.float64)
        degree = centrality.degree(edges, is_directed=True).round(6)
        tables.insert(
            db, "centralities", word_id=vertices, degree=degree, pagerank=_pagerank(edges)
        )
    top = places < GRAPH_SYNONYMS
    return words[top] * 4 + pos[top], synonyms[top]


def _rank(writer: Writer, layout: Layout) -> tuple[Array, Array, Array, Array, Array]:
    """`Shortlist.prior` for every word at once. A score is a share of the word's shortlist."""
    words, pos, others, amounts = tables.read_candidates(writer.db)
    weights, entries = blend.weights_of(writer.get("blend")), words * 4 + pos
    scores = total_evidence(amounts).astype(np.float64)

    def usage(at: Array) -> Array:
        signals = usage_signals(layout, layout.row[words[at]], layout.row[others[at]], pos[at[0]])
        return blend.weighted_sum(signals, weights)

    by_pos = (np.flatnonzero(pos == part) for part in range(4))
    blocks = [at[i : i + _AT_ONCE] for at in by_pos for i in range(0, len(at), _AT_ONCE)]
    for at, values in zip(blocks, thread_map(usage, blocks), strict=True):
        scores[at] += values
    shares = np.exp(scores)
    shares /= np.bincount(entries, shares)[entries]
    fit = np.flatnonzero(layout.register[layout.row[others]] == 0)
    fit = fit[~np.isin(words[fit].astype(np.int64) << 32 | others[fit], _tainted(writer))]
    places = ranks(entries[fit], shares[fit])
    fit, places = fit[places < SYNONYMS], places[places < SYNONYMS]
    order = np.argsort(entries[fit].astype(np.int64) * SYNONYMS + places, kind="stable")
    fit, places = fit[order], places[order]
    return (
        words[fit],
        pos[fit],
        places,
        others[fit],
        np.maximum(np.rint(shares[fit] * SCALE), 1).astype(int),
    )


def _tainted(writer: Writer) -> Array:
    words, others = tables.select(writer.db, "word_id,other_id", f"({TAINTED_PAIRS})")
    keys: Array = words << 32 | others
    return keys


def _pagerank(edges: Matrix) -> Array:
    """`centrality.pagerank` for a graph too large to solve directly: the sum of its series."""
    step = (normalised(edges).T * centrality.DAMPING).tocsr()
    total: Array = np.ones(edges.shape[0])
    term = total
    while term.sum() > 1e-9 * len(term):
        term = step @ term
        total = total + term
    total /= total.sum()
    return total


def store_norms(writer: Writer, totals: Totals) -> Array:
    """The length of each ESA vector. Returns their squares, by word id."""
    squares = np.zeros(totals.size)
    for source in writer.source_weights("concepts"):
        sums = "SELECT word_id, sum(weight * weight) AS total FROM concept_weights"
        ids, found = tables.select(
            writer.db, "word_id,total", f"({sums} WHERE source_id = {source} GROUP BY 1)"
        )
        squares[ids] += found
    ids = np.flatnonzero(squares)
    writer.db.execute("DELETE FROM word_norms")
    tables.insert(
        writer.db, "word_norms", word_id=ids, esa_length=np.sqrt(squares[ids]), documents=0
    )
    return squares


def store_joint_documents(writer: Writer, totals: Totals, entries: Array, synonyms: Array) -> None:
    """Each word's documents are a set of bits, so a joint count is the popcount of an AND."""
    db = writer.db
    db.execute("DELETE FROM joint_documents")
    squares = store_norms(writer, totals)
    keep = squares[synonyms] > 0
    entries, synonyms = entries[keep], synonyms[keep].astype(np.int64)
    later = entries.searchsorted(entries, "right") - np.arange(len(entries)) - 1
    ends = np.repeat(synonyms, later), synonyms[ranges(np.arange(len(entries)) + 1, later)]
    keys = np.sort(np.minimum(*ends) << 32 | np.maximum(*ends))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    used = np.unique(synonyms)
    first, second = used.searchsorted(keys >> 32), used.searchsorted(keys & 0xFFFFFFFF)

    wanted = np.zeros(totals.size, bool)
    wanted[used] = True
    every = np.ones(writer.next_id("documents"), bool)
    documents, joint = np.zeros(totals.size, int), np.zeros(len(keys), int)
    for source, sampling in db.execute(
        "SELECT id, sampling FROM sources WHERE kind = 'corpus'"
    ).fetchall():
        postings = totals.pairs(Pair.DOCUMENT, wanted, every, {source: 1})[used]
        documents[used] += np.diff(postings.indptr) * sampling
        if postings.nnz:
            for start in range(
                postings.indices.min(), postings.indices.max() + 1, _DOCUMENTS_AT_ONCE
            ):
                joint += sampling * _in_common(
                    postings[:, start : start + _DOCUMENTS_AT_ONCE], first, second
                )
    db.executemany(
        "UPDATE word_norms SET documents = ? WHERE word_id = ?",
        np.c_[documents[used], used].tolist(),
    )
    seen = joint > 0
    tables.insert(
        db,
        "joint_documents",
        first_id=used[first[seen]],
        second_id=used[second[seen]],
        documents=joint[seen],
    )


def _in_common(postings: Matrix, first: Array, second: Array) -> Array:
    bits = np.zeros((postings.shape[0], int(postings.indices.max(initial=0)) // 64 + 1), np.uint64)
    columns = postings.indices.astype(np.uint64)
    np.bitwise_or.at(bits, (row_numbers(postings), columns // 64), np.uint64(1) << columns % 64)

    def count(start: int) -> Array:
        both = bits[first[start : start + 2000]] & bits[second[start : start + 2000]]
        counts: Array = np.bitwise_count(both).sum(axis=1, dtype=np.int32)
        return counts

    return np.concatenate([np.zeros(0, np.int32), *thread_map(count, range(0, len(first), 2000))])
