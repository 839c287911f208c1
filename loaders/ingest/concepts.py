"""Turn titled articles into ESA vectors (Gabrilovich and Markovitch 2007) in `concept_weights`."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.counting.spill import Spill
from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest.corpus import store_headings
from lexdb.loaders.readers.corpus.documents import Document, Shard
from lexdb.storage.codes import SCALE
from lexdb.support.arrays import top
from lexdb.support.sparse import Cells, row_numbers, transposed
from lexdb.text.languages import language

# Both were set by eye.
CONCEPTS_PER_WORD = 250  # how many of a word's heaviest articles are kept from each source
# Weights are ranked at this many times the precision at which they are stored.
_EXTRA_PRECISION = 1000


class Weighed(NamedTuple):
    words: list[str]
    headings: list[tuple[str | None, str | None]]
    weights: Cells


def weigh_shard(code: str, shard: Shard) -> Weighed:
    """Weigh each word in each article of a shard.

    A word's weight is 1 + ln tf, divided by the square root of the length of the article's vector.
    Dividing by the length itself would fill every word's vector with the shortest articles.

    Inverse document frequency is left out: it scales a word's whole vector, so no cosine changes.
    """
    bare = language(code).bare
    text = Tokenised((Document(bare(d.text), d.title, d.url) for d in shard()), code)
    if not all(title for title, _ in text.headings):
        raise InputError(
            "Each concept needs a title. Name the column with --title-column, or use: load corpus"
        )
    counts = text.lemma_counts(content_only=True)
    articles = row_numbers(counts)
    weights = 1 + np.log(counts.data, dtype=np.float32)
    weights /= (np.bincount(articles, weights**2) ** 0.25)[articles]  # the root of the length
    counts.data = (weights * (SCALE * _EXTRA_PRECISION)).astype(np.int32)
    by_word = transposed(counts)
    words = row_numbers(by_word)
    keep = top(words, by_word.data, CONCEPTS_PER_WORD)  # the rest cannot be in the overall top
    cells = Cells(words[keep], by_word.indices[keep], by_word.data[keep])
    return Weighed(list(text.ids), text.headings, cells)


def store_concepts(writer: Writer, source: int, shards: Iterable[Weighed]) -> int:
    """Store each word's heaviest articles over all the shards. Returns the number of weights."""
    stored = 0
    with tempfile.TemporaryDirectory(dir=writer.folder, prefix=".lexdb-") as folder:
        spill = Spill(Path(folder) / "weights")
        for shard in shards:
            first = store_headings(writer, source, shard.headings)
            words, articles, weights = shard.weights
            spill.add(Cells(writer.ids.numbers(shard.words)[words], articles + first, weights))
        for words, articles, weights in spill.totals():
            keep = top(words, weights, CONCEPTS_PER_WORD)
            tables.insert(
                writer.db,
                "concept_weights",
                source_id=source,
                word_id=words[keep],
                document_id=articles[keep],
                weight=np.maximum((weights[keep] + _EXTRA_PRECISION // 2) // _EXTRA_PRECISION, 1),
            )
            stored += int(keep.sum())
    return stored
