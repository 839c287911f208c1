"""Japanese targets are whole words, and their substitutes are conjugated to match."""

import asyncio
import html
import json
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import sentences, write_corpus
from datasette.app import Datasette

import lexdb
from lexdb import loaders
from lexdb.storage.codes import ADJECTIVE, VERB
from lexdb.text.japanese.whole_words import word_from
from lexdb.text.japanese.wording import clear_spelling, inflected
from lexdb.text.languages import language

PASSAGES = language("ja").passages
GROUPS = """
    v 買う 購入する 手に入れる
    v 始める 開始する 始まる
    v 起きる 起こる 起こす
    v 固まる なる 凝固する
    v 治る 直る 回復する
    v 嫌がる 嫌う
    v 話す 語る おっしゃる 申す 申し上げる
    n パソコン PC
    n 肌着 Tシャツ
    a 白い 純白 真っ白
    a 静か 大人しい
    a つまらない 退屈
    r ゆっくり 徐々に 悠々
    r 本当に 実に
    n ユーザー 利用者
    n ユーザビリティー 使い勝手
    n 百 千
    n 田中 鈴木
    n 彼 あいつ
"""
CORPUS = """
    本を買う。本を購入する。本を手に入れる。授業を始める。授業を開始する。授業が始まる。
    事故が起きる。事故が起こる。事故を起こす。土が固まる。血が凝固する。春になる。
    傷が治る。時計が直る。体力が回復する。虫を嫌う。白い雪。純白の服。真っ白な紙。
    静かな夜。大人しい犬。つまらない話。退屈な話。ゆっくり歩く。徐々に進む。
    ユーザーが使う。利用者が使う。
"""


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("japanese")
    entries, synsets = [], []
    for i, (pos, *words) in enumerate(line.split() for line in GROUPS.strip().splitlines()):
        synsets.append(f'<Synset id="s{i}" ili="" partOfSpeech="{pos}"/>')
        entries += (
            f'<LexicalEntry id="e{i}-{j}"><Lemma writtenForm="{word}" partOfSpeech="{pos}"/>'
            f'<Sense id="w{i}-{j}" synset="s{i}"/></LexicalEntry>'
            for j, word in enumerate(words)
        )
    (folder / "wordnet.xml").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">\n<LexicalResource>'
        '<Lexicon id="ja" label="Test" language="ja" email="" license="" version="1">'
        f"{''.join(entries + synsets)}</Lexicon></LexicalResource>",
        encoding="utf-8",
    )
    loaders.init(path := folder / "ja.db", empty=True, lang="ja")
    texts = [f"{number}。{CORPUS}" for number in range(30)]
    corpus = write_corpus(folder / "texts.jsonl", texts)
    loaders.load(path, "corpus", corpus, jobs=1, defer=True, discover=False)
    loaders.load(path, "wordnet", folder / "wordnet.xml")
    return path


@pytest.fixture(scope="module")
def lexicon(db):
    return lexdb.open(db)


def converted(marked, lemma):
    """The lemma in the form of the word in square brackets, which has to be read as one word."""
    before, word, after = re.split(r"[\[\]]", marked)
    passage = PASSAGES.around(before + word + after, 0)
    stem = passage.overlapping(len(before), len(before) + 1).start
    found = word_from(passage, stem, passage.pos(stem))
    assert passage.ends[found.tokens[-1]] == len(before + word)
    return inflected(lemma, passage.pos(stem), found.form)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("本を[買いました]。", "読みました 調べました 利用しました 来ました"),
        (
            "本を[買いませんでした]。",
            "読みませんでした 調べませんでした 利用しませんでした 来ませんでした",
        ),
        ("辞書を[使って]調べた。", "読んで 調べて 利用して 来て"),
        ("川で[泳いでいた]。", "読んでいた 調べていた 利用していた 来ていた"),
        ("全部[食べちゃった]。", "読んじゃった 調べちゃった 利用しちゃった 来ちゃった"),
        ("字を[書けば]分かる。", "読めば 調べれば 利用すれば 来れば"),
        ("水を[飲んだら]寝る。", "読んだら 調べたら 利用したら 来たら"),
        ("一緒に[食べよう]。", "読もう 調べよう 利用しよう 来よう"),
        (
            "本を[買いたくなかった]。",
            "読みたくなかった 調べたくなかった 利用したくなかった 来たくなかった",
        ),
        ("道を[歩きながら]話す。", "読みながら 調べながら 利用しながら 来ながら"),
        ("雨が[降りそうだ]。", "読みそうだ 調べそうだ 利用しそうだ 来そうだ"),
        ("肉を[食べすぎた]。", "読みすぎた 調べすぎた 利用しすぎた 来すぎた"),
        ("肉を[食べた]そうだ。", "読んだ 調べた 利用した 来た"),
        ("早く[食べろ]。", "読め 調べろ 利用しろ 来い"),
        ("猫に[食べられた]。", "読まれた 調べられた 利用された 来られた"),
        ("魚が[食べられない]。", "読めない 調べられない 利用できない 来られない"),
        ("本が[買える]。", "読める 調べられる 利用できる 来られる"),
        ("本が[購入できます]。", "読めます 調べられます 利用できます 来られます"),
        ("本を[買わせられた]。", "読ませられた 調べさせられた 利用させられた 来させられた"),
        ("何も[買わずに]帰る。", "読まずに 調べずに 利用せずに 来ずに"),
        ("英語を[勉強すべき]だ。", "読むべき 調べるべき 利用すべき 来るべき"),
        ("本を[買い]に行く。", "読み 調べ 利用し 来"),
    ],
)
def test_a_verb_takes_the_form_of_another(marked, expected):
    found = [converted(marked, lemma) for lemma in ("読む", "調べる", "利用する", "来る")]
    assert found == expected.split()


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[白い]雪。", "高い 困難な いい"),
        ("雪は[白い]。", "高い 困難だ いい"),
        ("雪は[白い]ので。", "高い 困難な いい"),
        ("雪は[白い]か。", "高い 困難 いい"),
        ("雪は[白い]らしい。", "高い 困難 いい"),
        ("雪は[白い]と思う。", "高い 困難だ いい"),
        ("問題は[難しくない]。", "高くない 困難ではない よくない"),
        (
            "問題は[難しくありませんでした]。",
            "高くありませんでした 困難ではありませんでした よくありませんでした",
        ),
        ("町は[静かでした]。", "高かったです 困難でした よかったです"),
        ("町は[静かじゃなかった]。", "高くなかった 困難じゃなかった よくなかった"),
        ("町は[静かである]。", "高い 困難である いい"),
        ("町は[静かで]広い。", "高くて 困難で よくて"),
        ("山は[険しく]、遠い。", "高く 困難で よく"),
        ("町が[静かに]なる。", "高く 困難に よく"),
        ("値段が[安ければ]買う。", "高ければ 困難ならば よければ"),
        ("彼は[楽しそうだ]。", "高そうだ 困難そうだ よさそうだ"),
        ("[大きな]家。", "高い 困難な いい"),
    ],
)
def test_an_adjective_takes_the_form_of_another(marked, expected):
    assert [converted(marked, lemma) for lemma in ("高い", "困難", "いい")] == expected.split()


@pytest.mark.parametrize(
    ("lemma", "pos", "form", "expected"),
    [
        ("行く", VERB, "past", "行った"),
        ("ある", VERB, "negative", "ない"),
        ("問う", VERB, "te", "問うて"),
        ("なさる", VERB, "polite", "なさいます"),
        ("信ずる", VERB, "negative", "信じない"),
        ("愛する", VERB, "negative", "愛さない"),
        ("察する", VERB, "negative", "察しない"),
        ("帰る", VERB, "past", "帰った"),
        ("変える", VERB, "past", "変えた"),
        ("くれる", VERB, "imperative", "くれ"),
        ("持ってくる", VERB, "negative", "持ってこない"),
        ("手に入れる", VERB, "potential past", "手に入れられた"),
        ("堂々", ADJECTIVE, "attributive", "堂々とした"),
        ("堂々", ADJECTIVE, "past", "堂々としていた"),
        ("本当の", ADJECTIVE, "negative", "本当ではない"),
        ("同じ", ADJECTIVE, "attributive", "同じ"),
        ("かっこいい", ADJECTIVE, "past", "かっこよかった"),
        ("かわいい", ADJECTIVE, "past", "かわいかった"),
        ("嫌い", ADJECTIVE, "past", "嫌いだった"),
        ("優れた", ADJECTIVE, "polite", "優れています"),
        ("ある", VERB, "potential", None),
        ("ある", VERB, "ている", None),
        ("できる", VERB, "passive", None),
        ("利用する", VERB, "honorific", None),
        ("大きな", ADJECTIVE, "past", None),
        ("机", VERB, "past", None),
    ],
)
def test_irregular_words_and_forms_that_cannot_be_made(lemma, pos, form, expected):
    assert inflected(lemma, pos, tuple(form.split())) == expected


def test_a_verb_is_not_written_in_kana_that_would_be_misread():
    assert clear_spelling("言う", "いう") == "言う"
    assert clear_spelling("分かる", "わかる") == "わかる"


def test_the_treebank_is_regenerated_and_sudachi_reads_what_is_written(shared):
    script = Path(__file__).parents[1] / "benchmarks/japanese.py"
    benchmark = SimpleNamespace(**runpy.run_path(str(script)))
    found = list(benchmark.items(shared / "data/treebanks/ja_gsd-dev.conllu.xz"))
    assert len(found) > 1500
    assert benchmark.regenerated(found).share >= 0.99
    assert benchmark.named_by_treebank(found).share >= 0.99
    assert benchmark.read_by_sudachi(found).share >= 0.98


@pytest.mark.parametrize(
    "pointer",
    [{"word": "買い"}, {"word": "買いました"}, {"word": "ました"}, {"start": 2}, {"start": 6}],
)
def test_any_part_of_a_word_points_to_all_of_it(lexicon, pointer):
    result = lexicon.substitute("本を買いました。", sources=["wordnet"], **pointer)
    assert (result.word, result.lemma, result.start, result.end) == ("買いました", "買う", 2, 7)
    assert {s.replacement for s in result.substitutes} == {"購入しました", "手に入れました"}


def test_a_whole_word_is_found_before_a_part_of_one(lexicon):
    text = "ユーザビリティはユーザが決める。"
    assert lexicon.substitute(text, "ユーザ").start == 8
    assert lexicon.substitute("ユーザビリティが高い。", "ユーザ").word == "ユーザビリティ"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("本を[購入]した。", "本を買った。 本を手に入れた。"),
        ("本を[手に入れた]。", "本を買った。 本を購入した。"),
        ("本を手に[入れた]。", "本を買った。 本を購入した。"),
        ("[白い]雪だ。", "純白の雪だ。 真っ白な雪だ。"),
        ("本を[買わされた]。", "本を購入させられた。 本を手に入れさせられた。"),
        ("私が[話した]。", "私が語った。"),
        ("私が[申した]。", "私が話した。 私が語った。 私が申し上げた。"),
        ("[パソコン]を使う。", "PCを使う。"),
        ("[肌着]を洗う。", "Tシャツを洗う。"),
        ("[純白]の雪だ。", "白い雪だ。 真っ白な雪だ。"),
        ("[静かに]なった。", "大人しくなった。"),
        ("話は[つまらなかった]。", "話は退屈だった。"),
        ("[ゆっくり]と言った。", "徐々に言った。 悠々と言った。"),
        ("[本当に]白い。", "実に白い。"),
        ("虫を[嫌がった]。", "虫を嫌った。"),
        ("授業を[始めた]。", "授業を開始した。"),  # not the intransitive 始まる
        ("事故が[起きた]。", "事故が起こった。"),  # not the transitive 起こす
        ("土が[固まった]。", "土が凝固した。"),  # not the light verb なる
        ("傷が[治った]。", "傷が回復した。"),  # not 直る, which sounds the same
    ],
)
def test_substitutes_fit_their_sentences(lexicon, marked, expected):
    assert set(sentences(lexicon, marked, sources=["wordnet"])) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "word", "kind"),
    [
        ("本を買う。", "を", "a function word"),
        ("本です。", "です", "a function word"),
        ("買うようになった。", "なった", "a function word"),
        ("彼が来た。", "彼", "a function word"),
        ("百円だ。", "百", "a number"),
        ("三冊ある。", "冊", "a number or a counter"),
        ("田中が来た。", "田中", "a name"),
    ],
)
def test_some_words_get_a_note_and_no_substitutes(lexicon, text, word, kind):
    result = lexicon.substitute(text, word)
    assert not result.substitutes
    assert f"looks like {kind}" in result.note


def test_a_caller_who_gives_the_part_of_speech_is_believed(lexicon):
    assert sentences(lexicon, "[田中]が来た。", pos="n", sources=["wordnet"]) == ["鈴木が来た。"]
    assert not lexicon.substitute("本を買う。", "買う", pos="n").substitutes


def test_every_word_of_a_text_is_whole(lexicon):
    text = "白い本を買っていました。"
    assert [found.word for found in lexicon.suggest(text)][::2] == ["白い", "買っていました"]
    assert [found.word for found in lexicon.senses(text)] == ["白い", "買っていました"]


def test_the_page_offers_whole_words(db):
    async def page():
        datasette = Datasette([str(db)])
        await datasette.invoke_startup()
        return await datasette.client.get(
            "/-/substitute", params={"text": "白いパンを食べました。"}
        )

    sentence = re.search(r'<p class="sentence".*?</p>', asyncio.run(page()).text, re.S)[0]
    assert re.findall(r">([^<]+)</button>", html.unescape(sentence)) == [
        "白い",
        "パン",
        "食べました",
    ]


def test_a_graph_with_no_edges_says_why(lexicon):
    result = lexicon.substitute("本を買う。", "買う", method="pagerank")
    assert result.substitutes
    assert "no concepts" in result.note


def test_the_japanese_cases(shared):
    starter = lexdb.open(lang="ja")
    for line in (shared / "cases/japanese.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        result = starter.substitute(case["text"], case["word"])
        found = [substitute.apply(case["text"]) for substitute in result.substitutes]
        if "accept" in case:
            assert set(found) & set(case["accept"]) if case["accept"] else not found, case
        assert not [text for text in found if re.search(case.get("reject", "^$"), text)], case
