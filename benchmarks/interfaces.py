"""Time every query through Python, the CLI, SQL and HTTP: python -m benchmarks.interfaces DATA_DIR

LEXDB_DB chooses another database than the starter.
"""

import asyncio
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import httpx

import lexdb
from benchmarks.inputs import LEXDB, running_text, timed
from lexdb import queries


def milliseconds(function: Callable, inputs: Iterable) -> list[float]:
    times = []
    for item in inputs:
        began = time.perf_counter()
        function(item)
        times.append(1000 * (time.perf_counter() - began))
    return times


async def load_test(port: int, paths: list[str]) -> float:
    """Sixteen clients on plain sockets: an HTTP library would take more of the cores than lexdb."""

    async def client(own: list[str]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for path in own:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            if not (await reader.readuntil(b"\r\n0\r\n\r\n")).startswith(b"HTTP/1.1 200"):
                sys.exit(f"{path} failed")
        writer.close()

    began = time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*(client(paths[i::16]) for i in range(16))), 120)
    return len(paths) / (time.perf_counter() - began)


def main(data: Path) -> None:
    targets = running_text(data, 2000)
    sample = [(t["text"], t["text"][t["start"] : t["end"]]) for t in targets[:200]]
    lexicon = lexdb.open()
    path, (text, word) = lexicon.path, sample[0]
    db = sqlite3.connect(path)
    lexdb.register(db, lexicon)
    server = subprocess.Popen([LEXDB, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        url = server.stdout.readline().split()[2].rstrip("/")
        http = httpx.Client(base_url=url, timeout=60)

        def get(page: str, **query: str) -> None:
            http.get(page, params=query).raise_for_status()

        calls: dict[str, Callable[[str, str], object]] = {
            "Python substitute": lexicon.substitute,
            "Python substitute, pagerank": lambda t, w: lexicon.substitute(t, w, method="pagerank"),
            "Python substitute, by sense": lambda t, w: lexicon.substitute(t, w, by_sense=True),
            "Python senses": lexicon.senses,
            "Python senses, a sentence": lambda t, w: lexicon.senses(t),
            "Python rewrite, a sentence": lambda t, w: lexicon.rewrite(t),
            "Python synonyms": lambda t, w: lexicon.synonyms(w),
            "Python similarity": lambda t, w: lexicon.similarity(w, "water"),
            "Python describe": lambda t, w: lexicon.describe(w),
            "Python describe, window": lambda t, w: lexicon.describe(w, method="window"),
            "Python compare": lambda t, w: lexicon.compare(w, "water"),
            "Python examples": lambda t, w: lexicon.examples(w, "white"),
            "Python expand": lambda t, w: lexicon.expand(w),
            "SQL substitute()": lambda t, w: db.execute(
                "SELECT substitute(?, ?)", [t, w]
            ).fetchall(),
            "SQL senses()": lambda t, w: db.execute("SELECT senses(?, ?)", [t, w]).fetchall(),
            "SQL describe()": lambda t, w: db.execute("SELECT describe(?)", [w]).fetchall(),
            "SQL dsim()": lambda t, w: db.execute("SELECT dsim(?, 'water')", [w]).fetchall(),
            **{
                f"SQL {view}": lambda t, w, view=view: db.execute(
                    f"SELECT * FROM {view} WHERE word = ?", [w]
                ).fetchall()
                for view in queries.statements("views")
            },
            "HTTP substitute page": lambda t, w: get("/-/substitute", text=t, word=w),
            "HTTP substitute page, pagerank": lambda t, w: get(
                "/-/substitute", text=t, word=w, method="pagerank", min_sources="2"
            ),
            "HTTP senses page": lambda t, w: get("/-/senses", text=t, word=w),
            "HTTP describe page": lambda t, w: get("/-/describe", word=w),
            "HTTP word page": lambda t, w: get("/-/word", word=w),
            "HTTP /words": lambda t, w: get("/words", ml=w),
        }
        print("| Query | First time, median ms | Warm, median | Warm, slowest |")
        for name, call in calls.items():
            inputs = sample[:40] if "pagerank" in name or "HTTP" in name else sample
            first, warm = (milliseconds(lambda pair, call=call: call(*pair), inputs) for _ in "ab")
            print(
                f"| {name} | {median(first):.2f} | {median(warm):.2f} | {max(warm):.1f} |",
                flush=True,
            )

        tables = [
            name
            for (name,) in db.execute(
                "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
            )
        ]
        pages = ["/", f"/{path.stem}", *(f"/{path.stem}/{name}" for name in tables)]
        warm = {page: min(milliseconds(get, [page] * 3)) for page in pages}
        slowest = sorted(warm, key=warm.get)[:-5:-1]
        print(f"Table pages, warm: median {median(warm.values()):.0f} ms; slowest", end=" ")
        print(*(f"{page} {warm[page]:.0f}" for page in slowest))
        paths = [f"/-/substitute.json?{urlencode(target)}" for target in targets]
        rate = asyncio.run(load_test(httpx.URL(url).port, paths))
        print(f"16 clients: {rate:.0f} requests a second")
    finally:
        server.terminate()

    for command in (
        ("substitute", text, word),
        ("substitute", text, word, "--method", "pagerank"),
        ("substitute", " ".join(t for t, _ in sample)[:20_000]),
        ("synonyms", word),
        ("similarity", word, "water"),
        ("describe", word),
        ("compare", word, "water"),
        ("examples", "white", "cold"),
        ("expand", word),
        ("sql", "SELECT 1"),
        ("export", "solr"),
    ):
        seconds = min(timed(LEXDB, *command)[0] for _ in range(3))
        print(f"CLI {' '.join(part[:12] for part in command)}: {seconds:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
