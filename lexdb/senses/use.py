"""What a signal needs in order to compare a word's senses with one use of the word."""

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
_UNSEEN = np.array([2.0, 4.0])[:, None, None]
_SHARPNESS = 3  # a power of the cosine of two fillers
_NO_LIKE_FILLER = 0.05


class Use:
    """A word's senses in one sentence."""

    def __init__(
        self, figures: WordFigures, grammar: Grammar, word: Word, setting: Setting
    ) -> None:
        self.figures, self.grammar, self.word, self.senses = figures, grammar, word, word.senses
        self.setting, self.around = setting, setting.around
        clues = [*setting.clues, *((Clue.ARC + arc.link, arc.word) for arc in setting.arcs)]
        self.kinds = [clue for clue, _ in clues]
        self.own, self.shared = self._odds([clue << WORD_BITS | word for clue, word in clues])
        self.nearest = self._nearest_fillers()
        around, width = self.around, figures.lsa.shape[1]
        topics = np.vstack([around.topics, around.topic, around.far_topic]).T / np.float32(LENGTH)
        # [sense, word]: the cosines with each nearby word, then with the near and the far topic.
        self.subject: Array = self.senses["subject"][:, :width] @ topics
        self.company: Array = self.senses["company"][:, :width] @ topics

    def _odds(self, keys: list[int]) -> Array:
        """[own or shared, clue, sense]: ln of how much likelier each clue makes each sense."""
        seen = self.word.profile.seen
        counts = np.zeros((2, len(keys), len(self.senses)))
        starts, ends = seen["key"].searchsorted(np.add.outer([0, 1], keys)).tolist()
        for i, (start, end) in enumerate(zip(starts, ends, strict=True)):
            if start < end:
                some = seen[start:end]
                counts[:, i, some["sense"]] = some["own"], some["shared"]
        expected = counts.sum(axis=2, keepdims=True) + _UNSEEN
        odds: Array = np.log((counts / self.word.sizes[:, None, :] + _UNSEEN) / expected)
        return odds

    def summed(self, odds: Array, first: int, last: int) -> Array | None:
        """The sum of the odds from the clues of some kinds."""
        rows = [odds[i] for i, kind in enumerate(self.kinds) if first <= kind < last]
        return sum(rows[1:], rows[0]) if rows else None

    def slot_fit(self) -> Array | None:
        """The cosine of each sense's words with those that usually stand where the word does."""
        if not self.setting.arcs:
            return None
        links, rows = np.array([(arc.link, arc.row) for arc in self.setting.arcs]).T
        slots = self.grammar.vectors(self.grammar.slots(rows, links ^ 1))
        fit: Array = self.senses["usage"][:, : slots.shape[1]] @ slots.sum(axis=0) / LENGTH
        return fit

    def _nearest_fillers(self) -> Array | None:
        """[own or shared, sense]: how like the words that it has had arcs with are those here."""
        figures, seen, total = self.figures, self.word.profile.seen, None
        for arc in self.setting.arcs:
            first = Clue.ARC + arc.link << WORD_BITS
            start, end = seen["key"].searchsorted([first, first + (1 << WORD_BITS)]).tolist()
            if start == end:
                continue
            some, places = seen[start:end], figures.syntax_vector[:, arc.pos]
            vectors = figures.syntax.take(places[figures.row[some["key"] - first]], axis=0)
            cosines = vectors @ (figures.syntax[places[arc.row]] / np.float32(VECTOR_LENGTH**2))
            likeness = np.maximum(cosines, 0) ** _SHARPNESS
            sums = [
                np.bincount(some["sense"], likeness * np.sqrt(some[kind]), len(self.senses))
                for kind in ("own", "shared")
            ]
            odds = np.log(np.array(sums) / np.sqrt(self.word.sizes) + _NO_LIKE_FILLER)
            total = odds if total is None else total + odds
        return total
