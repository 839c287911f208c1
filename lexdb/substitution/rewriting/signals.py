"""The signals whose weighted sum is the log odds that a reader accepts an edit."""

import math
from collections.abc import Mapping
from pathlib import Path

from lexdb.storage import blobs
from lexdb.storage.codes import NOUN
from lexdb.storage.figures import cosines
from lexdb.storage.grammar_codes import Complement
from lexdb.storage.reader import Reader
from lexdb.substitution.rewriting.change import Change
from lexdb.support.signals import Signals
from lexdb.support.weights import Weights, checked_weights

SETTING = "rewriting"  # where `lexdb fit rewriting` stores the weights that it fitted
FILE = Path(__file__).with_name("weights.json")
SIGNALS = Signals()
signal = SIGNALS.declare

_CLAUSES = range(Complement.TO, Complement.PREPOSITION)
_DICTIONARY = blobs.EVIDENCE_GROUPS.index("dictionary")


def weights_of(reader: Reader) -> Weights:
    """The weights that were fitted in a database, or else those that lexdb comes with."""
    return checked_weights(reader.setting(SETTING), FILE, SIGNALS.by_name, SETTING)


def log_odds(values: Mapping[str, float], weights: Weights) -> float:
    return sum(weights[name] * value for name, value in values.items())


def confidence(values: Mapping[str, float], weights: Weights) -> float:
    """The chance that a reader accepts an edit, given its signals."""
    return (1 + math.tanh(log_odds(values, weights) / 2)) / 2


@signal("edit.any", "This is the same for every edit.")
def any_edit(change: Change) -> float:
    return 1.0


@signal("blend.total", "The signals of `blend` give it a high sum.")
def total(change: Change) -> float:
    return float(change.place.scored.totals[change.at])


@signal("blend.share", "It is far ahead of the other candidates.")
def share(change: Change) -> float:
    return math.log(change.place.shares[change.at] + 1e-9)


@signal("pair.same_sense", "It is in the wordnet's synset for the sense that the word has here.")
def same_sense(change: Change) -> float:
    return change.ties.same


@signal("pair.sense_fit", "It stands for the sense that the word has here, by all the sources.")
def sense_fit(change: Change) -> float:
    return change.sense_fit


@signal("pair.back", "The word would be a good substitute for it, too.")
def back(change: Change) -> float:
    return change.facts.prior(change.word, change.target.word, change.pos)


@signal("pair.translations", "The two translate the same foreign words.")
def translations(change: Change) -> float:
    return int(change.place.scored.shortlist.amounts[change.at, _DICTIONARY]) / blobs.EVIDENCE_STEPS


@signal("pair.usage", "The corpora use the two alike.")
def usage(change: Change) -> float:
    places = change.figures.syntax_vector[:, change.pos]
    (cosine,) = cosines(change.figures.syntax, places[[change.row]], places[change.place.row])
    return max(float(cosine), 0) ** 2


@signal("pair.company", "The two are often seen near each other, as things that differ are.")
def company(change: Change) -> float:
    return change.company


@signal("pair.coordinated", "The two are often joined by a conjunction.")
def coordinated(change: Change) -> float:
    return math.log1p(change.coordination)


@signal("pair.register", "It suits this kind of text less than the word does.")
def register(change: Change) -> float:
    return max(change.register_lost, 0)


@signal("word.common", "The word is common, and so is often part of an idiom.")
def common(change: Change) -> float:
    return change.facts.log_frequency(change.place.row, change.pos)


@signal("word.noun", "The word is a noun, and so names one thing exactly.")
def noun(change: Change) -> float:
    return float(change.pos == NOUN)


@signal("word.clause", "A clause or an infinitive follows the word, which narrows its sense.")
def clause(change: Change) -> float:
    return float(change.target.complement in _CLAUSES)


@signal("word.sure", "One sense of the word is much the likeliest here.")
def sure(change: Change) -> float:
    return float(change.place.senses.max()) if len(change.place.senses) else 1.0


@signal("word.bound", "The word is often seen near another word of the sentence.")
def bound(change: Change) -> float:
    return float(change.place.setting.around.association.max(initial=0))


@signal("collocation.words", "It goes less well than the word with the content words beside it.")
def with_words(change: Change) -> float:
    return sum(change.losses.words)


@signal("collocation.others", "It goes less well than the word with the other tokens beside it.")
def with_others(change: Change) -> float:
    return sum(change.losses.others)


@signal("collocation.arcs", "It goes less well than the word with its subject, object or noun.")
def with_arcs(change: Change) -> float:
    return max(change.losses.arcs, default=0)
