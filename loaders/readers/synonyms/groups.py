"""What every thesaurus and dictionary reader yields."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexdb.storage.codes import ANY_POS
from lexdb.storage.labels import Label


class Meaning(NamedTuple):
    """One sense of a headword."""

    gloss: str = ""
    examples: Sequence[str] = ()
    synonyms: Mapping[str, float] = {}  # other words for this sense, each with a count or weight
    labels: Mapping[Label, float] = {}  # how firmly each is given, from 0 to 1
    topics: Sequence[str] = ()  # subject labels as written: computing, Internet, finance
    # It is dated, historical, rare, dialectal, nonstandard, poetic, or of a region other than the
    # US and the UK. That a sense is obsolete is among its labels.
    is_marginal: bool = False


class Group(NamedTuple):
    """Each of `synonyms` can stand for each of `words`."""

    words: Sequence[str]
    synonyms: Sequence[str]
    pos: int = ANY_POS
    weight: float = 1.0
    # For each sense of the words, its labels and how firmly each is given, from 0 to 1.
    senses: Sequence[Mapping[Label, float]] = ()
    meanings: Sequence[Meaning] = ()  # the senses of `words[0]` in `pos`, in the dictionary's order
    is_wrong: bool = False  # the user says that these are not synonyms
    spellings: Sequence[str] = ()  # other ways to write `words[0]`
    variants: Mapping[str, Sequence[str]] = {}  # what stands in for a word if it is commoner
    # The translations of one entry, with their weights. Its spellings are `words`.
    glosses: Mapping[str, float] = {}
    is_basic: bool = False  # its words are wanted even if no other source has them
    is_tentative: bool = False  # it holds only for those of its words that can be of `pos`
