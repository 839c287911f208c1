"""Run the steps that a change reaches."""

from collections.abc import Iterable, Iterator

from lexdb.loaders.database import sources
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import joint_counts
from lexdb.loaders.derive.steps import STEPS, Job, Step, word_forms
from lexdb.support.progress import progress

# The tables that adding each kind of source writes, besides `sources` and `words`.
_WRITTEN_BY = {
    "wordnet": "synsets senses sense_keys synset_links definition_words word_links synonym_links "
    "meanings clues",
    "senses": "meanings clues",
    "corpus": "documents word_counts pair_counts word_links expressions snippets sightings",
    "concepts": "documents concept_weights",
    "web": "documents expressions snippets searches",
}
# Every other kind is a list of synonyms.
_WRITTEN_BY_SYNONYM_LISTS = "synonym_links word_links word_labels meanings clues"


def run_steps(writer: Writer, kind: str | None, *, refit: bool) -> None:
    job = Job(writer, refit=refit)
    if kind == "concepts" and _has_only_concepts(writer):
        _refresh_concepts_alone(job)
        return
    changed = tables_changed_by(kind)
    if kind is not None and kind not in _WRITTEN_BY and not _has_listed_meanings(writer):
        changed -= {"meanings", "clues"}
    for step in steps_reached(changed):
        with progress(step.title):
            step.run(job)


def clear(writer: Writer) -> None:
    """Empty every derived table, and remove the source that the word vectors gave."""
    for source in writer.source_weights("distributional"):
        sources.remove_source(writer, source)
    derived = {table for step in STEPS for table in step.writes}
    for table in sorted(derived - {"words", "sources", "synonym_links", "settings"}):
        writer.db.execute(f"DELETE FROM {table}")
    writer.set("lsa_tokens", "0")


def tables_changed_by(kind: str | None) -> set[str]:
    """The tables that adding a kind of source changes. For None, all that any step reads."""
    if kind is None:
        return {table for step in STEPS for table in step.reads}
    return {"sources", "words", *_WRITTEN_BY.get(kind, _WRITTEN_BY_SYNONYM_LISTS).split()}


def steps_reached(tables: Iterable[str]) -> Iterator[Step]:
    """The steps that read a changed table, or a table that an earlier such step writes."""
    changed = set(tables)
    for step in STEPS:
        if changed & step.reads:
            changed |= step.writes
            yield step


def _has_listed_meanings(writer: Writer) -> bool:
    """Whether a thesaurus or a dictionary has meanings to be matched."""
    return bool(writer.db.execute("SELECT 1 FROM meanings WHERE key IS NULL").fetchone())


def _has_only_concepts(writer: Writer) -> bool:
    return bool(writer.db.execute("SELECT min(kind = 'concepts') FROM sources").fetchone()[0])


def _refresh_concepts_alone(job: Job) -> None:
    """With no other source there is nothing to rank, and ESA needs only forms and norms."""
    with progress(word_forms.title):
        word_forms.run(job)
    job.writer.db.execute("DELETE FROM arrays")
    joint_counts.store_norms(job.writer, job.corpora)
