"""Article titles: python -m benchmarks.titles DATA_DIR [--db PATH] [--lang ja] [--sample 200]

It counts how many titles of the Wikipedias in the corpora have five descriptors or more, as
`describe` finds them. With --sample, it prints the top ten of a seeded sample of names instead.
"""

import argparse
import json
import lzma
import random
from pathlib import Path

import lexdb

ENOUGH, TOP = 5, 10


def titles(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return list(dict.fromkeys(json.loads(line)["title"] for line in file))


def print_coverage(lexicon: lexdb.Lexicon, name: str, listed: list[str]) -> None:
    sizes = [len(lexicon.describe(title, n=ENOUGH).descriptors) for title in listed]
    enough, some = (sum(size >= least for size in sizes) / len(sizes) for least in (ENOUGH, 1))
    print(f"{name}: of {len(sizes):,} titles, {enough:.1%} have five or more, and {some:.1%} any")


def print_names(lexicon: lexdb.Lexicon, listed: list[str], size: int, seed: int) -> None:
    """A title is taken as a name unless it is found in lower case. One that is not found counts."""
    for title in random.Random(seed).sample(listed, len(listed)):
        found = lexicon.describe(title, n=TOP)
        if not (found.lemma and found.lemma[0].islower()):
            print(
                title, ", ".join(f"{d.descriptor} ({d.kind})" for d in found.descriptors), sep="\t"
            )
            size -= 1
        if not size:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--db", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--sample", type=int, default=0, help="How many names to print.")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    files = sorted(given.data.glob(f"corpus-{given.lang}/*wikipedia.jsonl.xz"))
    if not files:
        parser.error(f"{given.data} has no corpus-{given.lang}/wikipedia.jsonl.xz")
    corpora = {file.name.partition(".")[0]: titles(file) for file in files}
    every = sorted({title for listed in corpora.values() for title in listed})
    with lexdb.open(given.db, given.lang) as lexicon:
        if given.sample > 0:
            print_names(lexicon, every, given.sample, given.seed)
            return
        for name, listed in (corpora | {"all": every}).items():
            print_coverage(lexicon, name, listed)


if __name__ == "__main__":
    main()
