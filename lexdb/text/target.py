"""The word to be replaced, as it was found in its text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from lexdb.storage.codes import VERB

if TYPE_CHECKING:  # these need NumPy, which a query that analyses no text does without
    from lexdb.text.passages import Passage
    from lexdb.text.sentence import Sentence


@dataclass(slots=True)
class Target:
    text: str
    start: int
    end: int
    left: list[str]  # the forms of the tokens before it, nearest first
    right: list[str]
    passage: "Passage"
    tokens: range  # those of the passage that it covers, wholly or in part
    index: int  # the one of those that heads it, or -1 if it is only a part of a token
    lemma: str | None = None
    word: int = 0  # the id of the lemma, in its standard spelling
    pos: int | None = None
    tag: int = 0
    certainty: float = 1.0  # that the lemma and part of speech are right
    refusal: str | None = None  # why it gets no substitutes
    # These three are None unless the analyser read the word as it is being taken.
    complement: int | None = None  # a `Complement`
    position: int | None = None  # a `Position`
    marker: int | None = None  # the token of its frame's preposition, "to" or bare infinitive
    particle: int | None = None  # the token of a particle that follows the object
    kept_particle: str = ""  # one that stays, since the database lacks the whole phrase
    may_grow: bool = False  # the caller gave no lemma, so a phrase around it may be meant
    is_idiom: bool = False  # a verb with other words, such as "take place"
    # The steps of its conjugation, in a language that conjugates by rule. None if they are unknown.
    form: tuple[str, ...] | None = ()

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def sentence(self) -> "Sentence":
        return self.passage.sentence

    def head(self, pos: int | None) -> int:
        """A verb phrase is headed by its first token, and any other phrase by its last."""
        return self.tokens[0 if pos == VERB else -1]


class Repair(NamedTuple):
    """What has to change around a substitute for the sentence to stay grammatical."""

    replaces_marker: bool = False  # the target's `marker` goes, and `marker` takes its place
    marker: str = ""  # a preposition, or the "to" of an infinitive, that the substitute needs
    as_mass: bool = False  # it is a mass noun, so it has no "a" and no plural
    as_plural: bool = False  # it is counted, and stands for a mass noun


NO_REPAIR = Repair()

Inflect: TypeAlias = Callable[[str, int], str | None]  # the form of a lemma that has a tag
# The replacement for a lemma and the span that it replaces, or None if it cannot be worded.
FitIn: TypeAlias = Callable[[str, Repair], tuple[str, int, int] | None]
