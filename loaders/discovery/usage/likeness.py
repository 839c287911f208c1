"""How alike a corpus uses every two of its words."""

import numpy as np
from scipy import sparse

from lexdb.loaders.discovery.usage.words import CorpusWords
from lexdb.storage.codes import POS, Pair
from lexdb.storage.grammar_codes import AND_OF_POS, FIRST_LINK, LINKS
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, matrix, ppmi, strongest, unit_rows, with_values

# These were set by eye.
NEIGHBOURS = 100  # the most words that one word is taken to be used like
_CONTEXTS = 300  # the most that are kept of a word
_ROWS_AT_ONCE = 500

# Being coordinated with the same words makes two words siblings, so those arcs are left out.
_ARCS = [FIRST_LINK + link for link in range(LINKS) if link // 2 not in AND_OF_POS]


def closeness_of(words: CorpusWords) -> Matrix:
    """[word, other]: from `NEIGHBOURS` for its nearest word in its part of speech, down to 1.

    A word's contexts are the words beside it and in arcs with it.
    """
    blocks = [words.counts(r) for r in (Pair.NEXT_CONTENT, Pair.PREVIOUS_CONTENT, *_ARCS)]
    contexts = profiles(sparse.hstack([_shared(block) for block in blocks], format="csr"))
    parts = [np.flatnonzero(words.pos == pos) for pos in range(len(POS))]
    found = [cells for rows in parts for cells in _nearest(contexts, rows)]
    rows, others, closeness = map(np.concatenate, zip(*found, strict=True))
    return matrix(rows, others, closeness, (len(words), len(words)))


def profiles(counts: Matrix) -> Matrix:
    """Each word's most typical contexts. The counts are damped, since boilerplate repeats."""
    return unit_rows(strongest(ppmi(with_values(counts, np.sqrt(counts.data))), _CONTEXTS))


def _shared(counts: Matrix) -> Matrix:
    """The columns that have any counts."""
    used, columns = np.unique(counts.indices, return_inverse=True)
    return sparse.csr_array((counts.data, columns, counts.indptr), (counts.shape[0], len(used) + 1))


def _nearest(contexts: Matrix, rows: Array) -> list[tuple[Array, Array, Array]]:
    found, columns = [], contexts[rows].T.tocsr()
    most = min(NEIGHBOURS, len(rows))
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        cosines = (contexts[some] @ columns).toarray()
        cosines[np.arange(len(some)), start + np.arange(len(some))] = 0
        best = np.sort(np.argpartition(-cosines, most - 1, axis=1)[:, :most], axis=1)
        cosines = np.take_along_axis(cosines, best, axis=1)
        ranks = np.argsort(-cosines, axis=1, kind="stable").argsort(axis=1)
        alike = cosines > 0
        found.append((some[alike.nonzero()[0]], rows[best[alike]], NEIGHBOURS - ranks[alike]))
    return found
