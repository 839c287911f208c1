"""The signals whose weighted sum is the log odds that a reader accepts an edit."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.codes import NOUN
from lexdb.storage.grammar_codes import Complement
from lexdb.storage.reader import Reader
from lexdb.substitution.rewriting.change import Change
from lexdb.substitution.rewriting.listed import InContext, Listed
from lexdb.substitution.rewriting.words import UNLISTED
from lexdb.support.arrays import Array
from lexdb.support.signals import Signals
from lexdb.support.weights import Weights, checked_weights

SETTING = "rewriting"  # where `lexdb fit rewriting` stores the weights that it fitted
FILE = Path(__file__).with_name("weights.json")
SIGNALS = Signals()
signal = SIGNALS.declare

CLAUSES = range(Complement.TO, Complement.PREPOSITION)
_DICTIONARY = blobs.EVIDENCE_GROUPS.index("dictionary")
# The signals that are computed for one change at a time, in this order, each with its least and
# greatest value. Only a user's own terms go above that of `pair.back`, and they pass without it.
COSTLY = {
    "pair.same_sense": (0, 1),
    "pair.sense_fit": (0, 1),
    "pair.back": (UNLISTED, 6),
    "collocation.others": (0, math.inf),
    "collocation.words": (0, math.inf),
    "collocation.arcs": (0, math.inf),
    "pair.coordinated": (0, math.inf),
    "pair.register": (0, math.inf),
}


def weights_of(reader: Reader) -> Weights:
    """The weights that were fitted in a database, or else those that lexdb comes with."""
    return checked_weights(reader.setting(SETTING), FILE, SIGNALS.by_name, SETTING)


def log_odds(values: Mapping[str, Any], weights: Weights) -> Any:
    """The weighted sum of some signals, which are all numbers or all arrays."""
    return sum(weights[name] * value for name, value in values.items())


def most_of(names: Iterable[str], weights: Weights) -> float:
    """The most that some of the costly signals can add."""
    return sum(max(weights[n] * end for end in COSTLY[n]) for n in names if weights[n])


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def log_odds_of(chance: float) -> float:
    return math.log(chance / (1 - chance)) if 0 < chance < 1 else math.inf * (chance - 0.5)


def confidence(values: Mapping[str, float], weights: Weights) -> float:
    """The chance that a reader accepts an edit, given its signals."""
    return chance_of(log_odds(values, weights))


def values_of(change: Change) -> dict[str, float]:
    """All the signals of a change whose target was scored alone."""
    scored = change.place.scored
    arrays = SIGNALS.compute(Listed(change.figures, [scored.shortlist]))
    arrays |= SIGNALS.compute(InContext([change.target], [scored]))
    return {name: float(own[change.at]) for name, own in arrays.items()} | SIGNALS.compute(change)


@signal("edit.any", "This is the same for every edit.")
def any_edit(listed: Listed) -> Array:
    return np.ones(len(listed.uses))


@signal("blend.total", "The signals of `blend` give it a high sum.")
def total(context: InContext) -> Array:
    return context.scores.totals


@signal("blend.share", "It is far ahead of the other candidates.")
def share(context: InContext) -> Array:
    return np.asarray(np.log(context.runs.softmax(context.scores.totals) + 1e-9))


@signal("pair.same_sense", "It is in the wordnet's synset for the sense that the word has here.")
def same_sense(change: Change) -> float:
    return change.same_sense


@signal("pair.sense_fit", "It stands for the sense that the word has here, by all the sources.")
def sense_fit(change: Change) -> float:
    return change.sense_fit


@signal("pair.back", "The word would be a good substitute for it, too.")
def back(change: Change) -> float:
    return change.facts.prior(change.word, change.target.word, change.pos)


@signal("pair.translations", "The two translate the same foreign words.")
def translations(listed: Listed) -> Array:
    return np.asarray(listed.amounts[:, _DICTIONARY] / blobs.EVIDENCE_STEPS)


@signal("pair.usage", "The corpora use the two alike.")
def usage(listed: Listed) -> Array:
    return np.asarray(np.maximum(listed.pairs.likeness, 0) ** 2)


@signal("pair.company", "The two are often seen near each other, as things that differ are.")
def company(context: InContext) -> Array:
    return context.scores.in_context["company.target"]


@signal("pair.coordinated", "The two are often joined by a conjunction.")
def coordinated(change: Change) -> float:
    return math.log1p(change.coordination)


@signal("pair.register", "It suits this kind of text less than the word does.")
def register(change: Change) -> float:
    return max(change.register_lost, 0)


@signal("word.common", "The word is common, and so is often part of an idiom.")
def common(listed: Listed) -> Array:
    return np.asarray(np.log1p(listed.uses * listed.figures.per_100m))


@signal("word.noun", "The word is a noun, and so names one thing exactly.")
def noun(listed: Listed) -> Array:
    return np.asarray(listed.pairs.pos == NOUN)


@signal("word.clause", "A clause or an infinitive follows the word, which narrows its sense.")
def clause(context: InContext) -> Array:
    return context.runs.spread(np.array([t.complement in CLAUSES for t in context.targets]))


@signal("word.sure", "One sense of the word is much the likeliest here.")
def sure(context: InContext) -> Array:
    return context.runs.spread(
        np.array([max(own.sensed.chances.tolist()) for own in context.scored])
    )


@signal("word.bound", "The word is often seen near another word of the sentence.")
def bound(context: InContext) -> Array:
    around = context.around
    return context.runs.spread((around.association * around.is_word).max(axis=1))


@signal("collocation.words", "It goes less well than the word with the content words beside it.")
def with_words(change: Change) -> float:
    return sum(change.losses.words)


@signal("collocation.others", "It goes less well than the word with the other tokens beside it.")
def with_others(change: Change) -> float:
    return sum(change.losses.others)


@signal("collocation.arcs", "It goes less well than the word with its subject, object or noun.")
def with_arcs(change: Change) -> float:
    return max(change.losses.arcs, default=0)
