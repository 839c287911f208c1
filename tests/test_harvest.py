"""Harvesting, against a real MediaWiki and against stubs, all on loopback."""

import json
import os
import shutil
import subprocess
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from conftest import free_port, serving, sql, wait_for

import lexdb
from lexdb import loaders
from lexdb.loaders import web

PAGES = {
    "Winter": "The field was as white as snow that day.",
    "Swan": "A swan is as white as snow in spring.",
    "Hands": "Her hands were as cold as snow again.",
    "Noise": "It was as white as, snow aside, anything.",
}
JAPANESE = {"一": "リンゴのような頬だ。", "二": "林檎のような頬と林檎のように赤い唇。"}
COUNTS = "SELECT word, descriptor, frequency FROM comparative_expressions ORDER BY 2"
EXPECTED = [("snow", "cold", 1), ("snow", "white", 2)]
MEDIAWIKI = Path("/usr/share/mediawiki")


@pytest.fixture
def service():
    """Answers as either service, after playing back whatever `faults` it is given."""

    class Stub(BaseHTTPRequestHandler):
        pages, faults, asked = PAGES, [], []

        def do_GET(self):
            query = dict(parse_qsl(urlsplit(self.path).query))
            self.asked.append((time.monotonic(), query, self.headers["User-Agent"]))
            phrase = query.get("q", query.get("srsearch")).strip('"')
            found = [(t, s) for t, s in self.pages.items() if phrase in s.replace(",", "")]
            if "q" in query:
                results = [
                    {"title": t, "url": f"https://example.org/{t}", "content": s} for t, s in found
                ]
                reply = {"results": results if query["pageno"] == "1" else []}
            else:
                reply = {
                    "query": {
                        "search": [{"title": t, "snippet": f"<span>{s}</span>"} for t, s in found]
                    }
                }
            status, headers, body = (self.faults and self.faults.pop(0)) or (
                200,
                {},
                json.dumps(reply),
            )
            if status == "stall":
                time.sleep(0.5)
                return
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

    with serving(Stub) as url:
        Stub.url = url
        yield Stub


@pytest.mark.parametrize("kind", ["searxng", "mediawiki"])
def test_harvesting_twice_counts_once(empty_db, service, kind):
    for _ in range(2):
        assert web.harvest(empty_db, ["snow"], delay=0, **{kind: service.url}) == {"snow": 2}
        assert sql(empty_db, COUNTS) == EXPECTED
        assert sql(empty_db, "SELECT count(*) FROM documents") == [(3,)]
    found = lexdb.open(empty_db).describe("snow", evidence=True).descriptors[0]
    assert (found.descriptor, found.basis[0]) == ("white", "web")
    assert found.evidence[0].snippets[0].text == "as white as snow"
    assert service.asked[0][2].startswith("lexdb/")


def test_web_and_corpus_counts_are_never_added(own_db, service):
    service.pages = PAGES | {"Wool": "It is as soft as snow."}
    before = lexdb.open(own_db).describe("snow", method="murasaki").descriptors[0]
    web.harvest(own_db, ["snow"], searxng=service.url, delay=0)
    white, _, soft = lexdb.open(own_db).describe("snow", method="murasaki").descriptors
    assert (white.frequency, white.score) == (before.frequency, before.score)
    assert (white.share, soft.share) == pytest.approx(((before.share + 2 / 4) / 2, 1 / 4 / 2))


def test_japanese_phrases(tmp_path, service):
    service.pages = JAPANESE
    loaders.init(tmp_path / "ja.db", empty=True, lang="ja")
    web.harvest(tmp_path / "ja.db", ["林檎"], mediawiki=service.url, delay=0)
    assert sql(tmp_path / "ja.db", COUNTS) == [("林檎", "赤い", 1), ("林檎", "頬", 1)]


@pytest.mark.parametrize(
    "fault",
    [(429, {"Retry-After": "1"}, ""), (200, {"Retry-After": "1"}, '{"error": {"code": "maxlag"}}')],
)
def test_retry_after_is_respected(empty_db, service, fault):
    service.faults.append(fault)
    web.harvest(empty_db, ["snow"], mediawiki=service.url, delay=0)
    assert service.asked[1][0] - service.asked[0][0] >= 1
    assert sql(empty_db, COUNTS) == EXPECTED


@pytest.mark.parametrize(
    ("faults", "saying"),
    [
        ([(200, {}, "")] * 4, "not JSON"),
        ([(200, {}, '{"results": 3}')], "does not answer as SearXNG"),
        ([("stall", {}, "")] * 4, "ReadTimeout"),
        ([(403, {}, "")], "json among"),
        ([(302, {"Location": "/elsewhere"}, "")], "redirects"),
        ([(429, {"Retry-After": "9999"}, "")], "asks for a wait"),
    ],
)
def test_a_failure_is_named_and_resumed_from(empty_db, service, faults, saying):
    service.faults += [None] * 3 + faults
    with pytest.raises(lexdb.InputError, match=saying):
        web.harvest(empty_db, ["snow"], searxng=service.url, delay=0, timeout=0.2)
    answered = [query for _, query, _ in service.asked[:3]]
    service.asked.clear()
    web.harvest(empty_db, ["snow"], searxng=service.url, delay=0)
    assert not [query for _, query, _ in service.asked if query in answered]
    assert sql(empty_db, COUNTS) == EXPECTED


def test_the_budget_holds(empty_db, service):
    with pytest.raises(lexdb.InputError, match="budget"):
        web.harvest(empty_db, ["snow"], searxng=service.url, delay=0, budget=5)
    assert len(service.asked) == 5


@pytest.mark.skipif(
    not (shutil.which("php") and MEDIAWIKI.is_dir()), reason="needs Debian's mediawiki"
)
def test_a_real_mediawiki(empty_db, tmp_path):
    port = free_port()
    settings = os.environ | {"MW_CONFIG_FILE": str(tmp_path / "LocalSettings.php")}

    def maintain(script, *arguments, text=""):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(
            command, input=text, text=True, env=settings, check=True, capture_output=True
        )

    maintain(
        "install.php",
        *("--dbtype=sqlite", f"--dbpath={tmp_path}", f"--confpath={tmp_path}", "--scriptpath="),
        *(f"--server=http://127.0.0.1:{port}", "--pass=a long test password", "Test", "Admin"),
    )
    for title, text in PAGES.items():
        maintain("edit.php", title, text=text)
    server = ["php", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with subprocess.Popen(server, env=settings, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(port)
            web.harvest(empty_db, ["snow"], mediawiki=f"http://127.0.0.1:{port}/api.php", delay=0)
        finally:
            process.terminate()
    assert sql(empty_db, COUNTS) == EXPECTED
    assert (f"http://127.0.0.1:{port}/index.php?title=Swan",) in sql(
        empty_db, "SELECT url FROM documents"
    )
