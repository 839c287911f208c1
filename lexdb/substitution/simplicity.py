"""Rank a shortlist for a plainer word that still fits, as `--simpler` asks."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.storage.figures import WordFigures
from lexdb.substitution.blend.scoring import Scored, Scorer
from lexdb.substitution.blend.shortlist import Shortlist
from lexdb.substitution.blend.signals import GROUPS
from lexdb.support.arrays import Array
from lexdb.support.signals import Signals
from lexdb.support.weights import Weights, checked_weights, weighted_sum
from lexdb.text.vocabulary import Vocabulary

SETTING = "simplicity"  # where `lexdb fit simplicity` stores the weights that it fitted
FILE = Path(__file__).with_suffix(".json")
GROUP, SUMMARY, AGAINST = "plain", "It is a short, common word.", "It is no plainer a word."
SIGNALS = Signals()
# What every group of `blend` is multiplied by, and what is added to that for each.
FACTORS = ("blend.all", *(f"blend.{group}" for group in GROUPS))


class Wording(NamedTuple):
    vocabulary: Vocabulary
    figures: WordFigures
    shortlist: Shortlist
    rows: Array

    @property
    def frequency(self) -> Array:
        return np.asarray(self.figures.frequency[self.rows, self.shortlist.pos])


@SIGNALS.declare("plain.common", "It is common.")
def common(given: Wording) -> Array:
    return np.asarray(np.log1p(given.frequency * given.figures.per_100m))


@SIGNALS.declare("plain.rarer", "It is rarer than the word.")
def rarer(given: Wording) -> Array:
    own = given.figures.frequency[given.shortlist.target, given.shortlist.pos]
    return np.asarray(given.frequency < own)


@SIGNALS.declare("plain.letters", "It has many letters.")
def letters(given: Wording) -> Array:
    return np.array([len(given.vocabulary.word_of(w)) for w in given.shortlist.words.tolist()])


@SIGNALS.declare("plain.phrase", "It has several words.")
def phrase(given: Wording) -> Array:
    return np.asarray(given.figures.length[given.rows] > 1)


def weights_of(vocabulary: Vocabulary) -> Weights:
    """The weights that were fitted in a database, or else those that lexdb comes with."""
    return checked_weights(vocabulary.setting(SETTING), FILE, [*FACTORS, *SIGNALS.by_name], SETTING)


def signals(vocabulary: Vocabulary, scorer: Scorer, scored: Scored) -> dict[str, Array]:
    """The value that each weight applies to, for each candidate."""
    groups = {f"blend.{group}": sums for group, sums in scorer.explain(scored).items()}
    figures, shortlist = scorer.figures, scored.shortlist
    wording = Wording(vocabulary, figures, shortlist, figures.row[shortlist.words])
    return {"blend.all": scored.totals, **groups, **SIGNALS.compute(wording)}


def by_group(values: dict[str, Array], weights: Weights) -> dict[str, Array]:
    """What each group adds to each candidate, against the shortlist's average."""
    plain = weighted_sum({name: values[name] for name in SIGNALS.by_name}, weights)
    return {
        group: values[name] * (weights["blend.all"] + weights[name])
        for group in GROUPS
        if (name := f"blend.{group}") in values
    } | {GROUP: plain - plain.mean()}
