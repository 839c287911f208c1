"""The queries on a corpus of the user's own, which a starter does not have."""

import lzma
import tempfile
from pathlib import Path

import lexdb
from benchmarks.interfaces.commands import time_command
from benchmarks.interfaces.samples import Samples
from benchmarks.interfaces.serving import served
from benchmarks.interfaces.timing import Timer
from lexdb import loaders

_CORPUS_BYTES = 1_500_000


def time_discovery(samples: Samples, timer: Timer) -> None:
    with tempfile.TemporaryDirectory() as folder, lzma.open(samples.corpus) as file:
        db, corpus = Path(folder, "own.db"), Path(folder, "own.jsonl")
        corpus.write_bytes(b"".join(file.readlines(_CORPUS_BYTES)))
        loaders.init(db, empty=True, lang=samples.lang)
        loaders.load(db, "corpus", corpus, jobs=1)
        with lexdb.open(db) as lexicon, served("--db", str(db)) as http:
            rows = len(lexicon.discover(min_score=0).discoveries)
            calls = {
                f"all {rows:,} rows": lambda c: lexicon.discover(min_score=0),
                "of a word": lambda c: lexicon.discover(word=c.word),
                "page": lambda c: http.get("/-/discover"),
                "CSV": lambda c: http.get("/-/discover.csv", params={"min_score": 0}),
            }
            timer.rows("discover,", calls, samples.cases)
        time_command(timer, "discover", "discover", "--db", db)
