"""Find how a substitute takes the noun that the target takes: directly, or by a preposition."""

import numpy as np

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.storage.grammar import Grammar
from lexdb.storage.grammar_codes import PREPOSITIONS, Complement, Relation
from lexdb.support.arrays import Array
from lexdb.text.usage import Usage

DIRECT = PREPOSITIONS  # stands among the places of the prepositions for an object with none
ALIKE = 0.75  # the cosine of two slots that take the same kind of noun; set by reading examples
# These are shares of a word's uses, and were set by eye.
_CONSIDERED, _USUAL = 0.005, 0.05
_FAVOUR = 0.03  # is added to a slot's cosine for each time that its share is e times as large

_FIRST = {
    VERB: Relation.VERB_PREPOSITION,
    NOUN: Relation.NOUN_PREPOSITION,
    ADJECTIVE: Relation.ADJECTIVE_PREPOSITION,
}
_LINKS = {
    pos: 2 * np.array([*range(first, first + PREPOSITIONS), Relation.OBJECT])
    for pos, first in _FIRST.items()
}


def likeness(grammar: Grammar, pos: int, target: int, own: int, row: int) -> Array:
    """The cosine of a slot of the target with each of a word's, or 0 if either is unknown."""
    wanted = grammar.vectors(grammar.slot(target, _LINKS[pos].item(own)))
    return np.asarray(grammar.vectors(grammar.slots(row, _LINKS[pos])) @ wanted)


def best_way(word: Usage, cosines: Array, first_frame: int, direct: bool) -> int | None:
    """The place of the preposition whose nouns are most like the target's, if it is a usual one.

    A rare preposition that suits better rules the usual ones out: "leave" is not "go to".
    """
    objects = word.shares[Complement.OBJECT] if direct else 0
    shares = np.array([*word.shares[first_frame : first_frame + PREPOSITIONS], objects])
    favoured = cosines + _FAVOUR * np.log(np.maximum(shares, _CONSIDERED))
    best = int(np.argmax(np.where(shares >= _CONSIDERED, favoured, -1)))
    if cosines[best] < ALIKE or shares[best] < _USUAL:
        return None
    rare = (shares >= _CONSIDERED) & (shares < _USUAL)
    return None if (cosines[rare] > cosines[best] + _FAVOUR).any() else best
