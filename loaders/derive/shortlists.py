"""`candidates` and `affinities`: each word's shortlist, with its evidence by group and by sense."""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.derive.affinities import Cells
from lexdb.loaders.derive.pooling import Pooler
from lexdb.storage import blobs
from lexdb.storage.blobs import AFFINITY_STEPS, EVIDENCE_GROUPS, round_evidence
from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.senses import AtLarge
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.substitution.blend.synonym_sources import SynonymSources
from lexdb.support.arrays import Array, top
from lexdb.support.parallel import thread_map
from lexdb.support.weights import Weights, WeightsByPos, for_each_pos, weighted_sum

_WORDS_AT_ONCE = 1000
# All of these were set by eye. A shortlist has 12 + 9.5 ln(1 + uses in 100M tokens / 20) places.
_FEWEST, _PER_LOG_USE, _RARE_USES, _MOST = 12, 9.5, 20, 80
_SMALL_CORPUS, _FEWEST_IF_SMALL = 1e7, 40  # so few tokens say little of which words are common
_POOL_PER_PLACE = 2.5  # candidates that are scored for each place
_FOR_EACH_SENSE = 4  # the best candidates for each sense have places besides those


class Shortlists(NamedTuple):
    """The candidates of some words, in the form of `Pooler.pool`, and their cells by sense."""

    words: Array
    others: Array
    signals: dict[str, Array]
    cells: Cells


def shortlist_sizes(pooler: Pooler, rows: Array) -> Array:
    """A common word has more uses to cover: from 12 candidates up to 80."""
    figures = pooler.figures
    frequency = figures.frequency[rows, pooler.pos] * figures.per_100m
    least = _FEWEST if figures.tokens > _SMALL_CORPUS else _FEWEST_IF_SMALL
    sizes: Array = np.clip(
        _FEWEST + _PER_LOG_USE * np.log1p(frequency / _RARE_USES), least, _MOST
    ).astype(int)
    return sizes


def shortlist(pooler: Pooler, weights: Weights, rows: Array) -> Shortlists:
    """The candidates from `Pooler.pool` that score highest at large, or for any one sense."""
    sizes = shortlist_sizes(pooler, rows)
    words, others, signals = pooler.pool(rows, (sizes * _POOL_PER_PLACE).astype(int))
    cells = pooler.comparer.cells(rows, words, others)
    at_large = cells.at_large(weights)
    usage = SIGNALS.compute(WordPairs(pooler.figures, rows[words], others, pooler.pos))
    totals = weighted_sum(signals | usage | SIGNALS.compute(AtLarge(at_large)), weights)
    keep = top(words, totals, sizes)
    apart = totals - weights["sense.here"] * np.log(at_large)
    if_sure = apart[cells.candidates] + weights["sense.here"] * weighted_sum(cells.signals, weights)
    keep[cells.candidates[top(cells.senses, if_sure, _FOR_EACH_SENSE)]] = True
    words, cells = words[keep], cells.where(keep)
    signals = {name: values[keep] for name, values in signals.items()}
    signals |= SIGNALS.compute(AtLarge(cells.at_large(weights)))
    return Shortlists(words, others[keep], signals, cells)


def amounts(signals: Mapping[str, Array], weights: Weights) -> Array:
    sums = [
        weighted_sum({n: v for n, v in signals.items() if n.startswith(f"{group}.")}, weights)
        for group in EVIDENCE_GROUPS
    ]
    return round_evidence(np.transpose(sums))


def _forget(db: sqlite3.Connection, words: Array) -> None:
    """Delete the shortlists of some words."""
    for table in ("candidates", "affinities"):
        db.executemany(f"DELETE FROM {table} WHERE word_id = ?", words[:, None].tolist())


def store_shortlists(
    synonyms: SynonymSources, poolers: Iterable[Pooler], weights: WeightsByPos, stale: Array
) -> Array:
    """Replace the shortlists of some words and of their other spellings. Returns all of those."""
    db, word = synonyms.db, synonyms.figures.word
    touched = np.zeros(len(synonyms.row), bool)
    touched[stale] = touched[word[synonyms.row[stale]]] = True
    touched[synonyms.in_lower_case(np.flatnonzero(touched[word] & ~synonyms.lower_case))] = True
    _forget(db, np.flatnonzero(touched))
    for pooler, own in zip(poolers, for_each_pos(weights), strict=True):
        rows = pooler.targets()
        rows = rows[touched[word[rows]]]
        blocks = [rows[i : i + _WORDS_AT_ONCE] for i in range(0, len(rows), _WORDS_AT_ONCE)]
        results = thread_map(partial(shortlist, pooler, own), blocks)
        for block, (words, others, signals, cells) in zip(blocks, results, strict=True):
            owners, stored = word[block[words]], amounts(signals, own)
            tables.insert_lists(
                db, "candidates", word[others], stored, word_id=owners, pos=pooler.pos
            )
            several = pooler.senses[block[words[cells.candidates]]] > 1
            steps = np.rint(weighted_sum(cells.signals, own)[several] * AFFINITY_STEPS)
            insert_affinities(db, owners[cells.candidates[several]], pooler.pos, steps)
    return np.flatnonzero(touched)


def insert_affinities(db: sqlite3.Connection, words: Array, pos: int, steps: Array) -> None:
    """Insert a row for each run of equal words."""
    if len(words):
        starts = tables.run_starts([words])
        encoded = blobs.encode_affinities(steps, np.append(starts, len(words)))
        tables.insert(db, "affinities", word_id=words[starts], pos=pos, amounts=encoded)
