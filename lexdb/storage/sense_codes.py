"""The numbers under which evidence about senses is stored. They are part of the file format."""

from enum import IntEnum, IntFlag


class Clue(IntEnum):
    """What a row of `clues` says of its meaning. Some kinds have no word, and store word 0."""

    TAGGED = 0  # how often running text was tagged with it
    CITED = 1  # how often a dictionary's example or definition uses it
    LISTED = 2  # how many dictionaries list it
    DEFINING = 3  # a word of its definition, or a subject that it is labelled with
    OPENING = 4  # a word that opens a clause of its definition
    EQUIVALENT = 5  # a word that is a whole clause of its definition
    TRANSLATED = 6  # a word with the same translation; the count is in thousandths
    SUBSTITUTE = 7  # a word that people gave for it, or that a dictionary lists for it
    NEAR = 8  # a content word near it
    LEFT = 9  # the token before it
    RIGHT = 10
    # Each of these begins a run of codes.
    FRAME = 16  # for each `Complement` and `Position`
    FORM = 96  # for each `WordClass` that it may have
    LEFT_CLASS = 128  # for each that the token before it may have
    RIGHT_CLASS = 160
    ARC = 200  # for each link; the word is at the other end of an arc in a tagged text


class Mark(IntFlag):
    """What a dictionary says of one meaning, as `meanings.marks` stores it."""

    OFFENSIVE = 1  # these two are the bits of `Register`
    ARCHAIC = 2
    MARGINAL = 4  # dated, rare or regional
    TECHNICAL = 8  # it is labelled with a subject
    TRANSITIVE = 16
    INTRANSITIVE = 32
    COUNTABLE = 64
    UNCOUNTABLE = 128
    DIGITAL = 256  # it belongs to computing or the Internet, which older wordnets barely know
