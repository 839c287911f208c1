"""The counts of all sources together, weighted, as arrays and matrices over word ids."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, product, starmap
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import sources, tables
from lexdb.loaders.database.writer import WordNumbers, Writer
from lexdb.loaders.readers.corpus.documents import batches
from lexdb.storage import blobs
from lexdb.storage.codes import NOT_WORDS, OF_ARTICLES, Pair
from lexdb.storage.columns import among, select
from lexdb.storage.grammar_codes import FIRST_LINK, LINKS
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells, Matrix, matrix

# From a corpus larger than this, derived tables skip the rarest pairs, so memory stays level.
TOKENS_PER_STEP = 150_000_000
_FEW_ROWS = 500  # up to this many words are looked up one by one; set by eye
_BYTES_AT_ONCE = 2**22
_WORDS_PER_CELL = 4  # sorting a cell takes about as long as passing this many empty rows
_EXACT = (*NOT_WORDS, *OF_ARTICLES)  # the relations in which no pair is skipped
# A word is common with 30 uses in 100M tokens. In larger corpora the number grows only as the 0.7th
# power of their size. These and the size above were set by eye.
_COMMON_RATE, _COMMON_USES, _USUAL_TOKENS, _COMMON_GROWTH = 3e-7, 30, 1e8, 0.7


class CountedArcs(NamedTuple):
    """Each distinct arc, in the order of its relation, its head and its dependent."""

    relations: Array
    heads: Array
    dependents: Array
    amounts: Array


def _cell_count(parts: list[Cells]) -> int:
    return sum(len(part.rows) for part in parts)


class CorpusCounts:
    """Reads the counts of all the corpora, or of `only` some, on demand."""

    def __init__(self, writer: Writer, only: Collection[int] | None = None) -> None:
        writer.save_words()
        self._writer, self.db, self.size = writer, writer.db, writer.size
        every = writer.source_weights("corpus")
        self.weights = {s: weight for s, weight in every.items() if only is None or s in only}
        self.unweighted = dict.fromkeys(self.weights, 1.0)
        self.tokens = dict(self.db.execute("SELECT id, tokens FROM sources WHERE kind = 'corpus'"))

    @property
    def ids(self) -> WordNumbers:
        return self._writer.ids

    @cached_property
    def words(self) -> list[str]:
        return self._writer.words()

    @cached_property
    def _by_source(self) -> list[Array]:
        own = f"word_counts WHERE {sources.rows_of('word_counts', self.weights)}"
        return select(self.db, "source_id,word_id,occurrences,capitalised", own)

    def _weighted(self, column: int, weights: dict[int, float]) -> Array:
        counted, words = self._by_source[:2]
        factors = np.zeros(max(self.weights, default=0) + 1)
        factors[list(weights)] = list(weights.values())
        amounts = self._by_source[column] * factors[counted]
        return np.bincount(words, amounts, self.size).astype(np.float32)

    def weighted_occurrences(self, weights: dict[int, float]) -> Array:
        """Those of each form in some of the corpora, under other weights than their own."""
        return self._weighted(2, weights)

    @cached_property
    def occurrences(self) -> Array:
        return self._weighted(2, self.weights)

    @cached_property
    def capitalised(self) -> Array:
        return self._weighted(3, self.weights)

    def size_of(self, corpora: Iterable[int]) -> float:
        return float(sum(self.tokens[source] * self.weights[source] for source in corpora))

    @cached_property
    def common(self) -> float:
        """The occurrences that make a word common. Past 100M tokens it grows slowly."""
        tokens = self.size_of(self.weights)
        return min(
            tokens * _COMMON_RATE, _COMMON_USES * max(tokens / _USUAL_TOKENS, 1) ** _COMMON_GROWTH
        )

    def commonest(self, most: int, at_least: float = 1) -> Array:
        """A mask of the commonest forms."""
        mask = np.zeros(self.size, bool)
        mask[np.argsort(-self.occurrences, kind="stable")[:most]] = True
        return mask & (self.occurrences >= at_least)

    def blocks(self, source: int, relation: int, rows: Array) -> Iterator[Cells]:
        """A corpus's counts for the words in a mask, some whole words at a time."""
        if np.count_nonzero(rows) <= _FEW_ROWS:
            wanted, given = among("word_id", np.flatnonzero(rows)), []
        else:  # the index settles this too, so the other rows are never read
            wanted, given = "substr(?, word_id + 1, 1) = x'01'", [rows.tobytes()]
        cursor = self.db.execute(
            "SELECT word_id, others, amounts FROM pair_counts "
            f"WHERE source_id = ? AND relation = ? AND {wanted} ORDER BY word_id",
            [source, int(relation), *given],
        )
        for block in batches(cursor, lambda row: len(row[1]), _BYTES_AT_ONCE):
            ids = np.array([row[0] for row in block], np.int32)
            lengths, others, amounts = blobs.decode_lists("pair_counts", block)
            yield Cells(np.repeat(ids, lengths), others, amounts)

    def pairs(
        self, relation: int, rows: Array, columns: Array, weights: dict[int, float] | None = None
    ) -> Matrix:
        """The counts of the pairs whose words are in the two masks, from some or all corpora."""

        def kept(source: int, weight: float) -> list[Cells]:
            floor = 1 + self.tokens[source] // TOKENS_PER_STEP * (relation not in _EXACT)
            parts = []
            for words, others, amounts in self.blocks(source, relation, rows):
                at = np.flatnonzero(columns.take(others) & (amounts >= floor))
                parts.append(Cells(words[at], others[at], amounts[at] * np.float32(weight)))
            return parts

        total = matrix(np.zeros(0), np.zeros(0), 0, (self.size, len(columns)))
        by_source = starmap(kept, (self.weights if weights is None else weights).items())
        # Even an empty matrix takes time for each word, so corpora with few pairs share one.
        for some in batches(by_source, _cell_count, self.size // _WORDS_PER_CELL + 1):
            if parts := list(chain.from_iterable(some)):
                words, others, amounts = map(np.concatenate, zip(*parts, strict=True))
                total += matrix(words, others, amounts, total.shape)
        return total

    @cached_property
    def standard(self) -> Array:
        """The id of each word's standard spelling."""
        found = np.arange(self.size, dtype=np.int32)
        variants, standards = select(self.db, "variant_id,word_id", "spellings")
        found[variants] = standards
        return found

    def arcs(self, words: Array, weights: dict[int, float] | None = None) -> CountedArcs:
        """The arcs between the words in a mask, under their standard spellings."""
        found = [[np.zeros(0, np.int32)] * 3 + [np.zeros(0, np.float32)]]
        used = "SELECT 1 FROM sources CROSS JOIN pair_counts WHERE source_id = id AND relation = ?"
        for link in range(0, LINKS, 2):
            if self.db.execute(used, [FIRST_LINK + link]).fetchone():
                cells = self.pairs(FIRST_LINK + link, words, words, weights).tocoo()
                ends = self.standard[cells.row], self.standard[cells.col]
                cells = matrix(*ends, cells.data, cells.shape).tocoo()
                found.append(
                    [np.full(cells.nnz, link // 2, np.int32), cells.row, cells.col, cells.data]
                )
        return CountedArcs(*map(np.concatenate, zip(*found, strict=True)))

    def pair_sums(self, relations: Iterable[Pair]) -> Array:
        """How many pairs of these relations each word is in, over the corpora by their weights."""
        sums, every = np.zeros(self.size), np.ones(self.size, bool)
        for relation, (source, weight) in product(relations, self.weights.items()):
            for words, _, amounts in self.blocks(source, relation, every):
                starts = tables.run_starts([words])
                sums[words[starts]] += np.add.reduceat(amounts, starts, dtype=np.int64) * weight
        return sums
