"""The steps that make the derived tables, in order, each with the tables it reads and writes."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.database import sources, starter_shortlists
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import (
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
    touched: Array = field(default_factory=lambda: np.zeros(0, int))  # words with new synonyms
    refit: bool = False  # whether to fit the word vectors even if the corpora have barely changed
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
        return senses.MergedSenses(self.writer, self.synonyms, self.grammar, self.arcs)

    def poolers(self) -> Iterator[Pooler]:
        """One for each part of speech."""
        by_sense = partial(sense_words, self.merged_senses, self.arcs)
        return each_part_of_speech(self.synonyms, by_sense)

    @cached_property
    def began_as_starter(self) -> bool:
        return bool(self.writer.db.execute("SELECT 1 FROM sources WHERE frozen").fetchone())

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
    """One step of deriving. It runs when a table that it reads has changed.

    It also reads the tables in `consults`, but they affect it so little that a copy of the starter
    does not run it for them alone. A step that `needs_full_counts` never runs in such a copy.
    """

    title: str
    run: Callable[[Job], None]
    reads: frozenset[str]
    consults: frozenset[str]
    writes: frozenset[str]
    needs_full_counts: bool


STEPS: list[Step] = []
_SENSES_UNCHANGED = """
    SELECT EXISTS (SELECT 1 FROM known_senses) AND NOT EXISTS (
        SELECT 1 FROM sources WHERE NOT frozen
        AND (kind = 'wordnet' OR id IN (SELECT source_id FROM meanings)))
"""


def _step(
    title: str, *, reads: str, writes: str, consults: str = "", needs_full_counts: bool = False
) -> Callable[[Callable[[Job], None]], Step]:
    """Make a function the next step. The names of tables are separated by spaces."""

    def add(run: Callable[[Job], None]) -> Step:
        read, consulted, written = (frozenset(names.split()) for names in (reads, consults, writes))
        STEPS.append(Step(title, run, read, consulted, written, needs_full_counts))
        return STEPS[-1]

    return add


@_step(
    "Word forms",
    reads="words senses synsets word_links synonym_links",
    consults="sources",
    writes="forms words spellings",
)
def word_forms(job: Job) -> None:
    if not job.began_as_starter:
        job.writer.db.execute("DELETE FROM forms")
    forms.add_forms(job.writer)
    job.writer.save_words()


@_step("Spellings", reads="senses", writes="spellings")
def wordnet_spellings(job: Job) -> None:
    forms.add_spellings(job.writer)


@_step("Spellings", reads="words word_links word_counts", writes="spellings")
def corpus_spellings(job: Job) -> None:
    forms.add_corpus_spellings(job.writer)


@_step(
    "Parts of speech",
    reads="sources forms word_counts pair_counts",
    writes="forms",
    needs_full_counts=True,
)
def tags(job: Job) -> None:
    tagging.fit_tags(job.writer, job.corpora)


@_step(
    "Word vectors",
    reads="sources forms word_counts pair_counts",
    writes="vectors sources synonym_links settings",
    needs_full_counts=True,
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
    if job.began_as_starter:  # its shortlists are kept, and have words whose links were pruned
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
    reads="senses sense_keys synsets synset_links definition_words meanings clues",
    consults="arrays sources spellings pair_counts",
    writes=" ".join(senses.TABLES),
)
def known_senses(job: Job) -> None:
    """A copy of the starter keeps its senses while the user's sources say nothing of any."""
    writer = job.writer
    if not (job.began_as_starter and writer.db.execute(_SENSES_UNCHANGED).fetchone()[0]):
        senses.store_senses(writer, job.merged_senses)
        if job.began_as_starter and (own := sources.own_sources(writer)):
            writer.set(senses.MIXED, "1")
            # A word's affinities need a row for each of its senses.
            job.touched = np.append(job.touched, sources.words_with_added_senses(writer, own))


@_step(
    "Collocations",
    reads="pair_counts",
    consults="sources spellings",
    writes="ranked_collocates link_names lemma_counts",
)
def collocates(job: Job) -> None:
    corpora = job.corpora
    if corpora.weights == corpora.unweighted:
        arcs = job.every_arc
    else:
        arcs = corpora.arcs(np.ones(corpora.size, bool), corpora.unweighted)
    collocations.store_collocates(job.writer, corpora, arcs)
    collocations.store_lemma_counts(job.writer, corpora)


@_step(
    "Discovery",
    reads="sightings word_counts pair_counts",
    consults="arrays known_senses word_links",
    writes="discovered",
)
def discoveries(job: Job) -> None:
    store_discoveries(job.writer)


@_step(
    "Candidates",
    reads="arrays sources spellings senses synsets synset_links definition_words word_links "
    "synonym_links known_senses",
    writes="candidates affinities starter_candidates starter_affinities",
)
def candidates(job: Job) -> None:
    """The starter's sources are pruned, so a copy keeps the shortlists of untouched words."""
    writer = job.writer
    stale = job.touched if job.began_as_starter else np.arange(job.corpora.size)
    if len(stale):
        weights = weights_of(Reader(writer.db))
        with starter_shortlists.keeping(writer.db) if job.began_as_starter else nullcontext():
            shortlists.store_shortlists(job.synonyms, job.poolers(), weights, stale)


@_step("Descriptors", reads="expressions pair_counts", consults="sources", writes="descriptor_iwf")
def descriptor_iwf(job: Job) -> None:
    iwf.store_iwf(job.writer, job.corpora)


@_step(
    "Descriptors",
    reads="expressions word_counts pair_counts documents concept_weights senses synsets "
    "synset_links definition_words starter_descriptors",
    consults="sources forms spellings arrays",
    writes="ranked_descriptors",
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
    writes="word_norms joint_documents",
)
def joint_documents(job: Job) -> None:
    joint_counts.store_joint_documents(job.writer, job.corpora, *job.top_synonyms)
