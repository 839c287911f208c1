"""After a source is unloaded or replaced, nothing that only it held is left."""

import json
import sqlite3

import pytest
from conftest import FIXTURES, dump, sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.storage import database

SECRET = {
    "title": "Plan for Vexnorth",
    "url": "https://example.org/vexnorth-plan",
    "text": "The lamp of Vexnorth was as grubby as a quillwort. Say zx9quoll in white snow.",
}
TRACES = (b"vexnorth", b"quillwort", b"zx9quoll", b"as grubby as")


@pytest.fixture(autouse=True)
def stock_sqlite(monkeypatch):
    """Debian's SQLite overwrites deleted rows by default, and others do not."""
    connect = sqlite3.connect

    def without_secure_delete(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(database.sqlite3, "connect", without_secure_delete)


def traces(db):
    contents = b"".join(file.read_bytes() for file in db.parent.glob(f"{db.name}*")).lower()
    return [trace for trace in TRACES if trace in contents]


def secret_file(folder, kind):
    name, text = {
        "thesaurus": ("secret.csv", "lamp,Vexnorth\nquillwort,zx9quoll\n"),
        "wordnet": (
            "secret.xml",
            (FIXTURES / "wordnet.xml").read_text().replace("lantern", "quillwort"),
        ),
    }.get(kind, ("secret.jsonl", json.dumps(SECRET)))
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.parametrize("kind", ["corpus", "concepts", "thesaurus", "wordnet"])
def test_unloading_leaves_no_trace(own_db, tmp_path, kind):
    before = sql(own_db, "SELECT * FROM words")
    loaders.load(own_db, kind, [secret_file(tmp_path, kind)], name="secret")
    assert traces(own_db)
    with lexdb.open(own_db) as reader:
        assert reader.info().words > len(before) - 1
        loaders.unload(own_db, "secret")
        assert traces(own_db) == []
    assert {word for _, word in sql(own_db, "SELECT * FROM words")} <= {word for _, word in before}


@pytest.mark.parametrize("defer", [False, True])
def test_replacing_leaves_no_trace(own_db, tmp_path, defer):
    file = secret_file(tmp_path, "corpus")
    loaders.load(own_db, "corpus", [file])
    loaders.load(own_db, "corpus", [write_corpus(file, ["It was as red as a kiwi."])], defer=defer)
    assert traces(own_db) == []
    assert lexdb.open(own_db).describe("kiwi", method="murasaki").descriptors[0].descriptor == "red"


def test_the_words_that_stay_do_not_tell_what_the_removed_text_said(tmp_path):
    dumps = []
    for i, text in enumerate(["white snow is a lamp", "the star was bright in Vexnorth"]):
        loaders.init(db := tmp_path / f"{i}.db", empty=True)
        loaders.load(db, "corpus", [write_corpus(tmp_path / "secret.jsonl", [text])])
        loaders.load(db, "wordnet", [FIXTURES / "wordnet.xml"])
        for kind in ("corpus", "concepts"):
            loaders.load(db, kind, [FIXTURES / "articles.jsonl"])
        loaders.unload(db, "secret")
        dumps.append(dump(db))
    assert dumps[0] == dumps[1]


def test_later_sources_keep_all_their_counts(empty_db, small_db, tmp_path):
    loaders.load(empty_db, "corpus", [secret_file(tmp_path, "corpus")])
    loaders.load(empty_db, "wordnet", [FIXTURES / "wordnet.xml"])
    loaders.load(empty_db, "thesaurus", [FIXTURES / "moby.txt"])
    for kind in ("corpus", "concepts"):
        loaders.load(empty_db, kind, [FIXTURES / "articles.jsonl"])
    loaders.unload(empty_db, "secret")
    for query in (
        "SELECT * FROM synonyms WHERE source != 'distributional'",
        "SELECT * FROM document_frequencies",
        "SELECT * FROM descriptor_scores",
        "SELECT word, concept, weight FROM esa_vectors",
    ):
        assert sorted(sql(empty_db, query), key=repr) == sorted(sql(small_db, query), key=repr)
    ours, theirs = lexdb.open(empty_db), lexdb.open(small_db)
    assert ours.describe("snow", method="window") == theirs.describe("snow", method="window")
    assert ours.similarity("snow", "white").dsim == theirs.similarity("snow", "white").dsim > 0


@pytest.mark.parametrize("order", [("corpus", "thesaurus"), ("thesaurus", "corpus")])
def test_a_corpus_that_stays_keeps_its_names(empty_db, tmp_path, order):
    texts = [f"We met Anna Karlsson on day {day}. Anna Karlsson is a painter." for day in range(6)]
    files = {
        "corpus": write_corpus(tmp_path / "diary.jsonl", texts),
        "thesaurus": secret_file(tmp_path, "thesaurus"),
    }
    for kind in order:
        loaders.load(empty_db, kind, [files[kind]])
    loaders.unload(empty_db, "secret")
    loaders.init(alone := tmp_path / "alone.db", empty=True)
    loaders.load(alone, "corpus", [files["corpus"]])
    kept, expected = (
        {
            each.descriptor: each.score
            for each in lexdb.open(db).describe("Anna Karlsson").descriptors
        }
        for db in (empty_db, alone)
    )
    assert "painter" in kept
    assert kept == pytest.approx(expected)


def test_a_copy_of_the_starter_keeps_its_own_words_and_the_users_other_sources(starter, tmp_path):
    loaders.init(db := tmp_path / "mine.db")
    (tmp_path / "terms.csv").write_text("car,zoomer\n")
    loaders.load(db, "corpus", [secret_file(tmp_path, "corpus")], defer=True)
    loaders.load(db, "thesaurus", [tmp_path / "terms.csv"], defer=True)
    loaders.unload(db, "secret")
    assert traces(db) == traces(starter.path)
    mine = lexdb.open(db)
    words = "SELECT * FROM words WHERE id <= ?", starter.info().words
    assert sql(db, *words) == sql(starter.path, *words)
    assert mine.substitute("Two cars left.", "cars").substitutes[0].replacement == "zoomers"
    assert mine.substitute("A big dog.", "big") == starter.substitute("A big dog.", "big")
    for table in ("forms", "spellings"):
        assert set(sql(db, f"SELECT * FROM {table}")) >= set(
            sql(starter.path, f"SELECT * FROM {table}")
        )
