"""What was discovered, as the command, the view and the page show it, and its way back in."""

import csv
import io
import json

import pytest
from conftest import assert_refused, run, sql, with_discoveries
from test_web import plain

import lexdb
from lexdb import loaders
from lexdb.storage.codes import Link

SNIPPET = "# <b>PCR</b>, or so; it is called"
ROWS = [
    ("PCR", "polymerase chain reaction", "abbreviation", 950),
    ("polymerase chain reaction", "PCR", "abbreviation", 950),
    ("config", "configuration", "clipping", 900),
    ("-ish", "1,3-diol", "alias", 800),
    ("lamp", "lantern", "sense", 700),
    ("client", "server", "usage", 400),
    ("damn", "shit", "usage", 900),
    ("chain reaction", "", "term", 990),
]
SAFE_PAIRS = {(word.lower(), synonym) for word, synonym, *_ in ROWS[:5]}


@pytest.fixture
def db(own_db):
    return with_discoveries(own_db, ROWS, SNIPPET)


def pairs(db, **options):
    return [(row.word, row.synonym) for row in lexdb.open(db).discover(**options).discoveries]


def own_terms(db, source="checked"):
    return set(sql(db, "SELECT word, synonym FROM synonyms WHERE source = ?", source))


def load(db, text, encoding="utf-8"):
    (file := db.with_name("checked.csv")).write_text(text, encoding=encoding)
    return loaders.load(db, "thesaurus", [file])


def test_pairs_come_first_with_their_evidence(db):
    found = json.loads(run("discover", "--db", db, "--json").stdout)
    assert [row["word"] for row in found["discoveries"]] == [r[0] for r in ROWS if r[0] != "damn"]
    assert list(found["discoveries"][0].items()) == [
        ("word", "PCR"),
        ("synonym", "polymerase chain reaction"),
        ("kind", "abbreviation"),
        ("score", 0.95),
        ("evidence", "Seen twice."),
        ("snippet", SNIPPET),
        ("title", sql(db, "SELECT title FROM documents ORDER BY id")[0][0]),
        ("source", "articles"),
    ]
    lines = run("discover", "--db", db, "--nl").stdout.splitlines()
    assert list(map(json.loads, lines)) == found["discoveries"]
    assert "polymerase chain reaction" in run("discover", "--db", db).stdout
    in_view = sql(db, "SELECT * FROM discoveries WHERE word = 'PCR'")
    assert in_view == [tuple(found["discoveries"][0].values())]


def test_filters(db):
    assert pairs(db, kind="term") == [("chain reaction", None)]
    assert pairs(db, word="Lanterns") == [("lamp", "lantern")]
    assert len(pairs(db, word="chain")) == 3
    assert pairs(db, min_score=0.7, kind="sense") == [("lamp", "lantern")]
    assert pairs(db, min_score=0.5, kind="usage") == []
    assert pairs(db, min_score=0.5, kind="usage", offensive=True) == [("damn", "shit")]
    found = lexdb.open(db).discover("articles", n=2)
    assert (len(found.discoveries), found.total) == (2, 7)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (("--source", "moby"), "no corpus named 'moby'. Use: articles"),
        (("--kind", "acronym"), "Use one of: term, abbreviation"),
        (("--min-score", "700"), "from 0 to 1"),
        (("--min-score", "nan"), "from 0 to 1"),
        (("-n", "0"), "1 or more"),
    ],
)
def test_bad_options_are_refused(db, arguments, saying):
    assert_refused(run("discover", "--db", db, *arguments), saying)


def test_a_database_without_a_corpus_or_with_an_old_one_says_what_to_do(db):
    assert_refused(run("discover"), "lexdb load corpus")
    sql(with_discoveries(db, []), "DELETE FROM sightings")
    assert_refused(run("discover", "--db", db), "Load it again")
    assert "Load it again" in run("export", "solr", "--db", db).stderr


def test_the_unedited_csv_loads_only_the_safe_pairs_in_their_direction(db, caplog):
    printed = run("discover", "--db", db, "--csv")
    assert printed.stdout.startswith(
        "word,synonym,kind,score,evidence,snippet,title,source,wrong\n"
    )
    assert "\n'-ish," in printed.stdout
    assert "--min-score 0.3" in printed.stderr
    load(db, printed.stdout)
    assert own_terms(db) == SAFE_PAIRS
    assert not caplog.records


@pytest.mark.parametrize(
    "columns", ["snippet wrong synonym source score word", "word synonym kind wrong"]
)
def test_the_csv_loads_after_a_spreadsheet_has_changed_it(db, columns):
    rows = list(csv.DictReader(io.StringIO(run("discover", "--db", db, "--csv").stdout)))
    marks = {"lamp": "X", "config": "FALSE", "PCR": "0,0"}
    text = io.StringIO()
    writer = csv.DictWriter(text, columns.split(), extrasaction="ignore", delimiter=";")
    writer.writeheader()
    for row in rows:
        score = row["score"].replace(".", ",")
        writer.writerow(row | {"score": score, "wrong": marks.get(row["word"], "")})
    load(db, text.getvalue(), "utf-8-sig")
    assert own_terms(db) == SAFE_PAIRS - {("lamp", "lantern")}
    assert ("lamp", "lantern") not in pairs(db)


def test_a_csv_that_has_lost_its_words_is_refused(db):
    with pytest.raises(lexdb.InputError, match="no column called word"):
        load(db, "synonym,kind,evidence,source\nlantern,sense,Seen.,articles\n")


def test_any_table_may_mark_pairs_and_otherwise_goes_both_ways(empty_db):
    load(empty_db, "Term,Synonyms,Wrong\nsofa,couch,no\nclient,server,yes\n")
    assert own_terms(empty_db) == {("sofa", "couch"), ("couch", "sofa")}
    marked = sql(
        empty_db,
        "SELECT a.word, b.word FROM word_links JOIN words AS a ON a.id = word_id "
        "JOIN words AS b ON b.id = target_id WHERE relation = ?",
        Link.WRONG.value,
    )
    assert sorted(marked) == [("client", "server"), ("server", "client")]


def test_a_column_of_terms_may_be_called_wrong(empty_db):
    (file := empty_db.with_name("checked.csv")).write_text("wrong,right\nteh,the\n")
    assert run("load", "thesaurus", file, "--columns", "wrong,right", "--db", empty_db).stdout
    assert ("teh", "the") in own_terms(empty_db)


def answers_with_lantern(db):
    """The names of the answers about "lamp" that offer "lantern"."""
    with lexdb.open(db) as lexicon:
        lexicon.export_mythes(db.with_name("th.dat"), min_score=0)
        thesaurus = db.with_name("th.dat").read_text().partition("\nlamp|")[2].split("\n")[1:2]
        rules = lexicon.export_solr(min_score=0, wide=True).splitlines()
        answers = {
            "synonyms": lexicon.synonyms("Lamps", all_sources=True, offensive=True),
            "senses": lexicon.senses("A lamp.", "lamp"),
            "discover": lexicon.discover(offensive=True),
            "blend": lexicon.substitute("A lamp.", "lamp", offensive=True),
            "paper": lexicon.substitute("A lamp.", "lamp", method="degree", offensive=True),
            "graph": list(lexicon.graph("A lamp.", "lamp", method="degree")),
            "ml": lexicon.associations({"ml": "lamps"}),
            "rel_syn": lexicon.associations({"rel_syn": "lamp"}),
            "solr": [rule for rule in rules if rule.startswith("lamp")],
            "mythes": thesaurus,
        }
    for view in ("synonyms", "synonym_rankings", "discoveries"):
        answers[f"view {view}"] = sql(db, f"SELECT * FROM {view} WHERE word = 'lamp'")
    for path in ("word?word=lamp", "discover", "discover.csv"):
        answers[f"page {path}"] = plain([db], f"/-/{path}")[0].text
    return {name: "lantern" in str(answer) for name, answer in answers.items()}


def test_a_wrong_pair_stays_out_of_every_answer_until_it_is_unloaded(db):
    before = answers_with_lantern(db)
    assert [name for name, offered in before.items() if not offered] == []
    load(db, "word,synonym,wrong\nLanterns,LAMP,1\n")
    after = answers_with_lantern(with_discoveries(db, ROWS))
    assert [name for name, offered in after.items() if offered] == []
    loaders.unload(db, "checked")
    assert answers_with_lantern(with_discoveries(db, ROWS)) == before


def test_the_page_filters_escapes_and_downloads(db):
    home, page, later, filtered, download, bad = plain(
        [db],
        "/",
        "/-/discover?n=2",
        "/-/discover?n=2&offset=6",
        "/-/discover.json?kind=usage&source=articles",
        "/-/discover.csv",
        "/-/discover?min_score=high",
    )
    assert 'href="/-/discover"' in home.text
    assert "&lt;b&gt;PCR" in page.text
    assert 'rel="next"' in page.text
    assert 'rel="next"' not in later.text
    assert [row["word"] for row in filtered.json()["discoveries"]] == ["client"]
    assert download.content.decode("utf-8-sig") == run("discover", "--db", db, "--csv").stdout
    assert bad.status_code == 400
    assert "from 0 to 1" in bad.text


def test_the_page_says_how_to_add_a_corpus(empty_db):
    page, download = plain([empty_db], "/-/discover", "/-/discover.csv")
    assert (page.status_code, download.status_code) == (200, 400)
    assert "lexdb load corpus" in page.text


@pytest.mark.parametrize("table", ["discoveries", "discovered", "documents"])
def test_the_page_follows_the_permissions_of_its_tables(db, table):
    rules = {"databases": {"own": {"tables": {table: {"allow": False}}}}}
    replies = plain([db], "/-/discover", "/-/discover.json", "/-/discover.csv", metadata=rules)
    assert {reply.status_code for reply in replies} == {403}
