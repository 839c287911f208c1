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
def frame(given: InGrammar) -> Array | None:
    """How much smaller a share of its uses have the frame than the target's do, as a logarithm."""
    if (code := given.target.complement) is None:
        return None
    grammar, seen = given.grammar, given.uses_seen
    usual = grammar.usual_shares[given.pos, code] * _USUAL_USES
    shares = (grammar.frame_shares[:, code][given.uses] * seen + usual) / (
        seen + _USUAL_USES
    ) + _FLOOR
    rarer: Array = np.minimum(np.log(shares[:-1] / shares[-1]), 0)
    return rarer


@signal("grammar.takes", "The words that it usually goes with are like the ones here.")
def takes(given: InGrammar) -> Array | None:
    return given.as_governor()


@signal("grammar.seen", "It has been seen in the same relation with the same word.")
def seen(given: InGrammar) -> Array | None:
    return None if given.pmi is None else np.asarray(given.pmi[:, :-1].sum(axis=0))


@signal("grammar.bound", "It has been seen with a word that the word itself is bound to.")
def bound(given: InGrammar) -> Array | None:
    if given.pmi is None:
        return None
    return np.asarray(np.maximum(given.pmi[:, -1], 0) @ given.pmi[:, :-1])
