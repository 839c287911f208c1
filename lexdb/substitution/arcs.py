"""The arcs that a target has with the other words of its sentence."""

from typing import NamedTuple

from lexdb.storage.codes import VERB
from lexdb.storage.grammar_codes import POS_OF_ENDS, Complement, Relation
from lexdb.text.base import Language
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary


class Arc(NamedTuple):
    link: int  # as the target sees it
    word: int  # the id of the lemma at its other end, in its standard spelling
    pos: int  # of that lemma


OBJECT_LINK = 2 * Relation.OBJECT


def object_link(language: Language, target: Target) -> int:
    """The link to what a substitute would take as its object.

    In "went through surgery", the analyser gives the noun to the preposition.
    """
    if len(target.tokens) > 1 and target.pos == VERB and target.complement == Complement.OBJECT:
        last = target.passage.forms[target.tokens[-1]]
        if last in language.prepositions:
            return 2 * (Relation.VERB_PREPOSITION + language.prepositions.index(last))
    return OBJECT_LINK


def arcs_of(vocabulary: Vocabulary, target: Target) -> list[Arc]:
    """Only arcs of the kinds that corpora are counted for, to words that the database has."""
    found, to_object = [], object_link(vocabulary.language, target)
    for relation, *ends in target.passage.arcs_at(target.index):
        side = ends.index(target.index)
        other, (own_pos, pos) = ends[1 - side], POS_OF_ENDS[relation][:: 1 - 2 * side]
        fits = own_pos == target.pos and pos == target.passage.pos(other)
        if (
            fits
            and other not in target.tokens
            and (word := vocabulary.lemma_of(target.sentence.lemma(other)))
        ):
            link = OBJECT_LINK if 2 * relation + side == to_object else 2 * relation + side
            found.append(Arc(link, vocabulary.standard.get(word, word), pos))
    return found
