"""The steps that make the derived tables, in order, each with the tables it reads and writes."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import (
    amending,
    collocations,
    figures,
    forms,
    grammar,
    iwf,
    joint_counts,
    rankings,
    shortlists,
    tagging,
    vectors,
)
from lexdb.loaders.derive.corpus_counts import CorpusCounts, CountedArcs
from lexdb.loaders.derive.description.store import store_descriptors
from lexdb.loaders.derive.pooling import Pooler, each_part_of_speech
from lexdb.loaders.derive.senses import store as senses
from lexdb.loaders.derive.senses.inventory import Clues
from lexdb.loaders.derive.senses.words import sense_words
from lexdb.loaders.discovery.store import store_discoveries
from lexdb.storage.columns import read_candidates, select
from lexdb.storage.figures import WordFigures, read_arrays, read_figures
from lexdb.storage.grammar import Grammar
from lexdb.storage.reader import Reader
from lexdb.substitution.blend.synonym_sources import SynonymSources
from lexdb.substitution.blend.weights import weights_of
from lexdb.support.arrays import Array


@dataclass
class Job:
    """What one run of the steps was asked for, and what its steps hand on in memory."""

    writer: Writer
    collocates: int = 4_000_000  # the most rows of `ranked_collocates`; set by eye
    refit: bool = False  # whether to fit the word vectors even if the corpora have barely changed
    keeps_shortlists: bool = False  # whether they came with the data, as when it is unpacked
    read_clues: Callable[[sqlite3.Connection], Clues] = Clues.read
    figures: WordFigures = field(init=False)  # from `word_figures`
    grammar: Grammar = field(init=False)  # from `word_grammar`
    top_synonyms: tuple[Array, Array] = field(init=False)  # from `synonym_rankings`

    def stored(self) -> "Job":
        """Take the figures and the grammar from a refreshed database, in place of their steps."""
        found = read_figures(self.writer.db), read_arrays(self.writer.db, Grammar)
        if not (found[0] and found[1]):
            raise InputError("The database is empty. Load sources into it first.")
        self.figures, self.grammar = found[0], found[1]
        return self

    @cached_property
    def synonyms(self) -> SynonymSources:
        return SynonymSources(self.writer.db, self.writer.language, self.writer.ids, self.figures)

    @cached_property
    def merged_senses(self) -> senses.MergedSenses:
        clues = self.read_clues(self.writer.db)
        return senses.MergedSenses(self.writer, self.synonyms, self.grammar, self.arcs, clues)

    def poolers(self) -> Iterator[Pooler]:
        """One for each part of speech."""
        by_sense = partial(sense_words, self.merged_senses, self.arcs)
        return each_part_of_speech(self.synonyms, by_sense)

    @cached_property
    def corpora(self) -> CorpusCounts:
        """Made at its first use, which comes after the last step that adds words."""
        return CorpusCounts(self.writer)

    @cached_property
    def every_arc(self) -> CountedArcs:
        return self.corpora.arcs(np.ones(self.corpora.size, bool))

    @property
    def arcs(self) -> CountedArcs:
        """Those between the words that have figures."""
        every, known = self.every_arc, self.figures.row > 0
        keep = known[every.heads] & known[every.dependents]
        return CountedArcs(*(column[keep] for column in every))


class Step(NamedTuple):
    """One step of deriving. It runs when a table that it reads has changed."""

    title: str
    run: Callable[[Job], None]
    reads: frozenset[str]
    writes: frozenset[str]


STEPS: list[Step] = []


def _step(title: str, *, reads: str, writes: str) -> Callable[[Callable[[Job], None]], Step]:
    """Make a function the next step. The names of tables are separated by spaces."""

    def add(run: Callable[[Job], None]) -> Step:
        STEPS.append(Step(title, run, frozenset(reads.split()), frozenset(writes.split())))
        return STEPS[-1]

    return add


@_step(
    "Word forms",
    reads="words senses synsets word_links synonym_links sources pair_counts",
    writes="forms words spellings",
)
def word_forms(job: Job) -> None:
    job.writer.db.execute("DELETE FROM forms")
    forms.add_forms(job.writer, from_corpora=True)
    job.writer.save_words()


@_step("Spellings", reads="senses", writes="spellings")
def wordnet_spellings(job: Job) -> None:
    forms.add_spellings(job.writer)


@_step("Spellings", reads="words forms word_links word_counts", writes="spellings")
def corpus_spellings(job: Job) -> None:
    forms.add_corpus_spellings(job.writer)


@_step(
    "Parts of speech",
    reads="sources forms word_counts pair_counts",
    writes="forms",
)
def tags(job: Job) -> None:
    tagging.fit_tags(job.writer, job.corpora)


@_step(
    "Word vectors",
    reads="sources forms word_counts pair_counts",
    writes="vectors sources synonym_links settings",
)
def word_vectors(job: Job) -> None:
    """Vectors are fitted again when there are none, or the corpora have doubled or shrunk."""
    fitted, now = int(job.writer.get("lsa_tokens") or 0), sum(job.corpora.tokens.values())
    if job.refit or (now != fitted and not fitted <= now < 2 * fitted):
        vectors.fit_vectors(job.writer, job.corpora)
        job.writer.set("lsa_tokens", str(now))


@_step(
    "Word figures",
    reads="words sources forms spellings vectors senses synsets synonym_links candidates "
    "word_counts pair_counts word_labels meanings",
    writes="arrays",
)
def word_figures(job: Job) -> None:
    linked = select(job.writer.db, "word_id,synonym_id", "synonym_links")
    linked += select(job.writer.db, "word_id", "meanings")
    if job.keeps_shortlists:  # they have words whose links were pruned
        words, _, others, _ = read_candidates(job.writer.db)
        linked += words, others
    job.figures = figures.compute_figures(job.writer, job.corpora, linked)
    figures.store_arrays(job.writer, job.figures)


@_step("Grammar", reads="arrays sources spellings pair_counts word_labels", writes="arrays")
def word_grammar(job: Job) -> None:
    job.grammar = grammar.compute_grammar(job.writer, job.corpora, job.figures, job.arcs)
    figures.store_arrays(job.writer, job.grammar)


@_step(
    "Senses",
    reads="senses sense_keys synsets synset_links definition_words meanings clues "
    "arrays sources spellings pair_counts",
    writes=" ".join(senses.TABLES),
)
def known_senses(job: Job) -> None:
    senses.store_senses(job.writer, job.merged_senses)


@_step(
    "Collocations",
    reads="pair_counts sources spellings",
    writes="ranked_collocates link_names lemma_counts",
)
def collocates(job: Job) -> None:
    corpora = job.corpora
    if corpora.weights == corpora.unweighted:
        arcs = job.every_arc
    else:
        arcs = corpora.arcs(np.ones(corpora.size, bool), corpora.unweighted)
    collocations.store_collocates(job.writer, corpora, arcs, job.collocates)
    collocations.store_lemma_counts(job.writer, corpora)


@_step(
    "Candidates",
    reads="arrays sources spellings senses synsets synset_links definition_words word_links "
    "synonym_links known_senses",
    writes="candidates affinities",
)
def candidates(job: Job) -> None:
    weights, every = weights_of(Reader(job.writer.db)), np.arange(job.corpora.size)
    shortlists.store_shortlists(job.synonyms, job.poolers(), weights, every)
    amending.drop_wrong_pairs(job.writer.db)


@_step(
    "Discovery",
    reads="sightings word_counts pair_counts arrays known_senses word_links candidates "
    "words sources spellings",
    writes="discovered",
)
def discoveries(job: Job) -> None:
    store_discoveries(job.writer)


@_step("Descriptors", reads="expressions pair_counts sources", writes="descriptor_iwf")
def descriptor_iwf(job: Job) -> None:
    iwf.store_iwf(job.writer, job.corpora)


@_step(
    "Descriptors",
    reads="expressions word_counts pair_counts documents concept_weights senses synsets "
    "synset_links definition_words synonym_links word_links meanings clues known_senses "
    "meaning_senses sense_keys sources forms spellings arrays",
    writes="ranked_descriptors described_senses",
)
def descriptors(job: Job) -> None:
    store_descriptors(job.writer, job.corpora, job.figures)


@_step(
    "Rankings",
    reads="arrays candidates spellings senses synsets",
    writes="ranked_synonyms centralities",
)
def synonym_rankings(job: Job) -> None:
    job.top_synonyms = rankings.store_rankings(job.writer, job.figures)


@_step(
    "Rankings",
    reads="ranked_synonyms sources concept_weights pair_counts",
    writes="word_norms joint_documents concept_products",
)
def joint_documents(job: Job) -> None:
    joint_counts.store_joint_documents(job.writer, job.corpora, *job.top_synonyms)
