"""`ranked_collocates`, `link_names` and `lemma_counts`: the counts of grammar as plain rows.

They show how often something was really seen, so the weights of the corpora do not apply.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.collocations.relations import LinkName, link_names
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts, CountedArcs
from lexdb.storage.codes import POS, SCALE, Pair
from lexdb.storage.grammar_codes import AND_OF_POS, COMPLEMENTS, FRAME_STRIDE, LINKS
from lexdb.support.arrays import Array, look_up
from lexdb.support.sparse import Cells, matrix, row_numbers

# The most rows that are stored. The starter's are written when it is unpacked, so their number was
# chosen to keep that short. The number for a user's own corpora was set by eye.
_STARTER_ROWS = 2_000_000
_OWN_ROWS = 4_000_000


class Triples(NamedTuple):
    """Each arc as both of its ends see it."""

    words: Array
    links: Array
    collocates: Array
    amounts: Array
    scores: Array
    # The amount over the root of all the word's arcs, so that a rare word keeps rarer collocates.
    prominence: Array

    def keys(self, size: int) -> Array:
        found: Array = (self.links.astype(np.int64) * size + self.words) * size + self.collocates
        return found


def log_dice(triple: Array, word_in_relation: Array, collocate_anywhere: Array) -> Array:
    """14 + log2(2 ||w1,R,w2|| / (||w1,R,*|| + ||*,*,w2||)), as in Sketch Engine's word sketches."""
    scores: Array = 14 + np.log2(2 * triple / (word_in_relation + collocate_anywhere))
    return scores


def store_collocates(writer: Writer, corpora: CorpusCounts, arcs: CountedArcs) -> None:
    """The scores rest on all the unweighted `arcs`, including those that get no row."""
    names = link_names(writer.language.prepositions)
    triples = _triples(names, arcs, corpora.size)
    keep = _prominent(triples, _STARTER_ROWS if corpora.frozen else _OWN_ROWS)
    own = {source: 1.0 for source in corpora.weights if source not in corpora.frozen}
    if own and corpora.frozen:  # the starter's far larger counts must not hide the user's
        added = _triples(names, corpora.arcs(np.ones(corpora.size, bool), own), corpora.size)
        listed = np.sort(added.keys(corpora.size)[_prominent(added, _OWN_ROWS)])
        keep |= look_up(listed, np.ones(len(listed)), triples.keys(corpora.size)) > 0
    rows = columns(Triples(*(column[keep] for column in triples)))
    used = np.bincount(rows["link"], minlength=LINKS) > 0
    writer.db.execute("DELETE FROM ranked_collocates")
    writer.db.execute("DELETE FROM link_names")
    writer.db.executemany(
        "INSERT INTO link_names VALUES (?, ?, ?, ?)", [name for name in names if used[name.link]]
    )
    tables.insert(writer.db, "ranked_collocates", **rows)


def _seen_from(link: int, arcs: CountedArcs, size: int) -> Cells:
    """The words, collocates and counts of a link. The two orders of "and" go under its first."""
    code, side = divmod(link, 2)
    start, end = arcs.relations.searchsorted(np.array([code, code + 1], arcs.relations.dtype))
    ends, amounts = (arcs.heads[start:end], arcs.dependents[start:end]), arcs.amounts[start:end]
    if code not in AND_OF_POS:
        return Cells(ends[side], ends[1 - side], amounts)
    if side:
        return Cells(ends[0][:0], ends[1][:0], amounts[:0])
    both = matrix(np.append(*ends), np.append(*ends[::-1]), np.tile(amounts, 2), (size, size))
    return Cells(row_numbers(both), both.indices, both.data)


def _relations(names: Sequence[LinkName]) -> list[list[LinkName]]:
    """The links that are ranked together, since they have one part of speech and one name."""
    found = defaultdict(list)
    for name in names:
        found[name.pos, name.relation].append(name)
    return list(found.values())


def _triples(names: Sequence[LinkName], arcs: CountedArcs, size: int) -> Triples:
    cells = {name: _seen_from(name.link, arcs, size) for name in names}
    anywhere = np.zeros((len(POS), size), np.float32)
    sums: dict[LinkName, Array] = {}
    for relation in _relations(names):
        words = np.concatenate([cells[name].rows for name in relation])
        amounts = np.concatenate([cells[name].amounts for name in relation])
        in_relation = np.bincount(words, amounts).astype(np.float32)
        anywhere[relation[0].pos, : len(in_relation)] += in_relation
        sums |= {name: in_relation[cells[name].rows] for name in relation}
    parts = [
        (
            words,
            np.full(len(words), name.link, np.int16),
            others,
            amounts,
            log_dice(amounts, sums[name], anywhere[name.collocate_pos, others]),
            amounts / np.sqrt(anywhere[name.pos, words]),
        )
        for name, (words, others, amounts) in cells.items()
    ]
    return Triples(*map(np.concatenate, zip(*parts, strict=True)))


def _prominent(triples: Triples, most: int) -> Array:
    """A mask of at most `most` triples. Those that tie for the last place are all left out."""
    spare = len(triples.prominence) - most
    least = np.partition(triples.prominence, spare - 1)[spare - 1] if spare > 0 else 0
    keep: Array = triples.prominence > least
    return keep


def columns(triples: Triples) -> dict[str, Array]:
    """Those of `ranked_collocates`, in the order of its key."""
    words, links, others, amounts, scores, _ = triples
    order = np.argsort((words.astype(np.int64) * LINKS + links) << 32 | others)
    return {
        "word_id": words[order],
        "link": links[order],
        "collocate_id": others[order],
        "frequency": amounts[order].astype(np.int64),
        "score": np.rint(scores[order] * SCALE).astype(np.int32),
    }


def store_lemma_counts(writer: Writer, corpora: CorpusCounts) -> None:
    """Each use of a lemma has exactly one complement, so their counts add up to its uses."""
    complements = np.arange(len(POS) * FRAME_STRIDE) % FRAME_STRIDE < COMPLEMENTS
    frames = corpora.pairs(Pair.FRAME, np.ones(corpora.size, bool), complements, corpora.unweighted)
    uses = corpora.standard[row_numbers(frames)] * len(POS) + frames.indices // FRAME_STRIDE
    counts = np.bincount(uses, frames.data)
    seen = np.flatnonzero(counts)
    words, pos = np.divmod(seen, len(POS))
    writer.db.execute("DELETE FROM lemma_counts")
    tables.insert(
        writer.db, "lemma_counts", word_id=words, pos=pos, occurrences=counts[seen].astype(int)
    )
