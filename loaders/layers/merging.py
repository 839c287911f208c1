"""The merges that lay the user's layer over the starter's, in order."""

from collections.abc import Callable
from typing import NamedTuple

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import iwf
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.figures import store_changes
from lexdb.loaders.derive.senses import store as senses
from lexdb.loaders.discovery.store import store_discoveries
from lexdb.loaders.layers import journal
from lexdb.loaders.layers.collocations import merge_collocates
from lexdb.loaders.layers.descriptors import merge_descriptors
from lexdb.loaders.layers.figures import merged_figures
from lexdb.loaders.layers.grammar import merged_grammar
from lexdb.loaders.layers.layer import Layer
from lexdb.loaders.layers.rankings import merge_joint_documents, merge_rankings
from lexdb.loaders.layers.shortlists import merge_shortlists
from lexdb.loaders.layers.words import merge_forms
from lexdb.storage.figures import CHANGES, WordFigures, read_stored
from lexdb.storage.grammar import Grammar
from lexdb.support.progress import progress

_MIXED = "senses_mixed"  # the setting that says that the senses drew on a user's sources


class Merge(NamedTuple):
    title: str
    run: Callable[[Layer], None]
    journalled: str = ""  # the starter's tables that it changes, with spaces between
    after: str = ""  # the kinds of source that it follows, if it does not follow them all


def _merge_arrays(layer: Layer) -> None:
    db = layer.writer.db
    figures, grammar = read_stored(db, WordFigures), read_stored(db, Grammar)
    layer.figures = merged_figures(layer, figures)
    if layer.corpora.weights:
        from lexdb.loaders.layers.folding import fold_in

        layer.figures = fold_in(layer.corpora, layer.figures)
    layer.grammar = merged_grammar(layer, grammar)
    store_changes(layer.writer, figures, layer.figures)
    store_changes(layer.writer, grammar, layer.grammar)


def _merge_senses(layer: Layer) -> None:
    """The starter's senses can be made again, so they need no journal."""
    if layer.has_senses or layer.writer.get(_MIXED):
        senses.store_senses(layer.writer, layer.whole.merged_senses)
        if layer.own:
            layer.writer.set(_MIXED, "1")
        else:
            layer.writer.unset(_MIXED)


def _merge_iwf(layer: Layer) -> None:
    if layer.sources("NOT frozen AND kind IN ('corpus', 'web')"):
        iwf.store_iwf(layer.writer, CorpusCounts(layer.writer))


MERGES = (
    Merge("Word forms", merge_forms, "forms spellings"),
    Merge("Word figures", _merge_arrays),
    Merge("Senses", _merge_senses, after="wordnet thesaurus dictionary senses corpus"),
    Merge("Collocations", merge_collocates, "ranked_collocates link_names lemma_counts", "corpus"),
    Merge("Discovery", lambda layer: store_discoveries(layer.writer), after="corpus wordnet"),
    Merge("Candidates", merge_shortlists, "candidates affinities"),
    Merge("Descriptors", _merge_iwf, "descriptor_iwf", "corpus web"),
    Merge("Descriptors", merge_descriptors, "ranked_descriptors", "corpus concepts web wordnet"),
    Merge("Rankings", merge_rankings, "ranked_synonyms centralities"),
    Merge("Rankings", merge_joint_documents, "word_norms joint_documents"),
)
_JOURNALLED = [table for step in MERGES for table in step.journalled.split()]


def merge(writer: Writer, kind: str | None) -> None:
    """Take out the part of the user's layer that a kind of source bears on, and derive it again."""
    layer = Layer(writer)
    due = [step for step in MERGES if not (kind and step.after) or kind in step.after.split()]
    # Everything is taken out first, so that no merge reads what a later one wrote the last time.
    journal.restore(writer.db, " ".join(step.journalled for step in due).split())
    for step in due:
        with progress(step.title), journal.recording(writer.db, step.journalled.split()):
            step.run(layer)
    journal.drop_empty(writer.db, _JOURNALLED)


def take_out(writer: Writer) -> int:
    """Leave only the starter's layer in the derived tables. Returns the id of its last word."""
    db = writer.db
    journal.restore(db, _JOURNALLED)
    db.execute("DELETE FROM discovered")
    db.execute("DELETE FROM arrays WHERE name LIKE ?", [f"%{CHANGES}%"])
    for table in senses.TABLES if writer.get(_MIXED) else ():
        db.execute(f"DELETE FROM {table}")
    return len(read_stored(db, WordFigures).row) - 1
