"""A database is one whole file once it is closed, and no output lands on anyone's data."""

import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest
from conftest import assert_refused, command, run, sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.loaders.database import writer


def is_whole(db):
    """Bytes 18 and 19 of the header are 2 in a file that needs a write-ahead log."""
    return [f.name for f in db.parent.glob(f"{db.name}*")] == [db.name] and db.read_bytes()[18] == 1


def add_kiwi(db):
    loaders.load(db, "corpus", [write_corpus(db.with_name("kiwi.jsonl"), ["a kiwi"])])


def has_kiwi(db):
    return ("kiwi",) in sql(db, "SELECT name FROM sources")


def reading(db):
    connection = sqlite3.connect(db, check_same_thread=False)
    connection.execute("BEGIN")
    connection.execute("SELECT * FROM words").fetchone()
    return connection


def test_the_last_lexicon_to_close_leaves_one_file(own_db, tmp_path):
    first, second = lexdb.open(own_db), lexdb.open(own_db)
    with writer.writing(own_db) as writing:
        writing.set("mark", "1")
        assert first.info() == second.info()
    assert sql(shutil.copy(own_db, tmp_path / "copy"), "SELECT 1 FROM settings WHERE name = 'mark'")
    first.close()
    assert not is_whole(own_db)
    second.close()
    assert is_whole(own_db)


@pytest.mark.parametrize("stop", ["end of input", "terminate"])
def test_a_batch_that_outlives_a_load_leaves_one_file(own_db, stop):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command("describe", "--batch", "-", "--db", own_db), **pipes) as process:
        with writer.writing(own_db):
            process.stdin.write(b'{"word": "snow"}\n')
            assert b"white" in process.stdout.readline()
        assert not is_whole(own_db)
        if stop == "terminate":
            process.terminate()
            process.wait()
    assert is_whole(own_db)


def test_a_load_waits_for_a_long_reader(own_db):
    threading.Timer(1.5, reading(own_db).close).start()
    add_kiwi(own_db)
    assert has_kiwi(own_db)
    assert is_whole(own_db)


def test_a_reader_that_never_ends_is_named_as_one(own_db, monkeypatch):
    monkeypatch.setattr(writer, "READER_WAIT", 0.3)
    with closing(reading(own_db)), pytest.raises(lexdb.DatabaseError, match="has been reading"):
        add_kiwi(own_db)


def test_init_never_adopts_a_stale_log(empty_db, tmp_path):
    with closing(sqlite3.connect(empty_db, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("INSERT INTO sources (name, kind, licence) VALUES ('kiwi', 'corpus', '')")
        shutil.copy(f"{empty_db}-wal", tmp_path / "new.db-wal")
    loaders.init(tmp_path / "new.db", empty=True)
    assert not has_kiwi(tmp_path / "new.db")


def test_a_truncated_starter_is_unpacked_again(tmp_path, monkeypatch):
    whole = lexdb.open(lang="ja").path
    monkeypatch.setenv("LEXDB_DATA_DIR", str(tmp_path))
    (tmp_path / whole.parent.name).mkdir()
    with whole.open("rb") as file:
        (tmp_path / whole.parent.name / whole.name).write_bytes(file.read(2**20))
    loaders.init(tmp_path / "mine.db", lang="ja")
    assert lexdb.open(tmp_path / "mine.db").describe("雪").descriptors


def test_a_write_stores_the_current_views(own_db):
    before = sql(own_db, "SELECT * FROM word_centrality")
    sql(own_db, "DROP VIEW word_centrality")
    sql(own_db, "CREATE VIEW word_centrality AS SELECT 1")
    with writer.writing(own_db):
        pass
    assert sql(own_db, "SELECT * FROM word_centrality") == before


def test_an_old_sqlite_is_named(own_db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    for attempt in (lambda: lexdb.open(own_db), lambda: lexdb.open().info()):
        with pytest.raises(lexdb.DatabaseError, match=r"needs SQLite 3\.35"):
            attempt()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_query_can_query(small_db):
    lexicon, inside, forking = lexdb.open(small_db), threading.Event(), threading.Event()

    def slow_query():
        with lexicon._session():
            inside.set()
            forking.wait(0.5)

    threading.Thread(target=slow_query).start()
    inside.wait()
    child = multiprocessing.get_context("fork").Process(target=lexicon.describe, args=["snow"])
    child.start()
    forking.set()
    child.join(30)
    child.kill()
    assert child.exitcode == 0
    assert lexicon.describe("snow").descriptors


@pytest.mark.parametrize(
    "arguments",
    [
        ("export", "solr", "-o"),
        ("export", "graphml", "A bright boy.", "bright", "-o"),
        ("fit", "descriptors", __file__, "--output"),
    ],
)
def test_no_output_lands_on_a_database(own_db, empty_db, tmp_path, arguments):
    (tmp_path / "link").symlink_to(own_db)
    before = own_db.read_bytes(), empty_db.read_bytes()
    for target in (tmp_path / "link", empty_db, f"{own_db}-wal"):
        assert_refused(run(*arguments, target, "--db", own_db), "another file")
    assert (own_db.read_bytes(), empty_db.read_bytes()) == before


def test_no_output_lands_on_an_input(own_db, tmp_path):
    (terms := tmp_path / "synonyms.txt").write_text("lamp, torch\n")
    loaders.load(own_db, "thesaurus", [terms])
    assert_refused(run("export", "solr", "-o", terms, "--db", own_db), "source 'synonyms'")
    (norms := tmp_path / "norms").write_text("snow\tis_cold\nmilk\tis_white\n")
    assert_refused(run("fit", "descriptors", norms, "--output", norms, "--db", own_db), "an input")
    assert_refused(run("pack", tmp_path, "--db", own_db), "other files")
    assert terms.read_text() == "lamp, torch\n"


def test_an_export_replaces_its_earlier_self_and_writes_to_a_device(small_db, tmp_path):
    (tmp_path / "out").write_text("old")
    run("export", "solr", "-o", tmp_path / "out", "--db", small_db, "--wide")
    printed = run("export", "solr", "-o", "/dev/stdout", "--db", small_db, "--wide").stdout
    assert "lamp => lamp" in printed == (tmp_path / "out").read_text()


def test_mythes_writes_only_what_was_named_and_its_index(small_db, tmp_path):
    lexicon = lexdb.open(small_db)
    (tmp_path / "th.idx").write_text("my index")
    for name, saying in (("th.txt", "ending .dat"), (".", "ending .dat"), ("th.dat", "th.idx")):
        with pytest.raises(lexdb.InputError, match=saying):
            lexicon.export_mythes(tmp_path / name)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("th.idx", "my index")]
    for _ in range(2):
        lexicon.export_mythes(tmp_path / "en.dat")
    assert b"\nlamp|" in (tmp_path / "en.idx").read_bytes()
