"""What the text of a corpus shows of its own terms."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb import loaders
from lexdb.loaders.counting.shards import count_shard
from lexdb.loaders.readers.corpus import documents
from lexdb.loaders.readers.corpus.documents import Document

EXPORTED = 700

SETTINGS = ["lab", "clinic", "field", "school", "harbor", "garden", "kitchen", "forest"]
USES = ["edit", "validate", "reload", "parse", "copy", "encrypt", "print", "delete"]
TEXTS = [
    "We ran a polymerase chain reaction (PCR) on the sample.",
    "Two Polymerase Chain Reactions (PCRs) failed.",
    "The polymerase-chain reaction (PCR) is cheap.",
    "She works in information technology (IT) now.",
    "The test anything protocol (TAP) is old. Turn the tap off. A tap drips. This tap is new.",
    "An automated teller machine (ATM) pays out.",
    "The link uses asynchronous transfer mode (ATM) cells.",
    "Zorblax (formerly Quuxify) is a tool.",
    "The program (also called Frobnitz) is a program for a program.",
    "Send an e-mail today. Her e-mail was long. No email came. That email is lost.",
    "The file system is full. Mount a file system here. One filesystem broke. A filesystem grew.",
    "The colour faded. I like that colour. The color is red. Pick a color now.",
    *(f"In the {place} they measure blood pressure at the {place}." for place in SETTINGS),
    *(f"At the {place} we met the Royal Marine Band of the {place}." for place in SETTINGS),
    *(f"They {use} the {w} quietly." for use in USES for w in ("config", "configuration")),
    *(f"A {w} {place} opened." for place in SETTINGS for w in ("port", "portable")),
    *["All wrongs reserved under the general widget licence of the makers."] * 50,
]


def sighted(text, kind, code="en"):
    found = count_shard(code, partial(list, [Document(text)])).sightings
    return {(s.term, s.other): s.occurrences for s in found if s.kind.endswith(kind)}


def loaded(folder, texts, lang="en", **options):
    folder.mkdir(exist_ok=True)
    corpus, db = folder / "notes.jsonl", folder / "notes.db"
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    loaders.init(db, empty=True, lang=lang)
    loaders.load(db, "corpus", corpus, **options)
    return db


def discovered(db):
    with closing(sqlite3.connect(db)) as connection:
        connection.row_factory = sqlite3.Row
        rows = connection.execute("SELECT * FROM discovered")
        return {(row["word"], row["synonym"]): dict(row) for row in rows}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return discovered(loaded(tmp_path_factory.mktemp("discovery"), TEXTS))


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We use a hidden Markov model (HMM) here.", "HMM", "hidden Markov model"),
        ("We use an HMM (hidden Markov model) here.", "HMM", "hidden Markov model"),
        ("We fit two hidden Markov models (HMMs).", "HMM", "hidden Markov model"),
        ("We use a hidden\n  Markov model\n(HMM; see below).", "HMM", "hidden Markov model"),
        ("We use a hidden Markov model, or HMM, here.", "HMM", "hidden Markov model"),
        ("Here HMM stands for “hidden Markov model”.", "HMM", "hidden Markov model"),
        ("HMM is short for hidden Markov model in this text.", "HMM", "hidden Markov model"),
        ("Cells hold deoxyribonucleic acid (DNA).", "DNA", "deoxyribonucleic acid"),
        ("Levels of interleukin-6 (IL-6) rose.", "IL-6", "interleukin-6"),
        ("An electrocardiogram (ECG) was taken.", "ECG", "electrocardiogram"),
        ('Ask the Office of Fair Trading (the "OFT").', "OFT", "Office of Fair Trading"),
        ("Ask the World Wide Web Consortium (W3C).", "W3C", "World Wide Web Consortium"),
        ("It does input/output (I/O) well.", "I/O", "input/output"),
        ("It shows sixty frames per second (fps).", "fps", "frames per second"),
    ],
)
def test_a_definition_is_sighted(text, short, long):
    assert sighted(text, "abbreviation") == {(short, long): 1}


@pytest.mark.parametrize(
    "text",
    [
        "It runs on most systems (Linux).",
        "Call strxfrm(s2) first.",
        "We saw a hidden Markov. Model (HMM) two is next.",
        "It has a SQL-like language (SQL).",
        "Bring a pen, or PDF, to class.",
    ],
)
def test_other_brackets_define_nothing(text):
    assert sighted(text, "abbreviation") == {}


def test_an_alias_is_a_whole_noun_phrase():
    text = "A myocardial infarction, also known as a heart attack, is serious."
    assert sighted(text, "alias") == {("myocardial infarction", "heart attack"): 1}
    assert sighted("Find the phase of signals, also known as the angle.", "alias") == {}
    assert sighted("Then the handler is also called when it stops.", "alias") == {}


def test_paths_and_identifiers_are_not_words():
    words = sighted("Open lib/widget.py and widget_size. A gadget ran. That gadget won.", "word")
    assert words == {("gadget", ""): 2}


def test_the_items_of_a_list_are_not_one_term():
    def text(gap):
        return "\n\n".join(f"For the {place}: goat{gap}cheese, and {place}" for place in SETTINGS)

    assert ("goat cheese", "") in sighted(text(" "), "term")
    assert ("goat cheese", "") not in sighted(text("\n"), "term")


def test_sightings_can_be_turned_off():
    shard = partial(list, map(Document, TEXTS))
    assert count_shard("en", shard, sightings=False).sightings == []


PIECES = ["(", ")", "AB", "alpha beta", "aka", "or", ",", ".", "\n", " ", "the", "-", "é", "&", "_"]


@pytest.mark.parametrize("code", ["en", "de"])
@given(st.lists(st.sampled_from([*PIECES, "a1" * 2000, "stands for", '"'])).map(" ".join))
def test_any_text_gives_short_snippets_from_itself(code, text):
    for sighting in count_shard(code, partial(list, [Document(text)])).sightings:
        assert 0 < len(sighting.snippet) <= 300
        assert sighting.snippet in " ".join(text.split())


def test_the_spellings_of_a_long_form_are_merged(found):
    (long,) = [synonym for word, synonym in found if word == "PCR"]
    assert long.lower().replace("-", " ") == "polymerase chain reaction"
    for row in (found["PCR", long], found[long, "PCR"]):
        assert (row["kind"], row["score"] >= EXPORTED) == ("abbreviation", True)
        assert "3 times" in row["evidence"]
        assert "(PCR" in row["snippet"]


@pytest.mark.parametrize(
    ("short", "long", "reason"),
    [
        ("IT", "information technology", "function word"),
        ("TAP", "test anything protocol", "ordinary word"),
        ("ATM", "automated teller machine", "something else"),
    ],
)
def test_an_ambiguous_abbreviation_is_not_spelled_out(found, short, long, reason):
    assert found[short, long]["score"] < EXPORTED
    assert reason in found[short, long]["evidence"]


def test_each_long_form_of_an_ambiguous_abbreviation_leads_to_it(found):
    assert found["automated teller machine", "ATM"]["score"] >= EXPORTED


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ("e-mail", "email", "variant"),
        ("file system", "filesystem", "variant"),
        ("Zorblax", "Quuxify", "alias"),
        ("config", "configuration", "clipping"),
    ],
)
def test_a_pair_holds_both_ways(found, first, second, kind):
    for row in (found[first, second], found[second, first]):
        assert (row["kind"], row["score"] >= EXPORTED) == (kind, True)
        assert first in row["snippet"] or second in row["snippet"]


def test_a_spelling_is_found_by_rule_without_a_wordnet(found):
    assert found["colour", "color"]["kind"] == "variant"


def test_a_word_for_a_class_is_no_safe_alias(found):
    assert found["program", "Frobnitz"]["score"] < EXPORTED


def test_another_word_is_no_clipping(found):
    assert "clipping" not in found.get(("port", "portable"), {}).values()


def test_terms_are_whole_and_not_boilerplate(found):
    terms = {word for word, synonym in found if not synonym}
    assert {"blood pressure", "Royal Marine Band"} <= terms
    assert not terms & {"Marine Band", "Royal Marine", "general widget licence", "widget licence"}


def test_shards_add_up_whatever_the_number_of_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "SHARD_CHARACTERS", 200)
    one, two = (discovered(loaded(tmp_path / str(n), TEXTS[:12], jobs=n)) for n in (1, 2))
    assert one == two
    assert any("3 times" in row["evidence"] for (word, _), row in one.items() if word == "PCR")


def test_unloading_leaves_nothing_of_the_text(tmp_path):
    db = loaded(tmp_path, TEXTS)
    assert b"Quuxify" in db.read_bytes()
    loaders.unload(db, "notes")
    assert b"quuxify" not in db.read_bytes().lower()


def test_a_pair_that_is_marked_wrong_is_left_out(tmp_path):
    db = loaded(tmp_path, TEXTS)
    (tmp_path / "checked.csv").write_text("word,synonym,wrong\nzorblax,quuxify,yes\n")
    loaders.load(db, "thesaurus", tmp_path / "checked.csv")
    assert not discovered(db).keys() & {("Zorblax", "Quuxify"), ("Quuxify", "Zorblax")}
    loaders.unload(db, "checked")
    assert ("Zorblax", "Quuxify") in discovered(db)


def test_a_plain_language_has_abbreviations(tmp_path):
    db = loaded(tmp_path, ["Der Deutsche Akademische Austauschdienst (DAAD) zahlt."], "de")
    assert ("DAAD", "Deutsche Akademische Austauschdienst") in discovered(db)


def test_japanese_has_variants_and_terms(tmp_path):
    places = ["学校", "病院", "工場", "会社", "空港", "銀行"]
    texts = [f"{place}の情報管理は{place}のサーバで行う。" for place in places]
    db = loaded(tmp_path, texts, "ja")
    assert discovered(db)["サーバ", "サーバー"]["kind"] == "variant"
    assert ("情報管理", "") in sighted("".join(texts), "term", "ja")
