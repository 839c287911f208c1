"""English: what its modules provide, put together as a `Language`."""

import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING

from lexdb.storage.codes import BASE_TAG, Tag
from lexdb.text.base import Language
from lexdb.text.english import (
    boundaries,
    definitions,
    frames,
    morphology,
    searching,
    tokens,
    usage,
    words,
)
from lexdb.text.english.naming import NAMING
from lexdb.text.english.words import (
    NAMES_SPELLED_AS_SLURS,
    OBSCENE,
    OFFENSIVE,
    SERIES,
)
from lexdb.text.target import FitIn, Inflect, Target
from lexdb.text.traits import CAN_BE_NOUN, IN_DICTIONARY, Token

if TYPE_CHECKING:  # these need NumPy, which a query that analyses no text does without
    from lexdb.text.english.analyser import Analyser
    from lexdb.text.english.wording import Wording
    from lexdb.text.names import Clause, Definition, Names, Subjects
    from lexdb.text.passages import Passage
    from lexdb.text.sentence import Sentence
    from lexdb.text.tokens import Tokens

_MARKS = string.punctuation.replace("-", "").replace("'", "")
_BARE = bytes.maketrans(
    (string.ascii_uppercase + _MARKS).encode(),
    (string.ascii_lowercase + " " * len(_MARKS)).encode(),
)


class English(Language):
    code = "en"
    token_pattern = tokens.TOKEN
    full_stop = "."
    frames = frames
    usage_rules = usage
    naming = NAMING
    has_varieties = True
    offensive = OFFENSIVE
    names_spelled_as_slurs = NAMES_SPELLED_AS_SLURS
    obscene = OBSCENE
    series = SERIES
    stop_words = searching.STOP_WORDS
    grammar_words = searching.GRAMMAR_WORDS
    copula = "be"
    auxiliaries = words.listed("be have do")
    modals = words.MODALS - auxiliaries
    degrees = ("more", "most", "very")
    operators = words.OPERATORS
    intensifier = "very"
    negating_prefixes = ("un", "dis")
    typical_person = "woman"
    digital_subjects = (
        "computing",
        "computer",
        "software",
        "internet",
        "online",
        "website",
        "social media",
        "user interface",
    )
    personal = frozenset(
        ["i", "me", "you", "he", "him", "she", "her", "we", "us", "who", "someone"]
    )
    particles = words.PARTICLES
    opposite_particles = words.OPPOSITE_PARTICLES
    prepositions = words.GOVERNED_PREPOSITIONS
    adjunct_prepositions = words.listed("in on at for with by through after under around across")
    adverb_prepositions = words.listed("by under about through")

    readable = staticmethod(tokens.readable)
    form = staticmethod(tokens.form)
    is_content = staticmethod(words.is_content)
    is_whole_word = staticmethod(boundaries.is_whole_word)
    without_possessive = staticmethod(boundaries.without_possessive)
    is_usual_form = staticmethod(morphology.is_usual_form)
    can_inflect = staticmethod(morphology.can_inflect)
    dictionary = staticmethod(morphology.dictionary)
    inflect = staticmethod(morphology.inflect)
    uninflect = staticmethod(morphology.uninflect)
    head = staticmethod(morphology.head)
    standard_spellings = staticmethod(morphology.american_spellings)
    adjectives_of = staticmethod(morphology.adjectives_of)

    def defining_words(self, gloss: str) -> dict[str, int]:
        return definitions.defining_words(gloss, self)

    def tokens(self, text: str) -> list[str]:
        return tokens.split(text)

    def look_up(self, token: str) -> Token:
        return self._analyser.look_up(token)

    @cached_property
    def _look_up(self) -> Callable[[str], Token]:
        """The analyser has its own cache."""
        return self._analyser.look_up

    def analyse_tokens(self, tokens: "Tokens", keep_scores: bool = False) -> "Sentence":
        return self._analyser.analyse(tokens, keep_scores)

    @cached_property
    def _analyser(self) -> "Analyser":
        from lexdb.text.english.analyser import Analyser
        from lexdb.text.english.tagger import MODEL, read_tagger

        return Analyser(read_tagger(MODEL))

    def is_preposition(self, form: str) -> bool:
        return form in words.PREPOSITIONS

    def is_compared(self, target: Target) -> bool:
        return super().is_compared(target) or not words.DEGREES.isdisjoint(target.left[:1])

    def measures_mass(self, target: Target) -> bool:
        return bool(target.left) and target.left[0] in words.MASS_AMOUNTS

    # These read an analysis, so their modules need NumPy and are imported late.

    def find_names(self, tokens: "Tokens", sentence: "Sentence") -> tuple["Names", "Subjects"]:
        from lexdb.text.english.names import find_names
        from lexdb.text.english.subjects import find_subjects
        from lexdb.text.english.tagged import Tagged

        text = Tagged(tokens, sentence)
        return find_names(text), find_subjects(text)

    @cached_property
    def short_forms(self) -> Callable[[str], Iterator[str]]:
        from lexdb.text.english.names import short_forms

        return short_forms

    @cached_property
    def definition(self) -> Callable[["Clause"], "Definition | None"]:
        from lexdb.text.english.openings import definition

        return definition

    def title_class(self, title: str) -> str:
        first, *rest = title.lower().split(" ")
        head = self.look_up([first, *takewhile(lambda w: w not in words.PREPOSITIONS, rest)][-1])
        is_noun = head.traits & IN_DICTIONARY and head.traits & CAN_BE_NOUN
        return head.lemmas[0] if is_noun else ""

    @cached_property
    def refusal(self) -> Callable[[Target, float], str | None]:
        from lexdb.text.english.refusals import refusal

        return refusal

    @cached_property
    def idiom_places(self) -> "Callable[[Passage, range], Iterable[tuple[range, int]]]":
        from lexdb.text.english.idioms import idiom_places

        return idiom_places

    @cached_property
    def position(self) -> Callable[[Target], int]:
        from lexdb.text.english.position import position

        return position

    @cached_property
    def marker(self) -> Callable[[Target, int], int | None]:
        from lexdb.text.english.position import marker

        return marker

    @cached_property
    def own_frame(self) -> Callable[[Target, int, int], int]:
        from lexdb.text.english.adjuncts import own_frame

        return own_frame

    @cached_property
    def shares_frame(self) -> Callable[[Target], bool]:
        from lexdb.text.english.adjuncts import shares_frame

        return shares_frame

    @cached_property
    def takes_any_number(self) -> Callable[[Target], bool]:
        from lexdb.text.english.position import takes_any_number

        return takes_any_number

    def wording(self, target: Target, inflect: Inflect) -> FitIn:
        return self._wording(target, inflect).fit_in

    @cached_property
    def _wording(self) -> "type[Wording]":
        from lexdb.text.english.wording import Wording

        return Wording

    def prepare(self) -> None:
        super().prepare()
        morphology.readings().get("is")  # the comparative frames read the dictionary

    def other_scripts(self, word: str) -> Iterator[str]:
        if not word.isascii():
            yield tokens.without_accents(word)

    def with_plural(
        self, known: Mapping[int, Sequence[str]], pos: int, plural: str
    ) -> Mapping[int, Sequence[str]]:
        """The wordnet's plural is used only where the dictionary lacks this part of speech."""
        return known if BASE_TAG[pos] in known else {Tag.NNS: [plural]}

    def marks_standard_variety(self, form: str) -> bool:
        return "iz" not in form  # Oxford spelling is British, and has -ize

    def uses_variants(self, spelling: str) -> bool:
        return spelling == "uk"

    def bare(self, text: str) -> str:
        return text.encode(errors="replace").translate(_BARE).decode()
