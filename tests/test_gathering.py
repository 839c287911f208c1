"""Requests that wait are answered together, and a permission is kept only while it must hold."""

import asyncio
import threading

import orjson
import pytest
from datasette import hookimpl
from datasette.plugins import pm
from test_serving import with_client

import lexdb
from lexdb.errors import QueryError
from lexdb.web import in_text
from lexdb.web.gathering import Gatherer, Job

ASKED = "/-/substitute.json?text=a+lamp&word=lamp"
QUERIES = [
    {"text": "He was a bright boy.", "word": "bright"},
    {"text": "The show begins at noon.", "word": "begins", "n": 3},
    {"text": "The show begins at noon.", "word": "absent"},
    {"text": "She purchased two films.", "word": "films", "explain": False},
    {"text": "It was a big car. " * 200, "word": "car"},
    {"text": "The light was bright.", "word": "bright"},
    {"text": "It was an inexpensive meal.", "word": "meal", "method": "degree"},
    {"text": "They bought a car.", "word": "bought"},
]


def test_what_arrives_meanwhile_is_one_group_for_each_job():
    groups, started, release = [], threading.Event(), threading.Event()

    def multiply(factor, numbers):
        groups.append(numbers)
        started.set()
        assert release.wait(30)
        return [factor * number for number in numbers]

    async def main():
        gatherer = Gatherer()

        def ask(factor, number):
            return asyncio.create_task(gatherer.answer(Job(multiply, (factor,)), number))

        first = ask(10, 1)
        await asyncio.to_thread(started.wait, 30)
        later, dropped = [ask(10, 2), ask(100, 3), ask(10, 4)], ask(10, 5)
        await asyncio.sleep(0)
        dropped.cancel()
        release.set()
        return await asyncio.gather(first, *later)

    assert asyncio.run(main()) == [10, 20, 300, 40]
    assert groups == [[1], [2, 4], [3]]


def test_a_fault_in_one_query_spares_the_others():
    outcomes = Job(lambda numbers: [6 // number for number in numbers], ()).outcomes([1, 2, 0, 3])
    assert isinstance(outcomes.pop(2), ZeroDivisionError)
    assert outcomes == [6, 3, 2]


def test_requests_at_once_get_the_answers_of_single_queries(starter, monkeypatch):
    def alone(query):
        try:
            return 200, orjson.loads(orjson.dumps(starter.substitute(**{"explain": True} | query)))
        except QueryError as error:
            return 400, {"error": str(error)}

    async def together(datasette):
        asked = (datasette.client.post("/-/substitute.json", data=query) for query in QUERIES)
        return [(reply.status_code, reply.json()) for reply in await asyncio.gather(*asked)]

    sizes, substitute_each = [], in_text.substitute_each

    def counted(lexicon, targets, options):
        sizes.append(len(targets))
        return substitute_each(lexicon, targets, options)

    monkeypatch.setattr(in_text, "substitute_each", counted)
    assert with_client(starter.path, together) == list(map(alone, QUERIES))
    assert max(sizes) > 1


def test_slow_requests_leave_a_thread_for_short_ones(small_db, monkeypatch):
    release, substitute = threading.Event(), lexdb.Lexicon.substitute

    def slow(*arguments, **options):
        assert release.wait(30)
        return substitute(*arguments, **options)

    async def act(datasette):
        long = {"text": "a lamp " * 1000, "word": "lamp"}
        post = datasette.client.post
        drafts = asyncio.gather(*(post("/-/substitute.json", data=long) for _ in range(4)))
        short = [(await datasette.client.get(ASKED)).status_code for _ in range(3)]
        release.set()
        return short + [reply.status_code for reply in await drafts]

    monkeypatch.setattr(lexdb.Lexicon, "substitute", slow)
    assert with_client(small_db, act) == [200] * 7


def test_one_visitors_permission_is_not_anothers_and_follows_the_metadata(small_db):
    rule = {"allow": {"id": "ann"}}

    async def act(datasette):
        async def status(name):
            cookies = {"ds_actor": datasette.sign({"a": {"id": name}}, "actor")} if name else {}
            return (await datasette.client.get(ASKED, cookies=cookies)).status_code

        before = [await status(name) for name in ("ann", "bob", None, "ann")]
        rule["allow"]["id"] = "bob"
        return before, [await status(name) for name in ("ann", "bob")]

    metadata = {"databases": {"small": {"tables": {"word_senses": rule}}}}
    assert with_client(small_db, act, metadata=metadata) == ([200, 403, 403, 200], [403, 200])


@pytest.mark.parametrize("hook", ["permission_allowed", "get_metadata"])
def test_another_plugins_rule_is_asked_every_time(small_db, hook):
    refusals = []

    class Plugin:
        __name__ = "changing rules"

        @hookimpl(specname=hook)
        def rule(self):
            if hook == "get_metadata":
                return {"allow": not refusals}
            return not refusals

    async def act(datasette):
        first = await datasette.client.get(ASKED)
        refusals.append(True)
        return first.status_code, (await datasette.client.get(ASKED)).status_code

    pm.register(plugin := Plugin())
    try:
        assert with_client(small_db, act) == (200, 403)
    finally:
        pm.unregister(plugin)
