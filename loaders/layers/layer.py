"""The user's sources in a copy of the starter, and what one merge hands on to the next."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexdb.loaders.database import sources
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts, CountedArcs
from lexdb.storage.columns import select
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.support.arrays import Array

if TYPE_CHECKING:
    from lexdb.loaders.derive.steps import Job

# The user's sources that may give senses or labels, which a table of terms cannot.
DICTIONARIES = "NOT frozen AND kind NOT IN ('terms', 'corpus', 'concepts', 'web')"
ADDED_FORMS = "starter_journal_forms JOIN forms AS f USING (word_id, tag, choice) WHERE NOT existed"
_WELL_KNOWN = 300  # uses in the starter; set by how many first substitutes change in CoInCo


def worth_adding(own: Array, starters: Array) -> Array:
    """The user's counts, with 0 for each word that the starter knows better.

    A well-known word needs as many again, and one that is ten times as common needs ten times its
    own count. Otherwise a manual would change how common words rank in everyday sentences.
    """
    return np.asarray(own * (own > starters * (starters / _WELL_KNOWN)))


@dataclass
class Layer:
    writer: Writer
    figures: WordFigures = field(init=False)  # of both layers together
    grammar: Grammar = field(init=False)

    def sources(self, condition: str) -> list[int]:
        found: list[int] = select(self.writer.db, "id", f"sources WHERE {condition}")[0].tolist()
        return found

    @cached_property
    def own(self) -> list[int]:
        return sources.own_sources(self.writer)

    @cached_property
    def corpora(self) -> CorpusCounts:
        """The user's own. It is made at its first use, after the last merge that adds words."""
        return self.joining_forms(CorpusCounts(self.writer, self.own))

    def joining_forms(self, counts: CorpusCounts) -> CorpusCounts:
        """Have the forms of a new word count for it, as the spellings of a word do."""
        if counts.weights:
            lemmas, forms = select(self.writer.db, "f.word_id,f.form_id", ADDED_FORMS)
            inflected = ~np.isin(forms, lemmas)
            counts.standard[forms[inflected]] = counts.standard[lemmas[inflected]]
        return counts

    @cached_property
    def arcs(self) -> CountedArcs:
        """Those of the user's corpora, without their weights."""
        return self.corpora.arcs(np.ones(self.corpora.size, bool), self.corpora.unweighted)

    @cached_property
    def has_dictionaries(self) -> bool:
        return bool(self.sources(DICTIONARIES))

    @cached_property
    def has_senses(self) -> bool:
        """Whether the user's sources say anything of senses."""
        given = "kind = 'wordnet' OR id IN (SELECT source_id FROM meanings)"
        return self.has_dictionaries and bool(self.sources(f"NOT frozen AND ({given})"))

    @cached_property
    def whole(self) -> "Job":
        """For the steps that have to read the sources of both layers. They are slow."""
        from lexdb.loaders.derive.steps import Job

        job = Job(self.writer)
        job.figures, job.grammar = self.figures, self.grammar
        return job
