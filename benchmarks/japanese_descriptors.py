"""Japanese descriptors: python -m benchmarks.japanese_descriptors DATA_DIR [DB]

It counts how many of the chat corpus's commonest nouns have five descriptors, and scores the top
five of a seeded sample of them against labels that a model made. The weights were fitted to other
nouns. A pair that has no label is printed, and counts as wrong. Without DB, it reads the starter.
"""

import json
import lzma
import random
import sys
from collections import Counter
from pathlib import Path

import lexdb
from lexdb.loaders.training.feature_norms import read_norms, tab_separated
from lexdb.text.japanese.joining import words

NOUNS, SAMPLE, TOP, SEED = 3000, 100, 5, 17
FITTED = Path(__file__).parent / "everyday/japanese-norms.tsv"
JUDGED = Path(__file__).parent / "everyday/japanese-descriptors.tsv"


def commonest_nouns(corpus: Path) -> list[str]:
    """The lemmas of common nouns, the commonest first. Names and pronouns are left out."""
    counts: Counter[str] = Counter()
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        for line in lines:
            for piece in json.loads(line)["text"].split():
                counts.update(word.lemma for word in words(piece) if word.tag == "NN")
    return [noun for noun, _ in counts.most_common(NOUNS)]


def sample(nouns: list[str]) -> list[str]:
    """Each noun draws its own lot, so a small change to the list hardly changes the sample."""
    fitted = read_norms(FITTED)
    others = (noun for noun in nouns if noun not in fitted)
    return sorted(others, key=lambda noun: random.Random(f"{SEED}{noun}").random())[:SAMPLE]


def main(data: Path, db: Path | None = None) -> None:
    nouns = commonest_nouns(data / "corpus-ja/chat.jsonl.xz")
    with lexdb.open(db, lang="ja") as lexicon:
        top = {n: [d.descriptor for d in lexicon.describe(n, n=TOP).descriptors] for n in nouns}
    covered = sum(len(found) == TOP for found in top.values())
    print(f"{covered} of {len(nouns)} nouns have {TOP} descriptors: {covered / len(nouns):.1%}")

    labels = {(noun, other): label == "1" for noun, other, label in tab_separated(JUDGED)}
    pairs = [(noun, other) for noun in sample(nouns) for other in top[noun]]
    right = sum(labels.get(pair, False) for pair in pairs)
    print(f"{right} of {len(pairs)} descriptors describe their noun: {right / len(pairs):.1%}")
    for noun, other in pairs:
        if (noun, other) not in labels:
            print(f"{noun}\t{other}\tunlabelled")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
