"""What queries return. `dataclasses.asdict` of a record is what `--json` prints."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Substitute:
    """A word that could stand for the target.

    `text[:start] + replacement + text[end:]` is the new sentence.
    """

    lemma: str
    replacement: str
    start: int
    end: int
    score: float
    signals: dict[str, float] | None = None
    sense: str | None = None  # the key of the target's sense that it stands for
    label: str | None = None  # of that sense
    reasons: list[str] | None = None  # with `explain`: what counted for it, the weightiest first
    objections: list[str] | None = None  # and what counted against it

    def apply(self, text: str) -> str:
        """Return the text that was asked about, with this substitute in place."""
        return text[: self.start] + self.replacement + text[self.end :]


@dataclass(slots=True)
class RankedSense:
    """A sense that a word may have in its sentence."""

    key: str  # its WordNet sense key, or else one such as "post#n12", which has no "%"
    probability: float
    label: str  # words that could stand for it, and after a colon, words that it goes with
    definition: str | None  # a starter has none
    clues: list[str] | None = None  # with `explain`: the words of the text that speak for it


@dataclass(slots=True)
class WordSenses:
    """A word of a text, as it was understood, and its senses with the likeliest first."""

    word: str
    lemma: str | None
    pos: str | None
    start: int
    end: int
    senses: list[RankedSense]
    note: str | None = None


@dataclass(slots=True)
class Substitution:
    """A target word, as it was understood, and its substitutes with the best first."""

    word: str
    lemma: str | None
    pos: str | None
    start: int
    end: int
    substitutes: list[Substitute]
    note: str | None = None  # why there are none, or what else the user should know
    senses: list[RankedSense] | None = (
        None  # with `by_sense` or `explain`: those of the substitutes
    )


@dataclass(slots=True)
class Sense:
    """A wordnet sense of a word, or what one other source lists for it."""

    pos: str | None
    source: str
    synonyms: list[str]
    count: int | None = None  # how often the wordnet's tagged text has this sense
    gloss: str | None = None
    related: list[str] | None = None  # the members of its broader and similar senses
    lemma: str | None = None  # whose sense it is: "saw" has those of "see" too
    key: str | None = None  # these two are as in `RankedSense`
    label: str | None = None


@dataclass(slots=True)
class Synonyms:
    """A word's senses, with the commonest first."""

    word: str
    senses: list[Sense]
    note: str | None = None


@dataclass(slots=True)
class Concept:
    """The title of an article, and its weight in an ESA vector or cosine."""

    concept: str
    weight: float


@dataclass(slots=True)
class Similarity:
    """How alike two words are. A score is None if the database lacks the data for it."""

    word1: str
    word2: str
    esa: float | None
    lsa: float | None
    dsim: float | None
    dsim_reverse: float | None
    concepts: list[Concept]  # those that add most to the ESA cosine
    note: str | None = None


@dataclass(slots=True)
class Source:
    """A wordnet, thesaurus, dictionary, corpus or search service that the data came from."""

    name: str
    kind: str
    licence: str
    credit: str
    weight: float
    documents: int
    tokens: int
    frozen: bool  # it came with the starter, and cannot be unloaded
    has_synonyms: bool


@dataclass(slots=True)
class Info:
    """What a database holds."""

    path: str
    language: str
    format: int
    words: int
    sources: list[Source]
    note: str | None = None
    # The rankings, of "senses", "substitution" and "descriptors", for which the database stores
    # weights that differ from lexdb's own. The stored ones are used.
    own_weights: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Snippet:
    """A place where an expression was seen. A starter has only the title."""

    title: str | None
    url: str | None
    before: str | None
    text: str | None
    after: str | None


@dataclass(slots=True)
class Expression:
    """A comparative expression, such as "as white as snow", and how often one source has it."""

    expression: str  # the frame, filled with the two lemmas
    frame: str
    source: str
    frequency: int
    snippets: list[Snippet]

    @property
    def is_quoted(self) -> bool:
        """Whether a snippet has its text, as those from a user's own files and harvests do."""
        return any(snippet.text for snippet in self.snippets)


@dataclass(slots=True)
class Descriptor:
    """A word that says what another is like.

    `basis` names the kinds of evidence for it. "frames" and "web" mean that the pair was seen in a
    comparative expression. A descriptor with neither was inferred.
    """

    descriptor: str
    score: float
    share: float  # its score, over the sum of the scores of the word's descriptors
    frequency: int  # how often the pair was seen in frames, or nearby for the `window` method
    kind: str
    basis: list[str]
    evidence: list[Expression] | None = None


@dataclass(slots=True)
class DescribedSense:
    """One sense of a word, and its descriptors with the best first."""

    key: str | None  # as in `RankedSense`; None if no wordnet has the sense
    label: str  # the full name or title that the word stands for, or else words for the sense
    pos: str | None
    probability: float
    descriptors: list[Descriptor]
    rank: int  # from 1, among the word's senses when no sentence is given
    lemma: str  # whose sense it is: "Python" has those of "python" too


@dataclass(slots=True)
class Description:
    """The descriptors of one sense of a word, with the best first, and then all its senses."""

    word: str
    lemma: str | None  # the spelling that it was found under
    descriptors: list[Descriptor]
    note: str | None = None
    senses: list[DescribedSense] = field(default_factory=list)  # the chosen one is first


@dataclass(slots=True)
class SharedDescriptor(Descriptor):
    """A descriptor that two words have. Its `share` is the geometric mean of theirs."""

    share1: float = 0
    share2: float = 0


@dataclass(slots=True)
class Comparison:
    """The descriptors that two words share, and those that set each one apart."""

    word1: str
    word2: str
    shared: list[SharedDescriptor]
    only1: list[Descriptor]
    only2: list[Descriptor]
    note: str | None = None
    sense1: DescribedSense | None = None  # the senses that were compared
    sense2: DescribedSense | None = None


@dataclass(slots=True)
class Example:
    """A word that some descriptors describe."""

    word: str
    score: float  # the chance that it is the word that was meant
    descriptors: list[str]  # which of the query's descriptors, or of its words, it has


@dataclass(slots=True)
class Examples:
    """The words that some descriptors describe, with the best first."""

    descriptors: list[str]
    examples: list[Example]
    note: str | None = None


@dataclass(slots=True)
class Expansion:
    """Search queries that each pair a word with one of its descriptors."""

    query: str
    queries: list[str]
    note: str | None = None


@dataclass(slots=True)
class Association:
    """A word that stands in the relations that were asked for."""

    word: str
    score: int  # it only orders the results of one query
    tags: list[str] | None = None  # "query" for an echo, parts of speech, and "f:" with a frequency
    defs: list[str] | None = None  # each is a part of speech, a tab and a definition
    headword: str | None = None  # the lemma that the definitions are of, if the word is inflected


@dataclass(slots=True)
class Collocation:
    """A collocate. The relation says what it is to the word: "tea" is an `object` of "drink"."""

    relation: str
    collocate: str
    frequency: int  # how often the two were seen in this relation
    score: float  # logDice, which is at most 14
    pos: str  # of the word
    lemma: str  # whose collocate it is: "saw" has those of "see" too
    collocate_pos: str


@dataclass(slots=True)
class Collocations:
    """A word's collocates, by part of speech and relation, with the best of each first."""

    word: str
    collocations: list[Collocation]
    note: str | None = None


@dataclass(slots=True)
class Edit:
    """One replacement in a rewritten text. The offsets are those of the original text."""

    start: int
    end: int
    original: str
    replacement: str
    confidence: float


@dataclass(slots=True)
class Rewriting:
    """A rewritten text, or a piece of one, and the edits that made it."""

    text: str
    edits: list[Edit]


@dataclass(slots=True)
class Discovery:
    """A term of a user's corpus, and a synonym that can stand for it there, if it has one."""

    word: str
    synonym: str | None
    kind: str
    score: float  # the chance that it is right for this corpus
    evidence: str
    snippet: str | None
    title: str | None  # of the document that the snippet is from
    source: str  # the name of the corpus


@dataclass(slots=True)
class Discoveries:
    """The pairs that were discovered and then the terms, with the best of each first."""

    discoveries: list[Discovery]
    total: int  # how many there are, of which only the first may have been asked for
    note: str | None = None
