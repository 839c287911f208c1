"""Analyse Japanese tokens, which carry their own word classes, into arcs and frames."""

import numpy as np

from lexdb.storage.grammar_codes import Complement, Position
from lexdb.text.caching import collector_paused
from lexdb.text.japanese.arcs import Arc, Clause
from lexdb.text.japanese.phrases import phrases
from lexdb.text.japanese.statements import statements
from lexdb.text.japanese.tokens import fields
from lexdb.text.sentence import Arcs, Sentence, WordClass
from lexdb.text.tokens import Tokens
from lexdb.text.untagged import untagged


@collector_paused()
def analysed(tokens: Tokens) -> Sentence:
    sentence, distinct = untagged(tokens), list(map(fields, tokens.keys))
    sentence.tags = np.array([WordClass[word.tag] for word in distinct], int)[sentence.types]
    types = sentence.types.tolist()
    kinds = "".join(map([word.kind for word in distinct].__getitem__, types))
    lemmas = list(map([word.lemma for word in distinct].__getitem__, types))
    # No arc crosses the end of a line, because chat and lists often have no full stops.
    opens = (np.diff(sentence.sentences, prepend=-1) > 0) | (tokens.places().line_breaks > 0)
    arcs: list[Arc] = []
    for found in phrases(tokens.keys, types, [*np.flatnonzero(opens).tolist(), len(types)]):
        clause = Clause(found, kinds)
        arcs += clause.arcs()
        arcs += statements(clause, lemmas)
        _set_frames(sentence, clause)
    relations, heads, dependents = np.array(arcs, int).reshape(-1, 3).T
    sentence.arcs = Arcs.joined([(relations, heads, dependents)])
    return sentence


def _set_frames(sentence: Sentence, clause: Clause) -> None:
    """A verb's frame says whether it has を, unless its voice hides what the plain verb takes."""
    for i, phrase in enumerate(clause.phrases):
        if phrase.kind == "V":
            voice = phrase.ending.voice
            if voice != "causative" and "を" in clause.arguments.get(i, ()):
                sentence.complements[phrase.head] = Complement.OBJECT
            elif voice != "active":
                sentence.complements[phrase.head] = Complement.HIDDEN
            if voice == "passive":
                sentence.positions[phrase.head] = Position.PASSIVE
