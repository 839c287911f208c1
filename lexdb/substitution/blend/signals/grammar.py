"""Signals from the target's frame, and from the words that it has arcs with."""

import numpy as np

from lexdb.substitution.blend.in_grammar import InGrammar
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It takes what follows the word, and goes with the word's subject, object or noun."
AGAINST = "It seldom takes what follows the word, or seldom goes with the same words."

# These were set by eye.
_USUAL_USES = 20  # each word is taken to have had this many more uses, like a typical word's
_FLOOR = 0.003  # is added to every share, so that the analyser's errors count for little


@signal("grammar.frame", "It takes what follows the word as readily as the word does.")
def frame(given: InGrammar) -> Array:
    """How much smaller a share of its uses have the frame than the target's do, as a logarithm."""
    grammar, spread = given.grammar, given.candidates.runs.spread
    codes = np.array([-1 if t.complement is None else t.complement for t in given.targets])
    usual = grammar.usual_shares[given.candidates.pos, codes] * _USUAL_USES

    def share(uses: Array, codes: Array, usual: Array) -> Array:
        seen = grammar.uses_seen.take(uses)
        with_frame = grammar.frame_shares[uses, codes] * seen + usual
        return np.asarray(with_frame / (seen + _USUAL_USES) + _FLOOR)

    theirs, own = (
        share(given.uses, spread(codes), spread(usual)),
        share(given.own_uses, codes, usual),
    )
    return np.asarray(np.minimum(np.log(theirs / spread(own)), 0) * spread(codes >= 0))


@signal("grammar.takes", "The words that it usually goes with are like the ones here.")
def takes(given: InGrammar) -> Array:
    return given.by_candidate(given.as_governor())


@signal("grammar.seen", "It has been seen in the same relation with the same word.")
def seen(given: InGrammar) -> Array:
    return given.by_candidate(given.pmi)


@signal("grammar.bound", "It has been seen with a word that the word itself is bound to.")
def bound(given: InGrammar) -> Array:
    return given.by_candidate(given.cells.spread(np.maximum(given.own_pmi, 0)) * given.pmi)
