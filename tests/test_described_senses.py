"""`describe` and the views, on a small database whose lists of descriptors are filled by hand."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from conftest import assert_refused, run, sql
from test_web import plain

import lexdb
from lexdb import loaders
from lexdb.storage.codes import KINDS

# Each list, by its topic and its number. A descriptor is a class unless it names another kind.
LISTS = {
    ("bright", 0): "sun:bearer star:metaphor light:related",
    ("bright", 1): "student:bearer school:related teacher:related",
    ("python", 0): "snake scale:part jungle:related",
    ("python", 1): "prey:object",
    ("Python (programming language)", 0): "language code:related",
    ("cobra", 0): "snake hood:part",
    ("Perl", 0): "language script:related",
    ("Albert Einstein", 0): "physicist German:attribute",
    ("Library of Alexandria", 0): "library",
    ("Søren Brontë", 0): "writer",
    ("The Hague", 0): "city",
    ("Roman Candle", 0): "song",
    ("machine learning", 0): "field",
    ("lamp", 0): "device",
}
# Each word's senses: a list, a word of each synset in it, and the share of each row.
SENSES = {
    "bright": [("bright", 0, {"shining": 600, "dull": 100}), ("bright", 1, {"clever": 300})],
    "python": [("python", 0, {"": 900}), ("python", 1, {"": 100})],
    "Python": [("Python (programming language)", 0, {"": 1000})],
    "Einstein": [("Albert Einstein", 0, {"": 1000})],
}


def with_lists(path, lists, senses):
    """Replace all the descriptors of a database."""
    with closing(sqlite3.connect(path)) as db, db:

        def word(text):
            db.execute("INSERT OR IGNORE INTO words (word) VALUES (?)", [text])
            return db.execute("SELECT id FROM words WHERE word = ?", [text]).fetchone()[0]

        db.execute("DELETE FROM ranked_descriptors")
        db.execute("DELETE FROM described_senses")
        for (topic, number), listed in lists.items():
            for rank, entry in enumerate(listed.split(), 1):
                name, _, kind = entry.partition(":")
                row = word(topic), number, rank, word(name), KINDS.index(kind or "broader")
                db.execute(
                    "INSERT INTO ranked_descriptors VALUES (?, ?, ?, ?, ?, 4, ?)",
                    [*row, 600 // rank],
                )
        for text, own in senses.items():
            for rank, (topic, number, parts) in enumerate(own, 1):
                for member, share in parts.items():
                    synset = "coalesce((SELECT synset_id FROM senses WHERE word_id = ?), 0)"
                    db.execute(
                        f"INSERT INTO described_senses VALUES (?, ?, {synset}, ?, ?, ?)",
                        [word(text), rank, word(member), word(topic), number, share],
                    )
    return path


@pytest.fixture(scope="module")
def db(small_db, tmp_path_factory):
    """A thesaurus brings the words in, so that they have figures as those of any load do."""
    path = shutil.copy(small_db, tmp_path_factory.mktemp("senses") / "senses.db")
    words = path.with_name("words.txt")
    listed = [entry.partition(":")[0] for own in LISTS.values() for entry in own.split()]
    every = [*(topic for topic, _ in LISTS), *SENSES, *listed]
    words.write_text("".join(f"{word},synonym{i}\n" for i, word in enumerate(every)), "utf-8")
    loaders.load(path, "thesaurus", [words])
    return with_lists(path, LISTS, SENSES)


@pytest.fixture(scope="module")
def lexicon(db):
    with lexdb.open(db) as opened:
        yield opened


def names(result):
    return [found.descriptor for found in result.descriptors]


def test_senses_are_not_mixed(lexicon):
    found = lexicon.describe("bright")
    shining, clever = found.senses
    assert names(found) == names(shining) == ["sun", "star", "light"]
    assert names(clever) == ["student", "school", "teacher"]
    assert [(s.rank, s.pos, s.probability) for s in found.senses] == [(1, "a", 0.7), (2, "a", 0.3)]
    known = [(sense.key, sense.label) for sense in lexicon.synonyms("bright").senses if sense.key]
    assert [(sense.key, sense.label) for sense in found.senses] == known
    assert sum(each.share for each in clever.descriptors) == pytest.approx(1)


def test_a_short_name_has_the_list_and_the_label_of_its_long_form(lexicon):
    (sense,) = lexicon.describe("Einstein").senses
    assert (sense.key, sense.label, sense.pos) == (None, "Albert Einstein", "n")
    assert names(sense) == ["physicist", "German"]


def test_the_spelling_that_was_typed_comes_first(lexicon):
    def labels(word):
        return [sense.label for sense in lexicon.describe(word, pos="n").senses]

    assert labels("Python") == ["Python (programming language)", "snake"]
    assert labels("python") == ["snake", "Python (programming language)"]
    assert sum(s.probability for s in lexicon.describe("Python").senses) == pytest.approx(1)


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("library of alexandria", "Library of Alexandria"),
        ("the Library_of_Alexandria", "Library of Alexandria"),
        ("ALBERT EINSTEIN", "Albert Einstein"),
        ("soren bronte", "Søren Brontë"),
        ("hague", "The Hague"),
        ("Lamps", "lamp"),
        ("roman candles", "Roman Candle"),
        ("Machine learning", "machine learning"),
        ("python (Programming Language)", "Python (programming language)"),
        ("library of", None),
        ("", None),
    ],
)
def test_a_look_up_forgives_how_a_title_is_typed(lexicon, typed, lemma):
    assert lexicon.describe(typed).lemma == lemma


@pytest.mark.parametrize(
    ("word", "options", "first"),
    [
        ("bright", {"sense": 2}, "student"),
        ("python", {"sense": "3"}, "language"),
        ("python", {"sense": "python (programming language)"}, "language"),
        ("python", {"sense": "programming language"}, "language"),
        ("python", {"pos": "v"}, "prey"),
        ("Python", {"kind": "part"}, "scale"),
        ("bright", {"context": "The teacher praised her brightest students."}, "student"),
        ("bright", {"context": "The sun gives a bright light."}, "sun"),
        ("bright", {"context": "A student met a teacher at school."}, "student"),
        ("python", {"context": "She wrote the code in Python."}, "language"),
        ("Python", {"context": "Two pythons hid in the jungle."}, "snake"),
        ("bright", {"context": "The sun gives a bright light.", "sense": 2}, "student"),
    ],
)
def test_choosing_a_sense(lexicon, word, options, first):
    found = lexicon.describe(word, **options)
    assert names(found)[0] == names(found.senses[0])[0] == first


def test_a_key_chooses_its_sense(lexicon):
    key = lexicon.synonyms("bright").senses[-1].key
    assert [sense.rank for sense in lexicon.describe("bright", sense=key).senses] == [2, 1]


def test_a_sense_without_the_kind_is_not_replaced_by_another(lexicon):
    found = lexicon.describe("Python", sense=1, kind="part")
    assert (found.descriptors, found.senses) == ([], [])
    assert "of the kind part" in found.note


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"sense": 9}, "no sense '9'"),
        ({"sense": ""}, "no sense ''"),
        ({"sense": [1]}, "sense as a string"),
        ({"context": 7}, "context as a string"),
        ({"pos": "det"}, "no descriptors"),
        ({"context": "A bright sun.", "method": "murasaki"}, "does not tell senses apart"),
    ],
)
def test_bad_options_are_refused(lexicon, options, saying):
    with pytest.raises(lexdb.QueryError, match=saying):
        lexicon.describe("bright", **options)


def test_compare_takes_the_senses_that_are_alike(lexicon):
    found = lexicon.compare("Python", "cobra")
    (snake,) = found.shared
    assert (found.sense1.label, snake.descriptor) == ("snake", "snake")
    assert (snake.share1, snake.share2) == pytest.approx((6 / 11, 2 / 3))
    assert snake.share == pytest.approx((snake.share1 * snake.share2) ** 0.5)
    assert [each.descriptor for each in found.only1 + found.only2] == ["scale", "jungle", "hood"]
    assert lexicon.compare("cobra", "Python").shared[0].share == snake.share
    assert lexicon.compare("python", "Perl").shared[0].descriptor == "language"


def test_expand_keeps_to_one_sense(lexicon):
    assert lexicon.expand("Python").queries == ["Python language"]
    assert lexicon.expand("Python", sense="snake").queries == ["Python snake"]


@pytest.mark.parametrize("word", ["bright", "Einstein", "cobra"])
def test_the_views_equal_the_engine(lexicon, word):
    found = lexicon.describe(word)
    every = "SELECT sense, key, probability, descriptor, kind FROM descriptors_by_sense"
    assert sql(lexicon.path, f"{every} WHERE word = ? ORDER BY sense, rank", word) == [
        (sense.rank, sense.key, sense.probability, each.descriptor, each.kind)
        for sense in found.senses
        for each in sense.descriptors
    ]
    first = "SELECT descriptor FROM descriptor_rankings WHERE word = ? ORDER BY rank"
    assert [name for (name,) in sql(lexicon.path, first, word)] == names(found)


def test_the_command_groups_by_sense(db):
    table = run("describe", "bright", "--db", db).stdout
    assert "student, school, teacher" in table.partition("Other senses")[2]

    def rows(*options):
        printed = run("describe", "bright", "-n", 1, "--csv", "--db", db, *options).stdout
        return [(r["descriptor"], r.get("sense")) for r in csv.DictReader(io.StringIO(printed))]

    assert rows() == [("sun", None)]
    assert rows("--by-sense", "--sense", 2) == [("student", "2"), ("sun", "1")]
    assert_refused(run("describe", "bright", "--sense", "x", "--db", db), "has no sense")


def test_a_line_of_a_batch_may_have_its_own_sentence(db):
    lines = [{"word": "bright"}, {"word": "bright", "context": "A bright student at school."}]
    stdin = "\n".join(map(json.dumps, lines))
    printed = run("describe", "--batch", "-", "--nl", "--db", db, stdin=stdin).stdout
    assert [json.loads(line)["senses"][0]["rank"] for line in printed.splitlines()] == [1, 2]


def test_the_page_and_the_sql_function_take_a_sentence(db):
    page, chosen, long, compared = plain(
        [db],
        "/-/describe?word=Python",
        "/-/describe.json?word=Python&context=A+python+in+the+jungle",
        "/-/describe.json?word=Python&context=" + "a" * 2001,
        "/-/describe.json?word=Python&other=cobra",
    )
    assert "Python (programming language)" in page.text
    assert "snake, scale, jungle" in page.text.partition("Other senses")[2]
    assert chosen.json()["descriptors"][0]["descriptor"] == "snake"
    assert long.status_code == 400
    assert compared.json()["first"]["descriptors"][0]["descriptor"] == "snake"
    with closing(sqlite3.connect(db)) as connection:
        lexdb.register(connection)
        (found,) = connection.execute("SELECT describe('Python', 1, 'A python in the jungle')")
    assert json.loads(found[0])[0]["descriptor"] == "snake"


def test_the_reverse_dictionary_gives_one_name_for_a_list(lexicon):
    found = [each.word for each in lexicon.examples("a German physicist").examples]
    assert found[0] == "Albert Einstein"
    assert "Einstein" not in found


def test_the_reverse_dictionary_does_not_mix_senses(lexicon):
    found = {each.word: each.descriptors for each in lexicon.examples("jungle", "prey").examples}
    assert found["python"] in (["jungle"], ["prey"])
