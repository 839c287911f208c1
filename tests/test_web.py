import asyncio
import csv
import io
import json
import re
import sqlite3
from contextlib import closing

import httpx
import numpy as np
import pytest
from conftest import address, fits_the_screen, served, sql
from datamuse import Datamuse
from datasette.app import Datasette
from hypothesis import given, strategies

import lexdb
from lexdb import loaders
from lexdb.substitution.blend.scoring import Scorer
from lexdb.support.spreadsheet import as_text, rows_as_text
from lexdb.web import large_views
from lexdb.web.metadata import database_metadata


def plain(files, *paths, method="GET", **options):
    """Responses from Datasette as it runs without `lexdb serve`."""

    async def get():
        datasette = Datasette(list(map(str, files)), **options)
        await datasette.invoke_startup()
        return [await datasette.client.request(method, path) for path in paths]

    return asyncio.run(get())


def test_metadata_describes_every_column(small_db):
    described = database_metadata(["en"])["databases"]["en"]["tables"]
    for (name,) in sql(small_db, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"):
        columns = [
            column for (column,) in sql(small_db, "SELECT name FROM pragma_table_info(?)", name)
        ]
        assert list(described[name]["columns"]) == columns


def test_every_table_and_canned_query_opens(small_db):
    (listing,) = plain([small_db], "/small.json")
    names = [
        item["name"] for part in ("tables", "views", "queries") for item in listing.json()[part]
    ]
    assert {"synonym_pagerank", "substitute_in_a_sentence", "word_centrality"} <= set(names)
    assert {r.status_code for r in plain([small_db], *(f"/small/{name}" for name in names))} == {
        200
    }


def test_databases_keep_their_order_and_stay_immutable(small_db, tmp_path):
    other = tmp_path / "other.db"
    sql(other, "CREATE TABLE t (x)")
    (reply,) = plain([], "/-/databases.json", immutables=[str(small_db), str(other)])
    assert [(db["name"], db["is_mutable"]) for db in reply.json()] == [
        ("small", False),
        ("other", False),
    ]


def test_the_users_metadata_wins_and_stays_with_its_database(small_db, own_db):
    mine = {"databases": {"own": {"tables": {"synonyms": {"description": "My own list"}}}}}
    own, other = plain([own_db, small_db], "/own/synonyms", "/small/synonyms", metadata=mine)
    assert "My own list" in own.text
    assert "What can stand for it" in own.text
    assert "My own list" not in other.text


def test_a_large_view_is_counted_only_when_filtered(small_db, monkeypatch):
    def counted(*queries):
        replies = plain([small_db], *(f"/small/synonym_rankings{query}" for query in queries))
        assert {reply.status_code for reply in replies} == {200}
        return [bool(re.search(r"<h3>[\d,]+ rows?", reply.text)) for reply in replies]

    assert counted("") == [True]
    monkeypatch.setattr(large_views, "LARGE_FILE_BYTES", 0)
    assert counted("", "?_sort=rank") == [False, False]
    assert counted("?word=lamp", "?word=lamp&_nocount=auto&_nofacet=auto") == [True, True]
    assert counted("?word=lamp&_nocount=1") == [False]


def test_other_databases_are_left_alone(small_db, tmp_path):
    other = tmp_path / "other.db"
    sql(other, "CREATE TABLE t AS SELECT '=snow' AS word")
    paths = (
        "/other/t",
        "/other.json?sql=select+esa('a','b')",
        "/",
        "/other/t.csv",
        "/small/synonyms",
    )
    table, function, home, download, ours = plain([small_db, other], *paths)
    assert "/-/word" not in table.text
    assert "no such function" in function.text
    assert "Which word could stand here" not in home.text
    assert ",=snow" in download.text
    assert "/-/word?word=" in ours.text


@pytest.mark.parametrize(
    "rules",
    [
        {"allow": {"id": "root"}},
        {"databases": {"own": {"allow": False}}},
        {
            "databases": {
                "own": {"tables": {"synonyms": {"allow": False}, "snippets": {"allow": False}}}
            }
        },
    ],
)
def test_permissions_are_obeyed(own_db, rules):
    paths = (
        "/-/describe?word=snow",
        "/-/substitute.json?text=lamp&word=lamp",
        "/-/word?word=lamp",
        "/words?ml=lamp",
    )
    assert {r.status_code for r in plain([own_db], *paths, metadata=rules)} == {403}
    assert {r.status_code for r in plain([own_db], *paths)} == {200}


def test_markup_stays_text_and_only_web_links_are_followed(own_db, tmp_path):
    text = "<i>It</i> was as red as blood, <script>x</script>"
    lines = [
        {"title": "=<b>t</b>", "url": link, "text": text}
        for link in ("javascript:alert(1)", "https://example.org/ok")
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    loaders.load(own_db, "corpus", [tmp_path / "a.jsonl"])
    paths = (
        "/-/describe?word=blood",
        "/-/word?word=<b>",
        '/-/substitute?text=<b>"lamp"&word=lamp',
        "/own/documents.csv",
    )
    *pages, download = plain([own_db], *paths)
    assert not [
        r
        for r in pages
        if any(
            tag in r.text for tag in ("<b>t", "<b><", '<b>"', "<i>", "<script>", 'href="javascript')
        )
    ]
    assert 'href="https://example.org/ok"' in pages[0].text
    assert "<mark>as red as blood</mark>" in pages[0].text
    assert ",'=<b>t" in download.text


def test_a_download_has_a_long_cell_whole(own_db):
    title = '="a",\r\n' * 50_000
    sql(own_db, "UPDATE documents SET title = ? WHERE id = (SELECT min(id) FROM documents)", title)
    (download,) = plain([own_db], "/own/documents.csv?_stream=on")
    quoted = title.replace('"', '""')
    assert f',"\'{quoted}",' in download.text
    assert f"\r\n{sql(own_db, 'SELECT max(id) FROM documents')[0][0]}," in download.text


@given(strategies.lists(strategies.lists(strategies.text('=-1a," \r\n', max_size=5))))
def test_guarding_rows_guards_each_cell(rows):
    def written(rows):
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue()

    assert rows_as_text(written(rows)) == written(map(as_text, row) for row in rows)


@pytest.mark.parametrize("cors", [True, False])
@pytest.mark.parametrize("method", ["GET", "OPTIONS"])
def test_json_has_the_cors_headers_of_datasettes_own(small_db, method, cors):
    statuses = {
        "/small/synonyms.json": 200,
        "/words?ml=lamp": 200,
        "/words?sl=lamp": 400,
        "/-/lexdb.json": 200,
        "/-/word.json?word=lamp": 200,
        "/-/word.json?word=lamp&db=absent": 404,
        "/-/describe.json?word=snow": 200,
        "/-/describe.json": 400,
        "/-/substitute.json?text=lamp&word=lamp": 200,
        "/-/senses.json?text=lamp": 200,
    }
    replies = plain([small_db], *statuses, method=method, cors=cors)
    own, *ours = (
        {name: value for name, value in r.headers.items() if name.startswith("access-control-")}
        for r in replies
    )
    assert own.get("access-control-allow-origin") == ("*" if cors else None)
    assert ours == [own] * len(ours)
    expected = [status if method == "GET" else 200 for status in statuses.values()]
    assert [r.status_code for r in replies] == expected


def test_every_page_says_once_that_a_refresh_is_due(own_db):
    pages = (
        "/",
        "/-/word?word=lamp",
        "/-/word?word=zorblax",
        "/-/describe?word=snow",
        "/-/describe?word=zorblax",
        "/-/describe?word=snow&other=zorblax",
        "/-/substitute?text=a+bright+lamp&word=bright",
        "/-/senses?text=a+bright+lamp",
        "/-/senses.json?text=a+bright+lamp&word=bright",
        "/-/lexdb.json",
        "/-/word.json?word=lamp",
        "/-/describe.json?word=snow",
        "/-/substitute.json?text=a+bright+lamp&word=bright",
    )
    assert not [r.url for r in plain([own_db], *pages) if "lexdb refresh" in r.text]
    terms = own_db.with_name("late.txt")
    terms.write_text("lamp,torch\n")
    loaders.load(own_db, "thesaurus", [terms], defer=True)
    with lexdb.open(own_db) as lexicon:
        note = lexicon.info().note
    assert "lexdb refresh" in note
    assert [r.text.count(note) for r in plain([own_db], *pages)] == [1] * len(pages)


@pytest.fixture
def rude_db(own_db):
    """Obscenities have taken the places of a descriptor, a synonym and a described word."""
    sql(own_db, "UPDATE words SET word = 'bullshit' WHERE word = 'white'")
    sql(own_db, "UPDATE words SET word = 'asshole' WHERE word = 'clever'")
    sql(own_db, "UPDATE words SET word = 'shit' WHERE word = 'milk'")
    return own_db


def test_canned_queries_leave_out_offensive_words(rude_db):
    def listed(path):
        (reply,) = plain([rude_db], f"/own/{path}", settings={"sql_time_limit_ms": 60_000})
        return {row[0]: row[-1] for row in reply.json()["rows"]}

    def stored(select):
        return {word for (word,) in sql(rude_db, select)}

    described = stored("SELECT word FROM descriptor_rankings WHERE descriptor = 'bullshit'")
    assert {"shit", "snow"} <= described
    found = set(listed("words_with_a_descriptor.json?descriptor=bullshit"))
    assert found & described == described - {"shit"}
    descriptors = stored("SELECT descriptor FROM descriptor_scores WHERE word = 'snow'")
    assert set(listed("descriptors_of_a_word.json?word=snow")) ^ descriptors == {"bullshit"}
    synonyms = stored(
        "SELECT synonym FROM synonym_rankings WHERE word = 'bright' AND pos = 'a' AND rank <= 8"
    )
    ranks = listed("synonym_pagerank.json?word=bright&pos=a")
    assert set(ranks) ^ synonyms == {"asshole"}
    assert sum(ranks.values()) == pytest.approx(1)
    substitutes = listed("substitute_in_a_sentence.json")
    assert substitutes
    assert "asshole" not in substitutes


def test_canned_queries_do_little_work(starter):
    described = database_metadata(["en"])["databases"]["en"]["queries"]
    with closing(sqlite3.connect(starter.path)) as db:
        lexdb.register(db, starter)
        db.set_progress_handler(lambda: True, 1_000_000)  # A scan would take more steps than this.
        assert db.execute(described["descriptors_of_a_word"]["sql"], {"word": ""}).fetchall()
        found = db.execute(described["words_with_a_descriptor"]["sql"], {"descriptor": ""})
        assert [row[:2] for row in found] == [
            (each.word, each.score) for each in starter.examples("white", n=100).examples
        ]


def test_pages_leave_out_offensive_words(rude_db):
    terms = rude_db.with_name("rude.txt")
    terms.write_text("bright,asshole,shit\n")
    loaders.load(rude_db, "thesaurus", [terms])
    replies = plain(
        [rude_db],
        "/-/word?word=bright",
        "/-/word?word=snow",
        "/-/describe?word=snow&method=murasaki",
        "/-/describe?word=snow&other=milk",
        "/-/substitute?text=a+bright+boy&word=bright",
        "/-/substitute?text=a+bright+boy&word=bright&method=pagerank",
        "/-/substitute?text=a+bright+boy&word=bright&by_sense=1",
        "/-/senses?text=a+bright+boy",
        "/words?ml=bright",
        "/words?rel_syn=bright",
        "/words?lc=as",
    )
    assert {r.status_code for r in replies} == {200}
    assert not [r.url for r in replies if re.search("shit|asshole", r.text)]


def test_counts_follow_a_load(own_db, tmp_path):
    (tmp_path / "moby.txt").write_text("lamp,torch\n")
    with served("--db", own_db) as address:
        before = httpx.get(f"{address}/own/synonyms.json?word=lamp").json()[
            "filtered_table_rows_count"
        ]
        loaders.load(own_db, "thesaurus", [tmp_path / "moby.txt"])
        assert (
            httpx.get(f"{address}/own/synonyms.json?word=lamp").json()["filtered_table_rows_count"]
            == before + 1
        )


def test_every_page_has_a_json_form(small_url, small_db):
    def answer(path):
        return httpx.get(f"{small_url}/-/{path}").json()

    with lexdb.open(small_db) as lexicon:
        expected = [s.lemma for s in lexicon.substitute("A bright boy.", "bright").substitutes]
    found = answer("substitute.json?text=A+bright+boy.&word=bright")["substitutes"]
    assert [s["lemma"] for s in found] == expected != []
    assert answer("describe.json?word=snow")["descriptors"]
    assert answer("word.json?word=snow")["concepts"]
    assert answer("lexdb.json")["sources"]


def test_a_japanese_word_is_answered_from_the_japanese_starter(url):
    found = httpx.get(f"{url}/-/describe.json?word=雪").json()["descriptors"]
    assert found[0]["descriptor"] == "白い"


@pytest.mark.parametrize(
    ("path", "saying"),
    [
        ("/-/substitute.json?word=a&text=" + "a+" * 10_001, "limit of 20,000"),
        ("/-/substitute?text=a&word=a&n=9999", "up to 100"),
        ("/-/substitute?text=a&word=b", "not in the text"),
        ("/-/substitute.json?text=a+bright+boy&word=bright&sense=x", "has no sense 'x'"),
        ("/-/substitute?text=a&word=a&by_sense=maybe", "as 1 or 0"),
        ("/-/senses.json", "Give text"),
        ("/-/senses?text=a&word=b", "not in the text"),
        ("/-/describe.json?word=a&method=x", "Unknown method"),
        ("/words?sl=jirraf", "'sl' is not supported"),
        ("/words?ml=a&max=5000", "up to 1,000"),
        ("/small.json?sql=select+describe(printf('%25.300c','a'))", "limit of 200"),
    ],
    ids=range(11),
)
def test_a_bad_request_gets_a_clear_400(small_url, path, saying):
    response = httpx.get(small_url + path)
    assert response.status_code == 400
    assert saying in response.text


def test_a_foreign_host_name_is_refused(small_url):
    assert httpx.get(small_url, headers={"Host": "example.org"}).status_code == 400


@pytest.mark.parametrize(
    ("asked", "word"),
    [
        ({"ml": "happy"}, "glad"),
        ({"rel_syn": "ocean"}, "sea"),
        ({"rel_ant": "late"}, "early"),
        ({"rel_trg": "cow"}, "calf"),
        ({"rel_jjb": "ocean"}, "deep"),
        ({"rel_jja": "yellow"}, "fever"),
        ({"lc": "ice"}, "cream"),
        ({"ml": "big", "rc": "deal"}, "great"),
    ],
)
def test_a_datamuse_client(url, asked, word):
    client = Datamuse(max_results=15)
    client.api_root = url
    found = client.words(**asked)
    assert word in [item["word"] for item in found]
    assert len(found) <= 15


def test_clicking_through_description(url, page):
    page.goto(url)
    page.click("text=snow")
    page.wait_for_selector("#evidence >> text=as white as snow")
    assert fits_the_screen(page)
    page.fill("[name=other]", "milk")
    page.keyboard.press("Enter")
    page.click("#both >> text=white")
    page.wait_for_selector("h2 >> text=Senses")
    assert page.inner_text("h1") == "white"


FIRM = "bank%1:14:00::"


def test_low_scores_do_not_look_sure(small_db, monkeypatch):
    def shown(coverage):
        monkeypatch.setattr(Scorer, "coverage", lambda *_: np.array([coverage]))
        (reply,) = plain([small_db], "/-/substitute?text=a+bright+boy&word=bright&n=1")
        (width,) = re.findall(r'class="bar[^"]*" style="width: ([\d.]+)%', reply.text)
        return float(width), "No substitute stands out" in reply.text

    (short, warned), (long, also_warned) = shown(0.05), shown(1.0)
    assert short <= 10 < long
    assert (warned, also_warned) == (True, False)


def test_the_word_page_has_labels_and_definitions(small_url, small_db, page):
    with lexdb.open(small_db) as lexicon:
        senses = lexicon.synonyms("bright").senses
    page.goto(address(small_url, "word", word="bright"))
    assert len(senses) > 1
    assert page.locator("#senses .label").all_inner_texts() == [s.label for s in senses]
    assert page.locator("#senses .definition").all_inner_texts() == [s.gloss for s in senses]
    assert fits_the_screen(page)


def test_markup_in_a_sense_stays_text(own_db):
    sql(own_db, "UPDATE known_senses SET label = '<i>a: <i>b', definition = '<i>c'")
    query = "text=a+bright+boy&word=bright"
    pages = ("word?", "senses?", "substitute?", "substitute?by_sense=1&", "substitute?sense=<i>&")
    for reply in plain([own_db], *(f"/-/{start}{query}" for start in pages)):
        assert "<i>" not in reply.text
        assert all(f"&lt;i&gt;{letter}" in reply.text for letter in "abc")


def test_pages_that_show_senses_need_leave_to_view_them(own_db):
    rules = {"databases": {"own": {"tables": {"word_senses": {"allow": False}}}}}
    pages = ("senses", "senses.json", "substitute", "word")
    paths = [f"/-/{name}?text=lamp&word=lamp" for name in pages]
    assert {r.status_code for r in plain([own_db], *paths, metadata=rules)} == {403}
    assert {r.status_code for r in plain([own_db], *paths)} == {200}


def test_the_tables_of_senses_open_on_the_starter(url):
    """Datasette refuses a page whose rows take longer than its time limit."""
    tables = "sense_keys meanings clues known_senses meaning_senses sense_profiles affinities"
    for name in (*tables.split(), "word_senses", "sense_clues"):
        reply = httpx.get(f"{url}/en/{name}", timeout=30)
        assert (name, reply.status_code) == (name, 200)
        assert len(reply.content) < 1_000_000
    for name in ("word_senses", "sense_clues"):
        assert FIRM in httpx.get(f"{url}/en/{name}?word=bank&pos=n&_size=1000", timeout=30).text
