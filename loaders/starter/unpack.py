"""Turn a packed starter into a database."""

import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from lexdb.errors import DatabaseError
from lexdb.loaders.database import schema, tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import shortlists, steps
from lexdb.loaders.starter import packed_tables
from lexdb.storage import blobs, database, starters
from lexdb.storage.codes import MIRROR, SCALE, Pair
from lexdb.support.arrays import Array
from lexdb.support.parallel import thread_map
from lexdb.support.progress import progress
from lexdb.support.sparse import matrix, row_numbers
from lexdb.text.languages import language

# These have most of the rows. While they are inserted, a second thread builds the other
# tables in a file of its own.
_BULK = ("concept_weights", "starter_descriptors", "synonym_links")
_COLLOCATES = 2_000_000  # the most that are stored, which was chosen to keep unpacking short
# The synonyms of each wordnet whose links were not packed.
_WORDNET_LINKS = f"""
    INSERT INTO synonym_links SELECT source_id, own.word_id, pos, other.word_id, {SCALE} * count(*)
    FROM sources CROSS JOIN synsets CROSS JOIN senses AS own CROSS JOIN senses AS other
    WHERE kind = 'wordnet' AND NOT EXISTS (SELECT 1 FROM synonym_links WHERE source_id = sources.id)
    AND source_id = sources.id AND own.synset_id = synsets.id AND other.synset_id = synsets.id
    AND own.word_id != other.word_id GROUP BY 1, 2, 3, 4
"""


def unpacked_starter(code: str) -> Path:
    """Where a language's starter is. It is unpacked there first if it is missing or cut short."""
    database.check_sqlite()
    path = starters.unpacked_path(language(code).code)
    if not starters.is_whole(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            unpack(starters.PACKED / code, path, code)
            path.chmod(0o444)
        except (OSError, DatabaseError) as error:
            raise DatabaseError(
                f"Cannot unpack the starter into {starters.data_folder()}. "
                "Set LEXDB_DATA_DIR to a writable folder with 2 GB free."
            ) from error
    return path


def unpack(folder: Path, path: Path, code: str) -> None:
    files = sorted(folder.glob("*.table.xz"))
    bulk = [file for file in files if file.name.startswith(_BULK)]
    with (
        schema.creating(path, code) as db,
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".lexdb-") as scratch,
        ThreadPoolExecutor(1) as pool,
        progress("Unpacking the starter, once"),
    ):
        other = Path(scratch) / "rest.db"
        rest = pool.submit(_build_rest, [file for file in files if file not in bulk], other, code)
        with tables.without_index(db, "ranked_descriptors_by_descriptor"):
            _insert_files(db, bulk)
        top_synonyms = rest.result()
        db.executescript("DELETE FROM words; DELETE FROM settings")  # and commit
        db.execute("ATTACH ? AS rest", [str(other)])
        for (table,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            db.execute(f"INSERT INTO main.{table} SELECT * FROM rest.{table}")
        db.executescript("DETACH rest; BEGIN")
        db.execute(_WORDNET_LINKS)
        job = steps.Job(Writer(db, Path(scratch)))
        job.top_synonyms = top_synonyms
        steps.joint_documents.run(job)  # it reads the concepts, which are among the bulk


def _build_rest(files: list[Path], path: Path, code: str) -> tuple[Array, Array]:
    """Insert the smaller tables and derive what is not packed. Return the top synonyms."""
    with closing(schema.create(path, code)) as db:
        _insert_files(db, files)
        job = steps.Job(Writer(db, path.parent), collocates=_COLLOCATES, keeps_shortlists=True)
        for step in (
            steps.word_figures,
            steps.word_grammar,
            steps.known_senses,
            steps.collocates,
            steps.descriptor_iwf,
            steps.synonym_rankings,
        ):
            step.run(job)
        db.execute("COMMIT")
    return job.top_synonyms


def _insert_files(db: sqlite3.Connection, files: list[Path]) -> None:
    decoded = thread_map(lambda file: packed_tables.decode(file.read_bytes()), files)
    for file, table in zip(files, decoded, strict=True):
        _insert(db, file.name.partition(".")[0], table)


def _insert(db: sqlite3.Connection, name: str, table: packed_tables.Table) -> None:
    table.pop("_order", None)
    if name == "arcs":
        _insert_arcs(db, table)
    elif name == "pair_counts":
        _insert_pairs(db, table)
    elif name == "synonym_links":
        tables.insert(db, name, **_both_ways(table))
    elif name == "starter_descriptors":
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
