"""Pack a database as a starter: prune it, renumber its words, and write each table to a file."""

import hashlib
from contextlib import closing
from pathlib import Path

import numpy as np

from lexdb.errors import DatabaseError
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.description import weights as description
from lexdb.loaders.starter import packed_tables, sense_tables
from lexdb.loaders.starter.prune import Pruner, word_columns
from lexdb.senses import chooser as senses
from lexdb.storage import database
from lexdb.substitution.blend import weights as substitution
from lexdb.support.parallel import thread_map
from lexdb.support.progress import progress
from lexdb.support.weights import read_weights

_BANDS_PER_DOUBLING = 4  # words whose counts fall in one band are numbered alphabetically; by eye


def pack(path: Path, folder: Path) -> dict[str, int]:
    """Write the starter of a database into a folder, and return each file's size in bytes."""
    if folder.is_dir() and not all(
        file.name == "digest" or file.name.endswith(".table.xz") for file in folder.iterdir()
    ):
        raise DatabaseError(f"{folder} holds other files than a starter's. Choose another folder.")
    with closing(database.connect(path)) as db, progress("Packing"):
        writer = Writer(db, path.parent)
        _check_weights(writer)
        pruner = Pruner(writer)
        tables = {name: (table, keys) for name, table, keys in pruner.tables()}
        words, counts = pruner.corpora.words, pruner.commonness

    used = np.zeros(len(words), bool)
    used[0] = True
    for name, (table, _) in tables.items():
        for column in word_columns(name, table):
            used[table[column]] = True
    # Common words get small numbers, and so small differences. Near ties go by the alphabet.
    bands = np.rint(_BANDS_PER_DOUBLING * np.log2(1 + counts)).tolist()
    kept = sorted(np.flatnonzero(used).tolist(), key=lambda i: (i > 0, -bands[i], words[i]))
    numbers = np.zeros(len(words), np.int32)
    numbers[kept] = np.arange(len(kept))
    for name, (table, _) in tables.items():
        table |= {column: numbers[table[column]] for column in word_columns(name, table)}
    links = tables["synonym_links"][0]
    ends = np.array([links["word_id"], links["synonym_id"]])
    links["word_id"], links["synonym_id"] = np.where(
        links["both_ways"], np.sort(ends, axis=0)[::-1], ends
    )
    tables["affinities"] = sense_tables.without_candidates(tables["affinities"][0]), 2
    spelled = np.array([words[i] for i in kept[1:]], object)
    tables["words"] = {"id": np.arange(1, len(kept)), "word": spelled}, 1

    names = sorted(name for name, (table, _) in tables.items() if len(next(iter(table.values()))))
    files = dict(
        zip(names, thread_map(lambda name: packed_tables.encode(*tables[name]), names), strict=True)
    )
    digest = hashlib.sha256(b"".join(files.values()) + bytes([database.FORMAT_VERSION]))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for stale in folder.glob("*.table.xz"):
            stale.unlink()
        for name, data in files.items():
            (folder / f"{name}.table.xz").write_bytes(data)
        (folder / "digest").write_text(digest.hexdigest()[:16] + "\n", encoding="ascii")
    except OSError as error:
        raise DatabaseError(f"Cannot write {folder}: {error.strerror}. Choose another.") from error
    return {name: len(data) for name, data in files.items()}


def _check_weights(writer: Writer) -> None:
    """A starter holds no weights, so its rankings must have been made with lexdb's own."""
    rankings = (
        (senses.SETTING, senses.FILE, "senses"),
        (substitution.SETTING, substitution.file_of(writer.language), "substitution"),
        (description.SETTING, description.file_of(writer.language), "descriptors"),
    )
    for setting, file, task in rankings:
        stored = writer.get(setting)
        if stored and read_weights(stored) != read_weights(file.read_bytes()):
            raise DatabaseError(
                "The database was fitted to other weights than lexdb's own, and a starter holds "
                f"none. Make them lexdb's own with: lexdb fit {task} ... --output {file}"
            )
