"""LSA: a truncated SVD of positive-PMI counts, and the distributional synonyms that it gives."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import sources, tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.ingest.synonyms import store_pairs
from lexdb.storage import blobs
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import ANY_POS, NEARBY, NOUN, POS_OF_TAG, SCALE, SYNTAX_OF_POS, Pair, Space
from lexdb.storage.columns import select
from lexdb.support.arrays import Array, unit
from lexdb.support.parallel import thread_map
from lexdb.support.sparse import Matrix, matrix, ppmi
from lexdb.text.plain.language import Plain

# The numbers in this module were set by eye.
WORDS = 40_000  # lemmas with a topic vector
USES = 46_000  # uses of a lemma as one part of speech that have a syntax vector
CONTEXTS = 20_000  # the commonest forms, which are the columns of the counts
NEIGHBOURS = 10  # distributional synonyms for each use
MOST_NAMED = 0.5  # a word that has a capital more often than this is a name, and has no neighbours
_LEAST_COSINE = 0.3  # for a distributional synonym
_UNLISTED_DISCOUNT = 10  # a word in no dictionary has to be this many times commoner
_WORDS_PER_DIMENSION, _FEWEST_DIMENSIONS = 8, 8  # a small vocabulary gets fewer dimensions
_OVERSAMPLING, _POWER_ITERATIONS = 32, 2  # p and q of the randomised SVD
_NEGLIGIBLE = 1e-11  # an eigenvalue this far below the largest is rounding error
_STRIP_COLUMNS, _ROWS_AT_ONCE = 40, 500


class Shape(NamedTuple):
    dimensions: int
    power: float  # of the singular values


TOPICS, SYNTAX = Shape(128, 0.5), Shape(256, 0)


def fit_vectors(writer: Writer, corpora: CorpusCounts) -> None:
    """Topics come from the content words around a lemma, and syntax from the adjacent words."""
    from scipy import sparse

    use_of_form, frequency = _uses(writer, corpora)
    lemmas, uses = _commonest(frequency.sum(axis=1), WORDS), _commonest(frequency.ravel(), USES)
    use_of_form = use_of_form[uses]
    is_form, is_lemma = np.zeros((2, corpora.size), bool)
    is_form[use_of_form.indices] = is_lemma[lemmas] = is_lemma[uses // 4] = True
    contexts = corpora.commonest(CONTEXTS)

    def counts(relation: Pair, rows: Array) -> Matrix:
        return corpora.pairs(relation, rows, contexts)[:, contexts]

    near, after, before = (counts(relation, is_lemma) for relation in NEARBY)
    topics = ppmi((near + after + before)[lemmas])
    syntax = sparse.hstack(
        [ppmi(use_of_form @ counts(relation, is_form)) for relation in (Pair.NEXT, Pair.PREVIOUS)]
        + [ppmi(m[uses // 4]) for m in (after, before)],
        format="csr",
    )
    del near, after, before
    topics, syntax = lsa(topics, TOPICS), lsa(syntax, SYNTAX)
    store_vectors(writer.db, Space.LSA, lemmas, topics * VECTOR_LENGTH)
    for pos, space in enumerate(SYNTAX_OF_POS):
        ours = uses % 4 == pos
        store_vectors(writer.db, space, uses[ours] // 4, syntax[ours] * VECTOR_LENGTH)
    # Without lemmas and tags, a word's neighbours are in any part of speech and any inflection.
    if not isinstance(writer.language, Plain):
        _distributional_synonyms(writer, corpora, uses, syntax)


def _uses(writer: Writer, corpora: CorpusCounts) -> tuple[Matrix, Array]:
    """The share of each form that is each use (lemma id * 4 + pos), and how common the uses are."""
    ids, tags, forms, shares = select(writer.db, "word_id,tag,form_id,share", "forms")
    loose = np.setdiff1d(np.flatnonzero(corpora.occurrences), forms)
    use_of_form = matrix(
        np.append(ids * 4 + np.array(POS_OF_TAG)[tags], loose * 4 + NOUN),
        np.append(forms, loose),
        np.append(shares / SCALE, np.ones(len(loose))),
        (corpora.size * 4, corpora.size),
    )
    frequency = (use_of_form @ corpora.occurrences).reshape(-1, 4)
    frequency[loose] /= _UNLISTED_DISCOUNT  # these are mostly names
    return use_of_form, frequency


def _commonest(frequency: Array, most: int) -> Array:
    return np.sort(np.argsort(-frequency, kind="stable")[: min(most, np.count_nonzero(frequency))])


def lsa(weights: Matrix, shape: Shape) -> Array:
    """Unit row vectors, by a seeded randomised SVD (Halko, Martinsson and Tropp 2011)."""
    from scipy import sparse

    vectors = np.zeros((weights.shape[0], shape.dimensions), np.float32)
    if not weights.nnz:
        return vectors
    # Damping the long rows stops the commonest words from taking all the dimensions.
    lengths = np.sqrt(np.maximum(weights.multiply(weights).sum(axis=1), 1e-9))
    weights = sparse.diags_array((lengths**-0.5).astype(np.float32)) @ weights
    # With as many dimensions as words, no two words would have anything in common.
    wanted = min(shape.dimensions, weights.shape[0] // _WORDS_PER_DIMENSION + _FEWEST_DIMENSIONS)
    left, singular = randomised_svd(weights, wanted)
    # The first dimension mostly measures frequency.
    kept = (left * singular**shape.power)[:, int(len(singular) > wanted) :][:, :wanted]
    vectors[:, : kept.shape[1]] = kept
    return unit(vectors)


def randomised_svd(m: Matrix, rank: int) -> tuple[Array, Array]:
    """Left singular vectors and values: `rank` of them, and some less accurate ones after those.

    It does the job of scikit-learn's `randomized_svd` in less time, and is tested against it.
    """
    width = min(rank + _OVERSAMPLING, *m.shape)
    basis = np.random.default_rng(0).standard_normal((m.shape[1], width), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = _left_singular(_times(m.T, _times(m, basis)))[0]
    return _left_singular(_times(m, basis))


def _times(m: Matrix, dense: Array) -> Array:
    """Narrow strips stay in the processor's cache, and can go to different cores."""
    strips = np.array_split(dense, dense.shape[1] // _STRIP_COLUMNS + 1, axis=1)
    return np.hstack(list(thread_map(m.__matmul__, strips)))


def _left_singular(tall: Array) -> tuple[Array, Array]:
    """Vectors and values, from the Gram matrix: several times as fast as QR or a full SVD."""
    wide = tall.astype(np.float64)
    squares, right = np.linalg.eigh(wide.T @ wide)
    kept = np.flatnonzero(squares > squares[-1] * _NEGLIGIBLE)[::-1]
    values = np.sqrt(squares[kept])
    return tall @ (right[:, kept] / values).astype(np.float32), values.astype(np.float32)


def store_vectors(db: sqlite3.Connection, space: Space, words: Array, vectors: Array) -> None:
    db.execute("DELETE FROM vectors WHERE space = ?", [space])
    amounts = blobs.encode_vectors(vectors)
    tables.insert(db, "vectors", space=int(space), word_id=words, amounts=amounts)


def _distributional_synonyms(
    writer: Writer, corpora: CorpusCounts, uses: Array, vectors: Array
) -> None:
    """Each word's nearest neighbours, as a source of their own. Names are left out."""
    for source in writer.source_weights("distributional"):
        sources.remove_source(writer, source)
    lemmas, pos = np.divmod(uses, 4)
    usable = np.array([writer.language.is_content(corpora.words[i]) for i in lemmas], bool)
    usable &= corpora.capitalised[lemmas] <= MOST_NAMED * corpora.occurrences[lemmas]
    usable &= vectors.any(axis=1)
    found = [
        block
        for rows in (np.flatnonzero(usable & (pos == part)) for part in range(4))
        for block in nearest(rows, vectors[rows], np.ones(len(rows), bool))
    ]
    if not corpora.occurrences.any():
        return
    # It is added even if it is empty, or else the ids of later sources would tell of these texts.
    source = sources.add_source(
        writer,
        name="distributional",
        kind="distributional",
        licence="As the corpora",
        credit="Computed from the corpora",
    )
    if not found:
        return
    words, others, cosines = map(np.concatenate, zip(*found, strict=True))
    listed = np.isin(lemmas, select(writer.db, "word_id", "forms")[0])
    pos = np.where(listed, pos, ANY_POS)[words]
    store_pairs(writer, source, lemmas[words], pos, lemmas[others], cosines.round(2))


def nearest(rows: Array, vectors: Array, asked: Array) -> Iterator[tuple[Array, Array, Array]]:
    """For the rows in the mask `asked`, the closest rows and their cosines. Each has a vector."""
    k, places = min(NEIGHBOURS + 1, len(rows)), np.flatnonzero(asked)  # each is its own nearest

    def block(start: int) -> tuple[Array, Array, Array]:
        own = places[start : start + _ROWS_AT_ONCE]
        cosines = vectors[own] @ vectors.T
        best = np.argpartition(cosines, -k, axis=1)[:, -k:]
        cosines = np.take_along_axis(cosines, best, axis=1)
        close = cosines > _LEAST_COSINE
        return rows[own[close.nonzero()[0]]], rows[best[close]], cosines[close]

    return thread_map(block, range(0, len(places) if k > 1 else 0, _ROWS_AT_ONCE))
