"""Japanese dictionaries, spellings, similarity and the trimmed starter."""

import json
import sqlite3
from contextlib import closing

import pytest

import lexdb
from lexdb import loaders
from lexdb.loaders.starter.budgets import BUDGETS
from lexdb.loaders.starter.pack import pack
from lexdb.loaders.starter.unpack import unpack
from lexdb.similarity.gaps import why_no_edges
from lexdb.storage.codes import Link
from lexdb.storage.labels import Label
from lexdb.text.vocabulary import Vocabulary

SUDACHI = """\
000001,1,0,1,0,0,0,(),購入,,
000001,1,0,2,0,0,0,(),購買,,
000001,2,0,3,0,0,0,(),買う,,
000001,1,1,4,0,0,0,(),調達,,
000001,1,2,5,0,0,0,(),買収,,

000002,1,0,1,0,0,0,(IT),スマートフォン,,
000002,1,0,1,0,0,1,(IT),smartphone,,
000002,1,0,1,0,0,3,(IT),スマトーフォン,,
000002,1,0,1,0,2,0,(IT),スマフォ,,
000002,1,0,1,0,2,2,(IT),スマホ,,

000003,1,0,1,0,0,0,(),看護師,,
000003,1,0,1,3,0,0,(),看護婦,,
000003,1,0,2,0,0,0,(),ナース,,

000004,1,0,1,0,0,0,(),曖昧,,
000004,1,0,2,0,0,0,(),あやふや,,

000005,1,0,1,0,0,0,(人/不快),バスタード,,
000005,1,0,2,0,0,0,(人),庶子,,
"""
EDICT = """\
調べる [しらべる] /(v1,vt) (1) to investigate/to look up/(v1,vt) (2) to play/(P)/
調査 [ちょうさ] /(n,vs) investigation/survey/(P)/
奏でる [かなでる] /(v1,vt) to play/(P)/
始まる [はじまる] /(v5r,vi) to begin/(P)/
子供 [こども] /(n) child/(P)/
子ども [こども] /(n) child/(P)/
児童 [じどう] /(n) child/(P)/
童べ [わらんべ] /(n) (arch) child/
人気 [にんき] /(n) popularity/(P)/
人気 [ひとけ] /(n) sign of life/
評判 [ひょうばん] /(n) popularity/(P)/
気配 [けはい] /(n) sign of life/(P)/
"""
TEXTS = {
    "果物": "りんごを食べた。甘いりんごを買う。林檎と梨は果物だ。梨を食べる。秋を感じた。",
    "電話": "スマホを使う。スマホで映画を見た。携帯電話を買う。",
    "映画": "映画を見る。面白い映画だ。動画を見る。映画と動画は楽しい。",
}


def wordnet(path, language, entries, synsets):
    senses = "".join(
        f'<LexicalEntry id="e{i}"><Lemma writtenForm="{word}" partOfSpeech="{own[0][0]}"/>'
        + "".join(f'<Sense id="{word}-{s}" synset="{s}">{more}</Sense>' for s, more in pairs)
        + "</LexicalEntry>"
        for i, (word, own) in enumerate(entries.items())
        for pairs in [[(sense[:2], sense[2:]) for sense in own]]
    )
    sets = "".join(
        f'<Synset id="{name}" ili="i{name[1]}" partOfSpeech="{name[0]}">{more}</Synset>'
        for name, more in synsets.items()
    )
    path.write_text(
        f'<LexicalResource><Lexicon id="{language}" label="Test" language="{language}" '
        f'email="a@example.org" license="CC0" version="1">{senses}{sets}</Lexicon>'
        "</LexicalResource>",
        encoding="utf-8",
    )
    return path


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("japanese")
    (folder / "synonyms.txt").write_text(SUDACHI, encoding="utf-8")
    (folder / "edict").write_text(EDICT, encoding="euc_jp")
    lines = (json.dumps({"title": title, "text": text * 8}) for title, text in TEXTS.items())
    (folder / "texts.jsonl").write_text("\n".join(lines), encoding="utf-8")
    synsets = dict.fromkeys(["v1", "n2", "n3", "a4", "a5", "n6", "n7"], "")
    words = {
        **{word: ["v1"] for word in ("食べる", "摂食+する")},
        **{"りんご": ["n6", "n2"], "林檎": ["n2"], "果物": ["n3"], "甘い": ["a4"], "苦い": ["a5"]},
        **{word: ["n7"] for word in ("携帯電話", "移動電話")},
    }
    wordnet(folder / "ja.xml", "ja", words, synsets)
    words = {
        "apple": ["n2<Count>5</Count>"],
        "sweet": ['a4<SenseRelation relType="antonym" target="bitter-a5"/>'],
        "bitter": ["a5"],
    }
    synsets["n2"] = '<SynsetRelation relType="hypernym" target="n3"/>'
    wordnet(folder / "en.xml", "en", words, synsets)
    return folder


@pytest.fixture
def db(tmp_path):
    loaders.init(tmp_path / "ja.db", empty=True, lang="ja")
    return tmp_path / "ja.db"


@pytest.fixture(scope="module")
def full(files):
    path = files / "full.db"
    loaders.init(path, empty=True, lang="ja")
    for kind in ("corpus", "concepts"):
        loaders.load(path, kind, files / "texts.jsonl", defer=True, jobs=1, discover=False)
    loaders.load(path, "wordnet", files / "ja.xml", relations=files / "en.xml", defer=True)
    loaders.load(path, "thesaurus", files / "synonyms.txt")
    return path


def rows(path, query, *parameters):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query, parameters).fetchall()


def listed(path, word, pos=None):
    found = lexdb.open(path).synonyms(word, pos, all_sources=True)
    senses = (sense for sense in found.senses if sense.source != "distributional")
    return [synonym for sense in senses for synonym in sense.synonyms]


def test_sudachis_verbal_nouns_also_hold_as_verbs(full):
    assert set(listed(full, "買う")) == {"購入する", "購買する", "調達する"}
    assert set(listed(full, "購入")) == {"購買", "調達"}
    assert listed(full, "曖昧", "a") == ["あやふや"]


def test_sudachis_ambiguous_words_are_not_looked_up_and_old_names_are_not_offered(full):
    assert listed(full, "調達") == listed(full, "買収") == []
    assert listed(full, "看護師") == ["ナース"]
    assert listed(full, "看護婦") == ["看護師", "ナース"]
    assert lexdb.open(full).is_offensive("バスタード")


def test_sudachis_spellings_find_a_word_and_only_the_commonest_is_offered(full):
    for written in ("スマートフォン", "smartphone", "スマトーフォン"):
        assert listed(full, written) == ["スマホ"]
    assert listed(full, "スマホ", "n") == ["スマートフォン"]


def test_edict_pairs_the_words_that_share_a_gloss(db, files):
    loaders.load(db, "dictionary", files / "edict")
    assert listed(db, "調べる") == ["調査する", "奏でる"]  # the first sense counts for more
    assert listed(db, "児童") == listed(db, "じどう") == ["子供"]
    assert listed(db, "人気") == ["評判"]
    labels = "SELECT word, label FROM word_labels JOIN words ON id = word_id"
    assert {
        ("調べる", Label.TRANSITIVE),
        ("始まる", Label.INTRANSITIVE),
        ("童べ", Label.OBSOLETE),
    } <= set(rows(db, labels))


def test_a_users_terms_are_stored_under_their_lemmas(db, tmp_path):
    (tmp_path / "terms.txt").write_text("りんご, アップル\n購入, 調達\n雲, AWS\n", encoding="utf-8")
    loaders.load(db, "thesaurus", tmp_path / "terms.txt")
    assert listed(db, "林檎") == listed(db, "リンゴ") == ["アップル"]
    assert listed(db, "購入しました") == ["調達する"]
    assert listed(db, "雲") == ["AWS"]


def test_an_inflected_word_finds_a_wordnets_entry(full):
    assert listed(full, "食べる") == listed(full, "食べなかった") == ["摂食する"]


def test_a_wordnet_borrows_relations_and_the_order_of_senses(full):
    first, second = lexdb.open(full).synonyms("林檎").senses
    assert (first.related, second.related) == (["果物"], [])
    antonyms = """SELECT a.word, b.word FROM word_links JOIN words AS a ON a.id = word_id
                  JOIN words AS b ON b.id = target_id WHERE relation = ?"""
    assert rows(full, antonyms, Link.ANTONYM) == [("甘い", "苦い")]


def test_relations_need_a_wordnet_with_the_same_indexes(db, files, tmp_path):
    other = wordnet(tmp_path / "other.xml", "en", {"dog": ["n9"]}, {"n9": ""})
    for kind, relations, saying in (
        ("wordnet", other, "share no interlingual index"),
        ("wordnet", tmp_path / "missing.xml", "no file"),
        ("corpus", other, "only for"),
    ):
        with pytest.raises(lexdb.InputError, match=saying):
            loaders.load(db, kind, files / "ja.xml", relations=relations)


def test_the_corpora_give_spellings_parts_of_speech_and_the_counts_of_compounds(full):
    with closing(sqlite3.connect(full)) as db:
        vocabulary = Vocabulary(db)
        assert [vocabulary.as_written(word) for word in ("林檎", "映画")] == ["りんご", "映画"]
        assert [(a.lemma, a.pos) for a in vocabulary.analyses("楽しかった")] == [("楽しい", 2)]
        assert vocabulary.as_written("感じる") == "感じる"
        figures = vocabulary.counts.figures
        assert figures.frequency[figures.row[vocabulary.id_of("携帯電話")], 0] == 8


def test_similarity_of_inflected_words_and_phrases(full):
    lexicon = lexdb.open(full)
    assert lexicon.similarity("食べた", "食べる").esa == pytest.approx(1)
    near, far = (lexicon.similarity("面白い映画", word).esa for word in ("動画", "梨"))
    assert near > far == 0
    rare = lexicon.similarity("摂食する", "食べる")
    assert rare.esa > 0
    assert "'摂食する' has no vectors of its own, and was taken as 食べる" in rare.note
    assert lexicon.similarity("量子力学", "映画").esa is None


def test_a_graph_with_no_edges_is_explained(db, full):
    for path, similarity, saying in (
        (db, "esa", "load concepts"),
        (db, "lsa", "load corpus"),
        (full, "esa", "seen together"),
    ):
        with closing(sqlite3.connect(path)) as connection:
            assert saying in why_no_edges(Vocabulary(connection), similarity)


def test_a_trimmed_starter_keeps_the_rare_synonyms_of_common_words(full, tmp_path, monkeypatch):
    budget = BUDGETS["ja"]
    trim = budget.trim._replace(used=3, common=16)
    monkeypatch.setitem(BUDGETS, "ja", budget._replace(trim=trim))
    pack(full, tmp_path / "packed")
    unpack(tmp_path / "packed", starter := tmp_path / "starter.db", "ja")
    assert listed(starter, "食べる") == ["摂食する"]
    assert listed(starter, "携帯電話") == []
    assert rows(starter, "SELECT count(*) FROM synonym_links WHERE source_id = 3") == [(2,)]
    assert lexdb.open(starter).similarity("映画", "動画").esa > 0
