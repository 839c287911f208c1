"""Choose the words that are worth weighing, by the clues that any of their senses has."""

import numpy as np

from lexdb.description.reverse.reading import as_json, columns
from lexdb.description.reverse.wanted import Wanted, Weighted
from lexdb.storage.codes import SCALE
from lexdb.storage.reader import cached
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

# The schema has an index for exactly this condition.
IN_A_DEFINITION = f"clue BETWEEN {Clue.DEFINING.value} AND {Clue.EQUIVALENT.value}"

# These were set by how often the shortlist has the answer to the descriptions for tuning.
_ROWS, _ROWS_OF_A_SYNONYM = 4000, 400  # the most that are read for a word from each table
_LISTED, _DEFINED, _LINKED, _LIKE = 0.6, 0.7, 0.5, 0.6  # what each way to meet a clue is worth
_AGAIN = 0.25  # the share of that which it is worth if the clue is met already
_FAME = 0.08  # for each unit of the log of a word's frequency
_WELL_KNOWN = 300  # a word gains nothing by being seen more often than this
_WORDS_KEPT = 400  # each takes up to 100 kB

_LISTS = """
    SELECT word_id, score FROM ranked_descriptors WHERE descriptor_id = ?
    ORDER BY score DESC LIMIT ?
"""
_WORDNETS = """
    SELECT s.word_id FROM definition_words AS d CROSS JOIN senses AS s USING (synset_id)
    WHERE d.word_id = ? LIMIT ?
"""
_DICTIONARIES = f"""
    SELECT m.word_id FROM clues AS c CROSS JOIN meanings AS m ON m.id = meaning_id
    WHERE c.word_id = ? AND {IN_A_DEFINITION} LIMIT ?
"""
_MEMBERS = "SELECT word_id FROM json_each(?) CROSS JOIN senses ON synset_id = value"


class Shortlister:
    def __init__(self, vocabulary: Vocabulary, frequencies: Array) -> None:
        self._vocabulary = vocabulary
        self._fame = _FAME * np.log1p(np.minimum(frequencies, _WELL_KNOWN))
        self._having = cached(_WORDS_KEPT, self._read)

    def _read(self, word: int, rows: int) -> Weighted:
        """The words that have a word among their descriptors or in a definition."""
        listed, scores = columns(self._vocabulary, "word_id score", _LISTS, word, rows)
        parts = [Weighted(listed, _LISTED + np.sqrt(scores / SCALE))]
        for select in (_WORDNETS, _DICTIONARIES):
            defined = np.unique(columns(self._vocabulary, "word_id", select, word, rows)[0])
            parts.append(Weighted(defined, np.full(len(defined), _DEFINED)))
        ids, weights = Weighted.joined(parts)
        return Weighted(ids.astype(np.int32), weights.astype(np.float32))

    def _meeting(self, wanted: Wanted) -> Weighted:
        synsets = np.concatenate((wanted.synsets.ids, wanted.linked.ids)).tolist()
        linked = np.unique(columns(self._vocabulary, "word_id", _MEMBERS, as_json(synsets))[0])
        parts = [Weighted(linked, np.full(len(linked), _LINKED))]
        parts.append(Weighted(wanted.described.ids, _LISTED + wanted.described.weights))
        parts += [self._having(word, _ROWS) for word in wanted.same]
        for word, weight in wanted.like.items():
            ids, weights = self._having(word, _ROWS_OF_A_SYNONYM)
            parts.append(Weighted(ids, weights * weight * _LIKE))
        return Weighted.joined(parts)

    def best(self, clues: list[Wanted], weights: Array, size: int) -> list[int]:
        """Up to `size` words, without those of the description itself."""
        scores = np.zeros(len(self._fame), np.float32)
        for wanted, weight in zip(clues, weights.tolist(), strict=True):
            ids, strengths = self._meeting(wanted)
            words, places = np.unique(ids, return_inverse=True)
            most = Weighted(places, strengths).dense(len(words))
            others = np.minimum(np.bincount(places, strengths, len(words)) - most, 1)
            scores[words] += weight * (most + _AGAIN * others)
        scores[[word for wanted in clues for word in wanted.same]] = 0
        words = np.flatnonzero(scores > 0)
        totals = scores[words] + self._fame[words]
        least = np.partition(totals, -size)[-size] if len(words) > size else 0
        words, totals = words[totals >= least], totals[totals >= least]
        chosen: list[int] = words[np.argsort(-totals, kind="stable")[:size]].tolist()
        return chosen
