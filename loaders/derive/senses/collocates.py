"""Share out each word's collocates in the corpora among its senses."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.corpus_counts import CountedArcs
from lexdb.loaders.derive.senses.evidence import Evidence
from lexdb.storage.codes import POS
from lexdb.storage.grammar import SLOT_LENGTH, Grammar
from lexdb.storage.grammar_codes import LINKS, POS_OF_ENDS, Relation
from lexdb.storage.profiles import LENGTH
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array, look_up, pairs_within, row_dots, top, unit
from lexdb.support.sorting import numbered, stable_order

# The links that tell most of a word in each part of speech. A label shows those of the first.
TELLING = (
    (
        2 * Relation.MODIFIER,
        2 * Relation.COMPOUND,
        2 * Relation.OBJECT + 1,
        2 * Relation.COMPOUND + 1,
    ),
    (2 * Relation.OBJECT, 2 * Relation.SUBJECT),
    (2 * Relation.MODIFIER + 1, 2 * Relation.PREDICATE + 1),
    (2 * Relation.ADVERB + 1, 2 * Relation.DEGREE + 1),
)
# These were set by reading labels. The weights are about those that were fitted for sentences.
_LEAST_ARCS = 3
_PER_SENSE, _MOST = 8, 80  # the collocates of a word that are shared out
_BY_COUNT, _BY_SUBJECT, _BY_COMPANY, _BY_SLOT, _BY_SEEN, _BY_DEFINITION = 0.3, 5, 3, 3, 1.5, 2
_NEW = -0.7
_SURE = 0.4  # the chance from which a sense gets a collocate


class Collocates(NamedTuple):
    """Parallel arrays. `places` are those of the senses among the ones that were asked about."""

    places: Array
    links: Array
    rows: Array
    strengths: Array


class _Offers(NamedTuple):
    """Parallel arrays, each with a sense and one collocate that it might get."""

    senses: Array
    records: Array  # the sense's place among the profiled ones
    links: Array
    rows: Array


def collocates_of(
    evidence: Evidence, grammar: Grammar, arcs: CountedArcs, wanted: Array, profiled: Array
) -> Collocates:
    """`profiled` has the `SENSE` record of each wanted sense that has rivals."""
    uses = evidence.uses(wanted)
    owners, links, rows, dice = _strongest(evidence, arcs, uses)
    arc, sense = (places.astype(np.int32) for places in pairs_within(owners, uses))
    has_rivals = evidence.has_rivals(wanted)
    contested, scores = np.flatnonzero(has_rivals[sense]), np.zeros(len(arc), np.float32)
    records = (np.cumsum(has_rivals, dtype=np.int32) - 1)[sense[contested]]
    offers = _Offers(wanted[sense[contested]], records, links[arc[contested]], rows[arc[contested]])
    scores[contested] = _scores(evidence, grammar, profiled, offers)
    odds = np.exp(scores.astype(np.float64))
    chances = odds / np.bincount(arc, odds)[arc]
    sure = chances >= _SURE
    arc = arc[sure]
    return Collocates(sense[sure], links[arc], rows[arc], dice[arc] * chances[sure])


def _scores(evidence: Evidence, grammar: Grammar, profiled: Array, offers: _Offers) -> Array:
    figures, (senses, records, links, rows) = evidence.figures, offers
    topics = unit(figures.topics(np.arange(len(figures.lsa))))
    both = profiled["subject"] * np.int16(_BY_SUBJECT)
    both += profiled["company"] * np.int16(_BY_COMPANY)
    scores = row_dots(both[:, : topics.shape[1]], records, topics, figures.vector[rows]) / LENGTH
    usage = profiled["usage"][:, : grammar.slot_vectors.shape[1]]
    fits = row_dots(usage, records, grammar.slot_vectors, grammar.slots(rows, links ^ 1))
    scores += _BY_SLOT / (LENGTH * SLOT_LENGTH) * fits
    priors = _BY_COUNT * np.log1p(profiled["tagged"]) + _NEW * (profiled["synset"] == 0)
    scores += priors[records]
    del both, fits
    scores += _BY_SEEN * np.log1p(_seen(evidence, senses, rows, links))
    scores += _BY_DEFINITION * np.minimum(evidence.subject[senses, rows] if len(rows) else 0, 1)
    return scores


def _strongest(evidence: Evidence, arcs: CountedArcs, uses: Array) -> tuple[Array, ...]:
    """The use, link, collocate's row and root of the Dice score of the best arcs of some uses."""
    figures = evidence.figures
    arcs = CountedArcs(*(column[arcs.amounts >= _LEAST_ARCS] for column in arcs))
    ends = figures.row[[arcs.heads, arcs.dependents]]
    parts = np.array(POS_OF_ENDS, np.int32)[arcs.relations].T
    links = np.array([2 * arcs.relations, 2 * arcs.relations + 1])
    dice = np.sqrt(arcs.amounts / (figures.frequency[ends, parts].sum(axis=0) + 1))
    room = np.bincount(uses, minlength=len(figures.word) * len(POS)) * _PER_SENSE
    owners = ends * len(POS) + parts
    keep = np.isin(links, sum(TELLING, ())) & (room > 0)[owners] & (ends > 0).all(axis=0)
    columns = [column[keep] for column in (owners, links, ends[::-1], np.array([dice, dice]))]
    order = stable_order(columns[0])
    order = order[top(columns[0][order], columns[3][order], room.clip(2 * _PER_SENSE, _MOST))]
    return tuple(column[order] for column in columns)


def _seen(evidence: Evidence, senses: Array, rows: Array, links: Array) -> Array:
    """How often some senses were tagged with these very arcs."""
    clues, size = evidence.clues.where(evidence.clues.clue >= Clue.ARC), evidence.shape[1]
    seen = evidence.around.sources.row[clues.word]
    slots = clues.owner.astype(np.int64) * LINKS + clues.clue - Clue.ARC
    keys, places = numbered(slots * size + seen)
    return look_up(keys, np.bincount(places, clues.amount), (senses * LINKS + links) * size + rows)
