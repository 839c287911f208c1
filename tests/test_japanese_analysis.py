"""Japanese tokens, word classes, arcs and frames, and what is built on them."""

import json
import multiprocessing
import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import lexdb
from lexdb import loaders
from lexdb.loaders.counting.shards import count_shard
from lexdb.loaders.readers.corpus.documents import Document
from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB
from lexdb.storage.grammar_codes import Complement, Relation
from lexdb.text.japanese.sudachi import morphemes
from lexdb.text.languages import language

JAPANESE = language("ja")


def read(text):
    return list(JAPANESE.analyse(text))


def arcs(text):
    sentence = JAPANESE.analyse(text)
    return {
        (name(relation), sentence.lemma(head), sentence.lemma(dependent))
        for relation, head, dependent in zip(*sentence.arcs, strict=True)
    }


def name(relation):
    if relation < Relation.VERB_PREPOSITION:
        return Relation(relation).name
    return JAPANESE.prepositions[relation - max(r for r in Relation if r <= relation)]


def assert_covered(text):
    words = read(text)
    assert all(word.text and text[word.start : word.end] == word.text for word in words)
    assert "".join(word.text for word in words) == "".join(text.split())
    assert "".join(morpheme.surface for morpheme in morphemes(text)) == text


def test_offsets_are_exact_in_any_text():
    parts = [
        *"猫たをはのお者3円。、（）「ー〜ﾞ㍿㌔…ﷺİＡ😀𠮷",
        *("食べ", "する", "ｶﾞｯｺｳ", "👨‍👩‍👧"),
        *" \t\n\r\u3000\u00a0\u2028\u200b\ufeff\x00\x1c\ud800\udfff\u3099",
        *("漢字（かんじ）", "すごーーーい", unicodedata.normalize("NFD", "がっこう")),
    ]
    chance = random.Random(0)
    for _ in range(1500):
        assert_covered("".join(chance.choices(parts, k=chance.randrange(12))))


@pytest.mark.parametrize("part", ["猫が魚を食べて、", "ﷺ", "あ", "1", "アイス", "山"])
def test_a_sentence_may_be_longer_than_sudachi_allows(part):
    assert_covered(part * (20_000 // len(part)))


def test_threads_and_forked_processes_agree():
    texts = [f"{n}匹の猫が魚を食べた。" * 20 for n in range(40)]
    expected = list(map(read, texts))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(read, texts)) == expected
    if "fork" in multiprocessing.get_all_start_methods():
        with multiprocessing.get_context("fork").Pool(1) as processes:
            assert processes.map(read, texts) == expected


def test_a_batch_gives_what_each_text_gives_alone():
    texts = ["本を", "読む。", "", "白い", "雪が降る"]
    for text, together in zip(texts, JAPANESE.analyse_queries(texts), strict=True):
        alone = JAPANESE.analyse(text)
        assert list(together) == list(alone)
        assert [list(part) for part in together.arcs] == [list(part) for part in alone.arcs]


@pytest.mark.parametrize(
    ("text", "written", "lemma", "tag"),
    [
        ("利用者が来た", "利用者", "利用者", "NOUN"),
        ("スマートフォンを買う", "スマートフォン", "スマートフォン", "NOUN"),
        ("お金がない", "お金", "お金", "NOUN"),
        ("ご家族は元気だ", "ご家族", "家族", "NOUN"),
        ("おすすめの店", "おすすめ", "おすすめ", "NOUN"),
        ("子供たちが遊ぶ", "子供", "子供", "NOUN"),
        ("花のうつくしさ", "うつくしさ", "美しさ", "NOUN"),
        ("ｺﾝﾋﾟｭｰﾀを使う", "ｺﾝﾋﾟｭｰﾀ", "コンピューター", "NOUN"),
        ("本を購入しました", "購入し", "購入する", "VERB"),
        ("本の購入を決めた", "購入", "購入", "NOUN"),
        ("漢字が読めない", "読め", "読む", "VERB"),
        ("薬を嫌がった", "嫌がっ", "嫌がる", "VERB"),
        ("猫がいる", "いる", "いる", "VERB"),
        ("猫が寝ている", "いる", "いる", "AUX"),
        ("食べてしまった", "しまっ", "しまっ", "AUX"),
        ("難しくはない", "ない", "ない", "AUX"),
        ("健康な人", "健康", "健康", "ADJ"),
        ("健康を守る", "健康", "健康", "NOUN"),
        ("科学的な話", "科学的", "科学的", "ADJ"),
        ("とても高い", "とても", "とても", "ADV"),
        ("東京都に住む", "東京都", "東京都", "PROPN"),
        ("日本語を話す", "日本語", "日本語", "NOUN"),
        ("百円です", "百", "百", "NUM"),
        ("百円です", "円", "円", "NUM"),
        ("彼が来た", "彼", "彼", "PRON"),
        ("泳ぐことが好きだ", "こと", "こと", "PRON"),
        ("歴史について話す", "つい", "つい", "ADP"),
    ],
)
def test_words_and_their_classes(text, written, lemma, tag):
    assert (written, lemma, tag) in [(word.text, word.lemma, word.tag) for word in read(text)]


@pytest.mark.parametrize(
    ("entry", "pos", "lemma"),
    [
        ("摂食+する", VERB, "摂食する"),
        ("静かな", ADJECTIVE, "静か"),
        ("おいしい", ADJECTIVE, "美味しい"),
        ("りんご", NOUN, "林檎"),
        ("読める", VERB, "読める"),
        ("早く", ADVERB, "早く"),
        ("携帯電話", NOUN, "携帯電話"),
        ("C++", NOUN, "c++"),
        ("", NOUN, ""),
    ],
)
def test_the_lemma_of_a_dictionary_entry(entry, pos, lemma):
    assert JAPANESE.listed_as(entry, pos) == lemma


def test_a_potential_verb_is_not_a_spelling():
    counts = count_shard("ja", partial(list, [Document("本が読める。りんごとりんごが食べれる。")]))
    assert counts.spellings == {("りんご", "林檎"): 2}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "猫が庭で大きな魚をゆっくり食べた。",
            "SUBJECT 食べる 猫, で 食べる 庭, MODIFIER 魚 大きな, OBJECT 食べる 魚, "
            "ADVERB 食べる ゆっくり",
        ),
        ("本を友達に貸した。", "OBJECT 貸す 本, に 貸す 友達"),
        (
            "先生は学生が書いた論文を読んだ。",
            "SUBJECT 読む 先生, SUBJECT 書く 学生, OBJECT 読む 論文",
        ),
        ("魚が食べられた。", "OBJECT 食べる 魚"),
        ("水が飲みたい。", "OBJECT 飲む 水"),
        ("子供を走らせた。", ""),
        ("映画は見ます。", ""),
        ("雪はとても白い。", "PREDICATE 雪 白い, DEGREE 白い とても"),
        ("雪は黒くない。", ""),
        ("髪が長い人", "PREDICATE 髪 長い"),
        ("町の静かな夜", "の 夜 町, MODIFIER 夜 静か"),
        ("駅に近い。", "に 近い 駅"),
        ("犬や猫", "AND 犬 猫"),
        ("歴史について話す。", "について 話す 歴史"),
        ("環境問題（公害）を調べる。", "COMPOUND 問題 環境, OBJECT 調べる 問題"),
        ("鯨は動物だ。", "IS_A 鯨 動物"),
        ("鯨は動物の一種である。", "IS_A 鯨 動物, の 一種 動物"),
        ("鯨は魚ではない。", ""),
        ("鯨という動物", "IS_A 鯨 動物"),
        ("鯨などの動物", "IS_A 鯨 動物"),
        ("象には牙がある。", "HAS 象 牙, に ある 象, SUBJECT ある 牙"),
        ("木で作られた机", "MADE_OF 机 木, で 作る 木"),
        ("包丁は料理に使われる。", "USED_FOR 包丁 料理, に 使う 料理, OBJECT 使う 包丁"),
        ("本を\n走る。", ""),
    ],
)
def test_arcs(text, expected):
    assert arcs(text) == {tuple(arc.split()) for arc in expected.split(",") if arc}


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("窓を静かに開けた", Complement.OBJECT),
        ("会議が始まった", Complement.NOTHING),
        ("窓が開けられた", Complement.HIDDEN),
        ("子供を走らせた", Complement.HIDDEN),
        ("漢字が読める", Complement.HIDDEN),
    ],
)
def test_a_frame_shows_whether_the_plain_verb_takes_an_object(text, frame):
    sentence = JAPANESE.analyse(text)
    assert [sentence.complements[i] for i, w in enumerate(sentence) if w.tag == "VERB"] == [frame]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("japanese")
    texts = [
        *(f"{place}でりんごを食べた。{place}のサーバを使う。" for place in ("家", "学校", "公園")),
        "国際連合（国連）と世界保健機関（WHO）が会議を開いた。",
        "NHK（日本放送協会）と日本銀行（以下、日銀）が発表した。",
        "東京大学（文京区）と林檎（りんご）と百年戦争（II）を調べた。",
    ]
    corpus = folder / "notes.jsonl"
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    loaders.init(folder / "notes.db", empty=True, lang="ja")
    loaders.load(folder / "notes.db", "corpus", corpus)
    return folder / "notes.db"


def test_an_inflected_word_has_the_collocations_of_its_lemma(db):
    found = {
        (c.relation, c.collocate) for c in lexdb.Lexicon(db).collocations("食べました").collocations
    }
    assert found == {("object", "りんご"), ("で", "家"), ("で", "学校"), ("で", "公園")}
    assert len(lexdb.Lexicon(db).collocations("食べる", relation="で").collocations) == 3
    objects = lexdb.Lexicon(db).collocations("食べる", relation="を").collocations
    assert [(c.relation, c.collocate) for c in objects] == [("object", "りんご")]


def test_bracketed_abbreviations_are_discovered(db):
    found = lexdb.Lexicon(db).discover(kind="abbreviation").discoveries
    assert {(one.word, one.synonym) for one in found if len(one.word) < len(one.synonym)} == {
        ("国連", "国際連合"),
        ("WHO", "世界保健機関"),
        ("NHK", "日本放送協会"),
        ("日銀", "日本銀行"),
    }


def test_katakana_variants_come_first(db):
    first = lexdb.Lexicon(db).discover(kind="variant").discoveries[0]
    assert {first.word, first.synonym} == {"サーバ", "サーバー"}


@pytest.mark.parametrize(
    ("text", "word", "descriptor"),
    [
        ("神様のような人", "神様", "人"),
        ("矢のような速さ", "矢", "速い"),
        ("自動車のように突進した", "自動車", "突進する"),
    ],
)
def test_comparisons_are_found_among_joined_words(text, word, descriptor):
    found = count_shard("ja", partial(list, [Document(text)])).expressions
    assert [(one.word, one.descriptor) for one in found] == [(word, descriptor)]
