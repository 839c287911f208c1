"""What the counts of a user's corpus show: vectors for its words, their senses and synonyms."""

import random
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from conftest import sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.loaders.database.writer import writing
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.discovery.found import Corpus
from lexdb.loaders.discovery.usage import found_by_usage, scoring
from lexdb.loaders.discovery.usage.pairs import pairs_in
from lexdb.loaders.discovery.usage.signals import SIGNALS
from lexdb.loaders.discovery.usage.vetoes import vetoes
from lexdb.loaders.layers.folding import fold_in
from lexdb.senses.corpus import topic_of
from lexdb.storage.codes import NOUN
from lexdb.support.weights import read_weights
from lexdb.text.vocabulary import Vocabulary

EXPORTED = 700
# The nouns of each group are used in the same sentences, among the words after them.
GROUPS = {
    "directory folder": "file path disk filename backup archive user permission desktop browser",
    "client server": "network protocol socket request connection proxy router packet host login",
    "encoder decoder": "audio video codec stream format byte buffer signal pixel bitmap",
    "python boa": "script module syntax compiler interpreter code function variable parser api",
    "library": "software interface programmer compiler runtime toolkit code developer api parser",
    "rat mouse": "cage gene liver tissue dose injection embryo tumor diet strain",
    "dog poodle": "leash collar kennel bark fur paw tail owner bone breeder",
    "advantage disadvantage": "method approach design scheme system policy option model plan idea",
    "zorblax quuxer": "gadget lever spring gear bolt valve piston shaft hinge pulley",
}


def about(noun, others, chance):
    """Sentences that have a noun among some others."""
    for _ in range(30):
        first, second, third = chance.sample(others, 3)
        yield f"The {first} of the {noun} is in the {second} with the {third}."


def common_nouns(vocabulary):
    """Some nouns of the starter, each with those of them that are nearest to it in topic."""
    figures, taken = vocabulary.counts.figures, " ".join([*GROUPS, *GROUPS.values()]).split()
    is_noun = figures.frequency[:, NOUN] > 0.95 * figures.frequency.sum(axis=1)
    rows = np.flatnonzero(is_noun & (figures.named < 0.1) & (figures.vector > 0))
    rows = rows[np.argsort(-figures.frequency[rows, NOUN], kind="stable")[:500]]
    texts = [vocabulary.word_of(word) for word in figures.word[rows].tolist()]
    topics = figures.topics(figures.vector[rows])
    for text, cosines in zip(texts, topics @ topics.T, strict=True):
        nearest = [texts[i] for i in np.argsort(-cosines)[1:20] if texts[i] not in taken]
        if text not in taken:
            yield text, nearest


@pytest.fixture(scope="module")
def loaded(module_folder):
    db, chance = module_folder / "own.db", random.Random(0)
    loaders.init(db)
    with closing(sqlite3.connect(db)) as connection:
        nouns = list(common_nouns(Vocabulary(connection)))
    nouns += [(noun, others.split()) for group, others in GROUPS.items() for noun in group.split()]
    texts = [" ".join(about(noun, others, chance)) for noun, others in nouns]
    texts += [f"We saw the client and the server in the {x}." for x in ("lab", "hall", "town")]
    loaders.load(db, "corpus", write_corpus(module_folder / "manual.jsonl", texts))
    return db


def source_of(db):
    return sql(db, "SELECT id FROM sources WHERE name = 'manual'")[0][0]


def folded(db, hidden, sources):
    """The figures without some words' vectors, and then with what folding gives back."""
    with writing(db) as writer:
        figures = Vocabulary(writer.db).counts.figures
        rows = figures.row[[writer.ids[word] for word in hidden]]
        vector, syntax_vector = figures.vector.copy(), figures.syntax_vector.copy()
        vector[rows] = syntax_vector[rows] = 0
        vector.flags.writeable = syntax_vector.flags.writeable = False
        without = figures._replace(vector=vector, syntax_vector=syntax_vector)
        return figures, rows, fold_in(CorpusCounts(writer, only=sources), without)


def test_a_hidden_vector_comes_back_near_its_place(loaded):
    hidden = ["server", "music", "food", "disease"]
    before, rows, after = folded(loaded, hidden, [source_of(loaded)])
    cosines = after.topics(after.vector[rows]) @ before.topics(before.vector[rows]).T
    assert cosines.argmax(axis=1).tolist() == list(range(len(hidden)))
    assert cosines.diagonal().min() > 0.4
    assert after.syntax_vector[rows, NOUN].min() >= len(before.syntax)
    assert np.array_equal(after.lsa[: len(before.lsa)], before.lsa)


def test_no_evidence_gives_no_vector(loaded):
    _, rows, after = folded(loaded, ["server", "goat"], [source_of(loaded)])
    assert (after.vector[rows] > 0).tolist() == [True, False]
    _, rows, after = folded(loaded, ["server"], [])
    assert not after.vector[rows].any()


def chance_of(lexicon, text, word, label):
    return sum(s.probability for s in lexicon.senses(text, word).senses if label in s.label)


def test_a_corpus_shifts_senses_in_a_neutral_sentence(loaded, starter):
    asked = "It is a library.", "library", "program library"
    assert chance_of(lexdb.open(loaded), *asked) > 1.5 * chance_of(starter, *asked)


def test_an_everyday_sentence_keeps_its_sense(loaded):
    assert chance_of(lexdb.open(loaded), "The python swallowed a goat.", "python", "snake") > 0.6


def test_a_topic_is_surer_with_more_evidence(loaded):
    with closing(sqlite3.connect(loaded)) as db:
        figures = Vocabulary(db).counts.figures
    words = figures.word[figures.vector > 0]
    few, many = (topic_of(figures, words[:n], np.ones(n)).sureness for n in (3, 300))
    assert few < 0.1 and many > 0.9


def found(db):
    query = "SELECT word, synonym, kind, score FROM discovered WHERE kind IN ('sense', 'usage')"
    return {(word, synonym): (kind, score) for word, synonym, kind, score in sql(db, query)}


def test_synonyms_of_the_sense_in_use_are_found_both_ways(loaded):
    rows = found(loaded)
    assert rows["directory", "folder"] == rows["folder", "directory"]
    kind, score = rows["directory", "folder"]
    assert kind == "sense" and score >= EXPORTED


def test_usage_alone_is_never_exported(loaded, monkeypatch):
    monkeypatch.setattr(scoring, "chances", lambda signals, _: signals["bias.any"])
    with closing(sqlite3.connect(loaded)) as db:
        rows = list(found_by_usage(Corpus(Vocabulary(db), source_of(loaded))))
    best = {kind: max(r.score for r in rows if r.kind == kind) for kind in ("sense", "usage")}
    assert best["usage"] < EXPORTED <= best["sense"]


@pytest.fixture(scope="module")
def reasons(loaded):
    """Why each pair of words that are used alike is ruled out."""
    with closing(sqlite3.connect(loaded)) as db:
        pairs = pairs_in(Vocabulary(db), source_of(loaded))
        texts, vetoed = pairs.words.texts, vetoes(pairs)
    return {
        frozenset([texts[first], texts[second]]): {why for why in vetoed if vetoed[why][i]}
        for i, (first, second) in enumerate(zip(pairs.first, pairs.second, strict=True))
    }


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        ("client server", "coordinated"),
        ("encoder decoder", "prefix"),
        ("advantage disadvantage", "opposite"),
        ("rat mouse", "sibling"),
        ("dog poodle", "class"),
        ("python boa", "other sense"),
    ],
)
def test_words_that_are_used_alike_but_differ_are_ruled_out(loaded, reasons, pair, reason):
    assert reason in reasons[frozenset(pair.split())]
    assert tuple(pair.split()) not in found(loaded)


def test_each_signal_has_a_weight():
    assert read_weights(scoring.FILE.read_bytes()).keys() == SIGNALS.by_name.keys()


def test_a_tiny_corpus_shows_nothing_by_usage(empty_db, tmp_path):
    texts = list(about("folder", GROUPS["directory folder"].split(), random.Random(0)))
    texts += [text.replace("folder", "directory") for text in texts]
    loaders.load(empty_db, "corpus", write_corpus(tmp_path / "tiny.jsonl", texts))
    assert not found(empty_db)


def test_a_database_that_began_empty_exports_nothing_by_usage(loaded, empty_db):
    loaders.load(empty_db, "corpus", loaded.with_name("manual.jsonl"))
    with closing(sqlite3.connect(empty_db)) as db:
        assert len(pairs_in(Vocabulary(db), source_of(empty_db)).first)
    assert all(score < EXPORTED for _, score in found(empty_db).values())
