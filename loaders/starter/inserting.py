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
from lexdb.support.sparse import matrix, row_numbers

# The synonyms of each wordnet whose links were not packed.
_WORDNET_LINKS = f"""
    INSERT INTO synonym_links SELECT source_id, own.word_id, pos, other.word_id, {SCALE} * count(*)
    FROM sources CROSS JOIN synsets CROSS JOIN senses AS own CROSS JOIN senses AS other
    WHERE kind = 'wordnet' AND NOT EXISTS (SELECT 1 FROM synonym_links WHERE source_id = sources.id)
    AND source_id = sources.id AND own.synset_id = synsets.id AND other.synset_id = synsets.id
    AND own.word_id != other.word_id GROUP BY 1, 2, 3, 4
"""


def insert_files(db: sqlite3.Connection, files: Iterable[Path]) -> None:
    """One table at a time is held in memory."""
    for file in files:
        _insert(db, file.name.partition(".")[0], packed_tables.decode(file.read_bytes()))


def insert_wordnet_links(db: sqlite3.Connection) -> None:
    db.execute(_WORDNET_LINKS)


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
    order = np.argsort(key)
    return {name: column[order] for name, column in links.items()}


def _insert_arcs(db: sqlite3.Connection, table: packed_tables.Table) -> None:
    """Each arc is packed once, and is stored under both of its words."""
    source, links = int(table["source_id"][0]), 2 * table["relation"]
    heads, dependents, amounts = table["word_id"], table["others"], table["amounts"]
    tables.insert_arcs(db, source, links, heads, dependents, amounts)
    back = np.argsort(dependents, kind="stable")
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
