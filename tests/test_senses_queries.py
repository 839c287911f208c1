"""Senses as the commands and SQL show them, and their evaluation."""

import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest
from conftest import assert_refused, run, sql

import lexdb
from lexdb import limits, loaders
from lexdb.cli.substitute_tables import BRIEFLY
from lexdb.collocations.relations import link_names
from lexdb.evaluation import senses as scoring
from lexdb.loaders.readers.tagged.records import SenseTag, TaggedText
from lexdb.storage.codes import NOUN, VERB
from lexdb.storage.grammar_codes import PREPOSITIONS, Complement, Position
from lexdb.storage.sense_codes import Clue
from lexdb.substitution.presenting import FOR
from lexdb.text.sentence import WordClass

SHORE, LENDER, FISH = "bank%1:17:01::", "bank%1:14:00::", "fish%2:35:00::"
BY_THE_RIVER, WITH_MONEY = "We sat on the bank of the river.", "The bank lent us money."
# Each synset has its part of speech, its definition, and the sense keys of its members.
SYNSETS = [
    ("n", "sloping land beside a river", [SHORE, "shore%1:17:00::", "riverside%1:17:00::"]),
    ("n", "=a firm that lends money", [LENDER, "lender%1:14:00::"]),
    ("n", "a large stream of water", ["river%1:17:00::"]),
    ("n", "coins and notes", ["money%1:21:00::"]),
    ("v", "try to catch fish", [FISH, "angle%2:35:00::"]),
]
RELEASED = ["word", "pos", "lemma", "replacement", "start", "end", "score"]


def write_wordnet(path):
    entries, synsets = {}, ""
    for number, (pos, definition, keys) in enumerate(SYNSETS):
        synsets += f'<Synset id="s{number}" ili="" partOfSpeech="{pos}">'
        synsets += f"<Definition>{definition}</Definition></Synset>\n"
        for key in keys:
            word = key.partition("%")[0]
            sense = f'<Sense id="{word}-{number}" synset="s{number}" dc:identifier="{key}"/>'
            entries.setdefault((word, pos), []).append(sense)
    listed = "".join(
        f'<LexicalEntry id="{word}"><Lemma writtenForm="{word}" partOfSpeech="{pos}"/>'
        f"{''.join(senses)}</LexicalEntry>\n"
        for (word, pos), senses in entries.items()
    )
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        '<Lexicon id="banks" label="Banks" language="en" email="a@example.com" license="CC0" '
        f'version="1">\n{listed}{synsets}</Lexicon></LexicalResource>\n'
    )
    return path


def write_tagged(folder, name, instances):
    """Each instance is a document, given as its id, its sentence and the key of one word there."""
    texts = ""
    for number, sentence, key in instances:
        word = key.partition("%")[0]
        tokens = (
            f'<instance id="{number}" lemma="{word}">{token}</instance>'
            if token == word
            else f"<wf>{token}</wf>"
            for token in re.findall(r"\w+|\.", sentence)
        )
        texts += f"<text><sentence>{''.join(tokens)}</sentence></text>\n"
    (folder / f"{name}.data.xml").write_text(f"<corpus>\n{texts}</corpus>\n")
    keys = "".join(f"{number} {key}\n" for number, _, key in instances)
    (folder / f"{name}.gold.key.txt").write_text(keys)
    return folder / f"{name}.data.xml"


@pytest.fixture(scope="module")
def banks(tmp_path_factory):
    """A database in which "bank" has two senses, and tagged text that tells them apart."""
    folder = tmp_path_factory.mktemp("banks")
    uses = [(BY_THE_RIVER, SHORE), (WITH_MONEY, LENDER)] * 10
    tagged = write_tagged(folder, "uses", [(f"d{i}.s0.t0", *use) for i, use in enumerate(uses)])
    (folder / "text.txt").write_text(" ".join(sentence for sentence, _ in uses))
    loaders.init(path := folder / "banks.db", empty=True)
    loaders.load(path, "wordnet", [write_wordnet(folder / "wordnet.xml")])
    loaders.load(path, "corpus", [folder / "text.txt"])
    loaders.load(path, "senses", [tagged], name="uses")
    return path


def printed(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def csv_rows(*arguments, **options):
    return list(csv.DictReader(io.StringIO(printed(*arguments, "--csv", **options))))


def test_every_format_has_the_likeliest_sense_first(banks):
    query = ("senses", WITH_MONEY, "bank", "--db", banks)
    answer = json.loads(printed(*query, "--json"))
    assert (answer["word"], answer["lemma"], answer["pos"]) == ("bank", "bank", "n")
    assert [sense["key"] for sense in answer["senses"]] == [LENDER, SHORE]
    assert sum(sense["probability"] for sense in answer["senses"]) == pytest.approx(1, abs=1e-4)
    assert json.loads(printed(*query, "--nl")) == answer
    first, second = csv_rows(*query)
    assert (first["key"], second["key"]) == (LENDER, SHORE)
    assert first["definition"] == "'=a firm that lends money"
    title, header, row, _ = printed(*query).splitlines()
    assert (title, header.split()) == (
        "bank (bank, n)",
        ["probability", "label", "key", "definition"],
    )
    assert LENDER in row


def test_only_the_table_leaves_out_unlikely_senses():
    query = ("senses", "She runs a small business.", "runs")
    senses = json.loads(printed(*query, "--json"))["senses"]
    _, header, *rows, last = printed(*query).splitlines()
    assert "definition" not in header
    assert len(rows) + int(last.split()[0]) == len(senses) == len(csv_rows(*query))
    assert all(sense["probability"] < 0.01 for sense in senses[len(rows) :])


def test_with_no_word_each_content_word_gets_its_likeliest_sense(banks):
    query = ("senses", BY_THE_RIVER, "--db", banks)
    _, bank, river = printed(*query).splitlines()
    assert (bank.split()[:3], river.split()[0]) == (["bank", "14", "n"], "river")
    assert SHORE in bank
    words = json.loads(printed(*query, "--json"))
    assert [(word["word"], len(word["senses"])) for word in words] == [("bank", 2), ("river", 1)]


def test_a_batch_of_senses_goes_on_past_bad_lines(banks):
    lines = [
        {"id": 1, "text": BY_THE_RIVER, "word": "bank"},
        {"id": 2, "text": BY_THE_RIVER},
        {"id": 3, "word": "bank"},
        {"id": 4, "text": WITH_MONEY, "start": 4, "end": 8, "pos": "NN", "lemma": "bank"},
    ]
    result = run("senses", "--batch", "-", "--db", banks, stdin="\n".join(map(json.dumps, lines)))
    first, no_word, no_text, last = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert [(a["id"], a["senses"][0]["key"]) for a in (first, last)] == [(1, SHORE), (4, LENDER)]
    assert "Give the word" in no_word["error"]
    assert "Give the text" in no_text["error"]


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (("senses",), "Give a text"),
        (("senses", WITH_MONEY, "shore"), "not in the text"),
        (("senses", WITH_MONEY, "--pos", "n"), "Give the word too"),
        (("substitute", WITH_MONEY, "--sense", SHORE), "Give the word too"),
        (("substitute", WITH_MONEY, "bank", "--sense", FISH), "has no sense"),
        (("substitute", WITH_MONEY, "bank", "--by-sense", "--method", "degree"), "no senses"),
    ],
)
def test_bad_input_gets_one_line(banks, arguments, saying):
    assert_refused(run(*arguments, "--db", banks), saying)


@pytest.mark.parametrize("word", [["bank"], []])
def test_an_empty_database_gives_a_note(empty_db, word):
    result = run("senses", WITH_MONEY, *word, "--db", empty_db)
    assert (result.returncode, result.stdout) == (0, "")
    assert "no senses" in result.stderr


def test_substitutes_are_grouped_by_sense(banks):
    query = ("substitute", WITH_MONEY, "bank", "--db", banks)
    undecided = ("substitute", "It is a bank.", "bank", "--by-sense", "--db", banks)
    _, header, *rows = printed(*undecided).splitlines()
    senses = json.loads(printed(*undecided, "--json"))["senses"]
    assert [sense["key"] in row for sense, row in zip(senses, rows, strict=True)] == [True, True]
    assert senses[0]["probability"] > senses[1]["probability"]
    assert header.split() == ["probability", "label", "key", "substitutes"]
    for key, word in ((LENDER, "lender"), (SHORE, "shore")):
        assert any(word in row.partition(key)[2] for row in rows)
    _, _, likeliest, *_ = printed(*query, "--by-sense").splitlines()
    assert "lender" in likeliest.partition(LENDER)[2]
    best = json.loads(printed(*query, "--json"))["substitutes"][0]
    assert best["sense"] == LENDER
    assert printed(*query).splitlines()[2].rstrip().endswith(f"  {best['label']}")


def test_a_sense_is_chosen_by_an_option_or_by_a_line(banks):
    query = ("substitute", WITH_MONEY, "bank", "--sense", SHORE, "--db", banks)
    chosen = json.loads(printed(*query, "--json"))["substitutes"]
    assert chosen[0]["lemma"] in ("shore", "riverside")
    assert re.match(f"Chosen sense: .*{SHORE}", printed(*query, "--explain").splitlines()[1])
    assert LENDER not in printed(*query, "--by-sense")
    lines = (
        json.dumps({"text": WITH_MONEY, "word": "bank", "sense": sense})
        for sense in (SHORE, None, [SHORE], FISH)
    )
    result = run("substitute", "--batch", "-", "--db", banks, stdin="\n".join(lines))
    own, unchosen, no_text, wrong = map(json.loads, result.stdout.splitlines())
    assert own["substitutes"] == chosen
    assert unchosen["substitutes"][0]["lemma"] == "lender"
    assert "as a string" in no_text["error"]
    assert "has no sense" in wrong["error"]


def test_new_columns_come_after_the_released_ones(banks):
    query = ("substitute", WITH_MONEY, "bank", "--db", banks)
    assert list(csv_rows(*query)[0]) == [*RELEASED, "sense", "label"]
    line = json.dumps({"text": WITH_MONEY, "word": "bank"})
    row = csv_rows("substitute", "--batch", "-", "--db", banks, stdin=line)[0]
    assert list(row) == ["id", *RELEASED, "error", "sense", "label"]
    row = csv_rows(*query, "--explain")[0]
    signals = json.loads(printed(*query, "--explain", "--json"))["substitutes"][0]["signals"]
    assert list(row)[:8] == [*RELEASED, "wordnet"]
    assert (row["sense"], float(row["sense_signal"])) == (LENDER, signals.pop("sense"))
    assert {name: float(row[name]) for name in signals} == signals


def test_an_explanation_names_the_sense_and_the_words_that_decided_it():
    query = ("substitute", "She paid the check into the bank.", "bank", "--explain")
    answer, text = json.loads(printed(*query, "--json")), printed(*query)
    sense = answer["senses"][0]
    assert f"({sense['key']}), with probability {sense['probability']:.3f}" in " ".join(
        text.split()
    )
    assert f"Decided by: {', '.join(map(json.dumps, sense['clues']))}." in text
    assert max(map(len, text.splitlines())) <= 100
    assert "usual sense" in printed("substitute", "bank", "bank", "--pos", "n", "--explain")


def test_every_group_of_signals_can_be_said_briefly():
    assert BRIEFLY.keys() == FOR.keys()


def test_synonyms_shows_labels_without_repeating_their_words(banks):
    query = ("synonyms", "bank", "--db", banks)
    rows = csv_rows(*query)
    assert " ".join(rows[0]) == "pos source count synonyms related gloss lemma key label"
    assert {row["key"] for row in rows} == {SHORE, LENDER}
    table = printed(*query)
    assert all(row["label"] in table for row in rows)
    assert [table.count(word) for word in ("shore", "riverside", "lender")] == [1, 1, 1]


def test_the_sql_functions_name_senses(banks):
    with closing(sqlite3.connect(banks)) as db:
        lexdb.register(db)
        row = db.execute(
            "SELECT senses(:text, 'bank'), json_extract(substitute(:text, 'bank'), '$[0].sense'), "
            "senses(:text, 'The'), senses(NULL, 'bank')",
            {"text": WITH_MONEY},
        ).fetchone()
    answer = json.loads(printed("senses", WITH_MONEY, "bank", "--db", banks, "--json"))
    assert json.loads(row[0]) == answer["senses"]
    assert row[1:] == (LENDER, "[]", None)


def test_the_views_show_senses_and_what_they_rest_on(banks):
    assert sql(banks, "SELECT rank, key, definition FROM word_senses WHERE word = 'bank'") == [
        (1, SHORE, SYNSETS[0][1]),
        (2, LENDER, SYNSETS[1][1]),
    ]
    clues = sql(banks, "SELECT * FROM sense_clues WHERE word = 'bank' AND key = ?", LENDER)
    assert {(*row[:3], *row[5:]) for row in clues} == {("bank", "n", LENDER, 10, "uses")}
    assert {row[3:5] for row in clues} >= {
        ("tagged", None),
        ("near", "money"),
        ("right", "lent"),
        ("left:DET", None),
        ("arc:subject_of", "lend"),
    }


def test_the_view_names_each_clue_as_the_code_does(banks, tmp_path):
    prepositions = [f"p{i}" for i in range(PREPOSITIONS)]
    links = link_names(prepositions)
    names = {clue: clue.name.lower() for clue in Clue if clue < Clue.FRAME}
    for frame in (*Complement, *Position):
        names[Clue.FRAME + frame] = f"frame:{frame.name.lower()}"
    del names[Clue.FRAME + Position.OTHER]  # it is never stored
    names[Clue.FRAME + Position.BARE] = "frame:no_determiner"
    for first in (Complement.PREPOSITION, Complement.OBJECT_PREPOSITION):
        for i, word in enumerate(prepositions):
            names[Clue.FRAME + first + i] = f"frame:{first.name.lower()}_{word}"
    for first, kind in (
        (Clue.FORM, "form"),
        (Clue.LEFT_CLASS, "left"),
        (Clue.RIGHT_CLASS, "right"),
    ):
        names |= {first + tag: f"{kind}:{tag.name}" for tag in WordClass}
    names |= {Clue.ARC + link.link: f"arc:{link.relation}" for link in links}
    with closing(sqlite3.connect(shutil.copy(banks, tmp_path))) as db:
        db.executescript("DELETE FROM clues; DELETE FROM link_names")
        db.executemany("INSERT INTO link_names VALUES (?, ?, ?, ?)", links)
        db.executemany(
            "INSERT INTO clues SELECT min(meaning_id), :code, 0, :code FROM meaning_senses",
            [{"code": int(code)} for code in names],
        )
        assert dict(db.execute("SELECT count, clue FROM sense_clues")) == names


def test_an_evaluation_worked_by_hand(banks, tmp_path):
    """The third tag is one that the sentence speaks against, and the last word is unknown."""
    instances = [
        ("one.d0.s0.t0", BY_THE_RIVER, SHORE),
        ("one.d1.s0.t0", WITH_MONEY, LENDER),
        ("two.d0.s0.t0", BY_THE_RIVER, LENDER),
        ("two.d1.s0.t0", "They fish.", FISH),
        ("two.d2.s0.t0", "They zorble.", "zorble%2:30:00::"),
    ]
    data = write_tagged(tmp_path, "test", instances)
    rows = json.loads(printed("evaluate", "senses", data, "--db", banks, "--json"))
    assert list(rows[0]) == ["subset", "instances", "attempted", "f1", "first_sense_f1"]
    assert [tuple(row.values()) for row in rows] == [
        ("all", 5, 4, 66.67, 44.44),
        ("nouns", 3, 3, 66.67, 33.33),
        ("verbs", 2, 1, 66.67, 66.67),
        ("one", 2, 2, 100, 50),
        ("two", 3, 2, 40, 40),
    ]
    keys = (tmp_path / "test.gold.key.txt").rename(tmp_path / "keys")
    assert_refused(
        run("evaluate", "senses", data, "--db", banks), "Give the file of its sense keys"
    )
    table = printed("evaluate", "senses", data, keys, "--db", banks)
    assert table.splitlines()[1].split() == ["all", "5", "4", "66.67", "44.44"]


def test_a_database_without_the_senses_is_not_scored(banks, empty_db):
    result = run("evaluate", "senses", banks.parent / "uses.data.xml", "--db", empty_db)
    assert_refused(result, "lexdb load wordnet")


def test_a_sense_that_no_wordnet_has_is_a_wrong_answer():
    tag = SenseTag(0, 4, "fish", VERB, (FISH,), "d0.s0.t0")
    rows = scoring.score([scoring.Answer(tag, "fish#v3", FISH), scoring.Answer(tag, FISH, FISH)])
    assert [(row["subset"], row["attempted"], row["f1"]) for row in rows] == [
        ("all", 2, 50),
        ("verbs", 2, 50),
    ]


def test_a_document_may_be_longer_than_a_query(banks):
    gap = "It is so. " * (limits.TEXT_CHARACTERS // 10)
    text = f"{WITH_MONEY} {gap}{BY_THE_RIVER} {gap}{WITH_MONEY}"
    keys = [LENDER, SHORE, LENDER]
    spans = (found.span() for found in re.finditer("bank", text))
    tags = [SenseTag(*span, "bank", NOUN, (key,)) for span, key in zip(spans, keys, strict=True)]
    with lexdb.open(banks) as lexicon:
        assert [a.chosen for a in scoring.answers(lexicon, [TaggedText(text, tags)])] == keys


def test_fitted_weights_are_stored_and_written_one_to_a_line(banks, tmp_path):
    db, file = shutil.copy(banks, tmp_path), tmp_path / "weights.json"
    printed("fit", "senses", banks.parent / "uses.data.xml", "--db", db, "--output", file)
    ((stored,),) = sql(db, "SELECT value FROM settings WHERE name = 'senses'")
    assert json.loads(file.read_text()) == json.loads(stored)
    assert len(file.read_text().splitlines()) == len(json.loads(stored)) + 2


def test_a_batch_of_senses_gives_what_single_queries_do(banks):
    lines = [
        {"text": BY_THE_RIVER, "word": "bank"},
        {"text": "The money went to the banque.", "word": "banque", "lemma": "bank"},
        {"text": WITH_MONEY, "word": "bank"},
    ]
    given = "\n".join(map(json.dumps, lines))
    result = run("senses", "--batch", "-", "--explain", "--db", banks, stdin=given)
    lexicon = lexdb.open(banks)
    alone = [asdict(lexicon.senses(**line, explain=True)) for line in lines]
    assert list(map(json.loads, result.stdout.splitlines())) == alone
    assert all(len(answer["senses"]) > 1 for answer in alone)
