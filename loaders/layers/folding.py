"""Give the words that only a user's corpora have a place in the starter's vector spaces.

The starter keeps its vectors but not the SVD that made them. So the words that both layers have,
the anchors, teach a linear map from a word's contexts in the user's corpora to its vector.
"""

from collections.abc import Sequence

import numpy as np
from scipy import linalg, sparse

from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import NEARBY, Pair
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, unit
from lexdb.support.sparse import Matrix, binary, matrix, ppmi, unit_rows

# These were set by hiding the vectors of known words and measuring what came back.
_FEWEST_OCCURRENCES = 10
_FEWEST_CONTEXTS = 10  # distinct words nearby; a repeated line says no more than one line does
_FEWEST_ANCHORS, _MOST_ANCHORS = 300, 2500
_CONTEXTS, _FEWEST_USES_OF_CONTEXT = 10_000, 3
_RIDGE = 1.0

_SYNTAX = (Pair.NEXT, Pair.PREVIOUS, Pair.NEXT_CONTENT, Pair.PREVIOUS_CONTENT)


def fold_in(own: CorpusCounts, figures: WordFigures) -> WordFigures:
    """The figures, with vectors for the rows that lack them and that `own` has often enough.

    `own` reads only the user's corpora. If they share few words with the starter, nothing is added.
    """
    rows, counts, contexts = _contexts(own, figures)
    if len(rows) < _FEWEST_ANCHORS:
        return figures
    meanings = figures.topics(figures.vector[figures.row[contexts]])

    new, vectors = _placed([_nearby(counts)], meanings, figures.lsa, figures.vector[rows])
    vector = figures.vector.copy()
    vector[rows[new]] = len(figures.lsa) + np.arange(len(new))
    lsa = np.concatenate([figures.lsa, vectors])

    # A word with a vector for any one part of speech keeps what it has.
    usual = figures.usual_syntax_vector(rows)
    places = np.where(usual > 0, usual, figures.syntax_vector[rows].max(axis=1))
    new, vectors = _placed([counts[r] for r in _SYNTAX], meanings, figures.syntax, places)
    syntax_vector = figures.syntax_vector.copy()
    numbers = len(figures.syntax) + np.arange(len(new))
    syntax_vector[rows[new]] = numbers[:, None] * _usual_parts(figures, rows[new])
    syntax = np.concatenate([figures.syntax, vectors])
    return figures._replace(vector=vector, lsa=lsa, syntax_vector=syntax_vector, syntax=syntax)


def _contexts(own: CorpusCounts, figures: WordFigures) -> tuple[Array, dict[Pair, Matrix], Array]:
    """The rows with enough evidence, commonest first; their counts; and the ids of the columns."""
    single = np.flatnonzero((figures.length == 1) & (figures.word > 0))  # phrases have no counts
    forms = figures.first[single]
    shape = (len(figures.word), own.size)
    forms_of = binary(matrix(np.repeat(single, forms.shape[1]), forms.ravel(), 1, shape))
    # A small corpus has a large weight, which adds nothing to its evidence.
    sources = {source: 1.0 for source, weight in own.weights.items() if weight > 0}
    seen = own.weighted_occurrences(sources)
    occurrences = forms_of @ seen
    rows = np.flatnonzero(occurrences >= _FEWEST_OCCURRENCES)
    rows = rows[np.argsort(-occurrences[rows], kind="stable")]
    forms_of = forms_of[rows]

    wanted = np.zeros(own.size, bool)
    wanted[forms_of.indices] = True
    contexts = own.commonest(_CONTEXTS, 0) & (seen >= _FEWEST_USES_OF_CONTEXT)
    counts = {
        relation: forms_of @ own.pairs(relation, wanted, contexts, sources)[:, contexts]
        for relation in {*NEARBY, *_SYNTAX}
    }
    varied = np.diff(_nearby(counts).indptr) >= _FEWEST_CONTEXTS
    return rows[varied], {r: m[varied] for r, m in counts.items()}, np.flatnonzero(contexts)


def _nearby(counts: dict[Pair, Matrix]) -> Matrix:
    return sum(counts[relation] for relation in NEARBY)


def _placed(
    counts: Sequence[Matrix], meanings: Array, space: Array, places: Array
) -> tuple[Array, Array]:
    """Which of the words have no place in a space yet, and a vector in it for each.

    Two estimates are added up. The map from the contexts themselves is the sharper for a common
    word. The map from the mean of their vectors (Khodak et al. 2018) is the surer for a rare one.
    """
    anchors, new = np.flatnonzero(places), np.flatnonzero(places == 0)
    if len(anchors) < _FEWEST_ANCHORS or not len(new):
        return new[:0], space[:0]
    weights = [ppmi(block) for block in counts]
    known = unit(space[places[anchors]].astype(np.float32))

    means = np.hstack([unit(block @ meanings) for block in weights])
    means -= means[anchors].mean(axis=0)
    taught = means[anchors]
    by_means = means[new] @ _ridge(taught.T @ taught, taught.T @ known)

    profiles = unit_rows(sparse.hstack(weights, format="csr"))
    taught = profiles[anchors[:_MOST_ANCHORS]]
    mixtures = _ridge((taught @ taught.T).toarray(), known[:_MOST_ANCHORS])
    by_contexts = profiles[new] @ (taught.T @ mixtures)

    vectors = unit(unit(by_means) + unit(by_contexts))
    return new, np.rint(vectors * VECTOR_LENGTH).astype(space.dtype)


def _ridge(gram: Array, targets: Array) -> Array:
    gram[np.diag_indices_from(gram)] += _RIDGE
    solved: Array = linalg.solve(gram, targets, assume_a="pos", check_finite=False)
    return solved


def _usual_parts(figures: WordFigures, rows: Array) -> Array:
    """[row, pos]: its commonest part of speech, or all four if no dictionary gives it any."""
    usual = figures.frequency[rows].argmax(axis=1, keepdims=True) == np.arange(4)
    parts: Array = usual | ~figures.parts[rows].any(axis=1, keepdims=True)
    return parts
