"""`discovered`: gather what each kind of evidence finds in the user's corpora."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.discovery.abbreviations import found_abbreviations
from lexdb.loaders.discovery.aliases import found_aliases
from lexdb.loaders.discovery.clippings import found_clippings
from lexdb.loaders.discovery.found import Corpus, Found
from lexdb.loaders.discovery.terms import found_terms
from lexdb.loaders.discovery.usage import found_by_usage
from lexdb.loaders.discovery.variants import found_variants
from lexdb.text.caching import collector_paused
from lexdb.text.vocabulary import Vocabulary

_FINDERS = (
    found_abbreviations,
    found_variants,
    found_clippings,
    found_aliases,
    found_terms,
    found_by_usage,
)
_LEAST_SCORE = 300  # a pair that is less likely is not worth a person's time

_CORPORA = """
    SELECT id FROM sources WHERE NOT frozen
    AND EXISTS (SELECT 1 FROM sightings WHERE source_id = id) ORDER BY id
"""


@collector_paused()
def store_discoveries(writer: Writer) -> None:
    writer.db.execute("DELETE FROM discovered")
    writer.save_words()
    vocabulary = Vocabulary(writer.db)
    for (source,) in vocabulary.all(_CORPORA):
        corpus = Corpus(vocabulary, source)
        found = _joined(
            one for find in _FINDERS for one in find(corpus) if _is_kept(vocabulary, one)
        )
        writer.db.executemany(
            f"INSERT INTO discovered VALUES ({source}, ?, ?, ?, ?, ?, ?, ?)",
            sorted(_row(corpus, one) for one in found),
        )


def _is_kept(vocabulary: Vocabulary, found: Found) -> bool:
    word, synonym = found.word, found.synonym
    if found.score < _LEAST_SCORE or word.lower() == synonym.lower():
        return False
    return not synonym or not vocabulary.wrong_pairs.has(word, synonym)


def _joined(found: Iterable[Found]) -> Iterator[Found]:
    """One for each pair, of the kind that is surest of it and with the evidence of every kind."""
    pairs = defaultdict[tuple[str, str], dict[str, Found]](dict)
    for one in sorted(found, key=lambda one: -one.score):
        pairs[one.word.lower(), one.synonym.lower()].setdefault(one.kind, one)
    for kinds in pairs.values():
        best, *others = kinds.values()
        clauses = [best.evidence, *(o.evidence[:1].lower() + o.evidence[1:] for o in others)]
        yield best._replace(
            evidence="; ".join(clause.removesuffix(".") for clause in clauses) + ".",
            place=next((one.place for one in kinds.values() if one.place), None),
        )


def _row(corpus: Corpus, found: Found) -> tuple[str, str, str, int, str, int | None, str | None]:
    word, synonym = (
        corpus.written(term) if term.islower() else term for term in (found.word, found.synonym)
    )
    place = found.place or corpus.place(word) or corpus.place(synonym)
    document, snippet = place or (None, None)
    return word, synonym, found.kind, found.score, found.evidence, document, snippet
