"""Lay out the senses of one part of speech for the signals that compare them with candidates."""

import numpy as np

from lexdb.loaders.derive.corpus_counts import CountedArcs
from lexdb.loaders.derive.senses.store import MergedSenses
from lexdb.senses.word import at_large
from lexdb.storage.grammar_codes import LINKS, POS_OF_ENDS
from lexdb.storage.sense_codes import Clue
from lexdb.substitution.blend.senses import SenseWords
from lexdb.support.arrays import Array, pairs_within, unit
from lexdb.support.sparse import Matrix, matrix, normalised, ppmi, strongest, transposed, unit_rows

# These were set by eye.
_OPENING = 0.3  # what a word that opens a definition counts for, against one that is all of it
_LEAST_ARCS = 2  # as a starter keeps
_FILLERS = 300  # the most that are kept for each slot


def sense_words(merged: MergedSenses, arcs: CountedArcs, pos: int) -> SenseWords:
    evidence, sources = merged.evidence, merged.evidence.around.sources
    ours = np.flatnonzero(evidence.senses.pos[merged.order] == pos)
    wanted, senses = merged.order[ours], evidence.senses
    entries, form = merged.inventory.entries, sources.language.headword
    of_rows = np.array([entries.get((form(text), pos), -1) for text in sources.text], int)
    rows, places = pairs_within(of_rows, senses.entry[wanted])
    tagged = np.maximum(senses.tagged, evidence.total(Clue.TAGGED))[wanted]
    common = at_large(tagged, merged.ranks[ours] + 1, senses.synset[wanted])
    synsets, shape = senses.synset[wanted], (len(wanted), sources.synsets)
    defined = evidence.words(Clue.EQUIVALENT) + _OPENING * evidence.words(Clue.OPENING)
    return SenseWords(
        normalised(matrix(rows, places, common[places], (sources.size, len(wanted)))),
        matrix(np.arange(len(wanted)), synsets, synsets > 0, shape),
        normalised(evidence.kin[wanted]),
        normalised(evidence.words(Clue.SUBSTITUTE)[wanted]),
        defined[wanted],
        *_slots(merged, arcs, wanted, pos),
        evidence.usage(wanted),
        unit(evidence.topics(evidence.subject[wanted])),
    )


def _slots(
    merged: MergedSenses, arcs: CountedArcs, wanted: Array, pos: int
) -> tuple[Matrix, Matrix]:
    """A slot is a link and the word at its other end. A sense has those that it was tagged with."""
    evidence, figures, collocates = merged.evidence, merged.evidence.figures, merged.collocates
    ends = figures.row[[arcs.heads, arcs.dependents]].astype(np.int64)
    keep = (pos == np.array(POS_OF_ENDS)[arcs.relations].T) & (arcs.amounts >= _LEAST_ARCS)
    tagged = evidence.clues.where(evidence.clues.clue >= Clue.ARC)
    keys = [
        (ends[::-1] * LINKS + np.add.outer([0, 1], 2 * arcs.relations))[keep],
        collocates.rows * LINKS + collocates.links,
        evidence.around.sources.row[tagged.word] * LINKS + tagged.clue - Clue.ARC,
    ]
    slots, columns = np.unique(np.concatenate(keys), return_inverse=True)
    counted, typical, seen = np.split(columns, np.cumsum([len(some) for some in keys[:2]]))
    amounts = np.broadcast_to(arcs.amounts, keep.shape)[keep]
    fillers = unit_rows(ppmi(matrix(ends[keep], counted, amounts, (evidence.shape[1], len(slots)))))
    shape = (evidence.shape[0], len(slots))
    own = unit_rows(matrix(merged.order[collocates.places], typical, 1, shape))
    own += unit_rows(matrix(tagged.owner, seen, np.sqrt(tagged.amount), shape))
    return own[wanted], strongest(transposed(fillers), _FILLERS)
