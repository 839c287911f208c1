"""Sources come and go, loads die, and nothing is lost."""

import gzip
import os
import random
import resource
import shutil
import subprocess
import sys
import tarfile
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from conftest import FIXTURES, assert_refused, command, dump, run, serving, sql, write_corpus
from hypothesis import given, settings
from hypothesis import strategies as st

import lexdb
from lexdb import loaders, queries
from lexdb.loaders.database.writer import writing
from lexdb.loaders.readers.corpus import documents

COUNTS = ("document_frequencies", "descriptor_scores")


def views(db, names=COUNTS):
    return [sorted(sql(db, f"SELECT * FROM {name}"), key=repr) for name in names]


def gibberish(path, size):
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefgh", k=4)) for _ in range(999)] + ["as white as snow."]
    return write_corpus(path, (" ".join(chance.choices(words, k=200)) for _ in range(size)))


def test_the_same_source_again_changes_nothing(own_db):
    before = dump(own_db)
    assert loaders.load(own_db, "corpus", [FIXTURES / "articles.jsonl"])[0].outcome == "unchanged"
    assert dump(own_db) == before


def test_a_changed_source_replaces_its_counts_and_unloads(own_db, tmp_path):
    before = views(own_db, queries.statements("views"))
    for text in ("as red as a kiwi", "a lime"):
        loaders.load(own_db, "corpus", [write_corpus(tmp_path / "a.jsonl", [text])])
    assert sql(own_db, "SELECT * FROM document_frequencies WHERE word IN ('kiwi', 'lime')") == [
        ("lime", 1)
    ]
    loaders.unload(own_db, "a")
    assert views(own_db, queries.statements("views")) == before


def test_a_namesake_from_another_folder_replaces_nothing(empty_db, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        loaders.load(
            empty_db, "corpus", [write_corpus(tmp_path / folder / "data.jsonl", [f"{folder} kiwi"])]
        )
    assert sql(empty_db, "SELECT documents FROM document_frequencies WHERE word = 'kiwi'") == [(2,)]


def test_parts_add_up_to_the_whole(small_db, empty_db, tmp_path):
    lines = (FIXTURES / "articles.jsonl").read_text().splitlines(keepends=True)
    for name, part in (("a.jsonl", lines[:6]), ("b.jsonl", lines[6:])):
        (tmp_path / name).write_text("".join(part))
        loaders.load(empty_db, "corpus", [tmp_path / name])
    assert views(empty_db) == views(small_db)


@settings(max_examples=10)
@given(st.lists(st.text(max_size=40), max_size=4))
def test_any_unicode_loads(tmp_path_factory, texts):
    db = tmp_path_factory.mktemp("any") / "a.db"
    loaders.init(db, empty=True)
    loaders.load(
        db,
        "corpus",
        [
            write_corpus(
                db.with_suffix(".jsonl"), [f"as red as {text} kiwi" for text in [*texts, ""]]
            )
        ],
    )
    assert sql(db, "SELECT documents FROM document_frequencies WHERE word = 'kiwi'") == [
        (len(texts) + 1,)
    ]


def test_a_users_sources_count_beside_the_starter(starter, tmp_path):
    db, query = tmp_path / "mine.db", ("We saw the bug.", "bug")
    loaders.init(db)
    texts = [
        "Report a bug in the tracker. Each defect has an owner, and an error is logged. "
        "It is as fluffy as snow."
    ]
    loaders.load(db, "corpus", [write_corpus(tmp_path / "docs.jsonl", texts * 500)])
    general = "The old farmer led his tired horse slowly across the muddy field.", "tired"
    ranked, before = (x.substitute(*general).substitutes for x in (lexdb.open(db), starter))
    assert [s.lemma for s in ranked[:5]] == [s.lemma for s in before[:5]]
    shortlists = "SELECT * FROM candidates ORDER BY 1, 2"
    assert sql(db, shortlists) == sql(starter.path, shortlists)
    (tmp_path / "terms.csv").write_text("car,zoomer\nK8s,Kubernetes\n")
    loaders.load(db, "thesaurus", [tmp_path / "terms.csv"])
    mine = lexdb.open(db)
    assert starter.substitute(*query).substitutes[0].lemma == "insect"
    assert mine.substitute(*query).substitutes[0].lemma in ("defect", "error")
    assert mine.substitute("Two cars left.", "cars").substitutes[0].replacement == "zoomers"
    assert mine.substitute("We run K8s here.", "K8s").substitutes[0].replacement == "Kubernetes"
    assert {"fluffy", "white"} <= {d.descriptor for d in mine.describe("snow").descriptors}
    assert mine.describe("lion") == starter.describe("lion")
    assert_refused(run("unload", "moby", "--db", db), "frozen")


def test_readers_go_on_and_a_second_writer_is_told(own_db):
    lexicon = lexdb.open(own_db)
    with writing(own_db) as writer:
        writer.db.execute("DELETE FROM senses")
        writer.db.execute("DELETE FROM known_senses")
        assert lexicon.synonyms("lamp").senses[0].synonyms == ["lantern"]
        assert "lantern" in run("synonyms", "lamp", "--db", own_db).stdout
        assert_refused(
            run("load", "corpus", FIXTURES / "moby.txt", "--db", own_db),
            "Another program is writing",
        )
    assert [sense.source for sense in lexicon.synonyms("lamp").senses] == ["distributional"]


@pytest.mark.parametrize("delay", [0, 0.4, 0.9])
def test_kill_9_leaves_the_contents_whole(own_db, tmp_path, delay):
    before, file = dump(own_db), gibberish(tmp_path / "big.jsonl", 8000)
    with subprocess.Popen(command("load", "corpus", file, "--db", own_db)) as process:
        while not (tmp_path / ".own.db-scratch").exists() and process.poll() is None:
            time.sleep(0.01)
        time.sleep(delay)
        process.kill()
    assert process.returncode == -9
    assert lexdb.open(own_db).synonyms("lamp").senses
    assert dump(own_db) == before
    loaders.load(own_db, "corpus", [write_corpus(file, ["more"])])
    assert not list(tmp_path.glob(".*"))


def limited(kind, most, *arguments):
    return subprocess.run(
        command(*arguments),
        preexec_fn=lambda: resource.setrlimit(kind, (most, most)),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_a_full_disk_leaves_the_contents_whole(own_db, tmp_path):
    before, file = dump(own_db), gibberish(tmp_path / "big.jsonl", 1500)
    assert_refused(
        limited(resource.RLIMIT_FSIZE, 2_000_000, "load", "corpus", file, "--db", own_db),
        "disk space",
    )
    assert dump(own_db) == before


@pytest.mark.parametrize(("byte", "saying"), [(b"a", "over the limit"), (b"\n", "expands to over")])
def test_a_compression_bomb_is_refused_in_little_memory(empty_db, tmp_path, byte, saying):
    (tmp_path / "bomb.txt.gz").write_bytes(gzip.compress(byte * 2**24) * 500)
    assert_refused(
        limited(
            resource.RLIMIT_DATA,
            10**9,
            "load",
            "corpus",
            tmp_path / "bomb.txt.gz",
            "--db",
            empty_db,
        ),
        saying,
    )


def test_processes_and_a_cluster_that_loses_a_worker_count_alike(empty_db, tmp_path, monkeypatch):
    from distributed import LocalCluster

    from lexdb.loaders.ingest import corpus

    monkeypatch.setattr(documents, "SHARD_CHARACTERS", 20_000)
    file, copies = (
        gibberish(tmp_path / "a.jsonl", 300),
        [shutil.copy(empty_db, tmp_path / n) for n in "ab"],
    )
    loaders.load(empty_db, "corpus", [file], jobs=1, defer=True)
    loaders.load(copies[0], "corpus", [file], jobs=2, defer=True)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        victims, store = [next(iter(cluster.workers.values())).pid], corpus.store_headings

        def store_and_kill(*arguments):
            if victims:
                os.kill(victims.pop(), 9)
            return store(*arguments)

        monkeypatch.setattr(corpus, "store_headings", store_and_kill)
        loaders.load(copies[1], "corpus", [file], scheduler=cluster.scheduler_address, defer=True)
    assert not victims
    assert dump(empty_db) == dump(copies[0]) == dump(copies[1])


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_build_downloads_resumes_and_caches(shared, tmp_path):
    import lzma

    with tarfile.open(tmp_path / "wn.tar.xz", "w:xz") as package:
        package.add(FIXTURES / "wordnet.xml", "tiny/tiny.xml")
    files = {
        "WORDNET": ("wn.tar.xz", (tmp_path / "wn.tar.xz").read_bytes()),
        "MOBY": (
            "moby.txt",
            b"".join(
                lzma.decompress((shared / "data/thesauri/mthesaur.txt.xz").read_bytes()).splitlines(
                    True
                )[:300]
            ),
        ),
        "ROGET": (
            "roget.txt",
            lzma.decompress((shared / "data/thesauri/roget-1911.txt.xz").read_bytes()),
        ),
        "WIKIPEDIA": (
            "wiki.xml.bz2",
            (shared / "data/formats/enwiki-excerpt.xml.bz2").read_bytes(),
        ),
    }
    asked = []

    class Files(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append((self.path[1:], self.headers["Range"]))
            data, start = (
                dict(files.values())[self.path[1:]],
                int(self.headers.get("Range", "bytes=0-")[6:-1]),
            )
            self.send_response(206 if start else 200)
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
            self.end_headers()
            self.wfile.write(data[start:])

    (tmp_path / "wiki.xml.bz2.part").write_bytes(files["WIKIPEDIA"][1][:1000])
    with serving(Files) as url:
        environment = {f"{key}_URL": f"{url}/{name}" for key, (name, _) in files.items()}
        environment |= {
            "OUT": str(tmp_path),
            "DOWNLOADS": str(tmp_path),
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        }
        subprocess.run(
            [FIXTURES.parents[1] / "build.db.sh"], env=os.environ | environment, check=True
        )
    assert asked == [("moby.txt", None), ("roget.txt", None), ("wiki.xml.bz2", "bytes=1000-")]
    built = lexdb.open(tmp_path / "en.db")
    assert built.synonyms("lamp").senses[0].gloss == "a device that gives light"
    assert sql(built.path, "SELECT count(expression) > 100 FROM snippets") == [(1,)]
