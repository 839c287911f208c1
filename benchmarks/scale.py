"""Time and memory against corpus size: python -m benchmarks.scale DATA_DIR FOLDER COPIES...

COPIES is how many times over to take the English corpora, as in 0.1 1 10. Each copy permutes five
rare letters, so the vocabulary keeps growing. FOLDER needs 5 GB for each copy.
"""

import lzma
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice, permutations
from math import ceil
from pathlib import Path

import psutil

from benchmarks.inputs import LEXDB

LETTERS = b"jkqvz"  # none is in the JSON's keys or escapes


def measured(*arguments: object) -> str:
    """The peak is of the process and its workers together."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen([LEXDB, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            time.sleep(0.25)
        if process.returncode:
            sys.exit(process.returncode)
        seconds = time.perf_counter() - began
        return f"{seconds:.0f} s, {peak / 1e9:.1f} GB {process.stdout.read().strip()}"


def main(data: Path, parent: Path, sizes: list[float]) -> None:
    lines = [
        line
        for file in sorted((data / "corpus-en").iterdir())
        for line in lzma.decompress(file.read_bytes()).splitlines(True)
    ]
    for copies in sizes:
        with tempfile.TemporaryDirectory(dir=parent) as folder:
            corpus, db = Path(folder) / "corpus.jsonl", Path(folder) / "scale.db"
            text = b"".join(lines[:: ceil(1 / copies)])
            with corpus.open("wb") as file:
                for order in islice(permutations(LETTERS), 0, 11 * ceil(copies), 11):
                    file.write(text.translate(bytes.maketrans(LETTERS, bytes(order))))
            subprocess.run([LEXDB, "init", db, "--empty"], check=True)
            print(
                f"{copies} counting:",
                measured("load", "corpus", corpus, "--db", db, "--defer"),
                flush=True,
            )
            print(
                f"{copies} deriving:",
                measured("refresh", "--db", db),
                f"file {db.stat().st_size / 1e9:.1f} GB",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), list(map(float, sys.argv[3:])))
