"""Store all that a thesaurus or a dictionary lists."""

from collections.abc import Iterable
from dataclasses import dataclass

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest import labels, meanings, synonyms
from lexdb.loaders.ingest.listing import Listing
from lexdb.loaders.ingest.round_trips import SharedGlosses
from lexdb.loaders.readers.synonyms.groups import Group

PAIRS = "synonym pairs"


@dataclass(frozen=True)
class _KnownWords:
    """The words that a database had at one moment. They are read only if one is asked about."""

    writer: Writer
    size: int

    def __contains__(self, word: object) -> bool:
        return self.writer.ids.get(str(word), self.size) < self.size


def store_listed(
    writer: Writer, source: int, groups: Iterable[Group], jobs: int | None
) -> tuple[int, str]:
    """Store a thesaurus or a dictionary. Returns its size, and what that is counted in.

    A dictionary has far more words than the other sources do, so only the words that the database
    has get labels, meanings, spellings and round trips. If it has no wordnet or corpus yet, all do.
    """
    labelled, listed = labels.LabelledSenses(), meanings.ListedMeanings()
    listing, glossed = Listing(writer), SharedGlosses()
    groups = glossed.noting(listing.respelled(groups))
    pairs = synonyms.store_groups(writer, source, listed.noting(labelled.noting(groups)))
    is_begun = {*writer.source_weights("wordnet"), *writer.source_weights("corpus")} - {source}
    wanted = _KnownWords(writer, writer.size) if is_begun else None
    sizes = {
        PAIRS: pairs + glossed.store(writer, source, wanted),
        "labels": labelled.store(writer, source, wanted),
        "senses": listed.store(writer, source, wanted, jobs),
    }
    listing.store(source, wanted)
    return sum(sizes.values()), " and ".join(unit for unit, size in sizes.items() if size)
