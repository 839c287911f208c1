"""Measure how many of a corpus's abbreviations are discovered, and sample pairs for labelling.

    python -m benchmarks.discovery mine.db corpus.jsonl [--sample 200] [--seed 0]

The corpus is JSON Lines with a `text` field, and has been loaded into the database. Its
definitions are counted here with a plain pattern that shares no code with the loaders: a bracketed
word in capitals whose letters are the initials of the words before it.
"""

import argparse
import json
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

EXPORTED = 700  # the least score that `export solr` takes
OFTEN = 5  # definitions

_BRACKETED = re.compile(r"\s\(([A-Z]{2,8})s?\)")
_JOINING = frozenset(["of", "and", "for", "the", "to", "in", "on"])
_LOOK_BACK = 150  # characters


def long_form(before: str, short: str) -> str | None:
    """The last words of some text, if they have these initials."""
    letters, words = list(short.lower()), re.split(r"[\s-]+", before.strip().lower())
    for taken, word in enumerate(reversed(words), 1):
        if word.isalpha() and word[0] == letters[-1]:
            letters.pop()
        elif word not in _JOINING:
            return None
        if not letters:
            return " ".join(words[-taken:])
    return None


def definitions(corpus: Path) -> Counter[tuple[str, str]]:
    counts = Counter[tuple[str, str]]()
    with corpus.open(encoding="utf-8") as lines:
        for text in (json.loads(line)["text"] for line in lines):
            for found in _BRACKETED.finditer(text):
                before = text[max(found.start() - _LOOK_BACK, 0) : found.start()]
                if long := long_form(before, found[1]):
                    counts[found[1], long] += 1
    return counts


def key(term: str) -> str:
    """What a term shares with its plural, and with other ways to hyphenate or capitalise it."""
    return re.sub(r"(?:ies|y|[es]+)$|[\W_]", "", term.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure discovery on a loaded corpus.")
    parser.add_argument("db", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--source", help="the corpus's name, if it is not that of its file")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with closing(sqlite3.connect(options.db.resolve().as_uri() + "?mode=ro", uri=True)) as db:
        rows = db.execute(
            "SELECT word, synonym, d.kind, score, snippet FROM discovered AS d "
            "JOIN sources ON id = source_id WHERE name = ? AND synonym != '' ORDER BY 1, 2",
            [options.source or options.corpus.stem],
        ).fetchall()
    if not rows:
        parser.error("Nothing was discovered in that corpus. Load it first, or give --source.")
    exported = [row for row in rows if row[3] >= EXPORTED]
    often = sorted(pair for pair, count in definitions(options.corpus).items() if count >= OFTEN)
    print(f"Abbreviations defined {OFTEN} times or more: {len(often)}")
    for name, some in (("Listed", rows), ("Exported in some direction", exported)):
        pairs = {frozenset(map(key, row[:2])) for row in some}
        missed = [pair for pair in often if frozenset(map(key, pair)) not in pairs]
        print(f"{name}: {len(often) - len(missed)} ({1 - len(missed) / max(len(often), 1):.1%})")
        print("  Missed:", "; ".join(" = ".join(pair) for pair in missed) or "none")
    print("Exported rows:", dict(Counter(row[2] for row in exported).most_common()))
    for row in random.Random(options.seed).sample(exported, min(options.sample, len(exported))):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
