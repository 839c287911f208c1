"""The merges that lay the user's layer over the starter's, in order."""

from importlib import import_module
from typing import NamedTuple

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.layers import journal
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.figures import CHANGES, WordFigures, read_stored
from lexdb.support.progress import progress


class Merge(NamedTuple):
    title: str
    function: str  # its module in this package and its name; a small load imports few of them
    journalled: str = ""  # the starter's tables that it changes, with spaces between
    after: str = ""  # the kinds of source that it follows, if it does not follow them all

    def run(self, layer: Layer) -> None:
        module, name = self.function.split(".")
        getattr(import_module(f"{__package__}.{module}"), name)(layer)


MERGES = (
    Merge("Word forms", "words.merge_forms", "forms spellings"),
    Merge("Word figures", "arrays.merge_arrays"),
    Merge("Senses", "senses.merge_senses", after="wordnet thesaurus dictionary senses corpus"),
    Merge(
        "Collocations",
        "collocations.merge_collocates",
        "ranked_collocates link_names lemma_counts",
        "corpus",
    ),
    Merge("Discovery", "discoveries.merge_discoveries", after="corpus wordnet"),
    Merge("Candidates", "shortlists.merge_shortlists", "candidates affinities"),
    Merge("Descriptors", "descriptors.merge_iwf", "descriptor_iwf", "corpus web"),
    Merge(
        "Descriptors",
        "descriptors.merge_descriptors",
        "ranked_descriptors described_senses",
        "corpus concepts web wordnet",
    ),
    Merge("Rankings", "rankings.merge_rankings", "ranked_synonyms centralities"),
    Merge(
        "Rankings", "rankings.merge_joint_documents", "word_norms joint_documents concept_products"
    ),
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
    from lexdb.loaders.layers.senses import take_out_senses

    db = writer.db
    journal.restore(db, _JOURNALLED)
    db.execute("DELETE FROM discovered")
    db.execute("DELETE FROM arrays WHERE name LIKE ?", [f"%{CHANGES}%"])
    take_out_senses(writer)
    return len(read_stored(db, WordFigures).row) - 1
