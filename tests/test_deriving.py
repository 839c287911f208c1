import json
import shutil
import sqlite3
from contextlib import closing
from itertools import product

import numpy as np
import pytest
from conftest import sql, write_corpus
from scipy import sparse
from scipy.sparse.linalg import svds
from sklearn.utils.extmath import randomized_svd

import lexdb
from lexdb import loaders
from lexdb.loaders.database.sources import remove_source
from lexdb.loaders.database.writer import Writer, writing
from lexdb.loaders.derive import steps, vectors
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description import weights
from lexdb.loaders.derive.description.signals import SIGNALS
from lexdb.loaders.derive.running import steps_reached, tables_changed_by
from lexdb.loaders.starter.pack import pack
from lexdb.loaders.starter.unpack import unpack
from lexdb.loaders.training.description import LEAST_WEIGHTS, refit_descriptors
from lexdb.storage.codes import Pair, Space, Tag
from lexdb.storage.columns import read_vectors
from lexdb.text.languages import language

SHIPPED = json.loads(weights.file_of(language("en")).read_text())
STORED_WEIGHTS = "SELECT value FROM settings WHERE name IN ('blend', 'descriptors')"


def load_texts(db, texts):
    loaders.load(db, "corpus", [write_corpus(db.with_suffix(".jsonl"), texts)])


def store_weights(db, setting, values):
    sql(db, "REPLACE INTO settings VALUES (?, ?)", setting, json.dumps(values))


def test_each_step_declares_the_tables_that_it_uses(own_db):
    tables = {
        name for (name,) in sql(own_db, "SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    read, written = set(), set()

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            read.add(table)
        elif action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE):
            written.add(table)
        return sqlite3.SQLITE_OK

    with writing(own_db) as writer:
        # Removing a source deletes from every table, whether or not it has rows there.
        for source in writer.source_weights("distributional"):
            remove_source(writer, source)
        job = steps.Job(writer, refit=True)
        assert job.corpora.words  # the job itself reads these, once
        writer.db.set_authorizer(note)
        for step in steps.STEPS:
            read.clear()
            written.clear()
            step.run(job)
            assert step.reads | step.writes <= tables
            assert written & tables <= step.writes, step.run
            assert read & tables <= step.reads | step.writes | {"settings"}, step.run


def test_what_a_new_source_reaches():
    def reached(kind):
        return set(steps_reached(tables_changed_by(kind)))

    assert reached(None) == set(steps.STEPS)
    assert reached("thesaurus") == set(steps.STEPS) - {steps.wordnet_spellings}


def test_unpacking_derives_the_rankings_and_holds_no_weights(own_db, tmp_path):
    assert sql(own_db, STORED_WEIGHTS) == []
    store_weights(own_db, "descriptors", SHIPPED)
    pack(own_db, tmp_path / "packed")
    unpack(tmp_path / "packed", tmp_path / "copy.db", "en")
    assert sql(tmp_path / "copy.db", STORED_WEIGHTS) == []
    frames = "SELECT word, iwf FROM descriptor_iwf JOIN words ON id = descriptor_id WHERE scale = 0"
    assert sorted(sql(tmp_path / "copy.db", frames)) == sorted(sql(own_db, frames)) != []


@pytest.mark.parametrize(
    ("setting", "task"), [("blend", "substitution"), ("descriptors", "descriptors")]
)
def test_packing_refuses_other_weights(own_db, tmp_path, setting, task):
    store_weights(own_db, setting, SHIPPED | {"wordnet.parent": 9})
    with pytest.raises(lexdb.DatabaseError, match=f"lexdb fit {task} .* --output .*weights.json"):
        pack(own_db, tmp_path / "packed")
    assert not (tmp_path / "packed").exists()


def test_japanese_has_a_weight_for_every_signal():
    shipped = json.loads(weights.file_of(language("ja")).read_text())
    assert set(shipped) == set(SIGNALS.by_name)


def test_signals_and_weights_must_match(own_db):
    assert set(SHIPPED) == set(SIGNALS.by_name) >= set(LEAST_WEIGHTS)
    store_weights(own_db, "descriptors", SHIPPED | {"wordnet.parnet": 1})
    with pytest.raises(lexdb.DatabaseError, match=r"'wordnet\.parnet', which is no signal"):
        loaders.refresh(own_db)
    store_weights(own_db, "descriptors", {n: w for n, w in SHIPPED.items() if n != "web.seen"})
    with pytest.raises(lexdb.DatabaseError, match=r"no weight for 'web\.seen'"):
        loaders.refresh(own_db)


def test_a_forms_readings_follow_its_tags_in_the_corpus(own_db, tmp_path):
    def verb_share(db, sentence):
        known = ["I saw the kitchen.", "I saw the ocean.", "We will eat.", "We will arrive."]
        load_texts(db, [*known, sentence] * 60)
        query = "SELECT share FROM forms JOIN words ON id = form_id WHERE word = 'walk' AND tag = ?"
        return sql(db, query, Tag.VB.value)[0][0]

    other = shutil.copy(own_db, tmp_path / "other.db")
    assert verb_share(own_db, "We will walk.") > 700
    assert verb_share(other, "I saw the walk.") < 150


def test_lsa_puts_words_of_one_topic_together(empty_db):
    topics = [
        ("cat dog horse", "eats meat", "chases rabbits"),
        ("piano violin flute", "plays music", "sounds loud"),
    ]
    texts = [
        f"The {noun} {rest}."
        for nouns, *rests in topics
        for noun, rest in product(nouns.split(), rests)
    ]
    load_texts(empty_db, texts * 5)
    ids = dict(sql(empty_db, "SELECT word, id FROM words"))
    with closing(sqlite3.connect(empty_db)) as db:
        words, stored = read_vectors(db, Space.LSA)
    cat, dog, piano = (stored[words == ids[word]][0] * 1.0 for word in ("cat", "dog", "piano"))
    assert cat @ dog > 0.9 * (cat @ cat)
    assert cat @ piano < 0.2 * (cat @ cat)


def test_the_svd_agrees_with_scipy_and_scikit_learn():
    random = np.random.default_rng(1)
    dense = random.random((300, 200)) * (random.random((300, 200)) < 0.2) * 0.95 ** np.arange(200)
    m = sparse.csr_array(dense.astype(np.float32))
    left, values = vectors.randomised_svd(m, 10)
    for theirs, their_values, _ in (randomized_svd(m, 10, random_state=0), svds(m, 10, rng=0)):
        order = np.argsort(-their_values)
        assert values[:10] == pytest.approx(their_values[order], rel=1e-3)
        assert abs((left[:, :10] * theirs[:, order]).sum(axis=0)) == pytest.approx(1, abs=1e-2)


@pytest.mark.parametrize(
    ("text", "relation", "pair"),
    [
        ("The snow is cold.", Pair.IS, ("snow", "cold")),
        ("The trout is a fish.", Pair.IS_A, ("trout", "fish")),
        ("The bird has two wings.", Pair.HAS, ("bird", "wing")),
        ("The roof of the house.", Pair.OF, ("house", "roof")),
        ("The table is made of wood.", Pair.MADE_OF, ("table", "wood")),
    ],
)
def test_patterns_are_counted(empty_db, tmp_path, text, relation, pair):
    corpus = write_corpus(tmp_path / "a.jsonl", [text] * 3)
    loaders.load(empty_db, "corpus", [corpus], defer=True)
    with closing(sqlite3.connect(empty_db)) as db:
        corpora = CorpusCounts(Writer(db, tmp_path))
        every = np.ones(corpora.size, bool)
        counts = corpora.pairs(relation, every, every).todok()
        words = corpora.words
    assert {(words[x], words[y]): n for (x, y), n in counts.items()} == {pair: 3}


def test_refitting_descriptors_follows_the_norms(own_db, tmp_path):
    def descriptors():
        return [found.descriptor for found in lexdb.open(own_db).describe("snow").descriptors]

    first, second = descriptors()[:2]
    assert {first, second} == {"white", "cold"}
    # Only the first of the two concepts is fitted.
    (tmp_path / "norms").write_text(f"snow\tis_{second}\t20\nstar\tis_bright\t20\n")
    store_weights(own_db, "descriptors", {"removed.signal": [1] * 4})
    fitted = refit_descriptors(own_db, [tmp_path / "norms"])
    assert descriptors()[0] == second
    assert set(fitted) == set(SIGNALS.by_name)
    assert fitted["frames.quality"][0] >= LEAST_WEIGHTS["frames.quality"]
    loaders.refresh(own_db)
    assert json.loads(sql(own_db, STORED_WEIGHTS)[0][0]) == fitted
