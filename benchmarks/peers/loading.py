"""Loading concepts, against scikit-learn."""

import sys
import time
from unittest import mock

from benchmarks.inputs import LEXDB, timed
from benchmarks.peers.run import Run, report
from lexdb import loaders
from lexdb.text.languages import language

TFIDF = """
import json, lzma, sys
from sklearn.feature_extraction.text import TfidfVectorizer
texts = (json.loads(line)["text"] for line in lzma.open(sys.argv[1]))
TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
"""


def loads(run: Run) -> None:
    data, folder = run.data, run.folder
    file = data / "corpus-en/wikipedia.jsonl.xz"
    loaders.init(folder / "c.db", empty=True)
    ours = timed(LEXDB, "load", "concepts", file, "--db", folder / "c.db")[0]
    report("load concepts; TfidfVectorizer", ours, timed(sys.executable, "-c", TFIDF, file)[0], "s")

    def count(name: str) -> float:
        loaders.init(folder / name, empty=True)
        began = time.perf_counter()
        loaders.load(folder / name, "corpus", [data / "corpus-en/wikinews.jsonl.xz"], defer=True)
        return time.perf_counter() - began

    language("en").prepare()
    with_frames = count("a.db")
    with mock.patch("lexdb.loaders.counting.shards.find_expressions", return_value=()):
        print(f"Frames add {with_frames / count('b.db') - 1:.0%} to counting a corpus")
