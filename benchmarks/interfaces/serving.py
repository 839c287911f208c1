"""Run `lexdb serve` for as long as a benchmark needs it."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from benchmarks.inputs import LEXDB


@contextmanager
def served(*options: str) -> Iterator[httpx.Client]:
    """A client of a new server. A reply that is not a success raises an error."""
    command = [LEXDB, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, hooks = server.stdout.readline().split()[2], [httpx.Response.raise_for_status]
            with httpx.Client(base_url=url, timeout=120, event_hooks={"response": hooks}) as http:
                http.get("/-/versions.json")
                yield http
        finally:
            server.terminate()
