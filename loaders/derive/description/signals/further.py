"""Signals for a language whose frames name no classes and whose corpora are small.

They read more from each definition and from a word's own spelling, and they ask whether two kinds
of evidence agree.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.sense_use import endings
from lexdb.loaders.derive.description.signal import further_signal as signal
from lexdb.loaders.derive.description.signals.pairs import Proposals
from lexdb.loaders.derive.description.signals.patterns import PatternCounts
from lexdb.loaders.derive.description.signals.wordnet import Senses
from lexdb.storage.codes import VERB
from lexdb.storage.grammar_codes import FIRST_LINK, Relation
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix

_VERB_ARCS = ("patterns.object_of", "patterns.subject_of", "patterns.used_for")
_ADJECTIVE_ARCS = ("patterns.is", "patterns.modifier")
_SET_PHRASE = 5  # the sightings above which a simile is a set phrase; set by eye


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


@signal("wordnet.genus", "The definition of the word names it as the class.")
def genus(senses: Senses) -> Matrix:
    return senses.own @ senses.prominent


@signal("wordnet.parent_genus", "The definition of the class just above names it as its class.")
def parent_genus(senses: Senses) -> Matrix:
    return senses.parents @ senses.prominent


@signal("wordnet.grandparent", "It names the class two steps above the word.")
def grandparent(senses: Senses) -> Matrix:
    return senses.parents @ senses.up @ senses.members


@signal("patterns.subject_of", "It is a verb that takes the word as its subject.")
def subject_of(counts: PatternCounts) -> Matrix:
    return counts.strength(FIRST_LINK + 2 * Relation.SUBJECT + 1, VERB)


@signal("patterns.ending", "It is the noun that the word ends with, as 学校 is for 小学校.")
def ending(counts: PatternCounts) -> Matrix:
    return endings(counts.roles)


def _spellings(pairs: Proposals) -> list[tuple[str, str]]:
    spelled = pairs.roles.corpora.words
    ends = zip(pairs.words.tolist(), pairs.descriptors.tolist(), strict=True)
    return [(spelled[word], spelled[other]) for word, other in ends]


@signal("descriptor.repeats", "It has the whole word in it.")
def repeats(pairs: Proposals) -> Array:
    return np.array([word in other for word, other in _spellings(pairs)], np.float32)


@signal("descriptor.inside", "It is a part of the word's spelling.")
def inside(pairs: Proposals) -> Array:
    return np.array([other in word for word, other in _spellings(pairs)], np.float32)


@signal("descriptor.genus", "Definitions often name it as a class, whatever the word.")
def often_genus(pairs: Proposals) -> Array:
    return pairs.total("wordnet.genus")


@signal("descriptor.ancestor", "It is a class far above many words.")
def often_ancestor(pairs: Proposals) -> Array:
    return pairs.total("wordnet.ancestor")


@signal("descriptor.object_of", "It is a verb that takes many objects.")
def often_governs(pairs: Proposals) -> Array:
    return pairs.total("patterns.object_of")


@signal("descriptor.modifier", "It is an adjective that describes many words.")
def often_modifies(pairs: Proposals) -> Array:
    return pairs.total("patterns.modifier")


@signal("descriptor.near_noun", "It is a noun, and occurs near the word.")
def near_noun(scored: Scored) -> Array:
    return scored.noun * scored.total(
        "cooccurrence.near", "cooccurrence.before", "cooccurrence.after"
    )


@signal("descriptor.topical_noun", "It is a noun, and occurs in the same topics as the word.")
def topical_noun(scored: Scored) -> Array:
    return scored.noun * scored.total("descriptor.topic")


@signal("descriptor.defining_noun", "It is a noun, and is in the definition of the word.")
def defining_noun(scored: Scored) -> Array:
    return scored.noun * scored.total("wordnet.definition")


@signal("descriptor.borrowed_noun", "It is a noun, and describes similar words.")
def borrowed_noun(scored: Scored) -> Array | None:
    return (
        scored.noun * scored.total("similar.words") if "similar.words" in scored.signals else None
    )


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
    return scored.total(*_VERB_ARCS) * scored.total("descriptor.topic")


@signal("descriptor.typical_quality", "It is said of the word, and is in the same topics.")
def typical_quality(scored: Scored) -> Array:
    return scored.total(*_ADJECTIVE_ARCS) * scored.total("descriptor.topic")


@signal("descriptor.defining_topic", "It is in the definition, and is in the same topics.")
def defining_topic(scored: Scored) -> Array:
    return scored.total("wordnet.definition") * scored.total("descriptor.topic")


@signal("descriptor.any_arc", "It is a verb or an adjective that some sentence ties to the word.")
def any_arc(scored: Scored) -> Array:
    return np.tanh(scored.total(*_VERB_ARCS, *_ADJECTIVE_ARCS))


@signal("descriptor.common_class", "A wordnet gives it as a class, and it is common.")
def common_class(scored: Scored) -> Array:
    return np.tanh(scored.as_class) * scored.total("descriptor.frequency")


@signal(
    "descriptor.agreed_class", "Both the wordnet's links and its definition give it as a class."
)
def agreed_class(scored: Scored) -> Array:
    linked = scored.total("wordnet.parent", "wordnet.ancestor", "patterns.ending")
    return np.asarray(np.sqrt(linked * scored.total("wordnet.genus", "wordnet.parent_genus")))


@signal("descriptor.one_letter", "It is a single character, which is often only part of a word.")
def one_letter(pairs: Proposals) -> Array:
    return np.array([len(other) == 1 for _, other in _spellings(pairs)], np.float32)


@signal("descriptor.set_simile", "Frames liken it to the word again and again.")
def set_simile(pairs: Proposals) -> Array:
    return np.asarray(np.log(np.maximum(pairs.amount("frames.likeness") / _SET_PHRASE, 1)))


@signal("descriptor.sure_action", "Many sentences have it as the word's verb.")
def sure_action(pairs: Proposals) -> Array:
    return np.asarray(np.log1p(pairs.amount(*_VERB_ARCS)))


@signal("descriptor.sure_quality", "Many sentences have it as the word's adjective.")
def sure_quality(pairs: Proposals) -> Array:
    return np.asarray(np.log1p(pairs.amount(*_ADJECTIVE_ARCS)))


@signal("descriptor.own_verb", "It is a verb that takes this word more than it takes others.")
def own_verb(pairs: Proposals) -> Array:
    everywhere = sum(np.exp(pairs.total(name)) for name in _VERB_ARCS)
    return np.asarray(np.sqrt(pairs.amount(*_VERB_ARCS) / everywhere))


@signal("descriptor.own_adjective", "It is an adjective said of this word more than of others.")
def own_adjective(pairs: Proposals) -> Array:
    everywhere = sum(np.exp(pairs.total(name)) for name in _ADJECTIVE_ARCS)
    return np.asarray(np.sqrt(pairs.amount(*_ADJECTIVE_ARCS) / everywhere))


@signal("descriptor.sure_class", "It is a class of the senses that the word mostly has.")
def sure_class(pairs: Proposals) -> Array:
    return pairs.amount("wordnet.parent", "wordnet.genus")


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
def borrowed_topic(scored: Scored) -> Array | None:
    borrowed = scored.signals.get("similar.words")
    return None if borrowed is None else borrowed * scored.total("descriptor.topic")
