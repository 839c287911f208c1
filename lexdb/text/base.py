"""What lexdb needs to know of a language. The defaults suit one that it does not inflect."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol

from lexdb.storage.codes import BASE_TAG, NOUN, Tag
from lexdb.storage.reader import Analysis
from lexdb.text.naming import Naming
from lexdb.text.target import FitIn, Inflect, Target
from lexdb.text.traits import Token

if TYPE_CHECKING:  # these need NumPy, which a query that analyses no text does without
    from lexdb.text.names import Clause, Definition, Names, Subjects
    from lexdb.text.passages import Passage, Passages
    from lexdb.text.sentence import Sentence
    from lexdb.text.tokens import Tokens

_TOKENS_CACHED = 300_000  # most of one shard's tokens occur again in the next


class Frame(NamedTuple):
    """A comparative expression. Its name has X for the word described and Y for the descriptor."""

    name: str
    marker: str  # what stands between the two
    descriptor: Literal["class", "adjective", "noun", "predicate", "any"]  # what Y may be

    @property
    def word_first(self) -> bool:
        return self.name.index("X") < self.name.index("Y")

    def filled(self, word: str, descriptor: str) -> str:
        return re.sub("[XY]", lambda slot: word if slot[0] == "X" else descriptor, self.name)


class Match(NamedTuple):
    frame: str
    word: str
    descriptor: str
    start: int  # in tokens
    end: int


class Frames(Protocol):
    """A language's `frames` module."""

    FRAMES: Sequence[Frame]
    PROBE: str  # any word that the first frame takes as its descriptor
    EMPTY: frozenset[str]  # words that describe nothing

    def is_anchor(self, token: Token) -> bool:
        """Whether a frame may be centred on this token."""

    def matches(
        self, tokens: Sequence[Token], at: int, is_name: Callable[[str], bool]
    ) -> Iterator[Match]:
        """The frames at an anchor. `is_name` says if the document capitalises a word elsewhere."""

    def open_phrases(self, frame: Frame, word: str) -> Iterator[str]:
        """What to search for to find a frame with its descriptor left open."""


class Language(ABC):
    code: str
    token_pattern = re.compile(r"\S+")  # cuts what a target leaves over of a token
    full_stop: str
    frames: Frames
    weights_file = "weights.json"  # the name of its weights, for substitutes and for descriptors
    definitions_name_class = False  # whether the prominent word of a definition is always a class
    copula = ""  # the verb "be"
    auxiliaries: Collection[str] = ()  # the lemmas of those that are also main verbs
    modals: Collection[str] = ()  # the other auxiliaries
    degrees: Sequence[str] = ()  # the words that grade an adjective, such as "very"
    operators: Collection[str] = ()  # content words that work as grammar does, such as "only"
    intensifier = ""  # the one of those that an extreme adjective, such as "tiny", seldom takes
    negating_prefixes: Sequence[str] = ()  # those that turn a word of praise into one of blame
    typical_person = ""  # a common noun for a person
    personal: Collection[str] = ()  # the pronouns that stand for a person
    digital_subjects: Sequence[str] = ()  # the labels that dictionaries give senses of computing
    particles: Collection[str] = ()  # the words that may follow a verb as a part of it
    opposite_particles: ClassVar[Mapping[str, str]] = {}
    analyses_entries = False  # if so, the analyser respells each dictionary's words as its lemmas
    capitalises_nouns = False  # if so, a capital does not make a word a name
    conjugates = False  # whether a word takes in its auxiliaries, and is conjugated by rule
    has_varieties = False  # whether a whole text can be written in its variant spellings
    prepositions: Sequence[str] = ()  # those that its arcs and frames tell apart
    relation_aliases: ClassVar[Mapping[str, str]] = {}  # other names that a user may type
    adjunct_prepositions: Collection[str] = ()  # those of them that may follow any verb
    adverb_prepositions: Collection[str] = ()  # those, besides particles, that need no noun
    obscene: Collection[str] = ()  # these taint every synset that they are in
    series: Sequence[Sequence[Collection[str]]] = ()  # the members of one rule each other out
    offensive: Collection[str] = ()  # these are only withheld themselves
    names_spelled_as_slurs: Collection[str] = ()  # with their capitals, these are not offensive
    naming = Naming()
    stop_words: frozenset[str] = frozenset()  # a search engine drops these, even inside a phrase
    stopped_letters: re.Pattern[str] | None = None  # and may drop a part of any term with these
    split_terms: re.Pattern[str] | None = None  # some analyzers reject a term that has this
    grammar_words: frozenset[str] = frozenset()  # function words and numbers, which nobody seeks
    usage_rules: Any = None  # a module of rules that read from a wordnet how a sense is used
    # How a lemma's occurrences divide among its inflections, until a corpus says better. These were
    # set by eye for English. Without inflection, they only weigh a word's parts of speech.
    tag_shares: ClassVar[Mapping[Tag, float]] = {
        **{Tag.NN: 0.72, Tag.NNS: 0.28},
        **{Tag.VB: 0.35, Tag.VBZ: 0.08, Tag.VBD: 0.2, Tag.VBN: 0.22, Tag.VBG: 0.15},
        **{Tag.JJ: 0.95, Tag.JJR: 0.03, Tag.JJS: 0.02},
        **{Tag.RB: 0.98, Tag.RBR: 0.01, Tag.RBS: 0.01},
    }

    @abstractmethod
    def tokens(self, text: str) -> list[str]:
        """Cut a piece of text that has no white space into tokens that cover all of it."""

    @abstractmethod
    def look_up(self, token: str) -> Token:
        """What is known of one of `tokens` without its sentence."""

    @cached_property
    def _look_up(self) -> Callable[[str], Token]:
        return lru_cache(_TOKENS_CACHED)(self.look_up)

    def tokenise(self, texts: Sequence[str]) -> "Tokens":
        from lexdb.text.tokens import Tokens

        return Tokens(list(map(self.readable, texts)), self.tokens, self._look_up)

    def readable(self, text: str) -> str:
        """A text of the same length, with spaces in place of whatever is not to be read."""
        return text

    def analyse(self, text: str) -> "Sentence":
        """A text's tokens with their offsets, its sentences, and its tags, lemmas and arcs."""
        return self.analyse_tokens(self.tokenise([text]), keep_scores=True)

    def analyse_tokens(self, tokens: "Tokens", keep_scores: bool = False) -> "Sentence":
        """`analyse` for any number of texts at once, which is far quicker than one at a time."""
        from lexdb.text.untagged import untagged

        return untagged(tokens)

    def analyse_queries(self, texts: Sequence[str]) -> list["Sentence"]:
        """`analyse` for each of the texts of some queries."""
        found = self.analyse_tokens(self.tokenise(texts), keep_scores=True)
        return [found] if len(texts) == 1 else found.split(len(texts))

    def find_names(self, tokens: "Tokens", sentence: "Sentence") -> tuple["Names", "Subjects"]:
        """The names and terms of some analysed texts, and the subjects of their sentences."""
        from lexdb.text.names import Names, Subjects

        return Names(), Subjects()

    def short_forms(self, name: str) -> Iterator[str]:
        """What a text may call the bearer of a name, once it has given the name in full."""
        return iter(())

    def definition(self, clause: "Clause") -> "Definition | None":
        """What a sentence says that its subject is, if it has the form of a definition."""
        return None

    def title_class(self, title: str) -> str:
        """The word of a title that may name its class, or nothing."""
        return ""

    def title_word(self, title: str) -> tuple[str, bool] | None:
        """A title's word and whether that is a common one, unless capitals must show this."""
        return None

    @cached_property
    def exact(self) -> frozenset[str]:
        """The words that are meant exactly: the operators, and the members of the series."""
        members = (word for series in self.series for member in series for word in member)
        return frozenset([*self.operators, *members])

    @cached_property
    def passages(self) -> "Passages":
        from lexdb.text.passages import Passages

        return Passages(self.analyse_queries)

    def form(self, written: str) -> str:
        """The spelling under which a written word is counted."""
        return unicodedata.normalize("NFC", written).lower()

    def headword(self, written: str) -> str:
        """The spelling under which a word's senses are listed. Numbers are not counted as one."""
        return written.lower() if (form := self.form(written)) == "0" else form

    def listed_as(self, word: str, pos: int) -> str:
        """The lemma under which a dictionary's entry is counted."""
        return word

    def as_part(self, word: str, pos: int) -> str | None:
        """`listed_as` for an entry that may not have this part of speech; None if it cannot."""
        return word

    def may_show(self, spelling: str, lemma: str) -> bool:
        """Whether a spelling that a corpus has may be shown in place of its lemma."""
        return True

    def phrase_forms(self, entry: str) -> list[str]:
        """The tokens that a dictionary's entry is counted as."""
        return entry.split(" ") if entry.islower() else [entry]

    def constituents(self, phrase: str) -> list[str]:
        """The words whose meanings make up that of a phrase or a compound."""
        return []

    def bare(self, text: str) -> str:
        """A text with the same lemmas and fewer distinct pieces, for when order is not wanted."""
        return text

    def prepare(self) -> None:
        """Load what analysing text needs, so that forked workers share it."""
        self.analyse("x")

    def has_slur(self, word: str) -> bool:
        """Whether a word is offensive in a way that the list `offensive` cannot show."""
        return False

    def is_content(self, form: str) -> bool:
        return form[:1].isalpha()

    def dictionary(self) -> Mapping[str, Mapping[int, Sequence[str]]]:
        """The forms of each known lemma, by tag. Only loaders call this."""
        return {}

    def with_plural(
        self, known: Mapping[int, Sequence[str]], pos: int, plural: str
    ) -> Mapping[int, Sequence[str]]:
        """A lemma's forms, given those in `dictionary` and a plural that a wordnet lists."""
        return known

    def defining_words(self, gloss: str) -> dict[str, int]:
        """The content lemmas of a wordnet's definition, each with its prominence in it."""
        return {}

    def heads(self, word: str) -> Iterator[str]:
        """The endings of a compound that may be words that name its class, longest first."""
        return iter(())

    def inflect(self, lemma: str, tag: int) -> str | None:
        """The regular form of a single word, if it has one."""
        return lemma

    def uninflect(self, form: str) -> Iterator[tuple[str, int]]:
        """Each lemma and tag that would give this form by rule."""
        return iter(())

    def lemmas_by_analysis(self, written: str) -> Iterator[str]:
        """The lemma of a word whose inflected forms no database lists."""
        return iter(())

    def head(self, words: Sequence[str], pos: int) -> int:
        """Which word of a phrase inflects."""
        return 0

    def standard_spellings(self, word: str) -> Iterator[str]:
        """What the word would be in the standard spelling, were it a variant."""
        return iter(())

    def adjectives_of(self, adverb: str) -> Iterator[str]:
        """What the adverb would be derived from by rule."""
        return iter(())

    def other_scripts(self, word: str) -> Iterator[str]:
        """Other ways to type a word, to look it up under."""
        return iter(())

    def likely_pos(self, word: str) -> int:
        """The part of speech of a word that no dictionary has."""
        return NOUN

    def is_whole_word(self, text: str, start: int, end: int, *, strictly: bool) -> bool:
        """Whether a span is not part of a longer word; `strictly`, not even a hyphenated one."""
        return True

    def without_possessive(self, text: str, start: int, end: int) -> int:
        """Where a span ends without its possessive ending."""
        return end

    def marks_standard_variety(self, form: str) -> bool:
        """Whether a standard spelling tells that a text is not written in the other variety."""
        return True

    def uses_variants(self, spelling: str) -> bool:
        """Whether a choice of `--spelling` names the variety that has the variant spellings."""
        return False

    def is_usual_form(self, tag: int, occurrences: Any, of_lemma: Any) -> bool:
        """Whether a stored form is common enough to write, given its count and its lemma's."""
        return True

    def can_inflect(self, tag: Any, occurrences: Any, of_lemma: Any) -> Any:
        """Which of some words can take an inflection, given arrays of its counts and theirs."""
        return True

    def readings(self, target: Target, options: list[Analysis]) -> list[Analysis]:
        """Those of a form's readings that suit how it is written here. There is always one."""
        return options

    def refusal(self, target: Target, namedness: float) -> str | None:
        """Why a word gets no substitutes, if it is a name, a number or a function word."""
        return None

    def idiom_places(self, passage: "Passage", tokens: range) -> Iterable[tuple[range, int]]:
        """The tokens and the part of speech of each idiom that could cover some tokens."""
        return ()

    def position(self, target: Target) -> int:
        """The target's `Position`."""
        return int(target.sentence.positions[target.index])

    def marker(self, target: Target, governed: int) -> int | None:
        """The target's `marker`, given the token that its complement begins with."""
        return None

    def own_frame(self, target: Target, frame: int, governed: int) -> int:
        """The analyser's frame for the target, without what could follow any word."""
        return frame

    def shares_frame(self, target: Target) -> bool:
        """Whether the target's frame may belong to the construction that it stands in."""
        return False

    def is_preposition(self, form: str) -> bool:
        return form in self.prepositions

    def is_compared(self, target: Target) -> bool:
        """Whether an adjective or adverb is in the comparative or the superlative."""
        return target.tag not in BASE_TAG

    def measures_mass(self, target: Target) -> bool:
        """Whether a word such as "much" comes before the target, so that it cannot be counted."""
        return False

    def takes_any_number(self, target: Target) -> bool:
        """Whether a noun of another number can stand for the target, once it is worded."""
        return False

    def wording(self, target: Target, inflect: Inflect) -> FitIn:
        """What words each substitute so that it drops into the target's place."""
        return lambda lemma, repair: (lemma, target.start, target.end)
