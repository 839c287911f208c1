"""Signals for a language whose frames name no classes and whose corpora are small.

They read more from each definition and from a word's own spelling, and they ask whether two kinds
of evidence agree.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.signal import further_signal as signal
from lexdb.loaders.derive.description.signals.pairs import Proposals
from lexdb.loaders.derive.description.signals.patterns import PatternCounts
from lexdb.loaders.derive.description.signals.wordnet import Senses
from lexdb.storage.codes import NOUN, VERB
from lexdb.storage.grammar_codes import FIRST_LINK, Relation
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix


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
    roles, found = counts.roles, []
    ids, is_noun = roles.corpora.ids, roles.usable & (roles.pos_shares[:, NOUN] > 1 / 2)
    for word in np.flatnonzero(roles.described).tolist():
        heads = (ids.get(head, 0) for head in roles.language.heads(roles.corpora.words[word]))
        found += [(word, head) for head in heads if head and is_noun[head]][:1]
    words, others = np.array(found, int).reshape(-1, 2).T
    return roles.evidence(words, others, 1)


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
    governs = scored.total("patterns.object_of", "patterns.subject_of", "patterns.used_for")
    return governs * scored.total("descriptor.topic")


@signal("descriptor.typical_quality", "It is said of the word, and is in the same topics.")
def typical_quality(scored: Scored) -> Array:
    return scored.total("patterns.is", "patterns.modifier") * scored.total("descriptor.topic")


@signal("descriptor.defining_topic", "It is in the definition, and is in the same topics.")
def defining_topic(scored: Scored) -> Array:
    return scored.total("wordnet.definition") * scored.total("descriptor.topic")


@signal("descriptor.any_arc", "It is a verb or an adjective that some sentence ties to the word.")
def any_arc(scored: Scored) -> Array:
    arcs = ("patterns.object_of", "patterns.subject_of", "patterns.is", "patterns.modifier")
    return np.tanh(scored.total(*arcs))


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
