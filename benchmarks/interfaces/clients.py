"""How many requests for substitutes a server answers in a second, when sixteen clients ask."""

import asyncio
import sys
import time
from urllib.parse import urlencode

from benchmarks.interfaces.samples import Samples
from benchmarks.interfaces.serving import served
from benchmarks.interfaces.timing import Timer, print_row, processor_seconds

_CLIENTS = 16
_WARMING = 100  # requests that are not timed


async def _ask(port: int, paths: list[str]) -> list[float]:
    """One client, on a plain socket: an HTTP library would take more of the cores than lexdb."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    times = []
    for path in paths:
        began = time.perf_counter()
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        if not (await reader.readuntil(b"\r\n0\r\n\r\n")).startswith(b"HTTP/1.1 200"):
            sys.exit(f"{path} failed")
        times.append(1000 * (time.perf_counter() - began))
    writer.close()
    return times


async def load_test(port: int, paths: list[str]) -> list[float]:
    """The milliseconds that each request took, in increasing order."""
    clients = (_ask(port, paths[i::_CLIENTS]) for i in range(_CLIENTS))
    return sorted(t for own in await asyncio.wait_for(asyncio.gather(*clients), 300) for t in own)


def time_clients(samples: Samples, timer: Timer) -> None:
    """Each row has a new server, and no target is asked for twice."""
    for name, options in {"": {}, ", explain=0": {"explain": 0}}.items():
        if not timer.wants(name := f"{_CLIENTS} clients, substitute.json{name}"):
            continue
        paths = [f"/-/substitute.json?{urlencode(target | options)}" for target in samples.targets]
        with served("--lang", samples.lang) as http:
            asyncio.run(load_test(http.base_url.port, paths[:_WARMING]))
            clock, began = time.perf_counter(), processor_seconds()
            times = asyncio.run(load_test(http.base_url.port, paths[_WARMING:]))
            rate = len(times) / (time.perf_counter() - clock)
            processor = 1000 * (processor_seconds() - began) / len(times)
        figures = (None, times[len(times) // 2], times[-1], processor, None)
        print_row(f"{name}: {rate:.0f} a second", len(times), figures)
