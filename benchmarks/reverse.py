"""Score the reverse dictionary on model-labelled descriptions, or fit its weights.

The weights are fitted on everyday/descriptions.tsv and on the fitted half of the feature norms.
everyday/descriptions-held-out.tsv is only ever scored. The Japanese weights start from the
English ones, and are fitted on everyday/japanese-descriptions.tsv and japanese-norms.tsv.

Usage: python -m benchmarks.reverse [--db PATH] [--lang ja] [--fit NORMS] [--misses]
"""

import argparse
import json
import random
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import numpy as np
from scipy.optimize import minimize

import lexdb
from lexdb.description.reverse.finder import Finder, as_text, weights_file
from lexdb.description.reverse.signals import SIGNALS
from lexdb.evaluation.reverse import Riddle, figures_of, rank_of, riddles_of_norms
from lexdb.loaders.training.feature_norms import halves, read_norms, tab_separated
from lexdb.storage import database
from lexdb.support.arrays import Array, softmax
from lexdb.text.languages import language
from lexdb.text.vocabulary import Vocabulary

FOLDER = Path(__file__).parent / "everyday"
SETS = {"en": ("descriptions", "descriptions-held-out"), "ja": ("japanese-descriptions",)}
# These were set by eye.
DRAWS = ((2, 1), (3, 2), (3, 3))  # how many features, and the seed; evaluation uses seed 0
BARE_DRAWS = (1, 2, 2, 3)  # how many single words of the features
DESCRIPTION_WEIGHT = 6  # of a description against a draw, so that the two sets count about alike
SHRINKAGE = {"en": 1.0, "ja": 5.0}


def descriptions(name: str) -> list[Riddle]:
    rows = list(tab_separated(FOLDER / f"{name}.tsv"))[1:]
    return [Riddle([text], answers.split("|")) for answers, text in rows]


def cases(finder: Finder, riddles: list[Riddle]) -> list[tuple[Array, Array]]:
    """Each sense's signals and whether its word is right, if the shortlist has an answer."""
    found = []
    for clues, answers in riddles:
        if matches := finder.matches(as_text(clues)[0]):
            right = matches.of_spelling(answers.__contains__) > 0
            if right.any():
                found.append((np.array(list(SIGNALS.compute(matches).values()), float).T, right))
    print(f"The shortlist has an answer to {len(found)} of {len(riddles)}.")
    return found


def bare_riddles(norms: Path) -> list[Riddle]:
    """Lists such as "white cold". A word is drawn as often as people gave it."""
    chance = random.Random(0)
    return [
        Riddle(
            list(dict.fromkeys(chance.choices(list(own), list(own.values()), k=size))), [concept]
        )
        for concept, own in halves(read_norms(norms))["fitted"].items()
        for size in BARE_DRAWS
        if own
    ]


def fit(finder: Finder, norms: Path, code: str) -> None:
    drawn, start = bare_riddles(norms), np.zeros(len(SIGNALS.by_name))
    if code == "en":
        drawn += [riddle for draw in DRAWS for riddle in riddles_of_norms(norms, *draw)["fitted"]]
    else:
        english = json.loads(weights_file(language("en")).read_bytes())
        start += [english[name] for name in SIGNALS.by_name]
    sets = (DESCRIPTION_WEIGHT, descriptions(SETS[code][0])), (1, drawn)
    weighted = [(weight, *case) for weight, some in sets for case in cases(finder, some)]

    def loss(weights: Array) -> tuple[float, Array]:
        moved = weights - start
        total, slope = SHRINKAGE[code] * moved @ moved, 2 * SHRINKAGE[code] * moved
        for weight, signals, right in weighted:
            chances = softmax(signals @ weights) + 1e-30
            total -= weight * np.log(chances[right].sum())
            slope += weight * (chances - chances * right / chances[right].sum()) @ signals
        return total, slope

    best = minimize(loss, start, jac=True, method="L-BFGS-B").x
    named = dict(zip(SIGNALS.by_name, best.round(3).tolist(), strict=True))
    weights_file(language(code)).write_text(json.dumps(named, indent=2) + "\n", encoding="utf-8")


def score(finder: Finder, name: str, shows_misses: bool) -> None:
    ranks, times = [], []
    for riddle in descriptions(name):
        start = time.perf_counter()
        ranks.append(rank_of(finder, riddle))
        times.append(time.perf_counter() - start)
        if shows_misses and ranks[-1] is None:
            found = finder.examples(riddle.clues, 5, offensive=False).examples
            print(f"  {riddle.clues[0]}: {', '.join(each.word for each in found)}")
    print(name, figures_of(ranks), f"median {1000 * median(times):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path)
    parser.add_argument("--lang", choices=list(SETS), default="en")
    parser.add_argument("--fit", type=Path, metavar="NORMS", help="Write new weights first.")
    parser.add_argument("--misses", action="store_true", help="Show those of the tuning set.")
    given = parser.parse_args()
    with closing(database.connect(lexdb.open(given.db, given.lang).path)) as db:
        if given.fit:
            fit(Finder(Vocabulary(db)), given.fit, given.lang)
        finder = Finder(Vocabulary(db))
        for i, name in enumerate(SETS[given.lang]):
            score(finder, name, given.misses and not i)


if __name__ == "__main__":
    main()
