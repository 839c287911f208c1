"""The small integers that the tables use in place of names. They are part of the file format."""

from enum import IntEnum, IntFlag

from lexdb.errors import QueryError

POS = "nvar"
NOUN, VERB, ADJECTIVE, ADVERB, ANY_POS = range(5)

# Stored weights, shares and scores are whole thousandths.
SCALE = 1000


class Tag(IntEnum):
    """An inflection, under its Penn Treebank name."""

    NN = 0
    NNS = 1
    VB = 2
    VBZ = 3
    VBD = 4
    VBN = 5
    VBG = 6
    JJ = 7
    JJR = 8
    JJS = 9
    RB = 10
    RBR = 11
    RBS = 12


TAGS_OF_POS = (range(0, 2), range(2, 7), range(7, 10), range(10, 13))
BASE_TAG = tuple(tags[0] for tags in TAGS_OF_POS)
POS_OF_TAG = tuple(pos for pos, tags in enumerate(TAGS_OF_POS) for _ in tags)


class Pair(IntEnum):
    """What the others in a row of `pair_counts` are to its word."""

    DOCUMENT = 0  # the documents that hold any form of the lemma
    NEXT = 1  # the token after the form
    PREVIOUS = 2
    NEXT_CONTENT = 3  # the next content lemma in the clause, function words skipped
    PREVIOUS_CONTENT = 4
    NEAR = 5  # content lemmas two or three content words away, on either side
    AND = 6  # "X and Y", "X or Y", on either side
    WINDOW = 7  # the nearest noun within six words
    IS = 8  # "X is Y"
    IS_A = 9  # "X is a Y"
    HAS = 10  # "X has Y", "X with Y", "X's Y"
    OF = 11  # "Y of the X"
    OBJECT_OF = 12  # "Y the X"
    USED_FOR = 13  # "X is used for Y", "Y it with an X"
    MADE_OF = 14  # "X is made of Y"
    IN = 15  # "X in the Y"
    FRAME = 16  # the lemma's frames, which `grammar_codes` numbers
    TAG = 17  # the tags that the form was given, as `WordClass` numbers them
    # From IS to IN, and in the next four, X may be a name or a term of several words.
    DOES = 18  # a verb that has X as its subject
    APPOSED = 19  # "the physicist X", "X, a physicist", "President X", "the city of X"
    AROUND = 20  # the content words and names near a name or a term
    MENTION = 21  # how a name or a term was written: in full, or in a short form
    # In the rest, the word is the title of an article.
    ARTICLE_CLASS = 22  # what its opening says that it is; the first class named counts most
    ARTICLE_OPENING = 23  # the words and names of its opening; the earliest count most
    ARTICLE_SAYS = 24  # those of the sentences that have it as their subject
    ARTICLE_WORDS = 25  # those of the whole article


# The relations whose `others` are not words. Arcs have further relations: see `grammar_codes`.
NOT_WORDS = (Pair.DOCUMENT, Pair.FRAME, Pair.TAG)

# One sighting is worth keeping in these, however large the corpus is.
OF_ARTICLES = (Pair.ARTICLE_CLASS, Pair.ARTICLE_OPENING, Pair.ARTICLE_SAYS, Pair.ARTICLE_WORDS)

# Each of these is stored in both directions, so that either word finds the other.
MIRROR = {
    Pair.NEXT: Pair.PREVIOUS,
    Pair.NEXT_CONTENT: Pair.PREVIOUS_CONTENT,
    Pair.NEAR: Pair.NEAR,
    Pair.AND: Pair.AND,
}

# Together, the content lemmas within three content words. A starter pools them all under NEAR.
NEARBY = (Pair.NEAR, Pair.NEXT_CONTENT, Pair.PREVIOUS_CONTENT)


class Link(IntEnum):
    """A wordnet relation between two synsets or two words."""

    HYPERNYM = 0
    SIMILAR = 1
    PART = 2
    SUBSTANCE = 3
    INSTANCE_OF = 4
    ANTONYM = 5
    PERTAINYM = 6
    PLURAL = 7
    SPELLING = 8  # the word is another way to write the target
    # The adjective cannot precede a noun when it means the target, or at all if that is itself.
    NOT_BEFORE_NOUN = 9
    RELATED = 10  # by derivation, cause or membership; stored once, from the lower id
    TOPIC = 11  # the target is the subject that the synset belongs to
    WRONG = 12  # the user says that the two words are not synonyms; stored in both directions
    USUAL_SPELLING = 13  # a corpus writes the word as the target more often than in any other way


class Space(IntEnum):
    """A kind of row in `vectors`."""

    LSA = 0
    NOUN_SYNTAX = 2
    VERB_SYNTAX = 3
    ADJECTIVE_SYNTAX = 4
    ADVERB_SYNTAX = 5


SYNTAX_OF_POS = tuple(Space)[1:]  # one space, with a vector for each use of a word


# The last four are those of verbs and adjectives: who does it, to what, how, and what has it.
KINDS = (
    *("broader", "attribute", "instance", "metaphor", "part", "action", "related"),
    *("subject", "object", "manner", "bearer"),
)

# What a descriptor rests on, as bits. Only the first two were harvested from frames.
BASES = (
    *("frames", "web", "patterns", "wordnet", "concepts", "cooccurrence", "similar"),
    *("article", "dictionary"),
)

# The `scale` of corpus frames and of the window baseline. A search service's is its source's id.
CORPUS_SCALE, WINDOW_SCALE = 0, -1


class Register(IntFlag):
    """Why a sense or a candidate is not offered by default."""

    OFFENSIVE = 1
    ARCHAIC = 2


_POS_NAMES = (
    "n noun propn nn nns nnp nnps",
    "v verb aux md vb vbd vbg vbn vbp vbz",
    "a s j adj adjective jj jjr jjs",
    "r adv adverb rb rbr rbs wrb",
)
_POS_BY_NAME = {name: pos for pos, names in enumerate(_POS_NAMES) for name in names.split()}
_CLOSED_CLASSES = (
    "adp cconj conj det intj num part prt pron punct sconj sym x "
    "cc cd dt ex fw in ls pdt pos prp prp$ rp to uh wdt wp wp$"
)


def parse_pos(name: str) -> int | None:
    """The part of speech for a WordNet, Penn or Universal tag; None for a closed class."""
    key = str(name).lower()
    if key not in _POS_BY_NAME and key not in _CLOSED_CLASSES.split():
        raise QueryError(
            f"Unknown part of speech {name!r}. Use n, v, a or r, or a Penn or Universal tag."
        )
    return _POS_BY_NAME.get(key)
