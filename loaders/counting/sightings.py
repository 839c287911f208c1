"""Collect what a shard's text shows of its own terms, and add it to `sightings`."""

import unicodedata
from collections.abc import Iterable, Sequence

from lexdb.loaders.counting.definitions import find_definitions
from lexdb.loaders.counting.running_text import RunningText, Sighting
from lexdb.loaders.counting.shortenings import find_shortenings
from lexdb.loaders.counting.terms import find_open_compounds, find_terms, find_words
from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.corpus.documents import Document
from lexdb.text.caching import collector_paused


@collector_paused()
def find_sightings(tokenised: Tokenised, documents: Sequence[Document]) -> list[Sighting]:
    if not len(tokenised.sentence):
        return []
    text = RunningText(tokenised, [unicodedata.normalize("NFC", d.text) for d in documents])
    finders = (find_words, find_terms, find_open_compounds, find_definitions, find_shortenings)
    return sorted(sighting for find in finders for sighting in find(text))


def store_sightings(
    writer: Writer, source: int, found: Iterable[Sighting], first_document: int
) -> None:
    """The table adds the shards' counts up, so memory holds only one shard's at a time."""
    writer.db.executemany(
        f"INSERT INTO sightings VALUES ({source}, ?, ?, ?, ?, {first_document} + ?, ?) "
        "ON CONFLICT DO UPDATE SET occurrences = occurrences + excluded.occurrences",
        found,
    )
