"""What a signal needs if it reads the dictionaries. Such a signal is computed when loading."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexdb.storage.codes import Link
from lexdb.substitution.blend.senses import SenseWords
from lexdb.substitution.blend.synonym_sources import SynonymSources
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, normalised, row_numbers, strongest, with_values

# How much each kind of link counts in one step from a word to its synonyms. These were tuned.
_STEP_BY_RELATIVE = 0.3  # a similar or broader synset, against 1 for the word's own
_STEP_BY_DICTIONARY = 2
_STEP_BY_THESAURUS = 0.2
_STEP_SYNONYMS = 25  # the most that a step reaches


class Product(NamedTuple):
    """A signal that is ln(1 + x / scale), where x is a cell of the product of some matrices.

    The product has a row for each word and a column for each candidate. A scale is about the
    smallest value that means something, and was set by eye.
    """

    factors: tuple[Matrix, ...]
    scale: float
    proposes: bool = True  # whether it can bring a candidate in, or only back one

    def cells(self, rows: Array | slice) -> Matrix:
        result = self.factors[0][rows]
        for factor in self.factors[1:]:
            result = result @ factor
        return result


class Links:
    """The links of one part of speech. Those of adverbs are given the adjectives' too."""

    def __init__(
        self, sources: SynonymSources, by_sense: SenseWords, pos: int, adjectives: "Links | None"
    ) -> None:
        self.sources, self.by_sense, self.pos, self.adjectives = sources, by_sense, pos, adjectives
        self.senses, self.members = sources.senses(pos), sources.members(pos)
        self.broader = sources.synset_links(Link.HYPERNYM)
        self.similar = sources.synset_links(Link.SIMILAR)
        self.thesauri = self.listed_by("thesaurus")
        self.dictionaries = sources.links("dictionary", pos)
        self.dictionary_shares = normalised(sources.total(self.dictionaries))

    def listed_by(self, kind: str) -> Matrix:
        """The weights that all the sources of one kind give each pair."""
        return self.sources.total(self.sources.links(kind, self.pos))

    @cached_property
    def step(self) -> Matrix:
        """One step of a walk from a word to its likeliest synonyms."""
        total = self.sources.total(
            [
                self.senses @ self.members,
                _STEP_BY_RELATIVE * (self.senses @ self.similar @ self.members),
                _STEP_BY_RELATIVE * (self.senses @ self.broader @ self.members),
                _STEP_BY_DICTIONARY * self.dictionary_shares,
                _STEP_BY_THESAURUS * normalised(self.thesauri),
            ]
        )
        total = with_values(total, total.data * (row_numbers(total) != total.indices))
        return normalised(strongest(total, _STEP_SYNONYMS))


class SenseLinks(NamedTuple):
    """The same, for a signal whose product has a row for each sense in place of each word."""

    links: Links
    words: SenseWords


class Pool:
    """The candidates that the products brought in, for a signal that looks at each of those."""

    def __init__(
        self, sources: SynonymSources, targets: Array, rows: Array, products: dict[str, Array]
    ) -> None:
        self.sources, self.rows, self.products = sources, rows, products
        self.own, self.theirs = sources.spelled[targets], sources.spelled[rows]
        self.contains_target = np.strings.find(self.theirs, self.own) >= 0
