"""Fit the weights of `--simpler` to the plainer words that people gave."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.database.writer import writing
from lexdb.loaders.training.engine import substituter_of
from lexdb.loaders.training.fitting import Example, fit_softmax
from lexdb.loaders.training.gold import normalise, read_gold, read_items
from lexdb.substitution import simplicity
from lexdb.substitution.options import Options
from lexdb.substitution.reading import analyse
from lexdb.substitution.substituter import Substituter
from lexdb.support.weights import Weights

# These were chosen by cross-validation on BenchLS.
_PENALTY = 10.0
_OFFERS = 25  # the substitutes of each target that are compared
_RARER = 0.6  # what a gold word counts for if it is rarer than its target


def examples(substituter: Substituter, path: Path) -> Iterator[tuple[str, Example]]:
    """Each item that gets substitutes, with its target's lemma."""
    gold, vocabulary, scorer = read_gold(path), substituter.vocabulary, substituter.scorer
    for item in read_items(path):
        target = analyse(vocabulary, item.text, item.start, item.end)
        ((scored, offers),) = substituter.offers_each([target], Options())
        if not (scorer and scored and (best := list(islice(offers, _OFFERS)))):
            continue
        at = scored.shortlist.words.searchsorted([offer.word for offer in best])
        values = {n: v[at] for n, v in simplicity.signals(vocabulary, scorer, scored).items()}
        given = gold.get(item.id, {})
        counts = [
            max(
                given.get(normalise(word.lower()), 0) for word in (s.lemma, _written(s.replacement))
            )
            for s in (offer.substitute for offer in best)
        ]
        merit = np.array(counts) * np.where(values["plain.rarer"], _RARER, 1)
        yield target.lemma or "", Example(values, merit)


def _written(replacement: str) -> str:
    """The gold words are inflected, but have no article."""
    return replacement.removeprefix("a ").removeprefix("an ")


def fit(found: list[Example]) -> Weights:
    if not (fitted := fit_softmax(found, _PENALTY)):
        raise InputError("The database offers none of the gold substitutes. Check both.")
    return {
        n: fitted.get(n, 0.0) for n in sorted([*simplicity.FACTORS, *simplicity.SIGNALS.by_name])
    }


def refit_simplicity(db: Path, gold: Path) -> Weights:
    with writing(db) as writer:
        weights = fit([example for _, example in examples(substituter_of(writer), gold)])
        writer.set(simplicity.SETTING, json.dumps(weights))
    return weights
