"""Arcs and frames are counted exactly, whoever counts them and wherever a shard ends."""

import shutil
from collections import Counter

import pytest
from conftest import dump, sql, write_corpus

from lexdb import loaders
from lexdb.loaders.counting import spill
from lexdb.loaders.readers.corpus import documents
from lexdb.storage.blobs import decode_lists
from lexdb.storage.codes import POS, Pair
from lexdb.storage.grammar_codes import (
    FIRST_LINK,
    FRAME_STRIDE,
    Complement,
    Position,
    Relation,
)
from lexdb.text.languages import language
from lexdb.text.sentence import WordClass

ON = language("en").prepositions.index("on")
TEXTS = {
    "en": [
        "The hungry dog chased a cat.",
        "The dogs chased the cats. She relies on the map.",
        "The cake was eaten.",
        "They want to sleep.",
    ],
    "ja": ["猫が魚を食べる。", "魚を食べた。犬と猫。", "山の水を飲む。"],
}
ARCS = {
    "en": {
        (Relation.MODIFIER, "dog", "hungry"): 1,
        (Relation.SUBJECT, "chase", "dog"): 2,
        (Relation.OBJECT, "chase", "cat"): 2,
        (Relation.OBJECT, "eat", "cake"): 1,
        (Relation.VERB_PREPOSITION + ON, "rely", "map"): 1,
    },
    "ja": {
        (Relation.OBJECT, "食べる", "魚"): 2,
        (Relation.SUBJECT, "食べる", "猫"): 1,
        (Relation.OBJECT, "飲む", "水"): 1,
        (Relation.AND, "犬", "猫"): 1,
        (Relation.NOUN_PREPOSITION, "水", "山"): 1,
    },
}
FRAMES = {
    "en": {
        ("hungry", "a", Complement.NOTHING): 1,
        ("hungry", "a", Position.ATTRIBUTIVE): 1,
        ("dog", "n", Complement.NOTHING): 2,
        ("dog", "n", Position.PLURAL): 1,
        ("cat", "n", Complement.NOTHING): 2,
        ("cat", "n", Position.COUNTED): 1,
        ("cat", "n", Position.PLURAL): 1,
        ("map", "n", Complement.NOTHING): 1,
        ("cake", "n", Complement.NOTHING): 1,
        ("chase", "v", Complement.OBJECT): 2,
        ("rely", "v", Complement.PREPOSITION + ON): 1,
        ("eat", "v", Complement.OBJECT): 1,
        ("eat", "v", Position.PASSIVE): 1,
        ("want", "v", Complement.TO): 1,
        ("sleep", "v", Complement.NOTHING): 1,
    },
    "ja": {
        (word, pos, frame): count
        for pos, frame, counts in (
            ("n", Complement.NOTHING, {"猫": 2, "魚": 2, "犬": 1, "山": 1, "水": 1}),
            ("v", Complement.OBJECT, {"食べる": 2, "飲む": 1}),
        )
        for word, count in counts.items()
    },
}


def cells(db, condition):
    """The relation, the word, the other and the amount of each count in some `pair_counts`."""
    query = "SELECT relation, word, others, amounts FROM pair_counts JOIN words ON id = word_id"
    for relation, word, *blobs in sql(db, f"{query} WHERE {condition}"):
        others, amounts = (part.tolist() for part in decode_lists("pair_counts", [blobs])[1:])
        assert others == sorted(set(others))
        yield from ((relation, word, *cell) for cell in zip(others, amounts, strict=True))


def arcs(db):
    """Each arc's count, which has to be the same under its head and under its dependent."""
    words, sides = dict(sql(db, "SELECT id, word FROM words")), (Counter(), Counter())
    for link, word, other, amount in cells(db, f"relation >= {FIRST_LINK}"):
        relation, side = divmod(link - FIRST_LINK, 2)
        ends = (words[other], word) if side else (word, words[other])
        sides[side][relation, *ends] += amount
    assert sides[0] == sides[1]
    return dict(sides[0])


def frames(db):
    found = Counter()
    for _, word, code, amount in cells(db, f"relation = {Pair.FRAME}"):
        found[word, POS[code // FRAME_STRIDE], code % FRAME_STRIDE] += amount
    return dict(found)


def tags(db):
    return {(form, tag): n for _, form, tag, n in cells(db, f"relation = {Pair.TAG}")}


def times(counts, factor):
    return {key: count * factor for key, count in counts.items()}


def counted(folder, code, texts, name="a.db", **options):
    loaders.init(db := folder / name, empty=True, lang=code)
    file = write_corpus(folder / "texts.jsonl", texts)
    loaders.load(db, "corpus", file, **{"jobs": 1, "defer": True} | options)
    return db


@pytest.fixture(params=TEXTS)
def code(request):
    return request.param


@pytest.fixture(scope="module")
def scheduler():
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster.scheduler_address


def test_arcs_and_frames_are_exact(tmp_path, code):
    db = counted(tmp_path, code, TEXTS[code])
    assert arcs(db) == ARCS[code]
    assert frames(db) == FRAMES[code]


def test_a_forms_tags_are_counted(tmp_path):
    db = counted(tmp_path, "en", ["We will walk.", "The walk was long.", "I enjoyed the walk."])
    walks = {tag: count for (form, tag), count in tags(db).items() if form == "walk"}
    assert walks == {WordClass.VB: 1, WordClass.NN: 2}


def test_processes_and_a_cluster_count_as_one_worker_does(tmp_path, monkeypatch, code, scheduler):
    monkeypatch.setattr(documents, "SHARD_CHARACTERS", 150)
    ways = {"one": {}, "three": {"jobs": 3}, "cluster": {"scheduler": scheduler}}
    one, *others = (counted(tmp_path, code, TEXTS[code] * 5, n, **way) for n, way in ways.items())
    assert (arcs(one), frames(one)) == (times(ARCS[code], 5), times(FRAMES[code], 5))
    assert [dump(db) for db in others] == [dump(one)] * 2


@pytest.mark.parametrize("characters", [1, 70, 200])
def test_shards_and_spills_change_no_count(tmp_path, monkeypatch, code, characters):
    whole = counted(tmp_path, code, TEXTS[code] * 3, "whole.db")
    monkeypatch.setattr(documents, "SHARD_CHARACTERS", characters)
    monkeypatch.setattr(spill, "CELLS_IN_MEMORY", 4)
    monkeypatch.setattr(spill, "_INDEX_STEP", 3)
    db = counted(tmp_path, code, TEXTS[code] * 3)
    assert (arcs(db), frames(db)) == (times(ARCS[code], 3), times(FRAMES[code], 3))
    assert tags(db) == tags(whole)


@pytest.mark.parametrize(
    ("code", "texts", "inside"),
    [
        (
            "en",
            ["She chased", "the cat", "It was very hungry", "dogs"],
            {(Relation.DEGREE, "hungry", "very"): 1},
        ),
        ("ja", ["魚を", "食べる", "犬", "と猫"], {}),
    ],
)
def test_no_arc_joins_two_documents(tmp_path, code, texts, inside):
    assert arcs(counted(tmp_path, code, texts)) == inside


@pytest.mark.parametrize("characters", [1, 10_000])
def test_empty_documents_change_no_count(tmp_path, monkeypatch, code, characters):
    monkeypatch.setattr(documents, "SHARD_CHARACTERS", characters)
    texts = [part for text in TEXTS[code] for part in ("", text, " \n", "\u200b", "!")]
    db = counted(tmp_path, code, [*texts, ""])
    assert (arcs(db), frames(db)) == (ARCS[code], FRAMES[code])


def test_min_count_drops_rare_arcs_and_no_frames(tmp_path, code):
    db = counted(tmp_path, code, TEXTS[code], min_count=2)
    assert arcs(db) == {arc: count for arc, count in ARCS[code].items() if count >= 2}
    assert frames(db) == FRAMES[code]


def test_min_count_keeps_all_that_an_article_says(tmp_path):
    corpus, db = tmp_path / "articles.jsonl", tmp_path / "articles.db"
    corpus.write_text('{"title": "Alvik", "text": "Alvik is a village. It has a church."}')
    loaders.init(db, empty=True)
    loaders.load(db, "corpus", corpus, jobs=1, defer=True, min_count=2)
    words = dict(sql(db, "SELECT id, word FROM words"))
    found = cells(db, f"relation IN ({Pair.ARTICLE_CLASS:d}, {Pair.ARTICLE_SAYS:d}, {Pair.HAS:d})")
    kept = {(relation, words[other]) for relation, word, other, _ in found if word == "Alvik"}
    assert {(Pair.ARTICLE_CLASS, "village"), (Pair.ARTICLE_SAYS, "church")} <= kept
    assert (Pair.HAS, "church") not in kept


def test_unloading_leaves_the_counts_of_another_corpus(tmp_path, code):
    """The first corpus has the lowest ids, so removing it renumbers the words of the second."""
    first = {"en": "Tall girls painted old fences.", "ja": "少女は花の絵を描く。"}[code]
    db = counted(tmp_path, code, [first, TEXTS[code][0]])
    alone = shutil.copy(db, tmp_path / "alone.db")
    loaders.load(db, "corpus", write_corpus(tmp_path / "second.jsonl", TEXTS[code]), defer=True)
    assert arcs(db) == Counter(arcs(alone)) + Counter(ARCS[code])
    loaders.unload(db, "texts")
    assert (arcs(db), frames(db)) == (ARCS[code], FRAMES[code])
    assert tags(db) == tags(counted(tmp_path, code, TEXTS[code], "fresh.db"))
    loaders.unload(db, "second")
    assert sql(db, "SELECT * FROM pair_counts") == []
