"""The place that a substitute has to fill, and the means to look up how any word is used."""

from typing import NamedTuple

from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.text.usage import Usage
from lexdb.text.vocabulary import Vocabulary


class Usages:
    def __init__(self, vocabulary: Vocabulary, figures: WordFigures, grammar: Grammar) -> None:
        self.vocabulary, self.language = vocabulary, vocabulary.language
        self.figures, self.grammar = figures, grammar
        self.prepositions = list(self.language.prepositions)
        self.of = vocabulary.usage

    def named(self, lemma: str, pos: int) -> Usage:
        return self.of(self.vocabulary.id_of(lemma), pos)


class Place(NamedTuple):
    """All that is asked of a substitute. Targets with equal places share their verdicts."""

    word: int  # the target's, or 0 if the other fields say all that matters of it
    pos: int
    frame: int | None
    selected: bool  # the frame belongs to the target, and does not merely follow it
    shared: bool  # the frame may belong to the construction, as in "it is odd that"
    position: int | None
    binds: bool  # only some nouns can have this position
    least_placed: float  # the share of its uses that a verb or an adjective needs there
    any_number: bool  # nothing else in the sentence agrees with its number
    compared: bool  # it is in the comparative or the superlative
    plural: bool
