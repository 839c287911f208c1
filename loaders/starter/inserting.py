"""Insert the packed tables of a starter, restoring what packing left out as redundant."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.derive import shortlists
from lexdb.loaders.starter import packed_tables
from lexdb.storage import blobs
from lexdb.storage.codes import MIRROR, SCALE, Pair
from lexdb.storage.columns import select
from lexdb.support.arrays import pairs_within
from lexdb.support.sorting import stable_order
from lexdb.support.sparse import matrix, row_numbers

# The wordnets whose links were not packed, since they follow from their synsets.
_UNLINKED = """
    sources WHERE kind = 'wordnet' AND NOT EXISTS (SELECT 1 FROM synonym_links WHERE source_id = id)
"""


def insert_files(db: sqlite3.Connection, files: Iterable[Path]) -> None:
    """One table at a time is held in memory."""
    for file in files:
        _insert(db, file.name.partition(".")[0], packed_tables.decode(file.read_bytes()))


def insert_wordnet_links(db: sqlite3.Connection) -> None:
    """Two words are linked by as many whole units as they share synsets."""
    for source in select(db, "id", _UNLINKED)[0].tolist():
        members = f"senses CROSS JOIN synsets ON id = synset_id WHERE source_id = {source}"
        synsets, words, pos = select(db, "synset_id,word_id,pos", members)
        own, other = pairs_within(synsets, synsets)
        links = np.array([words[own], pos[own], words[other]])[:, words[own] != words[other]]
        shape = links.max(axis=1, initial=0) + 1
        keys, counts = np.unique(np.ravel_multi_index(tuple(links), shape), return_counts=True)
        ends = zip(("word_id", "pos", "synonym_id"), np.unravel_index(keys, shape), strict=True)
        tables.insert(db, "synonym_links", source_id=source, **dict(ends), weight=SCALE * counts)


def _insert(db: sqlite3.Connection, name: str, table: packed_tables.Table) -> None:
    table.pop("_order", None)
    if name == "arcs":
        _insert_arcs(db, table)
    elif name == "pair_counts":
        _insert_pairs(db, table)
    elif name == "synonym_links":
        tables.insert(db, name, **_both_ways(table))
    elif name == "starter_descriptors":
        with tables.without_index(db, "ranked_descriptors_by_descriptor"):
            tables.insert(db, "ranked_descriptors", **table)
    elif name == "candidates":
        tables.insert_lists(db, name, **table)
    elif name == "affinities":
        for pos in np.unique(table["pos"]).tolist():
            own = table["pos"] == pos
            shortlists.insert_affinities(db, table["word_id"][own], pos, table["amounts"][own])
    elif name == "vectors":
        amounts = blobs.encode_vectors(table["amounts"])
        tables.insert(db, name, space=table["space"], word_id=table["word_id"], amounts=amounts)
    else:
        tables.insert(db, name, **table)


def _both_ways(links: packed_tables.Table) -> packed_tables.Table:
    """Restore the second direction of the links that have two, in the order of the table's key."""
    twice = links.pop("both_ways") > 0
    back = links | {"word_id": links["synonym_id"], "synonym_id": links["word_id"]}
    links = {name: np.append(column, back[name][twice]) for name, column in links.items()}
    key = links["source_id"].astype(np.int64)
    for name in ("word_id", "pos", "synonym_id"):
        key = key * (int(links[name].max()) + 1) + links[name]
    order = stable_order(key)
    return {name: column[order] for name, column in links.items()}


def _insert_arcs(db: sqlite3.Connection, table: packed_tables.Table) -> None:
    """Each arc is packed once, and is stored under both of its words."""
    source, links = int(table["source_id"][0]), 2 * table["relation"]
    heads, dependents, amounts = table["word_id"], table["others"], table["amounts"]
    tables.insert_arcs(db, source, links, heads, dependents, amounts)
    back = stable_order(dependents)
    tables.insert_arcs(db, source, links[back] + 1, dependents[back], heads[back], amounts[back])


def _insert_pairs(db: sqlite3.Connection, table: packed_tables.Table) -> None:
    source, relation = int(table["source_id"][0]), Pair(table["relation"][0])
    size = int(max(table["word_id"].max(), table["others"].max())) + 1
    counts = matrix(table["word_id"], table["others"], table["amounts"], (size, size), np.int32)
    directions = {relation: counts}
    if relation in MIRROR:
        mirrored = counts.T.tocsr()
        directions[MIRROR[relation]] = (
            mirrored + counts if MIRROR[relation] == relation else mirrored
        )
    for direction, m in directions.items():
        tables.insert_pairs(db, source, direction, row_numbers(m), m.indices, m.data)
