"""What each group of signals adds to the choice of a sense, by cross-validation on SemCor.

Run `python -m benchmarks.senses DATA` with LEXDB_DB set to a full database.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import lexdb
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.training import senses
from lexdb.senses.signals import SIGNALS
from lexdb.storage import database
from lexdb.support.weights import for_each_pos, weighted_sum

FOLDS = range(senses.FITTED_FOLDS)
GROUPS = ("graph", "topic", "arcs", "neighbours", "frame", "form")


def accuracy(judged: Sequence[senses.Judged], without: tuple[str, ...]) -> list[float]:
    """In percent: over all the uses, and then for each part of speech."""
    right = []
    for fold in FOLDS:
        weights = for_each_pos(senses.fit([j for j in judged if j.fold != fold], without))
        right += [
            (pos, example.merit[weighted_sum(example.signals, weights[pos]).argmax()])
            for own, pos, example in judged
            if own == fold
        ]
    parts, scores = np.array(right).T
    return [100 * some.mean() for some in (scores, *(scores[parts == pos] for pos in range(4)))]


def main(data: Path) -> None:
    path = lexdb.open().path
    writer = Writer(database.connect(path), path.parent)
    judged = list(senses.judged_uses(writer, data / "senses/semcor3.0.tar.xz", FOLDS))
    print(f"{len(judged):,} uses\n| Without | All | Nouns | Verbs | Adjectives | Adverbs |")
    rows = {
        "nothing": (),
        **{group: (f"{group}.",) for group in GROUPS},
        "all but the count": tuple(name for name in SIGNALS.by_name if name != "usual.tagged"),
        "all context but the graph": tuple(f"{group}." for group in GROUPS[1:]),
    }
    for name, without in rows.items():
        print(f"| {name} |", *(f"{x:.1f} |" for x in accuracy(judged, without)), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
