"""How likely a word with a capital is to be a name, to judge by the corpora and by its verb."""

from lexdb.storage.codes import Tag
from lexdb.storage.grammar import noun_vectors
from lexdb.storage.grammar_codes import Position, Relation
from lexdb.substitution.arcs import arcs_of
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These are cosines with the usual subjects of a verb, and were set by reading examples.
_OF_PEOPLE = 0.4  # that of a typical word for a person
_MARGIN = 0.25  # by which the word's own falls short of that
_SELDOM_A_NAME = 0.2  # a share of occurrences; set by eye
_EVER_A_NAME = 0.04  # the same; a word below it is personified, as in "Loneliness tore at him"
_NEXT_TO_NOTHING = 1e-6  # 0 would mean that the corpora say nothing


def namedness(vocabulary: Vocabulary, target: Target, word: int) -> float:
    """The share of a word's occurrences that have a capital, unless its verb says more.

    It is 1 in "Faith answered the phone", where a noun with no article does what only people do.
    It is next to nothing in "Research shows", where the noun is a likelier subject than a person.
    """
    counts, language = vocabulary.counts, vocabulary.language
    figures, grammar = counts.figures, counts.grammar
    share = max(counts.namedness(word), counts.namedness(target.word))
    if not (figures and grammar and share and target.tag == Tag.NN):
        return share
    rows = figures.row[[vocabulary.id_of(language.typical_person), target.word]]
    for arc in arcs_of(vocabulary, target):
        if arc.link == 2 * Relation.SUBJECT + 1:
            subjects = grammar.vectors(grammar.slots(figures.row[arc.word], 2 * Relation.SUBJECT))
            person, own = noun_vectors(figures, rows) @ subjects
            bare = target.position == Position.BARE
            if bare and share >= _EVER_A_NAME and person >= max(_OF_PEOPLE, own + _MARGIN):
                return 1
            if own > person and share < _SELDOM_A_NAME:
                return _NEXT_TO_NOTHING
    return share
