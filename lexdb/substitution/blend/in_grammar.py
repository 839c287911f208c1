"""What a signal needs if it looks at the target's frame and arcs."""

import numpy as np

from lexdb.senses.sentence import Setting
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.counts import Counts
from lexdb.storage.grammar import SLOT_DIMENSIONS
from lexdb.storage.grammar_codes import FIRST_LINK
from lexdb.substitution.blend.context import Candidates
from lexdb.support.arrays import Array, look_up
from lexdb.text.target import Target

_SHARE_OF_TOKENS = (0.17, 0.11, 0.07, 0.04)  # that each part of speech has in English, roughly
_SMOOTHING = 0.5  # added to the seen and the expected count of an arc; set by eye


class InGrammar:
    """A target's candidates, in the target's place among the arcs of its sentence."""

    def __init__(
        self,
        counts: Counts,
        target: Target,
        setting: Setting,
        candidates: Candidates,
        general: bool,
    ) -> None:
        """With `general`, the arcs of the user's corpora are left out."""
        assert counts.figures and counts.grammar
        self.counts, self.figures, self.grammar = counts, counts.figures, counts.grammar
        self.target, self.candidates, self.pos = target, candidates, candidates.pos
        # The use of each candidate, and then that of the target.
        rows = np.concatenate((candidates.rows, (candidates.target,)))
        self.uses = self.grammar.use[:, self.pos][rows].astype(np.intp)
        self.uses_seen = self.grammar.uses_seen[self.uses]
        self.arcs, self._general = setting.arcs, general
        self.pmi = self._association(self.figures.word[rows])

    def as_governor(self) -> Array | None:
        """The cosine of the arcs' other ends with the usual fillers of each candidate's own slots.

        A candidate that has no such slot is given the mean of the others.
        """
        total, figures = None, self.figures
        for arc in self.arcs:
            slots = self.grammar.slots(self.candidates.rows, arc.link)
            filler = figures.syntax[figures.syntax_vector[arc.row, arc.pos], :SLOT_DIMENSIONS]
            cosines = self.grammar.vectors(slots).dot(filler / np.float32(VECTOR_LENGTH))
            known = slots > 0
            mean = float(cosines.sum()) / max(int(np.count_nonzero(known)), 1)
            np.subtract(cosines, mean, out=cosines, where=known)
            total = cosines if total is None else total + cosines
        return total

    def _association(self, words: Array) -> Array | None:
        """[arc, word]: the pointwise mutual information of some words with each arc's other end."""
        found = []
        for arc in self.arcs:
            others, amounts, _ = self.counts.neighbours(
                FIRST_LINK + (arc.link ^ 1), arc.word, self._general
            )
            if len(others):
                rate = float(amounts.sum()) / (
                    float(self.figures.tokens) * _SHARE_OF_TOKENS[self.pos]
                )
                seen = look_up(others, amounts, words).astype(np.float32)
                expected = self.uses_seen * rate
                found.append((seen + _SMOOTHING) / (expected + _SMOOTHING))
        return np.log(found) if found else None
