"""What a signal needs in order to compare a word's senses with one use of the word."""

from functools import cached_property

import numpy as np

from lexdb.senses.sentence import Setting
from lexdb.senses.word import Word
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.storage.profiles import LENGTH, WORD_BITS
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array

# These were tuned on SemCor.
# A clue is taken to have been seen this much more often with the senses at large: in the word's own
# counts, and in those that it shares with its synonyms.
_UNSEEN = np.array([2.0, 4.0], np.float32)[:, None, None]
_SHARPNESS = 3  # a power of the cosine of two fillers
_NO_LIKE_FILLER = 0.05

_ARC = Clue.ARC.value


class Use:
    """A word's senses in one sentence."""

    def __init__(
        self, figures: WordFigures, grammar: Grammar, word: Word, setting: Setting
    ) -> None:
        self.figures, self.grammar, self.word, self.senses = figures, grammar, word, word.senses
        self.setting, self.around = setting, setting.around
        clues = setting.clues + [(_ARC + arc.link, arc.word) for arc in setting.arcs]
        self.kinds = [clue for clue, _ in clues]
        self.own, self.shared = self._odds([clue << WORD_BITS | word for clue, word in clues])
        topics, width = self.around.topics.T / LENGTH, figures.lsa.shape[1]
        # [sense, word]: the cosines with each nearby word, then with the near and the far topic.
        self.subject: Array = self.senses["subject"][:, :width].astype(np.float32).dot(topics)
        self.company: Array = self.senses["company"][:, :width].astype(np.float32).dot(topics)

    def _odds(self, keys: list[int]) -> tuple[Array, Array]:
        """[clue, sense], own and shared: ln of how much likelier each clue makes each sense."""
        seen, entries, clues = self.word.seen, list[int](), list[int]()
        bounds = seen.keys.searchsorted(keys + [key + 1 for key in keys]).tolist()
        for clue, (start, end) in enumerate(zip(bounds, bounds[len(keys) :], strict=False)):
            entries += range(start, end)
            clues += [clue] * (end - start)
        counts, at = np.zeros((2, len(keys), len(self.senses)), "f4"), np.array(entries, np.intp)
        counts[:, clues, seen.senses.take(at)] = seen.counts.take(at, axis=1)
        expected = counts.sum(axis=2, keepdims=True) + _UNSEEN
        odds = np.log((counts / seen.sizes[:, None, :] + _UNSEEN) / expected)
        return odds[0], odds[1]

    def summed(self, odds: Array, first: int, last: int) -> Array | None:
        """The sum of the odds from the clues of some kinds."""
        total = None
        for i, kind in enumerate(self.kinds):
            if first <= kind < last:
                total = odds[i] if total is None else total + odds[i]
        return total

    def slot_fit(self) -> Array | None:
        """The cosine of each sense's words with those that usually stand where the word does."""
        if not self.setting.arcs:
            return None
        grammar, arcs = self.grammar, self.setting.arcs
        slots = [grammar.slot(arc.row, arc.link ^ 1) for arc in arcs]
        wanted = grammar.vectors(slots).sum(axis=0) / LENGTH
        fit: Array = self.senses["usage"][:, : len(wanted)].astype(np.float32).dot(wanted)
        return fit

    @cached_property
    def nearest(self) -> Array | None:
        """[own or shared, sense]: how like the words that it has had arcs with are those here."""
        figures, seen, total = self.figures, self.word.seen, None
        for arc in self.setting.arcs:
            first = _ARC + arc.link << WORD_BITS
            start, end = seen.keys.searchsorted([first, first + (1 << WORD_BITS)]).tolist()
            if start == end:
                continue
            places, senses = figures.syntax_vector[:, arc.pos], seen.senses[start:end]
            rows = figures.row.take(seen.keys[start:end] - first)
            vectors = figures.syntax.take(places[rows], axis=0).astype(np.float32)
            cosines = vectors.dot(figures.syntax[places[arc.row]] / np.float32(VECTOR_LENGTH**2))
            votes = np.maximum(cosines, 0) ** _SHARPNESS * np.sqrt(seen.counts[:, start:end])
            sums = [np.bincount(senses, votes[kind], len(self.senses)) for kind in (0, 1)]
            odds = np.log(np.array(sums, np.float32) / np.sqrt(seen.sizes) + _NO_LIKE_FILLER)
            total = odds if total is None else total + odds
        return total
