"""LSA: a truncated SVD of positive-PMI counts, and the distributional synonyms that it gives."""

import sqlite3

import numpy as np
from scipy import sparse

from lexdb.arrays import Array, unit
from lexdb.codes import ANY_POS, SCALE, Pair, Space
from lexdb.loaders import sources, tables
from lexdb.loaders.derive.totals import Totals
from lexdb.loaders.sparse import Matrix, matrix, ppmi
from lexdb.loaders.synonyms import store_pairs
from lexdb.loaders.writer import Writer
from lexdb.parallel import thread_map
from lexdb.store import VECTOR_LENGTH

DIMENSIONS = 128
WORDS = 40_000
CONTEXTS = 20_000
POWER = 0.5
NEIGHBOURS = 10


def fit_vectors(writer: Writer, totals: Totals) -> None:
    ids, forms, shares = tables.select(writer.db, "word_id,form_id,share", "forms")
    loose = np.setdiff1d(np.flatnonzero(totals.occurrences), forms)
    lemma_of_form = matrix(
        np.append(ids, loose),
        np.append(forms, loose),
        np.append(shares / SCALE, np.ones(len(loose))),
        (totals.size, totals.size),
    )
    # Words that a dictionary lacks, names above all, have to be commoner to get a vector.
    frequency = lemma_of_form @ totals.occurrences
    frequency[loose] /= 10
    lemmas = np.sort(
        np.argsort(-frequency, kind="stable")[: min(WORDS, np.count_nonzero(frequency))]
    )
    lemma_of_form = lemma_of_form[lemmas]
    is_form, is_lemma = np.zeros((2, totals.size), bool)
    is_form[lemma_of_form.indices] = is_lemma[lemmas] = True
    contexts = totals.commonest(CONTEXTS)

    def adjacent(relation: Pair) -> Matrix:
        return ppmi(lemma_of_form @ totals.pairs(relation, is_form, contexts)[:, contexts])

    def nearby(*relations: Pair) -> Matrix:
        counts = sum(totals.pairs(r, is_lemma, contexts)[lemmas][:, contexts] for r in relations)
        return ppmi(counts)

    spaces = {
        Space.LSA: [nearby(Pair.NEXT_CONTENT, Pair.PREVIOUS_CONTENT, Pair.NEAR)],
        Space.SYNTAX: [
            adjacent(Pair.NEXT),
            adjacent(Pair.PREVIOUS),
            nearby(Pair.NEXT_CONTENT),
            nearby(Pair.PREVIOUS_CONTENT),
            nearby(Pair.AND),
        ],
    }
    fitted = thread_map(lambda parts: lsa(sparse.hstack(parts, format="csr")), spaces.values())
    for space, vectors in zip(spaces, fitted, strict=True):
        store_vectors(writer.db, space, lemmas, vectors * VECTOR_LENGTH)
        if space == Space.SYNTAX:
            _distributional_synonyms(writer, totals, lemmas, vectors)


def lsa(weights: Matrix) -> Array:
    """Unit row vectors, by a seeded randomised SVD (Halko, Martinsson and Tropp 2011)."""
    vectors = np.zeros((weights.shape[0], DIMENSIONS), np.float32)
    if not weights.nnz:
        return vectors
    # Damping the long rows stops the commonest words from taking all the dimensions.
    lengths = np.sqrt(np.maximum(weights.multiply(weights).sum(axis=1), 1e-9))
    weights = sparse.diags_array((lengths**-0.5).astype(np.float32)) @ weights
    width = min(DIMENSIONS + 32, *weights.shape)
    basis = np.random.default_rng(0).standard_normal((weights.shape[1], width), np.float32)
    for _ in range(2):
        basis = np.linalg.qr(weights.T @ (weights @ basis))[0]
    left, singular, _ = np.linalg.svd(weights @ basis, full_matrices=False)
    # The first dimension mostly measures frequency.
    kept = (left * singular**POWER)[:, int(width > DIMENSIONS) :][:, :DIMENSIONS]
    vectors[:, : kept.shape[1]] = kept
    vectors[np.diff(weights.indptr) == 0] = 0
    return unit(vectors)


def store_vectors(db: sqlite3.Connection, space: Space, words: Array, vectors: Array) -> None:
    db.execute("DELETE FROM vectors WHERE space = ?", [space])
    rounded = np.clip(np.rint(vectors), -127, 127)
    amounts = tables.blobs(rounded, np.arange(len(words) + 1), "i1")
    tables.insert(db, "vectors", space=int(space), word_id=words, amounts=amounts)


def read_vectors(db: sqlite3.Connection, space: Space) -> tuple[Array, Array]:
    rows = db.execute(
        "SELECT word_id, amounts FROM vectors WHERE space = ? ORDER BY word_id", [space]
    ).fetchall()
    vectors = np.frombuffer(b"".join([row[1] for row in rows]), "i1")
    width = len(rows[0][1]) if rows else DIMENSIONS
    return np.array([row[0] for row in rows], np.int64), vectors.reshape(-1, width)


def _distributional_synonyms(writer: Writer, totals: Totals, lemmas: Array, vectors: Array) -> None:
    """Each word's nearest neighbours, as a source of their own. Names are left out."""
    for source in writer.source_weights("distributional"):
        sources.remove_source(writer, source)
    usable = np.array([writer.language.is_content(totals.words[i]) for i in lemmas], bool)
    usable &= totals.capitalised[lemmas] <= totals.occurrences[lemmas] / 2
    usable &= vectors.any(axis=1)
    lemmas, vectors = lemmas[usable], vectors[usable]
    k = min(NEIGHBOURS + 1, len(lemmas))  # each word is its own nearest
    if k < 2:
        return

    def nearest(start: int) -> tuple[Array, Array]:
        cosines = vectors[start : start + 500] @ vectors.T
        best = np.argpartition(cosines, -k, axis=1)[:, -k:].copy()
        return best.ravel(), np.take_along_axis(cosines, best, axis=1).ravel()

    parts = thread_map(nearest, range(0, len(lemmas), 500))
    others, cosines = map(np.concatenate, zip(*parts, strict=True))
    source = sources.add_source(
        writer,
        name="distributional",
        kind="distributional",
        licence="As the corpora",
        credit="Computed from the corpora",
    )
    close = cosines > 0.3
    words = np.repeat(lemmas, k)[close]
    pos = np.full(len(words), ANY_POS)
    store_pairs(writer, source, words, pos, lemmas[others[close]], cosines[close].round(2))
