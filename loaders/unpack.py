"""Turn a packed starter into a database."""

import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from lexdb.codes import MIRROR, Pair
from lexdb.loaders import codec, schema, tables
from lexdb.loaders.derive import descriptors, layout, rankings
from lexdb.loaders.derive.totals import Totals
from lexdb.loaders.sparse import matrix, row_numbers
from lexdb.loaders.writer import Writer
from lexdb.parallel import thread_map
from lexdb.progress import progress

# A second thread builds these in a file of its own. Copying a finished table is nearly free.
_ASIDE = ("concept_weights", "starter_descriptors", "synonym_links")


def unpack(folder: Path, path: Path, language: str) -> None:
    files = {file: file.name.partition(".")[0] for file in sorted(folder.glob("*.table.xz"))}
    aside = [file for file, table in files.items() if table in _ASIDE]
    here = [file for file, table in files.items() if table not in _ASIDE]
    with (
        schema.creating(path, language) as db,
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".lexdb-") as scratch,
        ThreadPoolExecutor(1) as pool,
        progress("Unpacking the starter, once", 3) as show,
    ):
        other = Path(scratch) / "aside.db"
        built = pool.submit(_build_aside, aside, other, language)
        _insert_files(db, here)
        show(1)
        writer = Writer(db, Path(scratch))
        totals = Totals(writer)
        words, _, others, _ = tables.read_candidates(db)
        arrays = layout.lay_out(writer, totals, [words, others])
        layout.store_layout(writer, arrays)
        descriptors.store_iwf(writer, totals)
        top = rankings.store_rankings(writer, arrays)
        show(2)
        built.result()
        db.execute("COMMIT")
        db.execute("ATTACH ? AS aside", [str(other)])
        for table in (*_ASIDE, "ranked_descriptors"):
            db.execute(f"INSERT INTO main.{table} SELECT * FROM aside.{table}")
        db.executescript("DETACH aside; BEGIN")
        rankings.store_joint_documents(writer, totals, *top)


def _build_aside(files: list[Path], path: Path, language: str) -> None:
    with closing(schema.create(path, language)) as db:
        _insert_files(db, files)
        with tables.without_index(db, "ranked_descriptors_by_descriptor"):
            db.execute("INSERT INTO ranked_descriptors SELECT * FROM starter_descriptors")
        db.execute("COMMIT")


def _insert_files(db: sqlite3.Connection, files: list[Path]) -> None:
    decoded = thread_map(lambda file: codec.decode(file.read_bytes()), files)
    for file, table in zip(files, decoded, strict=True):
        _insert(db, file.name.partition(".")[0], table)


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
