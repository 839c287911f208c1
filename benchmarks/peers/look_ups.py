"""Single queries, from a cold process and from a warm one, against `wn`."""

import lzma
import shutil
import sys
import time

import wn

import lexdb
from benchmarks.inputs import LEXDB, timed
from benchmarks.peers.run import Run, report
from lexdb.text.english import morphology

WN = """
import sys, wn
wn.config.data_directory = sys.argv[1]
print([synset.lemmas() for synset in wn.synsets("bright")])
"""


def look_ups(run: Run) -> None:
    written = sorted({t["text"][t["start"] : t["end"]] for t in run.targets})
    words, folder = [word for word in written[::4] if word in morphology.dictionary()], run.folder
    wn.config.data_directory = folder
    with (
        lzma.open(run.data / "thesauri/wordnet-en.xml.xz") as packed,
        (folder / "wn.xml").open("wb") as plain,
    ):
        shutil.copyfileobj(packed, plain)
    wn.add(folder / "wn.xml", progress_handler=None)
    commands = (
        (LEXDB, "substitute", "He was a bright boy.", "bright"),
        (sys.executable, "-c", WN, folder),
    )
    report(
        "One query from a cold process; wn",
        *(min(timed(*c)[0] for _ in range(7)) for c in commands),
        "s",
    )
    wordnet, lexicon, times = wn.Wordnet(), lexdb.open(), []
    for ask in (lexicon.synonyms, lambda word: [s.lemmas() for s in wordnet.synsets(word)]):
        list(map(ask, words))
        began = time.perf_counter()
        list(map(ask, words))
        times.append(1000 * (time.perf_counter() - began) / len(words))
    report("synonyms, warm; wn", *times, "ms")
