"""Synonyms by round trip: the words that a bilingual dictionary gives the same translation."""

from collections.abc import Container, Iterable, Iterator

import numpy as np

from lexdb.loaders.database.writer import WordNumbers, Writer
from lexdb.loaders.ingest.synonyms import store_pairs
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.storage.codes import POS
from lexdb.support.sparse import Matrix, binary, matrix, row_numbers, strongest, with_values

# These were set by reading the synonyms that they give.
_VAGUENESS = 0.4  # a gloss that n entries have counts 1 / n to this power
_LEAST_WEIGHT = 0.02
_MOST_SYNONYMS = 25


class SharedGlosses:
    """The glosses of one source's entries, gathered while its other contents are being stored."""

    def __init__(self) -> None:
        self._entries: list[Group] = []

    def noting(self, groups: Iterable[Group]) -> Iterator[Group]:
        for group in groups:
            if group.glosses:
                self._entries.append(group)
            yield group

    def store(self, writer: Writer, source: int, wanted: Container[str] | None) -> int:
        """Store the pairs among some words, or among all. Returns how many there are."""
        size = 0
        for pos in range(len(POS)):
            entries = [
                (ids, entry)
                for entry in self._entries
                if entry.pos == pos
                and (ids := [writer.ids[w] for w in entry.words if wanted is None or w in wanted])
            ]
            if entries:
                pairs = _pairs(entries, writer.size)
                words = row_numbers(pairs)
                parts = np.full(len(words), pos)
                size += store_pairs(writer, source, words, parts, pairs.indices, pairs.data)
        return size


def _pairs(entries: list[tuple[list[int], Group]], size: int) -> Matrix:
    """Any spelling of an entry is looked up, but only its commonest, the first, is offered."""
    numbers = WordNumbers()
    cells = [
        (row, numbers[gloss], weight)
        for row, (_, entry) in enumerate(entries)
        for gloss, weight in entry.glosses.items()
    ]
    rows, columns, weights = map(np.array, zip(*cells, strict=True))
    weights = weights * np.bincount(columns)[columns] ** (-_VAGUENESS / 2)
    glosses = matrix(rows, columns, weights, (len(entries), len(numbers)))
    spelled = np.array([(word, row) for row, (ids, _) in enumerate(entries) for word in ids]).T
    looked_up = matrix(spelled[0], spelled[1], 1, (size, len(entries)))
    heads = np.array([ids[0] for ids, _ in entries])
    offered = matrix(np.arange(len(entries)), heads, 1, (len(entries), size))
    pairs = (looked_up @ glosses) @ (glosses.T @ offered)
    pairs = (pairs - pairs.multiply(binary(looked_up @ looked_up.T))).tocsr()
    pairs.sort_indices()
    return strongest(with_values(pairs, pairs.data * (pairs.data >= _LEAST_WEIGHT)), _MOST_SYNONYMS)
