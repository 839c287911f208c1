"""Signals that ask whether two kinds of evidence agree."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.signals.pairs import ADJECTIVE_ARCS, VERB_ARCS
from lexdb.loaders.derive.description.signals.similar import Borrowed
from lexdb.support.arrays import Array

# What a topic has only because its relatives or similar words have it.
INHERITED = (
    "wordnet.inherited_part",
    "wordnet.ancestor_definition",
    "wordnet.sibling_definition",
    *(f"similar.{name}" for name in Borrowed._fields),
)
_NEAR = tuple(f"cooccurrence.{name}" for name in ("near", "before", "after", "around"))
_DEFINING = ("wordnet.definition", "dictionary.definition")
_IN_ARTICLE = ("article.opening", "article.says", "article.words")


class Scored(NamedTuple):
    """The values of all the other signals, for some proposed descriptors."""

    signals: Mapping[str, Array]

    def total(self, *names: str) -> Array:
        return np.asarray(sum(self.signals[name] for name in names))

    @property
    def noun(self) -> Array:
        return 1 - self.total("descriptor.adjective", "descriptor.verb", "descriptor.adverb")

    @property
    def as_class(self) -> Array:
        return self.total("wordnet.parent", "wordnet.ancestor", "wordnet.genus")


@signal("descriptor.near_noun", "It is a noun, and occurs near the word.")
def near_noun(scored: Scored) -> Array:
    return scored.noun * scored.total(*_NEAR)


@signal("descriptor.topical_noun", "It is a noun, and occurs in the same topics as the word.")
def topical_noun(scored: Scored) -> Array:
    return scored.noun * scored.total("descriptor.topic")


@signal("descriptor.defining_noun", "It is a noun, and is in the definition of the word.")
def defining_noun(scored: Scored) -> Array:
    return scored.noun * scored.total(*_DEFINING)


@signal("descriptor.borrowed_noun", "It is a noun, and describes similar words.")
def borrowed_noun(scored: Scored) -> Array:
    return scored.noun * scored.total("similar.words")


@signal("descriptor.close_class", "A wordnet gives it as a class, and it is used as the word is.")
def close_class(scored: Scored) -> Array:
    return scored.as_class * scored.total("descriptor.topic", "descriptor.syntax")


@signal("descriptor.any_class", "A wordnet gives it as a class in one way or another.")
def any_class(scored: Scored) -> Array:
    return np.tanh(scored.as_class)


@signal("descriptor.confirmed", "It is in a definition, and the corpora have it near the word.")
def confirmed(scored: Scored) -> Array:
    defining = scored.total("wordnet.definition", "wordnet.parent_definition")
    return np.asarray(np.sqrt(defining * scored.total("cooccurrence.near", "cooccurrence.after")))


@signal("descriptor.typical_action", "It is a verb that takes the word, and is in the same topics.")
def typical_action(scored: Scored) -> Array:
    return scored.total(*VERB_ARCS) * scored.total("descriptor.topic")


@signal("descriptor.typical_quality", "It is said of the word, and is in the same topics.")
def typical_quality(scored: Scored) -> Array:
    return scored.total(*ADJECTIVE_ARCS) * scored.total("descriptor.topic")


@signal("descriptor.defining_topic", "It is in the definition, and is in the same topics.")
def defining_topic(scored: Scored) -> Array:
    return scored.total(*_DEFINING) * scored.total("descriptor.topic")


@signal("descriptor.any_arc", "It is a verb or an adjective that some sentence ties to the word.")
def any_arc(scored: Scored) -> Array:
    return np.tanh(scored.total(*VERB_ARCS, *ADJECTIVE_ARCS))


@signal("descriptor.common_class", "A wordnet gives it as a class, and it is common.")
def common_class(scored: Scored) -> Array:
    return np.tanh(scored.as_class) * scored.total("descriptor.frequency")


@signal(
    "descriptor.agreed_class", "Both the wordnet's links and its definition give it as a class."
)
def agreed_class(scored: Scored) -> Array:
    linked = scored.total("wordnet.parent", "wordnet.ancestor", "patterns.ending")
    return np.asarray(np.sqrt(linked * scored.total("wordnet.genus", "wordnet.parent_genus")))


@signal("descriptor.defining_adjective", "It is an adjective, and is often in definitions.")
def defining_adjective(scored: Scored) -> Array:
    return scored.total("descriptor.adjective") * scored.total("descriptor.definition")


@signal("descriptor.common_noun", "It is a noun, and is common.")
def common_noun(scored: Scored) -> Array:
    return scored.noun * scored.total("descriptor.frequency")


@signal("descriptor.class_noun", "It is a noun, and definitions often name it as a class.")
def class_noun(scored: Scored) -> Array:
    return scored.noun * scored.total("descriptor.genus")


@signal("descriptor.common_verb", "It is a verb, and is common.")
def common_verb(scored: Scored) -> Array:
    return scored.total("descriptor.verb") * scored.total("descriptor.frequency")


@signal("descriptor.topical_verb", "It is a verb, and occurs in the same topics as the word.")
def topical_verb(scored: Scored) -> Array:
    return scored.total("descriptor.verb") * scored.total("descriptor.topic")


@signal("descriptor.borrowed_topic", "It describes similar words, and is in the same topics.")
def borrowed_topic(scored: Scored) -> Array:
    return scored.total("similar.words") * scored.total("descriptor.topic")
