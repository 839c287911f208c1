"""What each group of signals adds to `blend`, by cross-validation on the tuning sets.

Run `python -m benchmarks.ablation DATA` with LEXDB_DB set to a full database.
"""

import sys
from pathlib import Path

import numpy as np

import lexdb
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.training.fitting import minimise
from lexdb.loaders.training.mixture import Mixture, Question
from lexdb.loaders.training.substitution import LEAST, PENALTY, USUAL, Trainer
from lexdb.storage import database
from lexdb.substitution.blend.scoring import Scorer
from lexdb.substitution.blend.weights import shipped_weights
from lexdb.support.arrays import Array

TUNING = Path(__file__).parent / "everyday/tuning.tsv"
_IN_SENTENCE = ("company.", "grammar.", "neighbours.", "topic.", "inflection.")
GROUPS = {
    "nothing": (),
    "all context": ("sense.here", *_IN_SENTENCE),
    "the sense in the sentence": ("sense.here",),
    "the graph of senses": ("choice.graph",),
    "the candidate's own fit": _IN_SENTENCE,
}
_FOLDS = 2


class Without:
    """An objective with some of its weights held at 0."""

    def __init__(self, mixture: Mixture, prefixes: tuple[str, ...]) -> None:
        self.mixture, self.spreads = mixture, mixture.spreads
        self.kept = np.array([not name.startswith(prefixes) for name in self.spreads])

    def loss(self, weights: Array) -> tuple[float, Array]:
        value, gradient = self.mixture.loss(weights * self.kept)
        return value, gradient * self.kept


def gold_sets(data: Path) -> dict[str, tuple[Path, Path]]:
    gold, swords = data / "gold", data / "gold/swords/swords-v1.1_dev.json.gz"
    return {
        "CoInCo": (gold / "coinco/dev.tsv", gold / "coinco/dev.gold"),
        "Trial": (gold / "semeval2007/lexsub_trial.xml", gold / "semeval2007/gold.trial"),
        "Swords": (swords, swords),
        "Everyday": (TUNING, TUNING),
    }


def main(data: Path) -> None:
    path, sets = lexdb.open().path, gold_sets(data)
    trainer = Trainer(Writer(database.connect(path), path.parent), list(sets.values()))
    scorer = Scorer(trainer.senses, shipped_weights())
    found = [each for pooler in trainer.poolers if (each := trainer.answers(pooler, scorer))]
    sizes = np.bincount([case.gold_set for case in trainer.cases])
    asked = [[trainer.question(answer, scorer) for answer in answers] for _, answers in found]
    print("| Without |", *(f"{name} best | oot | P@1 |" for name in sets))
    for name, prefixes in GROUPS.items():
        totals = np.zeros((len(sets), 3))
        for fold in range(_FOLDS):
            objectives = [
                Without(
                    Mixture(lists, [_hidden(q) if q.word % _FOLDS == fold else q for q in own]),
                    prefixes,
                )
                for (lists, _), own in zip(found, asked, strict=True)
            ]
            fitted = minimise(objectives, PENALTY, USUAL, LEAST)
            for pos, (objective, (_, answers)) in enumerate(zip(objectives, found, strict=True)):
                weights = np.array([fitted.get(n, [0] * 4)[pos] for n in objective.spreads])
                scores = objective.mixture.totals(weights * objective.kept)
                for (case, word, _, counts), own in zip(answers, scores, strict=True):
                    if word % _FOLDS == fold:
                        shares = counts[np.argsort(-own)[:10]] / sum(case.responses.values())
                        totals[case.gold_set] += shares[0], shares.sum(), shares[0] > 0
        figures = (100 * totals / sizes[:, None]).ravel()
        print(f"| {name} |", *(f"{x:.1f} |" for x in figures), flush=True)


def _hidden(question: Question) -> Question:
    return question._replace(example=question.example._replace(importance=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
