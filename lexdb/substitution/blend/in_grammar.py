"""What a signal needs if it looks at the target's frame and arcs."""

from collections.abc import Sequence

import numpy as np

from lexdb.senses.sentence import Arcs
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.counts import Counts
from lexdb.storage.grammar import SLOT_DIMENSIONS, SLOT_LENGTH
from lexdb.storage.grammar_codes import FIRST_LINK
from lexdb.substitution.blend.shortlist import Candidates
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs, sums_by
from lexdb.text.target import Target

_SHARE_OF_TOKENS = np.array([0.17, 0.11, 0.07, 0.04], "f4")  # of each part of speech, in English
_SMOOTHING = 0.5  # added to the seen and the expected count of an arc; set by eye


class InGrammar:
    """Some targets' candidates, in the targets' places among the arcs of their sentences."""

    def __init__(
        self,
        counts: Counts,
        targets: Sequence[Target],
        arcs: Arcs,
        candidates: Candidates,
        general: Array,
    ) -> None:
        """Where a target has `general`, the arcs of the user's corpora are left out."""
        assert counts.grammar
        self.figures, self.grammar = candidates.figures, counts.grammar
        self.targets, self.candidates, self.arcs = targets, candidates, arcs
        # The use in `Grammar` of each candidate, and that of each target.
        self.uses = self.grammar.use[candidates.rows, candidates.runs.spread(candidates.pos)]
        self.own_uses = self.grammar.use[candidates.targets, candidates.pos]
        # Each arc has a run of cells, with one for each of its target's candidates.
        self.cells, self._at = candidates.runs.take(arcs.use)
        self.pmi, self.own_pmi = self._association(counts, general.take(arcs.use))

    def by_candidate(self, cells: Array) -> Array:
        return sums_by(self._at, cells, self.candidates.runs.size)

    def as_governor(self) -> Array:
        """The cosine of each arc's other end with the usual fillers of each candidate's own slot.

        A candidate that has no such slot is given the mean of the others, which is made 0.
        """
        figures, grammar, arcs, cells = self.figures, self.grammar, self.arcs, self.cells
        slots = grammar.slots(self.candidates.rows.take(self._at), cells.spread(arcs.link))
        fillers = figures.syntax[figures.syntax_vector[arcs.row, arcs.pos], :SLOT_DIMENSIONS]
        dots = cells.products(grammar.slot_vectors, slots, fillers.astype(np.float32))
        known = (slots > 0).astype(np.float32)
        dots -= cells.each(dots) / np.maximum(cells.each(known), 1) * known
        return dots / (SLOT_LENGTH * VECTOR_LENGTH)

    def _association(self, counts: Counts, general: Array) -> tuple[Array, Array]:
        """The PMI of each arc's other end with each candidate, and then with the target."""
        arcs, cells, candidates = self.arcs, self.cells, self.candidates
        lists = counts.lists(
            [(link,) for link in (FIRST_LINK + (arcs.link ^ 1)).tolist()], arcs.word, general
        )
        tokens = self.figures.tokens * _SHARE_OF_TOKENS.take(candidates.pos.take(arcs.use))
        rates = lists.totals() / tokens

        def pmi(runs: Runs, words: Array, uses: Array) -> Array:
            expected = self.grammar.uses_seen.take(uses) * runs.spread(rates)
            seen = lists.counts(runs, words)
            return np.asarray(np.log((seen + _SMOOTHING) / (expected + _SMOOTHING)))

        targets = self.figures.word.take(candidates.targets.take(arcs.use))
        return (
            pmi(cells, candidates.words.take(self._at), self.uses.take(self._at)),
            pmi(Runs([1] * len(targets)), targets, self.own_uses.take(arcs.use)),
        )
