"""The plugin's pages, the writing page's requests, Datamuse's API and Datasette's own pages."""

from collections.abc import Callable

import httpx

from benchmarks.interfaces.samples import Case, Samples
from benchmarks.interfaces.serving import served
from benchmarks.interfaces.timing import Timer, milliseconds, print_row
from lexdb.collocations.related import RELATIONS
from lexdb.web.drafts import encoded

Calls = dict[str, Callable[[Case], object]]
_SLOWEST_TABLES = 3


def _pages(http: httpx.Client) -> Calls:
    def get(page: str, **query: str) -> object:
        return http.get(f"/-/{page}", params=query)

    return {
        "home": lambda c: get("lexdb"),
        "substitute.json": lambda c: get("substitute.json", text=c.text, word=c.word),
        "substitute": lambda c: get("substitute", text=c.text, word=c.word),
        "substitute, pagerank": lambda c: get(
            "substitute", text=c.text, word=c.word, method="pagerank", min_sources="2"
        ),
        "senses": lambda c: get("senses", text=c.text, word=c.word),
        "senses, 2,000 characters": lambda c: http.post("/-/senses", data={"text": c.draft[:2000]}),
        "describe": lambda c: get("describe", word=c.word),
        "describe, in context": lambda c: get("describe", word=c.word, context=c.text),
        "describe, two words": lambda c: get("describe", word=c.word, other=c.other),
        "describe, a description": lambda c: get("describe", description=c.text),
        "word sketch": lambda c: get("word", word=c.word),
        "word sketch, misspelt": lambda c: get("word", word=c.word + c.word[-1]),
    }


def _writing(http: httpx.Client) -> Calls:
    """The script asks for a panel. Without the script, each reply has the whole draft."""

    def post(case: Case, **fields: object) -> object:
        return http.post("/-/substitute", data={"text": case.draft, **fields})

    return {
        "a click": lambda c: post(c, at=c.start, panel=1),
        "a click, no script": lambda c: post(c, at=c.start),
        "apply, no script": lambda c: post(
            c, seen=c.draft, use=encoded((c.start, c.start + len(c.word), c.other))
        ),
        "review the edits": lambda c: post(c, review=1, panel=1),
    }


def _datamuse(http: httpx.Client) -> Calls:
    def words(**query: str) -> object:
        return http.get("/words", params=query)

    return {
        **{name: lambda c, name=name: words(**{name: c.word}) for name in RELATIONS},
        "ml, a sentence": lambda c: words(ml=c.text),
        "ml with topics and qe": lambda c: words(ml=c.word, topics=c.other, qe="ml"),
        "ml with md and max=1000": lambda c: words(ml=c.word, md="dpf", max="1000"),
        "sp, a word": lambda c: words(sp=c.word),
        "sp, a pattern": lambda c: words(sp=f"*{c.word[0]}?{c.other[-1]}*"),
        "/sug": lambda c: http.get("/sug", params={"s": c.word[:3]}),
        "/sug, misspelt": lambda c: http.get("/sug", params={"s": c.word + c.other[:2]}),
    }


def _time_datasettes_own(http: httpx.Client, samples: Samples, timer: Timer) -> None:
    name = http.get("/-/databases.json").json()[0]["route"]
    listing = http.get(f"/{name}.json").json()
    canned = {
        query["name"]: lambda c, path=f"/{name}/{query['name']}": http.get(
            path, params={"word": c.word, "text": c.text, "description": c.text}
        )
        for query in listing["queries"]
    }
    timer.rows("Canned", canned, samples.cases)
    if timer.wants("Table"):
        tables = (f"/{name}/{each['name']}" for each in listing["tables"] + listing["views"])
        times = {path: milliseconds(http.get, path) for path in (f"/{name}", *tables)}
        ranked = sorted(times, key=times.get, reverse=True)
        middle, slowest = times[ranked[len(ranked) // 2]], times[ranked[0]]
        label = f"Table pages, slowest {', '.join(ranked[:_SLOWEST_TABLES])}"
        print_row(label, len(times), (None, middle, slowest, None, None))


def time_pages(samples: Samples, timer: Timer) -> None:
    with served("--lang", samples.lang) as http:
        timer.rows("Page", _pages(http), samples.cases)
        timer.rows("Draft of 20,000 characters,", _writing(http), samples.cases)
        timer.rows("Datamuse", _datamuse(http), samples.cases)
        _time_datasettes_own(http, samples, timer)
