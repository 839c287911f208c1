"""Turn a packed starter into a database."""

import sqlite3
from pathlib import Path

import numpy as np

from lexdb.codes import MIRROR, Pair
from lexdb.loaders import codec, schema, tables
from lexdb.loaders.derive.refresh import finish
from lexdb.loaders.sparse import matrix, row_numbers
from lexdb.loaders.writer import Writer
from lexdb.parallel import thread_map
from lexdb.progress import progress


def unpack(folder: Path, path: Path, language: str) -> None:
    files = sorted(folder.glob("*.table.xz"), key=lambda file: file.stat().st_size)
    with (
        schema.creating(path, language) as db,
        progress("Unpacking the starter, once", len(files) + 4) as show,
    ):
        decoded = thread_map(lambda file: codec.decode(file.read_bytes()), files)
        for done, (file, table) in enumerate(zip(files, decoded, strict=True), 1):
            _insert(db, file.name.partition(".")[0], table)
            show(done)
        finish(Writer(db, path.parent))


def _insert(db: sqlite3.Connection, name: str, table: codec.Table) -> None:
    table.pop("_order", None)
    if name == "pair_counts":
        _insert_pairs(db, table)
    elif name == "synonym_links":
        tables.insert(db, name, **_both_ways(table))
    elif name == "candidates":
        tables.insert_lists(db, name, **table)
    elif name == "vectors":
        amounts = tables.blobs(table["amounts"], np.arange(len(table["amounts"]) + 1), "i1")
        tables.insert(db, name, space=table["space"], word_id=table["word_id"], amounts=amounts)
    else:
        tables.insert(db, name, **table)


def _both_ways(links: codec.Table) -> codec.Table:
    """Restore the second direction of the links that have two, in the order of the table's key."""
    twice = links.pop("both_ways") > 0
    back = links | {"word_id": links["synonym_id"], "synonym_id": links["word_id"]}
    links = {name: np.append(column, back[name][twice]) for name, column in links.items()}
    key = links["source_id"].astype(np.int64)
    for name in ("word_id", "pos", "synonym_id"):
        key = key * (int(links[name].max()) + 1) + links[name]
    order = np.argsort(key)
    return {name: column[order] for name, column in links.items()}


def _insert_pairs(db: sqlite3.Connection, table: codec.Table) -> None:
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
