"""Synonyms by round trip: the words that a bilingual dictionary gives the same translation."""

from collections.abc import Container, Iterable, Iterator
from itertools import product

import numpy as np

from lexdb.loaders.database.writer import WordNumbers, Writer
from lexdb.loaders.ingest.synonyms import store_pairs
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.storage.codes import POS
from lexdb.support.sparse import Matrix, binary, matrix, row_numbers, strongest, with_values

# These were set by reading the synonyms that they give.
_VAGUENESS = 0.4  # a gloss that n words have counts 1 / n to this power
_LEAST_WEIGHT = 0.02
_MOST_SYNONYMS = 30

_Entry = tuple[list[int], Group]  # with the ids of its spellings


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


def _pairs(entries: list[_Entry], size: int) -> Matrix:
    """Any spelling of an entry is looked up, but only its commonest, the first, is offered."""
    glosses = WordNumbers()
    offered = _by_gloss(((ids[:1], entry) for ids, entry in entries), glosses, size)
    looked_up = _by_gloss(entries, glosses, size)
    sharing = np.bincount(offered.indices)[offered.indices]
    pairs = looked_up @ with_values(offered, offered.data * sharing**-_VAGUENESS).T
    spelled = np.array([(word, row) for row, (ids, _) in enumerate(entries) for word in ids]).T
    same = matrix(spelled[0], spelled[1], 1, (size, len(entries)))
    pairs = (pairs - pairs.multiply(binary(same @ same.T))).tocsr()
    pairs.sort_indices()
    return strongest(with_values(pairs, pairs.data * (pairs.data >= _LEAST_WEIGHT)), _MOST_SYNONYMS)


def _by_gloss(entries: Iterable[_Entry], glosses: WordNumbers, size: int) -> Matrix:
    """Words by glosses. A word that has a gloss in several entries keeps its greatest weight."""
    cells: dict[tuple[int, int], float] = {}
    for ids, entry in entries:
        for word, (gloss, weight) in product(ids, entry.glosses.items()):
            cell = word, glosses[gloss]
            cells[cell] = max(cells.get(cell, 0), weight)
    words, columns = np.array(list(cells)).T
    return matrix(words, columns, np.array(list(cells.values())), (size, len(glosses)))
