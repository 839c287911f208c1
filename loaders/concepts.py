"""Titled articles -> ESA vectors (Gabrilovich and Markovitch 2007) in `concept_weights`."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.arrays import ranks
from lexdb.codes import SCALE
from lexdb.errors import InputError
from lexdb.loaders import tables
from lexdb.loaders.corpus import store_headings
from lexdb.loaders.counting import Cells
from lexdb.loaders.readers.documents import Shard
from lexdb.loaders.sparse import row_numbers
from lexdb.loaders.spill import Spill
from lexdb.loaders.tokenised import Tokenised
from lexdb.loaders.writer import Writer

CONCEPTS_PER_WORD = 250  # in each source
_FINE = 1000  # weights are ranked before they are rounded


class Weighed(NamedTuple):
    words: list[str]
    headings: list[tuple[str | None, str | None]]
    weights: Cells


def weigh_shard(code: str, shard: Shard) -> Weighed:
    """A word weighs (1 + ln tf) in an article, over the root of the length of its vector.

    Dividing by the whole length would fill every vector with the shortest articles.

    Inverse document frequency is left out: it scales a word's whole vector, so no cosine changes.
    """
    text = Tokenised(shard(), code)
    if not all(title for title, _ in text.headings):
        raise InputError(
            "Each concept needs a title. Name the column with --title-column, or use: load corpus"
        )
    counts = text.lemma_counts(content_only=True)
    articles = row_numbers(counts)
    weights = 1 + np.log(counts.data, dtype=np.float32)
    weights /= (np.bincount(articles, weights**2) ** 0.25)[articles]
    cells = Cells(counts.indices, articles, (weights * (SCALE * _FINE)).astype(np.int32))
    return Weighed(list(text.ids), text.headings, cells)


def store_concepts(writer: Writer, source: int, shards: Iterable[Weighed]) -> int:
    """Returns the number of weights stored."""
    stored = 0
    with tempfile.TemporaryDirectory(dir=writer.folder, prefix=".lexdb-") as folder:
        spill = Spill(Path(folder) / "weights")
        for shard in shards:
            first = store_headings(writer, source, shard.headings)
            words, articles, weights = shard.weights
            spill.add(Cells(writer.ids.numbers(shard.words)[words], articles + first, weights))
        for words, articles, weights in spill.totals():
            keep = np.bincount(words)[words] <= CONCEPTS_PER_WORD
            keep[~keep] = ranks(words[~keep], weights[~keep]) < CONCEPTS_PER_WORD
            tables.insert(
                writer.db,
                "concept_weights",
                source_id=source,
                word_id=words[keep],
                document_id=articles[keep],
                weight=np.maximum((weights[keep] + _FINE // 2) // _FINE, 1),
            )
            stored += int(keep.sum())
    return stored
