"""Store the counts of a corpus in `documents`, `word_counts`, `pair_counts` and `sightings`."""

import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from lexdb.loaders.counting.expressions import store_expressions
from lexdb.loaders.counting.shards import ShardCounts
from lexdb.loaders.counting.sightings import store_sightings
from lexdb.loaders.counting.spill import Spill
from lexdb.loaders.database import sources, tables
from lexdb.loaders.database.writer import Writer
from lexdb.storage.codes import MIRROR, NOT_WORDS, OF_ARTICLES, Link, Pair
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells

_WORD_BITS = 23  # so only the first 8 million words to be met have arcs, and later ones are rare
_SPARE_ROOM = 4  # an array of counts grows by one part in this many more than it needs; set by eye


def store_headings(
    writer: Writer, source: int, headings: list[tuple[str | None, str | None]]
) -> int:
    """Add a shard's documents. Returns the id of the first."""
    writer.save_words()  # saving as we go overlaps with the workers' counting
    first = writer.next_id("documents")
    tables.insert(
        writer.db,
        "documents",
        id=np.arange(first, first + len(headings)),
        source_id=source,
        title=[title and unicodedata.normalize("NFC", title.strip()) for title, _ in headings],
        url=[url for _, url in headings],
    )
    sources.count_documents(writer, source, len(headings))
    return first


def store_corpus(writer: Writer, source: int, shards: Iterable[ShardCounts], min_count: int) -> int:
    """Add the shards' counts up and store them. Returns the number of tokens."""
    # By word: its occurrences, those with a capital, its documents, and 1 if it was met at all.
    totals = np.zeros((4, 0), np.int64)
    spellings = Counter[tuple[int, int]]()
    with tempfile.TemporaryDirectory(dir=writer.folder, prefix=".lexdb-") as folder:
        spills = {relation: Spill(Path(folder) / relation.name) for relation in Pair}
        arcs = Spill(Path(folder) / "arcs")
        for shard in shards:
            ids = writer.ids.numbers(shard.words)
            first = store_headings(writer, source, shard.headings)
            store_expressions(writer, source, shard.expressions, first)
            store_sightings(writer, source, shard.sightings, first)
            for (variant, word), count in sorted(shard.spellings.items()):
                spellings[writer.ids[variant], writer.ids[word]] += count
            totals = _widened(totals, len(writer.ids))
            counted = ids[: len(shard.occurrences)]
            in_documents = np.bincount(shard.pairs[Pair.DOCUMENT].rows, minlength=len(counted))
            totals[:3, counted] += shard.occurrences, shard.capitalised, in_documents
            totals[3, counted[1:]] = 1
            _add_arcs(arcs, shard.arcs, ids)
            for relation, (rows, columns, amounts) in shard.pairs.items():
                others = columns if relation in NOT_WORDS else ids[columns]
                others = others + first if relation == Pair.DOCUMENT else others
                spills[relation].add(Cells(ids[rows], others, amounts))
                if relation in MIRROR:
                    spills[MIRROR[relation]].add(Cells(others, ids[rows], amounts))
        for relation, spill in spills.items():
            for rows, columns, amounts in spill.totals():
                if min_count > 1 and relation not in (*NOT_WORDS, *OF_ARTICLES):
                    keep = amounts >= min_count
                    rows, columns, amounts = rows[keep], columns[keep], amounts[keep]
                tables.insert_pairs(writer.db, source, relation, rows, columns, amounts)
        _store_arcs(writer, source, arcs, min_count)
    _store_spellings(writer, source, spellings, totals[0])
    seen = np.flatnonzero(totals.any(axis=0))
    occurrences, capitalised, documents = totals[:3, seen]
    tables.insert(
        writer.db,
        "word_counts",
        word_id=seen,
        source_id=source,
        occurrences=occurrences,
        capitalised=capitalised,
        documents=documents,
    )
    tokens = int(occurrences.sum())
    sources.update(writer, source, tokens=tokens)
    return tokens


def _store_spellings(
    writer: Writer, source: int, spellings: Counter[tuple[int, int]], occurrences: Array
) -> None:
    """Store each variant of a word, and the one that is commoner than the word's own spelling."""
    rows = [(Link.SPELLING.value, variant, word) for variant, word in spellings]
    respelled, commonest = Counter[int](), dict[int, tuple[int, int]]()
    words = writer.words() if spellings else []
    for (variant, word), count in spellings.most_common():
        if writer.language.may_show(words[variant], words[word]):
            respelled[word] += count
            commonest.setdefault(word, (variant, count))
    rows += (
        (Link.USUAL_SPELLING.value, word, variant)
        for word, (variant, count) in commonest.items()
        if count > occurrences[word] - respelled[word]
    )
    writer.db.executemany(f"INSERT INTO word_links VALUES ({source}, ?, ?, ?)", sorted(rows))


def _add_arcs(spill: Spill, arcs: Array, ids: Array) -> None:
    """An arc is kept under both of its words, with the link and the other word as one number."""
    ends = ids[arcs[1:3]]
    keep = ends.max(axis=0) < 2**_WORD_BITS
    ends, links, amounts = ends[:, keep], 2 * arcs[0, keep], arcs[3, keep]
    for side in (0, 1):
        spill.add(Cells(ends[side], (links + side) << _WORD_BITS | ends[1 - side], amounts))


def _store_arcs(writer: Writer, source: int, spill: Spill, min_count: int) -> None:
    for words, columns, amounts in spill.totals():
        keep = amounts >= min_count
        links, others = np.divmod(columns[keep], 2**_WORD_BITS)
        tables.insert_arcs(writer.db, source, links, words[keep], others, amounts[keep])


def _widened(totals: Array, width: int) -> Array:
    """The counts, padded with zeros so that there is a column for each of `width` words."""
    if width <= totals.shape[1]:
        return totals
    return np.pad(totals, ((0, 0), (0, width + width // _SPARE_ROOM - totals.shape[1] + 1)))
