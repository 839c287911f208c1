import asyncio
import gc
import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import settings

import lexdb
from lexdb import loaders

FIXTURES = Path(__file__).parent / "fixtures"
SHARED = Path(__file__).resolve().parents[2] / "shared"
LARGE = 50 * 2**20  # in bytes; only a starter or a copy of one is larger

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would each command that a test interrupts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def leaving_no_large_files(folder):
    """A starter takes 1 GB, so it goes even after a failure, when pytest keeps the other files."""
    yield folder
    large = [file for file in folder.rglob("*") if file.is_file() and file.stat().st_size > LARGE]
    if large:
        gc.collect()  # a forgotten lexicon holds its file open, and so keeps the disk space
    for file in large:
        with suppress(PermissionError):  # Windows refuses if the file is open or read-only
            file.unlink()


@pytest.fixture
def tmp_path(tmp_path):
    with leaving_no_large_files(tmp_path):
        yield tmp_path


@pytest.fixture(scope="module")
def module_folder(tmp_path_factory):
    """A folder for a copy of the starter that the tests of one module share."""
    with leaving_no_large_files(tmp_path_factory.mktemp("module")) as folder:
        yield folder


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """The starters unpack once, away from the user's own."""
    with (
        pytest.MonkeyPatch.context() as patch,
        leaving_no_large_files(tmp_path_factory.mktemp("data")) as folder,
    ):
        patch.setenv("LEXDB_DATA_DIR", os.environ.get("LEXDB_TEST_DATA_DIR") or str(folder))
        patch.delenv("LEXDB_DB", raising=False)
        yield


@pytest.fixture(scope="session")
def starter():
    return lexdb.open()


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def small_db(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "small.db"
    loaders.init(path, empty=True)
    loaders.load(path, "wordnet", [FIXTURES / "wordnet.xml"])
    loaders.load(path, "thesaurus", [FIXTURES / "moby.txt"])
    for kind in ("corpus", "concepts"):
        loaders.load(path, kind, [FIXTURES / "articles.jsonl"])
    return path


@pytest.fixture
def own_db(small_db, tmp_path):
    return shutil.copy(small_db, tmp_path / "own.db")


@pytest.fixture
def empty_db(tmp_path):
    loaders.init(tmp_path / "empty.db", empty=True)
    return tmp_path / "empty.db"


def sentences(lexicon, marked, **options):
    """The text with each substitute in place of the word in square brackets."""
    before, word, after = re.split(r"[\[\]]", marked)
    text = before + word + after
    result = lexicon.substitute(text, word, start=len(before), n=options.pop("n", 30), **options)
    return [found.apply(text) for found in result.substitutes]


def command(*arguments):
    return [sys.executable, "-m", "lexdb", *map(str, arguments)]


def run(*arguments, stdin="", **environment):
    return subprocess.run(
        command(*arguments),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )


def assert_refused(result, saying):
    assert result.returncode != 0
    assert saying in result.stderr
    assert len(result.stderr.strip().split("\n")) == 1, result.stderr


def sql(path, query, *parameters):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query, parameters).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


@pytest.fixture
def small(small_db):
    with lexdb.open(small_db) as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def labelled_db(small_db, tmp_path_factory):
    """A copy of a database with a dictionary entry and discoveries, so that every view has rows."""
    folder = tmp_path_factory.mktemp("labelled")
    entry = {
        "word": "snow",
        "pos": "noun",
        "lang_code": "en",
        "senses": [{"tags": ["uncountable"], "glosses": ["White flakes of ice."]}],
        "synonyms": [{"word": "snowfall"}],
    }
    (folder / "wiktionary.jsonl").write_text(json.dumps(entry) + "\n")
    copy = shutil.copy(small_db, folder / "labelled.db")
    loaders.load(copy, "thesaurus", [folder / "wiktionary.jsonl"])
    return with_discoveries(
        copy, [("snow", "snowfall", "sense", 800), ("ice age", "", "term", 900)]
    )


def address(url, name="substitute", **query):
    return f"{url}/-/{name}?{urlencode(query)}"


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_corpus(path, texts):
    lines = (
        json.dumps({"title": f"Text {i}", "text": text}) + "\n" for i, text in enumerate(texts)
    )
    path.write_text("".join(lines), encoding="utf-8")
    return path


def with_discoveries(db, rows, snippet="A snippet."):
    """Replace what was discovered in the one corpus of a database."""
    sql(db, "DELETE FROM discovered")
    for row in rows:
        sql(
            db,
            "INSERT INTO discovered SELECT sources.id, ?, ?, ?, ?, 'Seen twice.', min(d.id), ? "
            "FROM sources JOIN documents AS d ON source_id = sources.id WHERE kind = 'corpus'",
            *row,
            snippet,
        )
    return db


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(port):
    for _ in range(1200):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise TimeoutError(f"nothing listens on port {port}")


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def served(*arguments):
    port = free_port()
    with subprocess.Popen(
        command("serve", "--port", port, *arguments), stdout=subprocess.DEVNULL
    ) as process:
        try:
            wait_for(port)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def url():
    """The address of a server with both starters."""
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def small_url(small_db):
    with served("--db", small_db) as address:
        yield address


@contextmanager
def running(loop):
    """Playwright leaves its event loop marked as running, which would stop any `asyncio.run`."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def chromium():
    """One browser for all the tests, and its event loop."""
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    with running(None):
        playwright = sync_playwright().start()
        loop = asyncio.get_running_loop()
        launched = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    yield launched, loop
    with running(loop):
        launched.close()
        playwright.stop()


@pytest.fixture
def browser(chromium):
    """The browser. A test that uses it cannot call `asyncio.run`."""
    launched, loop = chromium
    with running(loop):
        yield launched
        for context in launched.contexts:
            context.close()


@pytest.fixture
def page(browser):
    """A new tab, as narrow as a phone."""
    return browser.new_page(viewport={"width": 375, "height": 700})


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
