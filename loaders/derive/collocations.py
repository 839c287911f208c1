"""`ranked_collocates`, `link_names` and `lemma_counts`: the counts of grammar as plain rows.

They show how often something was really seen, so the weights of the corpora do not apply.
"""

import sqlite3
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
from lexdb.support.arrays import Array
from lexdb.support.sorting import stable_order
from lexdb.support.sparse import Cells, matrix, row_numbers


class Triples(NamedTuple):
    """Each arc as both of its ends see it."""

    words: Array
    links: Array
    collocates: Array
    amounts: Array
    scores: Array
    # The amount over the root of all the word's arcs, so that a rare word keeps rarer collocates.
    prominence: Array


def log_dice(triple: Array, word_in_relation: Array, collocate_anywhere: Array) -> Array:
    """14 + log2(2 ||w1,R,w2|| / (||w1,R,*|| + ||*,*,w2||)), as in Sketch Engine's word sketches."""
    scores: Array = 14 + np.log2(2 * triple / (word_in_relation + collocate_anywhere))
    return scores


def store_collocates(writer: Writer, corpora: CorpusCounts, arcs: CountedArcs, most: int) -> None:
    """The scores rest on all the unweighted `arcs`, including those that get no row."""
    names = link_names(writer.language.prepositions)
    found = triples(names, arcs, corpora.size)
    keep = _prominent(found, most)
    rows = columns(Triples(*(column[keep] for column in found)))
    writer.db.execute("DELETE FROM ranked_collocates")
    writer.db.execute("DELETE FROM link_names")
    store_link_names(writer.db, names, rows["link"])
    tables.insert(writer.db, "ranked_collocates", **rows)


def store_link_names(db: sqlite3.Connection, names: Sequence[LinkName], links: Array) -> None:
    used = np.bincount(links, minlength=LINKS) > 0
    db.executemany(
        "REPLACE INTO link_names VALUES (?, ?, ?, ?)", [n for n in names if used[n.link]]
    )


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


def relations(names: Sequence[LinkName]) -> list[list[LinkName]]:
    """The links that are ranked together, since they have one part of speech and one name."""
    found = defaultdict(list)
    for name in names:
        found[name.pos, name.relation].append(name)
    return list(found.values())


def triples(names: Sequence[LinkName], arcs: CountedArcs, size: int) -> Triples:
    cells = {name: _seen_from(name.link, arcs, size) for name in names}
    anywhere = np.zeros((len(POS), size), np.float32)
    sums: dict[LinkName, Array] = {}
    for relation in relations(names):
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
    """Those of `ranked_collocates`, in the order of its key if each list's collocates ascend."""
    words, links, others, amounts, scores, _ = triples
    order = stable_order(words.astype(np.int64) * LINKS + links)
    return {
        "word_id": words[order],
        "link": links[order],
        "collocate_id": others[order],
        "frequency": amounts[order].astype(np.int64),
        "score": np.rint(scores[order] * SCALE).astype(np.int32),
    }


def lemma_counts(corpora: CorpusCounts) -> Array:
    """[word, pos]. Each use of a lemma has exactly one complement, so those add up to its uses."""
    complements = np.arange(len(POS) * FRAME_STRIDE) % FRAME_STRIDE < COMPLEMENTS
    frames = corpora.pairs(Pair.FRAME, np.ones(corpora.size, bool), complements, corpora.unweighted)
    uses = corpora.standard[row_numbers(frames)] * len(POS) + frames.indices // FRAME_STRIDE
    return np.bincount(uses, frames.data, corpora.size * len(POS)).reshape(-1, len(POS))


def store_lemma_counts(writer: Writer, corpora: CorpusCounts) -> None:
    counts = lemma_counts(corpora).astype(int)
    words, pos = np.nonzero(counts)
    writer.db.execute("DELETE FROM lemma_counts")
    tables.insert(writer.db, "lemma_counts", word_id=words, pos=pos, occurrences=counts[words, pos])
