"""Datasette's own pages on a lexdb database: sorting, canned queries, slow SQL and permissions."""

import asyncio
import shutil
import threading
from urllib.parse import urlencode

import httpx
import pytest
from conftest import served, sql, write_corpus
from datasette.app import Datasette
from datasette.database import Database, QueryInterrupted
from test_web import plain

import lexdb
from lexdb import loaders, queries
from lexdb.errors import DatabaseError, QueryError
from lexdb.web.lanes import Lane
from lexdb.web.metadata import canned_queries, database_metadata

# Datasette has sqlite3 report each error in a function, which pytest turns into a warning.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
PATIENT = {"sql_time_limit_ms": 60_000}
NO_SQL = {"allow_sql": False}


def with_client(path, act, **options):
    async def main():
        datasette = Datasette([str(path)], **options)
        await datasette.invoke_startup()
        return await act(datasette)

    return asyncio.run(main())


@pytest.fixture
def too_large(monkeypatch):
    """Make each sort and facet run out of time, as on a large view. Lists those that get more."""
    execute, patient = Database.execute, []

    async def interrupted(self, statement, params=None, **options):
        if isinstance(self.ds, Lane):
            patient.append(statement)
        elif "order by" in statement and "sqlite_master" not in statement:
            raise QueryInterrupted(None, statement, params)
        return await execute(self, statement, params, **options)

    monkeypatch.setattr(Database, "execute", interrupted)
    return patient


def test_every_view_sorts_by_each_column_that_it_offers(small_db, too_large):
    described = database_metadata(["en"])["databases"]["en"]["tables"]
    sorts = [
        (view, column)
        for view in queries.statements("views")
        for column in described[view].get("sortable_columns", described[view]["columns"])
    ]
    paths = (f"/small/{view}.json?_sort_desc={c}&_shape=array&_size=5" for view, c in sorts)
    for (view, column), reply in zip(sorts, plain([small_db], *paths), strict=True):
        expected = sql(small_db, f"SELECT {column} FROM {view} ORDER BY 1 DESC LIMIT 5")
        assert [(row[column],) for row in reply.json()] == expected, view
    assert len(too_large) == len(sorts)


def test_later_pages_of_a_sort_are_kept_until_the_file_changes(own_db, tmp_path, too_large):
    async def browse(datasette):
        async def words(query):
            path = f"/own/synonyms.json?_sort_desc=weight&_shape=array&word__not=x&{query}"
            return (await datasette.client.get(path)).json()

        assert await words("_size=3") + await words("_size=3&_next=3") == await words("_size=6")
        assert len(too_large) == 1
        before = await words("_size=max")
        (tmp_path / "more.txt").write_text("lamp,torch\n")
        loaders.load(own_db, "thesaurus", [tmp_path / "more.txt"])
        assert len(await words("_size=max")) > len(before)

    with_client(own_db, browse)


def test_a_visitors_own_sql_gets_no_more_time(small_db, too_large):
    statement = "select word from synonyms where length(word) > 1 order by word limit 5"
    replies = plain(
        [small_db],
        f"/small.json?{urlencode({'sql': statement})}",
        "/small/synonyms.json?_sort=weight&_where=1",
        "/small/synonyms.json?_sort=weight&_timelimit=5",
    )
    assert [reply.json()["title"] for reply in replies] == ["SQL Interrupted"] * 3
    assert not too_large


def test_a_slow_facet_finishes_and_one_that_cannot_is_not_cached(small_db, too_large):
    path = "/small/descriptor_rankings.json?word=snow"
    finished, unfinished = plain([small_db], path, f"{path}&_where=1")
    assert finished.json()["facet_results"]["kind"]["results"]
    assert finished.headers["cache-control"] == "max-age=5"
    assert not unfinished.json()["facet_results"]
    assert unfinished.headers["cache-control"] == "no-store"


def test_a_view_that_is_slow_to_count_still_opens(small_db, monkeypatch):
    execute = Database.execute

    async def interrupted(self, statement, params=None, **options):
        if statement.startswith("select count(*)") and not isinstance(self.ds, Lane):
            raise QueryInterrupted(None, statement, params)
        return await execute(self, statement, params, **options)

    monkeypatch.setattr(Database, "execute", interrupted)
    paths = (f"/small/synonyms.json?{query}" for query in ("_facet=pos", "pos__in=n,a"))
    for reply in plain([small_db], *paths):
        assert reply.json()["rows"]
        assert reply.json()["filtered_table_rows_count"] is None


@pytest.mark.parametrize(
    ("view", "column"), [("descriptor_rankings", "score"), ("synonym_degrees", "degree")]
)
def test_sorting_a_whole_view_of_the_starter(url, page, view, column):
    page.set_viewport_size({"width": 1280, "height": 800})  # A phone has no column headings.
    page.goto(f"{url}/en/{view}")
    page.click(f"th.col-{column} a", timeout=120_000)
    page.wait_for_url(f"**_sort={column}*", timeout=120_000)
    values = list(map(float, page.locator(f"td.col-{column}").all_inner_texts()))
    assert len(values) > 20
    assert values == sorted(values)


@pytest.mark.parametrize(
    ("query", "typed", "stored"),
    [
        ("en/descriptors_of_a_word", {"word": "Coal"}, {"word": "coal"}),
        ("en/descriptors_of_a_word", {"word": "lions"}, {"word": "lion"}),
        ("en/collocates_of_a_word", {"word": "Colours "}, {"word": "color"}),
        ("ja/descriptors_of_a_word", {"word": "りんご"}, {"word": "林檎"}),
        ("ja/collocates_of_a_word", {"word": "食べた\u3000"}, {"word": "食べる"}),
        ("en/synonym_pagerank", {"word": "Films ", "pos": "verb"}, {"word": "film", "pos": "v"}),
        ("en/synonym_pagerank", {"word": "film", "pos": "noun"}, {"word": "film", "pos": "n"}),
        (
            "en/esa_of_two_words",
            {"word": "Coal", "other": "lions "},
            {"word": "coal", "other": "lion"},
        ),
        ("en/substitute_in_a_sentence", {"word": "bright "}, {"word": "bright"}),
        ("en/words_with_a_descriptor", {"descriptor": "white "}, {"descriptor": " "}),
    ],
)
def test_canned_queries_take_a_word_as_it_is_typed(url, query, typed, stored):
    first, second = (
        httpx.get(f"{url}/{query}.json", params=given, timeout=120).json()["rows"]
        for given in (typed, stored)
    )
    assert first == second != []


def test_a_description_with_a_capital_is_ranked_as_the_command_ranks_it(url, starter):
    reply = httpx.get(f"{url}/en/words_with_a_descriptor.json?descriptor=White+", timeout=120)
    expected = [found.word for found in starter.examples("White", n=100).examples]
    assert [row[0] for row in reply.json()["rows"]] == expected != []


def test_a_canned_querys_form_takes_a_plural_and_explains_a_wrong_tag(url, page):
    page.goto(f"{url}/en/synonym_pagerank")
    for pos, shown in (("noun", "movie"), ("thing", "Unknown part of speech 'thing'")):
        page.fill("[name=word]", "Films ")
        page.fill("[name=pos]", pos)
        page.click("[value='Run SQL']")
        page.wait_for_url(f"**pos={pos}")
        assert shown in page.inner_text("body")


def test_each_canned_query_has_a_japanese_example(url):
    for name in canned_queries():
        assert httpx.get(f"{url}/ja/{name}.json", timeout=120).json()["rows"], name


def test_a_headword_is_of_one_view(small_db):
    with lexdb.open(small_db) as lexicon:
        assert lexicon.headword(" Lamps", "synonyms", "noun") == "lamp"
        assert lexicon.headword("lamp", "synonym_rankings", "r") is None
        assert lexicon.headword("zorblax", "synonyms") is None
        with pytest.raises(QueryError, match="no view 'words'"):
            lexicon.headword("lamp", "words")


def test_slow_calls_of_a_function_leave_other_pages_free(small_db, monkeypatch):
    started, finish = threading.Semaphore(0), threading.Event()
    substitute = lexdb.Lexicon.substitute

    def held(*arguments, **options):
        started.release()
        assert finish.wait(120)
        return substitute(*arguments, **options)

    monkeypatch.setattr(lexdb.Lexicon, "substitute", held)

    async def browse(datasette):
        get = datasette.client.get
        path = f"/small.json?{urlencode({'sql': 'SELECT substitute(:a, :a)', 'a': 'lamp'})}"
        slow = [asyncio.create_task(get(path)) for _ in range(3)]
        try:
            for _ in slow:
                assert await asyncio.to_thread(started.acquire, timeout=60)
            for other in ("/small/sources", "/-/word?word=lamp", "/small/descriptors_of_a_word"):
                assert (await asyncio.wait_for(get(other), 60)).status_code == 200
        finally:
            finish.set()
        assert {reply.status_code for reply in await asyncio.gather(*slow)} == {200}

    with_client(small_db, browse, settings=PATIENT)


def test_no_call_starts_after_the_time_limit(small_db, monkeypatch):
    """The clock passes the limit during the first call."""
    calls = []
    monkeypatch.setattr(
        "lexdb.integrations.sql.time", type("Clock", (), {"monotonic": lambda: 1e6 * len(calls)})
    )
    describe = lexdb.Lexicon.describe
    monkeypatch.setattr(
        lexdb.Lexicon, "describe", lambda *a, **k: calls.append(a) or describe(*a, **k)
    )
    path = "/small.json?sql=SELECT+describe(word)+FROM+synonyms"
    (reply,) = plain([small_db], path, settings=PATIENT)
    assert "took too long" in reply.json()["error"]
    assert len(calls) == 1


def test_a_download_stops_when_its_client_goes(small_db):
    async def download(datasette):
        rows, gone = [], asyncio.Event()
        request = [{"type": "http.request"}]

        async def receive():
            if request:
                return request.pop()
            await gone.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            rows.append(message.get("body"))
            if len(rows) == 3:
                gone.set()

        path = "/small/words.csv"
        scope = {"type": "http", "method": "GET", "path": path, "raw_path": path.encode()}
        await datasette.app()(scope | {"query_string": b"_stream=on", "headers": []}, receive, send)
        return rows

    assert 3 <= len(with_client(small_db, download)) < 6
    assert sql(small_db, "SELECT count(*) FROM words") > [(100,)]


def rules(**for_database):
    return {"databases": {"small": for_database}}


@pytest.mark.parametrize(
    ("view", "refused"),
    [
        ("synonyms", "substitute_in_a_sentence"),
        ("descriptor_scores", "descriptors_of_a_word"),
        ("descriptor_rankings", "words_with_a_descriptor"),
        ("collocations", "collocates_of_a_word"),
        ("esa_vectors", "esa_of_two_words"),
        ("synonym_edges", "synonym_pagerank"),
    ],
)
def test_a_canned_query_needs_leave_to_see_its_views(small_db, view, refused):
    names = list(canned_queries())
    listing, *replies = plain(
        [small_db],
        "/small.json",
        *(f"/small/{name}.json" for name in names),
        metadata=rules(tables={view: {"allow": {"id": "root"}}}, **NO_SQL),
        settings=PATIENT,
    )
    assert [r.status_code for r in replies] == [403 if name == refused else 200 for name in names]
    assert {query["name"] for query in listing.json()["queries"]} == set(names) - {refused}


@pytest.mark.parametrize("name", ["synonym_pagerank", "collocates_of_a_word"])
def test_the_owners_rule_for_a_canned_query_decides(small_db, name):
    hidden = {view: {"allow": False} for view in queries.statements("views")}
    for metadata, status in (
        (rules(queries={name: {"allow": False}}), 403),
        (rules(queries={name: {"allow": True}}, tables=hidden), 200),
    ):
        (reply,) = plain([small_db], f"/small/{name}.json", metadata=metadata, settings=PATIENT)
        assert reply.status_code == status


def test_functions_are_only_for_those_who_may_run_sql_on_their_database(small_db, own_db):
    call = "describe('snow')"
    paths = (f"/small.json?sql=SELECT+{call}", f"/small/sources.json?_where={call}+NOT+NULL")
    assert [r.status_code for r in plain([small_db], *paths, settings=PATIENT)] == [200, 200]
    assert [r.status_code for r in plain([small_db], *paths, metadata=NO_SQL)] == [403, 403]
    loaders.unload(own_db, "articles", "corpus")
    loaders.unload(own_db, "articles", "concepts")
    own, across = plain(
        [small_db, own_db],
        "/own.json?sql=SELECT+describe('milk',1)",
        f"/_memory.json?sql=SELECT+{call}",
        metadata=rules(allow=False),
        crossdb=True,
    )
    assert own.json()["rows"] == [["[]"]]
    assert "no such function" in across.json()["error"]


def test_a_functions_error_does_not_say_where_the_file_is(small_db, monkeypatch):
    def fail(*_, **__):
        raise DatabaseError(f"Cannot use {small_db}.")

    monkeypatch.setattr(lexdb.Lexicon, "examples", fail)
    (reply,) = plain([small_db], "/small/words_with_a_descriptor.json")
    assert reply.json()["error"] == "The database cannot be read just now."


def test_a_public_database_is_chosen_before_a_private_one(small_db, own_db):
    paths = ("/", "/-/word?word=lamp", "/words?ml=lamp", "/-/word?word=lamp&db=small")
    replies = plain([small_db, own_db], *paths, metadata=rules(allow=False))
    assert [reply.status_code for reply in replies] == [200, 200, 200, 403]
    assert "/small" not in replies[0].text


def test_loading_and_unloading_while_an_own_database_is_served(small_db, tmp_path):
    db = shutil.copy(small_db, tmp_path / "my words.v2.db")
    notes = write_corpus(tmp_path / "notes.jsonl", ["It was as purple as snow."] * 3)
    paths = (
        "/my+words~2Ev2/descriptor_scores.json?word=snow",
        "/my+words~2Ev2/descriptors_of_a_word.json?word=Snow",
        "/my+words~2Ev2.csv?sql=SELECT+describe('snow',100)",
        "/-/describe?word=snow&method=murasaki",
    )
    with served("--db", db) as address:

        def have_purple():
            replies = [httpx.get(address + path, timeout=120) for path in paths]
            assert {reply.status_code for reply in replies} == {200}
            return {"purple" in reply.text for reply in replies}

        assert have_purple() == {False}
        loaders.load(db, "corpus", [notes])
        assert have_purple() == {True}
        loaders.unload(db, "notes")
        assert have_purple() == {False}
    assert [file.name for file in tmp_path.glob("my*")] == [db.name]
