"""Work out what `Grammar` describes, from the counts of frames and arcs."""

import numpy as np

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts, CountedArcs
from lexdb.loaders.derive.labels import label_bits
from lexdb.storage.codes import POS, Pair
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import SLOT_DIMENSIONS, SLOT_LENGTH, Grammar
from lexdb.storage.grammar_codes import COMPLEMENTS, FRAME_STRIDE, FRAMES, LINKS, POS_OF_ENDS
from lexdb.support.arrays import Array, unit
from lexdb.support.sorting import numbered
from lexdb.support.sparse import Matrix, matrix, row_numbers

# These were set by eye.
LEAST_USES = 3  # a use that was seen less often gets no frames
_LEAST_ARCS = 12  # a slot that was filled less often gets no vector
_TYPICAL_USES = 100  # the typical word is the mean of the listed ones that were seen this often


def compute_grammar(
    writer: Writer, corpora: CorpusCounts, figures: WordFigures, arcs: CountedArcs
) -> Grammar:
    counts = frame_counts(corpora, figures)
    seen = counts[:, :COMPLEMENTS].sum(axis=1)
    kept = np.append(0, np.flatnonzero(seen >= LEAST_USES))
    shares = counts[kept].toarray() / np.maximum(seen[kept, None], 1)
    use = np.zeros(counts.shape[0], np.int32)
    use[kept] = np.arange(len(kept))
    is_common = (seen[kept] >= _TYPICAL_USES) & figures.parts.ravel()[kept]
    typical = [is_common & (kept % len(POS) == part) for part in range(len(POS))]
    grammar = Grammar(
        use.reshape(-1, len(POS)),
        np.zeros(0),  # the labels rest on the frames
        seen[kept].astype(np.float32),
        shares.astype(np.float16),
        np.array([shares[some].sum(axis=0) / max(some.sum(), 1) for some in typical], np.float32),
        *slots(figures, arcs),
    )
    return grammar._replace(labels=label_bits(writer.db, figures.row[corpora.standard], grammar))


def frame_counts(corpora: CorpusCounts, figures: WordFigures) -> Matrix:
    """[row * 4 + pos, frame]. Every spelling counts for the standard one."""
    rows = figures.row[corpora.standard]
    counted = corpora.pairs(Pair.FRAME, rows > 0, np.ones(len(POS) * FRAME_STRIDE, bool))
    pos, frames = np.divmod(counted.indices, FRAME_STRIDE)
    shape = (len(figures.word) * len(POS), FRAMES)
    return matrix(rows[row_numbers(counted)] * len(POS) + pos, frames, counted.data, shape)


def slots(figures: WordFigures, arcs: CountedArcs) -> tuple[Array, Array, Array]:
    """A filler counts by the root of its arcs, so that one set phrase does not decide a slot."""
    ends, parts = (
        figures.row[[arcs.heads, arcs.dependents]],
        np.array(POS_OF_ENDS)[arcs.relations].T,
    )
    keys = np.concatenate([ends[side] * LINKS + 2 * arcs.relations + side for side in (0, 1)])
    fillers = figures.syntax_vector[ends[::-1].ravel(), parts[::-1].ravel()]
    keep = ends.ravel() > 0
    keys, places = numbered(np.append(np.int32(0), keys[keep]))
    amounts = np.tile(arcs.amounts, 2)[keep]
    seen = np.bincount(places[1:], amounts, len(keys))
    kept = np.append(0, np.flatnonzero(seen >= _LEAST_ARCS))
    filled = matrix(places[1:], fillers[keep], np.sqrt(amounts), (len(keys), len(figures.syntax)))
    vectors = filled[kept] @ unit(figures.syntax[:, :SLOT_DIMENSIONS].astype(np.float32))
    stored = np.rint(unit(vectors) * SLOT_LENGTH).astype(np.int8)
    return keys[kept].astype(np.int32), seen[kept].astype(np.float32), stored
