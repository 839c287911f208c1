"""The numbers under which arcs and frames are stored. They are part of the file format."""

from enum import IntEnum

from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB

PREPOSITIONS = 24  # the most that a language may list in `Language.prepositions`


class Relation(IntEnum):
    """What the dependent of an arc is to its head."""

    OBJECT = 0  # a verb's object, or the subject of its passive
    SUBJECT = 1
    MODIFIER = 2  # an adjective before its noun
    PREDICATE = 3  # an adjective that a noun is said to be
    COMPOUND = 4  # a noun before another
    POSSESSOR = 5
    ADVERB = 6  # of a verb
    DEGREE = 7  # an adverb of an adjective
    AND = 8  # the second of two nouns
    IS_A = 9  # a class that a noun is said to be in
    HAS = 10  # what a noun is said to have
    USED_FOR = 11  # a verb or noun that says what a noun is used for
    MADE_OF = 12
    AND_VERB = 13
    AND_ADJECTIVE = 14
    AND_ADVERB = 15
    # A noun after a preposition. Each of these begins a run with a code for each preposition.
    VERB_PREPOSITION = 16
    NOUN_PREPOSITION = 16 + PREPOSITIONS
    ADJECTIVE_PREPOSITION = 16 + 2 * PREPOSITIONS


AND_OF_POS = (Relation.AND, Relation.AND_VERB, Relation.AND_ADJECTIVE, Relation.AND_ADVERB)
_NOT_COUNTED = (-1, -1)  # these arcs are stored only as evidence for descriptors
_ENDS = {
    Relation.OBJECT: (VERB, NOUN),
    Relation.SUBJECT: (VERB, NOUN),
    Relation.MODIFIER: (NOUN, ADJECTIVE),
    Relation.PREDICATE: (NOUN, ADJECTIVE),
    Relation.COMPOUND: (NOUN, NOUN),
    Relation.POSSESSOR: (NOUN, NOUN),
    Relation.ADVERB: (VERB, ADVERB),
    Relation.DEGREE: (ADJECTIVE, ADVERB),
    **{relation: (pos, pos) for pos, relation in enumerate(AND_OF_POS)},
}
# The parts of speech of the head and of the dependent, for each code of a relation.
POS_OF_ENDS = (
    *(_ENDS.get(Relation(code), _NOT_COUNTED) for code in range(Relation.VERB_PREPOSITION)),
    *((head, NOUN) for head in (VERB, NOUN, ADJECTIVE) for _ in range(PREPOSITIONS)),
)

# A link is a relation as one of its ends sees it: twice its code for the head, and 1 more for the
# dependent. `pair_counts` has each word's arcs under the relation `FIRST_LINK + link`.
LINKS = 2 * len(POS_OF_ENDS)
FIRST_LINK = 100


class Complement(IntEnum):
    """A word's frame: what follows it. The frame of a passive verb is that of its active."""

    NOTHING = 0
    OBJECT = 1
    TWO_OBJECTS = 2  # gave her a book
    TO = 3  # wants to go
    OBJECT_TO = 4  # told us to go
    CLAUSE = 5  # said that it rained
    OBJECT_CLAUSE = 6  # told us that it rained
    QUESTION = 7  # wondered why it rained
    ING = 8  # enjoys swimming
    OBJECT_ING = 9  # kept us waiting
    BARE = 10  # helps pay
    OBJECT_BARE = 11  # let us go
    ADJECTIVE = 12  # seems happy
    OBJECT_ADJECTIVE = 13  # made us happy
    HIDDEN = 14  # a Japanese passive or causative, which does not show what the plain verb takes
    # Each of these begins a run with a code for each preposition.
    PREPOSITION = 16  # relies on us
    OBJECT_PREPOSITION = 16 + PREPOSITIONS  # blames us for it


COMPLEMENTS = 16 + 2 * PREPOSITIONS


class Position(IntEnum):
    """How a word stands in its own phrase. Its codes follow those of `Complement`."""

    OTHER = COMPLEMENTS
    COUNTED = COMPLEMENTS + 1  # a singular noun after "a", "one" or "each"
    PLURAL = COMPLEMENTS + 2
    BARE = COMPLEMENTS + 3  # a singular noun with no determiner, or with one such as "much"
    ATTRIBUTIVE = COMPLEMENTS + 4  # before the noun that it describes
    PREDICATIVE = COMPLEMENTS + 5  # an adjective with no noun after it
    PASSIVE = COMPLEMENTS + 6


FRAMES = COMPLEMENTS + len(Position)  # the codes of both kinds
FRAME_STRIDE = 128  # a row of `Pair.FRAME` has the counts of `pos * FRAME_STRIDE + code`
