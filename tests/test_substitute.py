import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import FIXTURES
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import loaders


def lemmas(lexicon, *query, **options):
    return [s.lemma for s in lexicon.substitute(*query, **options).substitutes]


def test_context_changes_the_order(starter):
    boy = lemmas(starter, "He was a bright boy.", "bright", n=60)
    sun = lemmas(starter, "The sun was bright.", "bright", n=60)
    assert boy.index("clever") < boy.index("shining")
    assert sun.index("shining") < sun.index("clever")


def test_signals_account_for_the_ranking(starter):
    found = starter.substitute("He was a bright boy.", "bright", explain=True).substitutes
    totals = [sum(s.signals.values()) for s in found]
    assert totals == pytest.approx(sorted(totals, reverse=True), abs=1e-3)
    assert {"wordnet", "neighbours", "sense"} <= set(found[0].signals)


@pytest.mark.parametrize("kind", ["wordnet", "thesaurus"])
def test_blend_answers_from_one_source(empty_db, kind):
    loaders.load(empty_db, kind, [FIXTURES / {"wordnet": "wordnet.xml"}.get(kind, "moby.txt")])
    assert "clever" in lemmas(lexdb.open(empty_db), "A bright boy.", "bright")


def test_an_unknown_word_is_no_error(starter, empty_db):
    for lexicon in (starter, lexdb.open(empty_db)):
        result = lexicon.substitute("A zorblax boy.", "zorblax")
        assert result.substitutes == []
        assert "zorblax" in result.note


@pytest.mark.parametrize("tag", ["v", "VBD", "VERB"])
def test_tag_sets(starter, tag):
    assert starter.substitute("The light rose.", "rose", pos=tag).lemma == "rise"


def test_start_picks_the_occurrence(starter):
    text = "They match the match."
    assert starter.substitute(text, "match").pos == "v"
    assert starter.substitute(text, start=15).pos == "n"


def test_threads_share_a_lexicon(starter):
    words = ["big", "small", "old", "quiet"] * 25
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda w: lemmas(starter, f"A {w} house.", w), words))
    assert found == [lemmas(starter, f"A {w} house.", w) for w in words]


@given(
    st.text(max_size=30), st.sampled_from(["huge", "An apple", "BOUGHT", "é"]), st.text(max_size=30)
)
def test_spans_are_valid_in_any_text(starter, before, word, after):
    text = f"{before} {word} {after}"
    result = starter.substitute(text, start=len(before) + 1, end=len(before) + 1 + len(word))
    assert result.word in (word, word.removeprefix("An "))  # an article is no part of the target
    assert text[result.start : result.end] == result.word
    for found in result.substitutes:
        assert 0 <= found.start <= result.start < result.end <= found.end <= len(text)


def test_the_reference_cases(starter, shared):
    for line in (shared / "cases/substitute.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        found = [
            s.apply(case["text"])
            for s in starter.substitute(case["text"], case["word"]).substitutes
        ]
        if "accept" in case:
            assert set(found) & set(case["accept"]) if case["accept"] else not found, case["rule"]
        assert not [text for text in found if re.search(case.get("reject", "^$"), text)], case[
            "rule"
        ]


def test_synonyms_are_grouped_by_sense_commonest_first(small_db):
    senses = lexdb.open(small_db).synonyms("Bright").senses
    assert [(sorted(s.synonyms), s.count, s.gloss) for s in senses] == [
        (["luminous", "shining"], 9, "giving out much light"),
        (["clever", "smart"], 4, "quick to learn"),
    ]


def test_similarity_has_a_direction(starter):
    pair = starter.similarity("Clinton", "president")
    assert pair.dsim > pair.dsim_reverse > 0
    assert pair.concepts
    assert starter.similarity("tiger", "lion").esa > starter.similarity("tiger", "invoice").esa
    assert starter.similarity("tiger", "zorblax").esa is None


@pytest.mark.parametrize(
    ("text", "word", "ruled_out"),
    [
        ("I never eat fish.", "never", {"always", "forever"}),
        ("Hold it for ten seconds.", "seconds", {"minute", "hour"}),
        ("The birds fly north.", "north", {"south", "westward"}),
        ("He came third in the race.", "third", {"second", "4th"}),
        ("She broke her arm.", "arm", {"leg"}),
        ("A silk scarf lay there.", "silk", {"velvet"}),
    ],
)
def test_a_word_that_rules_the_target_out_is_not_offered(starter, text, word, ruled_out):
    offered = {s.lemma for s in starter.substitute(text, word, n=100).substitutes}
    assert offered
    assert not offered & ruled_out


@pytest.mark.parametrize(
    ("text", "word", "is_adverb"),
    [
        ("It weighs about 40 kilos.", "about", True),
        ("A film about 1945.", "about", False),
        ("They talked about money.", "about", False),
        ("We were so tired.", "so", True),
        ("It rained, so people left.", "so", False),
        ("The children played outside.", "outside", True),
        ("They met outside the bank.", "outside", False),
    ],
)
def test_a_function_word_gets_substitutes_only_as_an_adverb(starter, text, word, is_adverb):
    result = starter.substitute(text, word)
    assert (bool(result.substitutes) and result.pos == "r") == is_adverb


def test_a_word_with_only_an_ise_spelling_keeps_it(starter):
    result = starter.substitute("They promote the product.", "promote", spelling="us", n=30)
    assert "advertise" in [s.replacement for s in result.substitutes]
