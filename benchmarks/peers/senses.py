"""The senses of all the words in running text, against NLTK's Lesk."""

import json
import sys

import lexdb
from benchmarks.inputs import documents, timed
from benchmarks.peers.run import Run, report, script
from lexdb.evaluation.senses import Answer, answers, score
from lexdb.loaders.readers.files import Reading
from lexdb.loaders.readers.tagged.formats import read_tagged

LESK = script("lesk.py")
SENSES = """
import json, sys, lexdb
lexicon = lexdb.open()
for line in open(sys.argv[1]):
    found = lexicon.senses(json.loads(line))
    print(json.dumps([(each.start, each.word, each.senses[0].key) for each in found]))
"""


def running_text(run: Run) -> None:
    """Each is a whole process on one core, and so reads its own data.

    Lesk is told which words lexdb answered for. It runs no tagger, and so it chooses among the
    senses of every part of speech.
    """
    texts = documents(run.data, "en", size := run.scaled(1_000_000))
    ours, _, printed = timed(sys.executable, "-c", SENSES, run.saved("texts", texts), one_core=True)
    asked = [
        {"text": text, "words": [(at, word.lower(), None) for at, word, _ in json.loads(line)]}
        for text, line in zip(texts, printed.splitlines(), strict=True)
    ]
    theirs = timed(*LESK, run.saved("words", asked), one_core=True)[0]
    count = sum(len(each["words"]) for each in asked)
    report(f"senses of {count:,} words in {size / 1e6:g} MB, one core; Lesk", ours, theirs, "s")
    accuracy(run)


def accuracy(run: Run) -> None:
    """Both are given the lemma and the part of speech of each word."""
    texts = list(read_tagged(run.data / "gold/wsd/ALL.data.xml", Reading(), None))
    texts = texts[: run.scaled(len(texts))]
    asked = (
        {
            "text": text.text,
            "words": [(t.start, t.lemma.replace(" ", "_"), "nvar"[t.pos]) for t in text.tags],
        }
        for text in texts
    )
    lines = timed(*LESK, run.saved("tagged", asked))[2].splitlines()
    theirs = [
        Answer(tag, key, None)
        for text, line in zip(texts, lines, strict=True)
        for tag, key in zip(text.tags, json.loads(line), strict=True)
    ]
    own, other = (score(given)[0] for given in (list(answers(lexdb.open(), texts)), theirs))
    print(
        f"F1 on {own['instances']:,} tagged words: {own['f1']} for lexdb, {other['f1']} for Lesk, "
        f"which answered {other['attempted']:,}, and {own['first_sense_f1']} for the first sense"
    )
