"""The signals that tell synonyms from other words that are used alike."""

import numpy as np

from lexdb.loaders.discovery.usage.pairs import Pairs
from lexdb.storage.blobs import EVIDENCE_GROUPS
from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB
from lexdb.storage.figures import cosines
from lexdb.support.arrays import Array
from lexdb.support.signals import Signals

SIGNALS = Signals()
signal = SIGNALS.declare

_NO_CHANCE = 0.002  # what a word that is not a candidate counts as


def _log_chances(pairs: Pairs) -> Array:
    return np.log(pairs.both_ways(pairs.listed.chances) + _NO_CHANCE)


@signal("bias.any", "This holds of every pair.")
def bias(pairs: Pairs) -> Array:
    return np.ones(len(pairs.first))


@signal("listed.neither", "The dictionaries do not give them as substitutes.")
def neither(pairs: Pairs) -> Array:
    return ~pairs.is_listed


@signal("listed.lesser", "Each is a likely substitute for the other in the corpus's senses.")
def lesser(pairs: Pairs) -> Array:
    return np.asarray(_log_chances(pairs).min(axis=0))


@signal("listed.greater", "One is a likely substitute for the other.")
def greater(pairs: Pairs) -> Array:
    return np.asarray(_log_chances(pairs).max(axis=0))


def _declare_evidence(group: str) -> None:
    @signal(f"listed.{group}", f"The signals of the group `{group}` make them substitutes.")
    def evidence(pairs: Pairs) -> Array:
        return np.asarray(pairs.both_ways(pairs.listed.evidence[group]).mean(axis=0))


for _group in EVIDENCE_GROUPS:
    _declare_evidence(_group)


@signal("sense.both", "Most uses of each are in a synset that has the other.")
def both(pairs: Pairs) -> Array:
    return np.asarray(np.sqrt(pairs.same_sense.min(axis=0)))


@signal("sense.one", "Most uses of one are in a synset that has the other.")
def one(pairs: Pairs) -> Array:
    return np.asarray(np.sqrt(pairs.same_sense.max(axis=0)))


@signal("sense.kind", "One is a kind of the other.")
def kind(pairs: Pairs) -> Array:
    return np.sqrt(pairs.kind_of)


@signal("sense.many", "They have many senses.")
def many(pairs: Pairs) -> Array:
    senses = pairs.of_each(pairs.words.senses)
    return np.asarray(np.log1p(senses, dtype=np.float32).mean(axis=0))


@signal("alike.nearer", "One is among the words that are used most like the other.")
def nearer(pairs: Pairs) -> Array:
    return np.asarray(-np.log(pairs.ranks.min(axis=0)))


@signal("alike.further", "Each is among the words that are used most like the other.")
def further(pairs: Pairs) -> Array:
    return np.asarray(-np.log(pairs.ranks.max(axis=0)))


@signal("alike.topic", "They are used about the same subject.")
def topic(pairs: Pairs) -> Array:
    vectors = pairs.of_each(np.array([own.vector for own in pairs.words.topics]))
    return np.asarray(np.einsum("ij,ij->i", *vectors))


@signal("alike.at_large", "Text of any kind uses them alike.")
def at_large(pairs: Pairs) -> Array:
    words = pairs.words
    places = pairs.of_each(words.figures.syntax_vector[words.rows, words.pos])
    return cosines(words.figures.syntax, *places)


@signal("contrast.coordinated", "They are joined by 'and' or 'or', as siblings are.")
def coordinated(pairs: Pairs) -> Array:
    return np.asarray(
        np.log1p(100 * pairs.coordinated / pairs.of_each(pairs.words.uses).min(axis=0))
    )


@signal("contrast.at_large", "Text of any kind often joins them so.")
def coordinated_at_large(pairs: Pairs) -> Array:
    words = pairs.words
    rarer = pairs.of_each(words.figures.frequency[words.rows, words.pos]).min(axis=0)
    return np.asarray(np.log1p(1000 * pairs.coordinated_at_large / (rarer + 1)))


@signal("contrast.near", "They occur together, which two names for one thing seldom need to.")
def near(pairs: Pairs) -> Array:
    return np.asarray(np.log1p(100 * pairs.near / pairs.of_each(pairs.words.uses).min(axis=0)))


def _declare_part(pos: int, name: str) -> None:
    @signal(f"word.{name}", f"They are {name}s.")
    def is_part(pairs: Pairs) -> Array:
        return np.asarray(pairs.words.pos[pairs.first] == pos)


_declare_part(VERB, "verb")
_declare_part(ADJECTIVE, "adjective")
_declare_part(ADVERB, "adverb")
