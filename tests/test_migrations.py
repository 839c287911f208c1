"""A file of an older format is brought up to date in one transaction."""

import json
import lzma
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest
from conftest import FIXTURES, assert_refused, command, dump, run, sql

import lexdb
from lexdb import loaders
from lexdb.errors import DatabaseError
from lexdb.loaders import refreshing
from lexdb.loaders.database import sources
from lexdb.loaders.database.writer import upgrade, writing
from lexdb.loaders.starter.pack import pack
from lexdb.loaders.upgrading import migrations
from lexdb.storage import blobs, database, starters
from lexdb.storage.codes import Pair
from lexdb.storage.grammar_codes import FIRST_LINK
from lexdb.substitution.blend.weights import shipped_weights
from lexdb.web.server import application

FORMAT_1 = FIXTURES / "format1"  # its make.py tells how these were made
ALL = ["empty-en", "starter-en", "empty-ja", "starter-ja"]
OWN = "source_id IN (SELECT id FROM sources WHERE NOT frozen AND kind != 'distributional')"
NEW_TABLES = {
    "sightings",
    "discovered",
    "word_labels",
    "sense_keys",
    "meanings",
    "clues",
}  # format 1 has none of these
ARCS = f"SELECT count(*) FROM pair_counts WHERE relation >= {FIRST_LINK} AND {OWN}"


@pytest.fixture(scope="module")
def tiny_starters(tmp_path_factory):
    """Current starters, whose words, sources and documents are numbered unlike the old ones."""
    folder = tmp_path_factory.mktemp("starters")
    # The Japanese starter keeps only those words of its wordnet that its corpora use.
    boats = "".join(f"{count}日に帆船と帆掛け船と船を見た。" for count in range(1, 31))
    (folder / "more.txt").write_text(f"The quick captain reads a letter. 猫が魚を食べた。{boats}")
    (folder / "more.csv").write_text("term,synonym\nquick,fast\n")
    for code, wordnet, corpus in (
        ("en", FIXTURES / "wordnet.xml", FIXTURES / "articles.jsonl"),
        ("ja", FORMAT_1 / "ja/boats.xml", FORMAT_1 / "ja/starter.jsonl"),
    ):
        loaders.init(db := folder / f"{code}.db", empty=True, lang=code)
        loaders.load(db, "thesaurus", folder / "more.csv", defer=True)
        loaders.load(db, "corpus", folder / "more.txt", defer=True)
        if code == "en":
            loaders.load(db, "thesaurus", FIXTURES / "moby.txt", name="moby", defer=True)
            loaders.load(db, "concepts", corpus, name="wikipedia", defer=True)
        loaders.load(db, "wordnet", wordnet, defer=True)
        loaders.load(db, "corpus", corpus, name="wikipedia")
        pack(db, folder / code)
    return folder


@pytest.fixture
def old(tiny_starters, tmp_path, monkeypatch):
    """A function that gives a database of format 1, alone in its folder."""
    monkeypatch.setattr(starters, "PACKED", tiny_starters)
    monkeypatch.setenv("LEXDB_DATA_DIR", str(tiny_starters / "data"))

    def unpacked(name):
        (tmp_path / name).mkdir()
        path = tmp_path / name / "old.db"
        path.write_bytes(lzma.decompress((FORMAT_1 / f"{name}.db.xz").read_bytes()))
        return path

    return unpacked


def version(path):
    return sql(path, "PRAGMA user_version")[0][0]


def own_rows(path):
    """Every row of the user's sources, with each id replaced by what it stands for."""
    names = {
        "words": dict(sql(path, "SELECT id, word FROM words")),
        "sources": dict(sql(path, "SELECT id, name FROM sources")),
        "synsets": dict(sql(path, "SELECT id, gloss FROM synsets")),
        "documents": dict(sql(path, "SELECT id, title FROM documents")),
    }
    described = "name, kind, licence, credit, weight, documents, tokens, origin"
    found = {"sources": sql(path, f"SELECT {described}, id AS source_id FROM sources WHERE {OWN}")}
    own = [row[-1] for row in found["sources"]]
    found["sources"] = [row[:-1] for row in found["sources"]]
    for table in set(sources.TABLES) - NEW_TABLES:
        keys = sql(path, 'SELECT "from", "table" FROM pragma_foreign_key_list(?)', table)
        parents = {"id": table, **dict(keys)}
        columns = [row[1] for row in sql(path, f"PRAGMA table_info({table})")]
        found[table] = [
            [
                names[parents[column]][value] if column in parents else value
                for column, value in zip(columns, row, strict=True)
            ]
            for row in sql(path, f"SELECT * FROM {table} WHERE {sources.rows_of(table, own)}")
        ]
    for row in found["pair_counts"]:
        others, amounts = (part.tolist() for part in blobs.decode_lists("pair_counts", [row])[1:])
        assert others == sorted(others)
        labels = names["documents" if row[1] == Pair.DOCUMENT else "words"]
        row[3:] = sorted(zip(map(labels.get, others), amounts, strict=True))
    return {table: sorted(rows, key=repr) for table, rows in found.items()}


def layout(path):
    return sql(
        path,
        """SELECT m.type, m.name, c.name, c.type, c.pk FROM sqlite_master AS m
           LEFT JOIN pragma_table_info(m.name) AS c ORDER BY m.name, c.cid""",
    )


@pytest.mark.parametrize("name", ALL)
def test_every_source_keeps_its_rows(old, name, empty_db, caplog):
    before = own_rows(db := old(name))
    assert name.endswith("ja") or all(before.values())
    db.chmod(0o640)
    lexdb.open(db).close()
    assert version(db) == database.FORMAT_VERSION
    assert own_rows(db) == before
    assert [row for row in layout(db) if "journal" not in row[1]] == layout(empty_db)
    assert sql(db, "PRAGMA foreign_key_check") == []
    assert sql(db, "SELECT * FROM vectors WHERE space = 1") == []
    assert db.stat().st_mode & 0o777 == 0o640
    assert list(db.parent.iterdir()) == [db]
    assert "no grammatical arcs: my-notes." in caplog.text
    assert "weights" not in caplog.text.replace(str(db), "")
    assert sql(db, "SELECT * FROM settings WHERE name IN ('blend', 'descriptors')") == []


@pytest.mark.parametrize("name", ["empty-en", "starter-en"])
def test_queries_answer_from_the_users_sources(old, name):
    lexicon = lexdb.open(old(name))
    assert lexicon.substitute("Mend the lamp.", "lamp").substitutes[0].lemma == "glimstick"
    assert lexicon.synonyms("ketch").senses[0].synonyms == ["yawl"]
    assert "fluffy" in [found.descriptor for found in lexicon.describe("snow").descriptors]
    assert lexicon.similarity("skipper", "ketch").esa > 0


@pytest.mark.parametrize("code", ["en", "ja"])
def test_a_copy_of_the_old_starter_moves_onto_the_new_one(old, code, tmp_path):
    db = old(f"starter-{code}")
    loaders.init(fresh := tmp_path / "fresh.db", lang=code)
    words = sql(fresh, "SELECT * FROM words")
    assert sql(db, "SELECT * FROM words LIMIT ?", len(words)) != words
    upgrade(db)
    assert sql(db, "SELECT * FROM words LIMIT ?", len(words)) == words
    assert sql(db, "SELECT * FROM sources WHERE frozen") == sql(fresh, "SELECT * FROM sources")
    with writing(db) as ours, writing(fresh) as theirs:
        assert refreshing.clear(ours) == refreshing.clear(theirs)


def test_a_wordnet_with_no_keys_shows_no_sense_twice_beside_the_starters(old):
    """The user's Japanese wordnet is the very one that the current starter has."""
    lexicon = lexdb.open(db := old("starter-ja"))
    members = sql(db, "SELECT word, count(*) FROM senses JOIN words ON id = word_id GROUP BY 1")
    assert {count for _, count in members} == {2}
    for word, _ in members:
        (sense,) = (sense for sense in lexicon.synonyms(word).senses if sense.key)
        assert sense.gloss
        assert len(set(sense.synonyms)) == len(sense.synonyms)


@pytest.mark.parametrize("name", ["empty-en", "starter-en"])
def test_every_source_can_still_be_erased(old, name):
    kept = own_rows(db := old(name))
    loaders.unload(db, "my-notes")
    assert b"quillwort" not in db.read_bytes()
    for table, rows in own_rows(db).items():
        assert all(row in kept[table] for row in rows)
    for source, *_ in own_rows(db)["sources"]:
        loaders.unload(db, source)
    assert not any(own_rows(db).values())
    traces = (b"glimstick", b"cresset", b"two masts", b"zorbhouse", b"fluffy")
    assert [trace for trace in traces if trace in db.read_bytes()] == []


@pytest.mark.parametrize("name", ["empty-en", "starter-ja"])
def test_loading_a_corpus_again_gains_its_arcs(old, name):
    db, file = old(name), FORMAT_1 / name[-2:] / "notes.jsonl"
    copy = shutil.copy(file, db.with_name("moved.jsonl"))
    assert sql(db, ARCS) == [(0,)]
    assert loaders.load(db, "corpus", copy)[0].outcome == "replaced"
    assert sql(db, ARCS) > [(0,)]
    assert sql(db, "SELECT weight FROM sources WHERE name = 'my-notes'") == [(2.5,)]
    assert loaders.load(db, "corpus", copy)[0].outcome == "unchanged"


def test_what_the_user_did_in_sql_is_kept(old):
    db = old("starter-en")
    sql(
        db, "DELETE FROM synonym_links WHERE source_id = (SELECT id FROM sources WHERE name='moby')"
    )
    sql(db, "DELETE FROM sources WHERE name = 'moby'")
    sql(db, "UPDATE sources SET weight = 4 WHERE frozen AND kind = 'wordnet'")
    sql(db, "CREATE TABLE mine AS SELECT 'kept' AS note")
    sql(db, "CREATE VIEW my_view AS SELECT count(*) > 0 FROM synonyms")
    sql(db, "ALTER TABLE sources ADD COLUMN remark DEFAULT 'none'")
    upgrade(db)
    weights = dict(sql(db, "SELECT name, weight FROM sources"))
    assert "moby" not in weights
    assert (weights["wordnet"], weights["more"]) == (4, 1)
    assert sql(db, "SELECT * FROM mine, my_view") == [("kept", 1)]


def test_a_source_gives_way_to_a_new_one_of_the_starters_with_its_name(old, caplog):
    sql(db := old("starter-en"), "UPDATE sources SET name = 'more' WHERE name = 'my-notes'")
    sql(db, "UPDATE sources SET name = 'more-2' WHERE name = 'my-terms'")
    upgrade(db)
    assert sql(db, "SELECT name FROM sources WHERE weight = 2.5") == [("more-3",)]
    assert "yours is 'more-3'" in caplog.text


def test_a_table_of_the_users_with_a_name_that_lexdb_needs_is_not_taken(old):
    sql(db := old("starter-en"), "CREATE TABLE word_labels AS SELECT 'mine' AS note")
    with pytest.raises(DatabaseError, match="Rename it"):
        upgrade(db)
    assert sql(db, "SELECT * FROM word_labels") == [("mine",)]


@pytest.mark.parametrize(
    ("setting", "task"), [("blend", "substitution"), ("descriptors", "descriptors")]
)
def test_fitted_weights_for_other_signals_are_dropped(old, caplog, setting, task):
    db = old("empty-en")
    sql(db, "UPDATE settings SET value = json_set(value, '$.gone', 1) WHERE name = ?", setting)
    assert lexdb.open(db).substitute("Mend the lamp.", "lamp").substitutes
    assert sql(db, "SELECT * FROM settings WHERE name = ?", setting) == []
    assert f"run: lexdb fit {task}" in caplog.text


def test_fitted_weights_for_the_current_signals_are_kept(old):
    fitted = json.dumps({n: np.divide(w, 2).tolist() for n, w in shipped_weights().items()})
    sql(db := old("starter-en"), "UPDATE settings SET value = ? WHERE name = 'blend'", fitted)
    upgrade(db)
    assert sql(db, "SELECT value FROM settings WHERE name = 'blend'") == [(fitted,)]


def test_an_interrupted_migration_leaves_the_old_file(old, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = dump(db := old("starter-en"))
    monkeypatch.setattr(refreshing, "refresh", interrupt)
    with pytest.raises(KeyboardInterrupt):
        lexdb.open(db)
    assert (version(db), dump(db), list(db.parent.iterdir())) == (1, before, [db])


def killed_after(script, db):
    ending = "\nimport os; os._exit(9)"
    assert subprocess.run([sys.executable, "-c", script + ending, db]).returncode == 9


def test_a_killed_migration_leaves_the_old_file(old):
    before = dump(db := old("empty-en"))
    killed_after(
        "import os, sys, lexdb.loaders.derive.steps as steps, lexdb\n"
        "steps.rankings.store_rankings = lambda *_: os._exit(9)\n"
        "lexdb.open(sys.argv[1]); sys.exit()",
        db,
    )
    assert (version(db), dump(db)) == (1, before)
    upgrade(db)
    assert (version(db), list(db.parent.iterdir())) == (database.FORMAT_VERSION, [db])


def test_what_is_only_in_the_log_is_migrated_too(old):
    killed_after(
        "import sqlite3, sys\n"
        "db = sqlite3.connect(sys.argv[1])\n"
        "db.executescript('PRAGMA journal_mode = WAL; UPDATE snippets SET after = 7')",
        db := old("starter-en"),
    )
    assert db.with_name("old.db-wal").stat().st_size
    upgrade(db)
    assert sql(db, f"SELECT DISTINCT after FROM snippets WHERE {OWN}") == [("7",)]


def test_two_commands_can_open_an_old_file_at_once(old):
    line = command("synonyms", "ketch", "--db", old("empty-en"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    results = [both.communicate() for both in [subprocess.Popen(line, **pipes) for _ in range(2)]]
    assert all("yawl" in output for output, _ in results), results
    assert sum(errors.count("Upgrading") for _, errors in results) == 1


def test_a_migration_waits_for_another_writer(old):
    with closing(sqlite3.connect(db := old("empty-en"), check_same_thread=False)) as other:
        other.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE")
        threading.Timer(0.6, other.commit).start()
        upgrade(db)
    assert version(db) == database.FORMAT_VERSION


def test_a_read_only_file_is_refused(old):
    (db := old("empty-en")).chmod(0o444)
    before = db.read_bytes()
    assert_refused(run("info", "--db", db), "read-only. Make both writable")
    assert db.read_bytes() == before


def test_serving_migrates(old):
    application(db := old("starter-en"), None)
    assert version(db) == database.FORMAT_VERSION


def test_an_old_unpacked_starter_is_left_alone(old):
    (folder := starters.data_folder() / "starter-0123456789abcdef").mkdir(parents=True)
    stale = shutil.copy(old("starter-en"), folder / "en.db")
    assert version(lexdb.open().path) == database.FORMAT_VERSION
    with pytest.raises(DatabaseError, match="can be deleted"):
        lexdb.open(stale)
    assert version(stale) == 1


def add_migrations(monkeypatch, *steps):
    current = database.FORMAT_VERSION
    monkeypatch.setattr(migrations, "MIGRATIONS", dict(enumerate(steps, current)))
    monkeypatch.setattr(database, "FORMAT_VERSION", current + len(steps))


def add_column(writer):
    writer.table("sources").add_column("extra", str)


def rebuild_table(writer):
    writer.table("documents").transform(column_order=["id", "title"])


def test_an_older_format_is_migrated_on_opening(own_db, monkeypatch):
    centrality = sql(own_db, "SELECT * FROM word_centrality")
    add_migrations(monkeypatch, add_column, rebuild_table)
    lexicon = lexdb.open(own_db)
    assert sql(own_db, "PRAGMA user_version") == [(database.FORMAT_VERSION,)]
    assert sql(own_db, "SELECT count(extra) FROM sources") == [(0,)]
    assert sql(own_db, "SELECT name FROM pragma_table_info('documents')")[1] == ("title",)
    assert sql(own_db, "SELECT * FROM word_centrality") == centrality
    assert lexicon.synonyms("lamp").senses[0].synonyms == ["lantern"]


def test_a_failed_migration_undoes_those_before_it(own_db, monkeypatch):
    before = dump(own_db), sql(own_db, "PRAGMA user_version")
    add_migrations(monkeypatch, add_column, rebuild_table, lambda w: w.db.execute("DROP TABLE no"))
    with pytest.raises(DatabaseError):
        upgrade(own_db)
    assert (dump(own_db), sql(own_db, "PRAGMA user_version")) == before


def test_a_format_with_no_migration_is_refused(own_db, monkeypatch):
    monkeypatch.setattr(database, "FORMAT_VERSION", database.FORMAT_VERSION + 1)
    with pytest.raises(DatabaseError, match="Build the database again"):
        upgrade(own_db)


def test_sqlite_utils_commits_nothing_in_the_middle_of_a_write(own_db):
    before = dump(own_db)
    with pytest.raises(KeyboardInterrupt), writing(own_db) as writer:
        writer.set("colour", "blue")
        source = sources.add_source(writer, name="new", kind="corpus", licence="unknown")
        sources.update(writer, source, tokens=5)
        sources.remove_source(writer, 1)
        raise KeyboardInterrupt
    assert dump(own_db) == before


def test_views_that_are_current_are_not_written_again(own_db):
    before = sql(own_db, "PRAGMA schema_version")
    with writing(own_db):
        pass
    assert sql(own_db, "PRAGMA schema_version") == before
