"""However a server is stopped, it leaves its database as one whole file."""

import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from urllib.parse import quote

import httpx
import pytest
from conftest import command, free_port, sql, wait_for

import lexdb
from lexdb import loaders
from lexdb.errors import QueryError
from lexdb.integrations.read_only import query
from lexdb.loaders.database import writer
from lexdb.storage.database import FORMAT_VERSION

# This gives one row at once, and then reads the file until it is interrupted.
ENDLESS = (
    "WITH RECURSIVE c(i) AS (SELECT min(id) FROM words UNION ALL SELECT i + 1 FROM c) "
    "SELECT i FROM c WHERE i < 3"
)
NO_TIME_LIMIT = ["--setting", "sql_time_limit_ms", "3600000"]


def until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError(condition.__name__)


def turn_the_log_on(path):
    """A load does this first, so a query that starts during a load reads through the log."""
    assert sql(path, "PRAGMA journal_mode = WAL") == [("wal",)]


def assert_whole(path):
    assert [file.name for file in path.parent.glob(f"{path.name}*")] == [path.name]
    assert path.read_bytes()[18:20] == b"\1\1"  # These are both 2 in WAL mode.


def datasette(*arguments):
    return [sys.executable, "-m", "datasette", *map(str, arguments)]


@contextmanager
def loaded_during_a_slow_query(path, arguments, database="own"):
    """Yield a server that is answering a query, and its port. The load is only in the log."""
    port, terms = free_port(), path.with_name("late.txt")
    terms.write_text("lamp,torch\n")

    def is_being_read():
        with closing(sqlite3.connect(path, timeout=0.2)) as db:
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            return db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    with subprocess.Popen([*arguments, "--port", str(port)]) as server:
        try:
            wait_for(port)
            assert httpx.get(f"http://127.0.0.1:{port}/own.json", timeout=120).status_code == 200
            turn_the_log_on(path)
            with socket.create_connection(("127.0.0.1", port)) as client:
                target = f"/{database}.json?sql={quote(ENDLESS)}"
                client.sendall(f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
                until(is_being_read)
                with pytest.MonkeyPatch.context() as patch:
                    patch.setattr(writer, "READER_WAIT", 0)
                    loaders.load(path, "thesaurus", [terms], name="late")
                assert path.with_name("own.db-wal").exists()
                yield server, port
                server.wait(120)
        finally:
            server.kill()
    assert_whole(path)
    copy = shutil.copy(path, path.with_name("copy.db"))
    assert sql(copy, "SELECT source FROM synonyms WHERE source = 'late' LIMIT 1") == [("late",)]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_lexdb_serve(own_db, name):
    with loaded_during_a_slow_query(own_db, command("serve", "--db", own_db)) as (server, _):
        server.send_signal(getattr(signal, name))
    assert server.returncode in (128 + getattr(signal, name), -getattr(signal, name))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_datasette(own_db, name):
    arguments = datasette(own_db, "--setting", "sql_time_limit_ms", 3000)
    with loaded_during_a_slow_query(own_db, arguments) as (server, _):
        server.send_signal(getattr(signal, name))
    assert server.returncode in (0, -getattr(signal, name))


@pytest.mark.parametrize("database", ["own", "_memory"])
def test_a_second_ctrl_c_interrupts_an_endless_query(own_db, database):
    arguments = datasette(own_db, "--crossdb", *NO_TIME_LIMIT)
    with loaded_during_a_slow_query(own_db, arguments, database=database) as (server, port):

        def has_stopped_listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) != 0

        server.send_signal(signal.SIGINT)
        until(has_stopped_listening)
        server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_stopping_datasette_during_a_query_across_databases(own_db):
    arguments = datasette(own_db, "--crossdb", "--setting", "sql_time_limit_ms", 3000)
    with loaded_during_a_slow_query(own_db, arguments, database="_memory") as (server, _):
        server.terminate()
    assert server.returncode in (0, -signal.SIGTERM)


def test_a_single_request_from_the_command_line(own_db):
    turn_the_log_on(own_db)
    subprocess.check_output(datasette(own_db, "--get", "/own/synonyms.json"))
    assert_whole(own_db)


def test_a_failed_query_does_not_keep_the_file_open(own_db):
    turn_the_log_on(own_db)
    with lexdb.open(own_db) as lexicon, pytest.raises(QueryError, match="decode") as failure:
        query(lexicon, "SELECT CAST(x'ff' AS TEXT) FROM words", {})
    assert failure.tb  # It holds the query's frame, and so its cursor.
    assert_whole(own_db)


def test_a_cancelled_download_does_not_keep_datasette_running(own_db):
    sql(
        own_db,
        "CREATE VIEW endless AS WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) "
        "SELECT i FROM c",
    )
    port = free_port()
    arguments = datasette(own_db, "--port", port, "--setting", "max_csv_mb", 0, *NO_TIME_LIMIT)
    with subprocess.Popen(arguments) as server:
        try:
            wait_for(port)
            address = f"http://127.0.0.1:{port}/own/endless.csv?_stream=on"
            with httpx.stream("GET", address, timeout=120) as download:
                assert next(download.iter_lines()) == "i"
            server.terminate()
            server.wait(120)
        finally:
            server.kill()
    assert_whole(own_db)
