"""Cached reads of the counts in one state of a database, as NumPy arrays."""

from collections.abc import Iterable
from functools import cached_property
from itertools import starmap

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.codes import NEARBY
from lexdb.storage.figures import WordFigures, read_arrays, read_figures
from lexdb.storage.grammar import Grammar
from lexdb.storage.pair_lists import PairLists
from lexdb.storage.reader import LARGE_ANSWERS, Reader, cached
from lexdb.support.arrays import Array

_SOURCES = """
    SELECT id, weight FROM sources WHERE (frozen OR NOT ?)
    AND EXISTS (SELECT 1 FROM pair_counts WHERE source_id = id AND relation = ?)
"""
_LISTS_KEPT = 8_000  # they take about 6 kB each
_WIDE_LISTS_KEPT = 2_000


def _widened(others: Array, amounts: Array) -> tuple[Array, Array]:
    return others, amounts if amounts.itemsize > 2 else amounts.astype(np.int32)


class Counts:
    """Where a method takes `general`, True leaves the user's corpora out."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.corpora = reader.all(
            "SELECT id, weight, sampling FROM sources "
            "WHERE EXISTS (SELECT 1 FROM pair_counts WHERE source_id = id)"
        )
        self._summed = cached(_LISTS_KEPT, self._sum)
        self.neighbours = cached(_WIDE_LISTS_KEPT, self._neighbours)
        self._pairs_query = cached(LARGE_ANSWERS, self._query_for)

    @cached_property
    def is_pruned(self) -> bool:
        """Whether a starter's counts are among them, which leave out most of the rarer pairs."""
        return bool(self._reader.one("SELECT 1 FROM sources WHERE frozen"))

    @cached_property
    def figures(self) -> WordFigures | None:
        return read_figures(self._reader.db)

    @cached_property
    def grammar(self) -> Grammar | None:
        return read_arrays(self._reader.db, Grammar)

    @cached_property
    def usual_syntax_vectors(self) -> Array:
        """`WordFigures.usual_syntax_vector` of every row, which a search for like words needs."""
        return self.figures.usual_syntax_vector(slice(None)) if self.figures else np.zeros(0, int)

    def frequency(self, words: list[int], pos: int | None) -> Array:
        figures = self.figures
        return figures.frequency[figures.row[words], pos] if figures else np.zeros(len(words))

    def namedness(self, word: int) -> float:
        """The share of a word's occurrences that have a capital inside a sentence."""
        return float(self.figures.named[self.figures.row[word]]) if self.figures else 0.0

    def pair_counts(self, source: int, relation: int, word: int) -> blobs.Lists:
        """A word's counts in one corpus."""
        rows = self._reader.all(
            "SELECT others, amounts FROM pair_counts "
            "WHERE source_id = ? AND relation = ? AND word_id = ?",
            source,
            int(relation),
            word,
        )
        return blobs.decode_lists("pair_counts", rows)

    def shortlist(self, word: int, pos: int) -> tuple[Array, Array, Array | None] | None:
        """A word's candidates, their evidence, and their affinities with its senses, if any."""
        rows = self._reader.all(
            "SELECT affinities.amounts, others, candidates.amounts FROM candidates "
            "LEFT JOIN affinities USING (word_id, pos) WHERE word_id = ? AND pos = ?",
            word,
            pos,
        )
        if not rows:
            return None
        _, words, amounts = blobs.decode_lists("candidates", rows)
        if rows[0][0] is None:
            return words, amounts, None
        steps = blobs.decode_affinities(rows[0][0], len(words))
        return words, amounts, steps / np.float32(blobs.AFFINITY_STEPS)

    def _neighbours(
        self, relation: int, word: int, general: bool = False
    ) -> tuple[Array, Array, float]:
        """The ids that a word has in one relation, their counts, and the word's own count."""
        total = self.figures.occurrences.item(word) if self.figures else 0.0
        return *_widened(*self._summed((relation,), word, general)), total

    def nearby(self, word: int, general: bool) -> tuple[Array, Array]:
        """The ids of the lemmas seen within three content words of a word, and their counts."""
        return _widened(*self._summed(NEARBY, word, general))

    def lists(
        self, relations: Iterable[tuple[int, ...]], words: Array, general: Array
    ) -> PairLists:
        """For each word, the ids that it has in its relations, and their counts."""
        distinct: dict[tuple[tuple[int, ...], int, bool], int] = {}
        keys = zip(relations, words.tolist(), general.tolist(), strict=False)
        places = np.array([distinct.setdefault(key, len(distinct)) for key in keys], np.intp)
        return PairLists(list(starmap(self._summed, distinct)), places, self._scratch)

    @cached_property
    def _scratch(self) -> Array:
        return np.zeros(len(self.figures.row) if self.figures else 0, np.float32)

    def _sum(self, relations: tuple[int, ...], word: int, general: bool) -> tuple[Array, Array]:
        """Sorted ids and their counts, with each corpus multiplied by its weight.

        The counts may be as narrow as one byte, so convert them before any arithmetic.
        """
        query, weights = self._pairs_query(relations, general)
        rows = self._reader.all(query, word)
        if len(rows) == 1 and weights[rows[0][0]] == 1:
            return blobs.decode_counts(rows[0][1], rows[0][2])
        lengths, others, amounts = blobs.decode_lists("pair_counts", rows)
        if not rows:
            return others, amounts
        factors = np.array([weights[row[0]] for row in rows], np.float32)
        amounts = np.multiply(amounts, factors.repeat(lengths), dtype="f4")
        # Sorting an id and its amount as one number is several times as fast as `argsort`.
        pairs = np.empty((len(others), 2), "<i4")
        pairs[:, 1], pairs.view("<f4")[:, 0] = others, amounts
        pairs.view("<i8").sort(axis=0)
        starts = np.flatnonzero(np.append(True, pairs[1:, 1] != pairs[:-1, 1]))
        return pairs[starts, 1], np.add.reduceat(pairs.view("<f4")[:, 0], starts)

    def _query_for(self, relations: tuple[int, ...], general: bool) -> tuple[str, dict[int, float]]:
        """One statement for a word's rows in all the corpora, and the weights of those."""
        # Only the relations that are stored are asked for, since a single one is quicker to find.
        stored = [
            (source, weight, int(relation))
            for relation in relations
            for source, weight in self._reader.all(_SOURCES, general, int(relation))
        ]
        weights = {source: weight for source, weight, _ in stored}
        among = ",".join(dict.fromkeys(str(relation) for _, _, relation in stored))
        query = (
            "SELECT source_id, others, amounts FROM pair_counts "
            f"WHERE source_id IN ({','.join(map(str, weights))}) "
            f"AND relation IN ({among}) AND word_id = ?"
        )
        return query, weights
