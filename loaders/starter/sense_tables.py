"""What a starter keeps of the senses: the clues of each, pooled, and the affinities."""

import sqlite3
from collections.abc import Iterator

import numpy as np

from lexdb.loaders.starter.packed_tables import Table
from lexdb.storage import blobs
from lexdb.storage.codes import Link
from lexdb.storage.columns import read_candidates, select
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array, ranges, ranks
from lexdb.support.sparse import matrix, sample

# These were set by eye to keep the package small.
_LEAST_USES = 8  # that a word needs to keep the senses that only a dictionary gives it
_MOST_OF_A_KIND = {Clue.NEAR: 40, Clue.LEFT: 40, Clue.RIGHT: 40, Clue.TRANSLATED: 10}
_TRANSLATION_STEP = 100  # thousandths


def meanings(
    db: sqlite3.Connection, source: int, uses: Array, counted: Array, kept: Array
) -> Iterator[tuple[str, Table, int]]:
    """One meaning for each known sense, so that a copy of the starter need not match any again.

    `uses` has how often each word occurs. `counted` is a mask of the words that may be clues, and
    `kept` of those that keep their senses.
    """
    ids, words, pos, rank, synsets, marks, sources = select(
        db,
        "id,word_id,pos,rank,synset_id,marks,source_id",
        "(SELECT * FROM known_senses ORDER BY id)",
    )
    keys = db.execute("SELECT substr(key, length(lemma) + 1) FROM known_senses ORDER BY id")
    first = np.arange(len(ids)) - rank + 1  # the first sense of each one's lemma
    is_kept = (synsets[first] > 0) | (uses[words[first]] >= _LEAST_USES)
    is_kept &= kept[words]
    clues = _clues(db, uses, counted)
    wanted = is_kept & ((synsets == 0) | np.isin(ids, clues["meaning_id"]))
    numbers = np.append(0, np.cumsum(wanted) * wanted)
    clues["meaning_id"] = numbers[clues["meaning_id"]]
    table = {
        "id": numbers[1:],
        "source_id": np.where(synsets > 0, source, sources),
        "word_id": words,
    }
    table |= {"pos": pos, "marks": marks, "key": np.array([key for (key,) in keys], object)}
    yield "meanings", {name: column[wanted] for name, column in table.items()}, 1
    yield "clues", {name: column[clues["meaning_id"] > 0] for name, column in clues.items()}, 3


def _clues(db: sqlite3.Connection, uses: Array, counted: Array) -> Table:
    """Of the words that a sense was seen with, those that are most unusual there are kept."""
    senses, kinds, words, counts = select(
        db,
        "sense_id,clue,word_id,count",
        "(SELECT sense_id, clue, word_id, sum(count) AS count "
        "FROM clues JOIN meaning_senses USING (meaning_id) GROUP BY 1, 2, 3)",
    )
    keep = counted[words] | (words == 0)
    merit = np.where(kinds == Clue.NEAR, np.sqrt(counts) / np.log(uses[words] + 1000), counts)
    for kind, most in _MOST_OF_A_KIND.items():
        at = np.flatnonzero(keep & (kinds == kind))
        keep[at] = ranks(senses[at], merit[at]) < most
    coarse = np.ceil(counts / _TRANSLATION_STEP).astype(int) * _TRANSLATION_STEP
    counts = np.where(kinds == Clue.TRANSLATED, coarse, counts)
    table = {"meaning_id": senses, "clue": kinds, "word_id": words, "count": counts}
    return {name: column[keep] for name, column in table.items()}


def affinities(db: sqlite3.Connection, kept: Array) -> Table:
    """A row for each sense with each candidate that is in a mask over `read_candidates`."""
    words, pos, others, _ = read_candidates(db)
    rows = db.execute("SELECT word_id, pos, amounts FROM affinities").fetchall()
    lists, wanted = words.astype(np.int64) * 4 + pos, np.array([w * 4 + p for w, p, _ in rows], int)
    starts, ends = (lists.searchsorted(wanted, side) for side in ("left", "right"))
    counts = np.array([len(row[2]) for row in rows], int) // (ends - starts)
    lengths = np.repeat(ends - starts, counts)
    at = ranges(np.repeat(starts, counts), lengths)
    table = {
        "pos": pos[at],
        "word_id": words[at],
        "sense": np.repeat(ranges(0 * counts, counts), lengths),
        "others": others[at],
        "amounts": blobs.decode_affinities(b"".join(row[2] for row in rows), 1)[:, 0],
    }
    return {name: column[kept[at]] for name, column in table.items()}


def without_candidates(table: Table) -> Table:
    """Put affinities in the order of their renumbered candidates, which then go without saying."""
    order = np.lexsort([table[name] for name in ("others", "sense", "word_id", "pos")])
    return {name: table[name][order] for name in ("pos", "word_id", "amounts")}


def in_one_synset(db: sqlite3.Connection, words: Array, others: Array) -> Array:
    """Whether the second word of each pair is in a synset of the first, or in one just above it."""
    members, synsets = select(db, "word_id,synset_id", "senses")
    links = f"synset_links WHERE relation IN ({Link.HYPERNYM}, {Link.SIMILAR})"
    tails, heads = select(db, "synset_id,target_id", links)
    size, count = (
        int(np.max(np.concatenate(ids), initial=0)) + 1
        for ids in ([members, words, others], [synsets, tails, heads])
    )
    senses = matrix(members, synsets, 1, (size, count))
    close = senses + senses @ matrix(tails, heads, 1, (count, count))
    return np.asarray(sample(close @ senses.T.tocsr(), words.astype(np.int64), others) > 0)
