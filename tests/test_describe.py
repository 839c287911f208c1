import json
import math
from pathlib import Path

import pytest
from conftest import run, sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.evaluation import norms
from lexdb.loaders.training.feature_norms import read_norms
from lexdb.text.languages import language


def names(result):
    return [found.descriptor for found in result.descriptors]


def test_murasaki_is_frequency_times_iwf(small_db):
    # Five words are in frames: snow, milk, star, pansy and rose.
    # "white" goes with two of them, and "cold" with one.
    white, cold = lexdb.open(small_db).describe("snow", method="murasaki").descriptors
    assert (white.descriptor, white.frequency, white.kind) == ("white", 2, "attribute")
    assert white.score == pytest.approx(2 * (math.log(5 / 2) + 1))
    assert cold.score == pytest.approx(math.log(5) + 1)
    assert white.share == pytest.approx(white.score / (white.score + cold.score))
    assert names(lexdb.open(small_db).describe("snow", method="murasaki", min_frequency=2)) == [
        "white"
    ]


def test_the_window_baseline_takes_the_nearest_noun(empty_db, tmp_path):
    texts = ["The snow on the hill beside a river.", "Snow is in and out of all of the barn."]
    loaders.load(empty_db, "corpus", [write_corpus(tmp_path / "a.jsonl", texts)])
    assert names(lexdb.open(empty_db).describe("snow", method="window")) == ["hill"]


def test_a_users_database_has_snippets_and_links(small_db):
    found = lexdb.open(small_db).describe("pansies", evidence=True, kind="broader").descriptors[0]
    assert (found.descriptor, found.frequency) == ("flower", 2)
    places = {(p.title, p.url, p.text) for seen in found.evidence for p in seen.snippets}
    assert ("Garden", "https://example.org/Garden", "flowers such as pansies") in places


def test_the_starter_has_titles_and_no_snippets_or_glosses(starter, small_db):
    white = starter.describe("snow", method="murasaki", evidence=True).descriptors[0]
    assert white.evidence[0].expression == "as white as snow"
    assert white.evidence[0].snippets[0].title
    texts = (("snippets", "coalesce(before, expression, after)"), ("synsets", "gloss"))
    for table, text in texts:
        query = f"SELECT count(*) > 0, count({text}) > 0 FROM {table}"
        assert sql(small_db, query) == [(1, 1)]
        assert sql(starter.path, query) == [(1, 0)]


@pytest.mark.parametrize("word", ["snow", "pansy"])
def test_an_inferred_descriptor_is_never_shown_as_harvested(small_db, word):
    found = lexdb.open(small_db).describe(word, n=40, evidence=True).descriptors
    assert {"frames" in one.basis for one in found} == {True, False}
    for one in found:
        assert one.basis
        assert ("frames" in one.basis) == (one.frequency > 0) == bool(one.evidence)


@pytest.mark.parametrize("word", ["snow", "flower", "hammer", "林檎"])
def test_the_starter_keeps_the_evidence_of_what_it_calls_harvested(starter, word):
    found = starter.describe(word, n=40, evidence=True).descriptors
    assert len(found) >= 10
    for one in found:
        assert one.basis
        assert ("frames" in one.basis) == (one.frequency > 0) == bool(one.evidence)


def test_facts_of_english(starter):
    snow = names(starter.describe("snow", n=12))
    assert "white" in snow[:5]
    assert "cold" in snow
    assert "snow" in [e.word for e in starter.examples("white", "cold", n=3).examples]
    assert "pansy flower" in starter.expand("pansy").queries
    assert "company" in names(starter.describe("Apple"))
    assert "company" not in names(starter.describe("apple"))
    both = starter.compare("snow", "milk")
    assert "white" in [d.descriptor for d in both.shared]
    assert "cow" in [d.descriptor for d in both.only2]


def test_facts_of_japanese(starter):
    apple = names(starter.describe("林檎"))
    assert {"頬", "赤い"} <= set(apple)
    assert names(starter.describe("リンゴ")) == names(starter.describe("りんご")) == apple
    assert "自動車" in [word for sense in starter.synonyms("車").senses for word in sense.synonyms]


def test_a_word_with_no_evidence_names_the_commands(small_db):
    result = run("describe", "zorblax", "--db", small_db)
    assert result.returncode == 0
    assert "lexdb harvest zorblax" in result.stderr


def test_the_commands(small_db):
    assert "█" in run("describe", "snow", "--db", small_db).stdout
    assert "[as white as snow]" in run("describe", "snow", "--evidence", "--db", small_db).stdout
    assert run("expand", "pansy", "--db", small_db).stdout.split("\n")[0] == "pansy flower"
    assert "both" in run("compare", "snow", "milk", "--db", small_db).stdout
    assert (
        run("examples", "white", "cold", "--csv", "--db", small_db)
        .stdout.split("\n")[1]
        .startswith("snow")
    )


def test_a_batch_finds_the_japanese_starter_and_reports_a_bad_line():
    lines = run(
        "describe", "--batch", "-", "--nl", stdin='{"id": 1, "word": "雪"}\n{}'
    ).stdout.splitlines()
    assert json.loads(lines[0])["descriptors"][0]["descriptor"] == "白い"
    assert "error" in json.loads(lines[1])


@pytest.mark.parametrize(
    ("gloss", "words"),
    [
        ("赤い花が咲く木", {"赤い": 0, "花": 0, "咲く": 0, "木": 1}),
        ("（動物の）住居；巣", {"住居": 2, "巣": 2}),
        ("飛べない鳥の総称", {"鳥": 2}),
        ("", {}),
    ],
)
def test_a_japanese_definition_ends_with_the_class(gloss, words):
    assert language("ja").defining_words(gloss) == words


def test_a_japanese_compound_may_end_with_its_class():
    assert list(language("ja").heads("小学校")) == ["学校", "校"]
    assert not [*language("ja").heads("スリッパ"), *language("ja").heads("生活")]
    assert not list(language("en").heads("schoolhouse"))


def test_japanese_classes_come_from_definitions_synonyms_and_endings(tmp_path):
    loaders.init(db := tmp_path / "ja.db", empty=True, lang="ja")
    wordnet = Path(__file__).parent / "fixtures/japanese-definitions.xml"
    loaders.load(db, "wordnet", [wordnet], defer=True)
    (tmp_path / "synonyms.csv").write_text("スマホ,電話\n", encoding="utf-8")
    loaders.load(db, "thesaurus", [tmp_path / "synonyms.csv"], defer=True)
    texts = ["電話。", "装置。", "声。", "学校。", "小学校。", "スマホ。"]
    loaders.load(db, "corpus", [write_corpus(tmp_path / "a.jsonl", texts * 3)])
    with lexdb.open(db) as lexicon:
        for word, broader in (("電話", "装置"), ("スマホ", "装置"), ("小学校", "学校")):
            assert names(lexicon.describe(word, kind="broader"))[0] == broader


def test_japanese_norms_are_read_as_lemmas(tmp_path):
    (tmp_path / "norms").write_text("雪\t白い 降る\nスマホ\t電話\t3\n", encoding="utf-8")
    assert read_norms(tmp_path / "norms") == {"雪": {"白い": 1, "降る": 1}, "スマホ": {"電話": 3}}


def test_scoring_against_norms(small_db, tmp_path):
    (tmp_path / "norms").write_text(
        "concept\tfeature\nsnow\tis_cold\nmilk\tused_for_drinks\nbat_(x)\ty\n"
    )
    gold = read_norms(tmp_path / "norms")
    assert gold == {"snow": {"cold": 1}, "milk": {"drink": 1}}
    assert norms.hits(["soft drinks", "drink", "white"], gold["milk"]) == [True, False, False]
    row = norms.score_methods(lexdb.open(small_db), gold)[1]
    assert (row["method"], row["p_at_10"], row["precision"], row["mrr_at_5"]) == (
        "murasaki",
        0.1,
        0.5,
        0.75,
    )


def test_norms_with_their_columns_out_of_order_are_refused(tmp_path):
    (tmp_path / "norms").write_text("snow\t12\tis_cold\nmilk\t9\tis_white\n")
    with pytest.raises(lexdb.InputError, match="not a count of people"):
        read_norms(tmp_path / "norms")
