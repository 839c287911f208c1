"""Turn a packed starter into a database.

SQLite lets one thread write to a file, so a second thread builds two parts in files of their own:
first the *base*, which is what the steps of deriving read, and then the senses. Meanwhile the first
thread inserts the other tables, copies the base, runs the other steps and copies the senses.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from copy import copy
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import DatabaseError
from lexdb.loaders.database import schema
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive import steps
from lexdb.loaders.derive.corpus_counts import CountedArcs
from lexdb.loaders.derive.senses.inventory import Clues
from lexdb.loaders.derive.senses.store import TABLES as SENSE_TABLES
from lexdb.loaders.starter import packed_tables
from lexdb.loaders.starter.inserting import insert_files, insert_wordnet_links
from lexdb.storage import database, starters
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.support.progress import progress
from lexdb.text.caching import collector_paused
from lexdb.text.languages import language

# The files that are no part of the base. Inserting them takes about as long as building it.
_BULK = (
    "affinities",
    "clues",
    "concept_weights",
    "described_senses",
    "documents",
    "expressions",
    "snippets",
    "starter_descriptors",
    "synonym_links",
)
_COLLOCATES = 2_000_000  # the most that are stored, which was chosen to keep unpacking short
_CACHE_KIBIBYTES = 16_000  # it holds the largest index whose rows do not arrive in order


class _Base(NamedTuple):
    """Its file, and what the later steps take from it in memory."""

    path: Path
    writer: Writer
    figures: WordFigures
    grammar: Grammar
    every_arc: CountedArcs

    def job(self, db: sqlite3.Connection) -> steps.Job:
        writer = copy(self.writer)  # it has all the words in memory
        writer.db = db
        job = steps.Job(writer, collocates=_COLLOCATES)
        job.figures, job.grammar, job.every_arc = self.figures, self.grammar, self.every_arc
        return job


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
    rest = [file for file in files if file not in bulk]
    with (
        schema.creating(path, code) as db,
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".lexdb-") as scratch,
        collector_paused(),
        ThreadPoolExecutor(1) as pool,
        progress("Unpacking the starter, once"),
    ):
        base = pool.submit(_build_base, rest, Path(scratch) / "base.db", code)
        senses = pool.submit(lambda: _build_senses(base.result(), folder, code))
        _limit_cache(db)
        insert_files(db, bulk)
        _copy(db, base.result().path)
        insert_wordnet_links(db)
        job = base.result().job(db)
        for step in (
            steps.collocates,
            steps.descriptor_iwf,
            steps.synonym_rankings,
            steps.joint_documents,
        ):
            step.run(job)
        _copy(db, senses.result())


def _build_base(files: list[Path], path: Path, code: str) -> _Base:
    with _part(path, code) as db:
        insert_files(db, files)
        job = steps.Job(Writer(db, path.parent), keeps_shortlists=True)
        steps.word_figures.run(job)
        steps.word_grammar.run(job)
    return _Base(path, job.writer, job.figures, job.grammar, job.every_arc)


def _build_senses(base: _Base, folder: Path, code: str) -> Path:
    """SQLite looks in the attached base for each table that this file lacks."""
    path = base.path.with_name("senses.db")
    with _part(path, code) as db:
        for table in _tables(db, "main") - set(SENSE_TABLES):
            db.execute(f"DROP TABLE {table}")
        db.execute("ATTACH ? AS base", [str(base.path)])
        job = base.job(db)
        if (packed := folder / "clues.table.xz").exists():  # the base lacks them
            job.read_clues = lambda _: Clues(*packed_tables.decode(packed.read_bytes()).values())
        steps.known_senses.run(job)
    return path


@contextmanager
def _part(path: Path, code: str) -> Iterator[sqlite3.Connection]:
    with closing(schema.create(path, code)) as db:
        _limit_cache(db)
        yield db
        db.execute("COMMIT")


def _limit_cache(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA cache_size = -{_CACHE_KIBIBYTES}")


def _tables(db: sqlite3.Connection, file: str) -> set[str]:
    listing = f"SELECT name FROM {file}.sqlite_master WHERE type = 'table'"
    return {name for (name,) in db.execute(listing)}


def _copy(db: sqlite3.Connection, part: Path) -> None:
    """Take the tables that a part has rows in. SQLite copies whole records, into full pages."""
    db.execute("ATTACH ? AS part", [str(part)])
    for table in sorted(_tables(db, "part")):
        if db.execute(f"SELECT 1 FROM part.{table} LIMIT 1").fetchall():
            db.execute(f"DELETE FROM main.{table}")  # every file starts with a word and a setting
            db.execute(f"INSERT INTO main.{table} SELECT * FROM part.{table}")
    db.executescript("DETACH part; BEGIN")  # it commits first
