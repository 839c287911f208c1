"""Signals from the arcs and the neighbours counted in the user's corpora."""

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.storage.codes import Pair
from lexdb.storage.grammar_codes import FIRST_LINK, Relation
from lexdb.support.sparse import (
    Matrix,
    row_numbers,
    strongest,
    with_values,
)

# All of these were set by eye.
_KEPT = 150  # descriptors for each word in each pattern
_SMOOTHING = 0.1  # added to the observed and to the expected count

_STATE_A_CLASS = (Pair.APPOSED, Pair.IS_A)

_NOUNS, _VERBS, _ADJECTIVES = (Sort.THING, Sort.NAME), (Sort.ACTION,), (Sort.QUALITY,)
_OF_NOUNS = """
    modifier compound compound_of does apposed is is_a has of object_of used_for made_of in
"""
# The sorts of topic that each arc or frame says something of.
SORTS = {
    **{f"patterns.{name}": _NOUNS for name in _OF_NOUNS.split()},
    **{f"patterns.{name}": _VERBS for name in ("subject", "object", "manner")},
    **{f"patterns.{name}": _ADJECTIVES for name in ("modifies", "said_of")},
    **{f"frames.{name}": _NOUNS for name in ("class", "quality", "likeness", "instance")},
    "patterns.governed": _VERBS + _ADJECTIVES,
    "frames.epitome": _VERBS + _ADJECTIVES,
}


def _link(relation: int, *, as_head: bool) -> int:
    return FIRST_LINK + 2 * relation + (not as_head)


class PatternCounts:
    """The pairs of a described word and a usable descriptor."""

    def __init__(self, topics: Topics) -> None:
        self.roles = topics.roles

    def strength(self, *relations: int, by_chance: int = 0) -> Matrix:
        """The square root of each count in some relations, times its positive PMI.

        In a large corpus, a pair that was seen no more than `by_chance` times is ignored.
        A name needs one sighting more, since much that is said of it is true only of that day.
        """
        roles, corpora = self.roles, self.roles.corpora
        described = roles.described[roles.standard]
        counts = roles.evidence(np.zeros(0, int), np.zeros(0, int), 0)
        for relation in relations:
            counts += corpora.pairs(relation, described, roles.usable, roles.own_corpora)
        if roles.is_large:
            is_name = roles.capitalised[roles.standard[row_numbers(counts)]]
            least = by_chance + (is_name & (relations[0] not in _STATE_A_CLASS))
            counts = with_values(counts, counts.data * (counts.data > least))
        values, tokens = counts.data, float(corpora.size_of(corpora.weights) or 1)
        expected = roles.frequency[row_numbers(counts)] * roles.frequency[counts.indices] / tokens
        pmi = np.log((values + _SMOOTHING) / (expected + _SMOOTHING))
        kept = strongest(with_values(counts, np.sqrt(values) * np.maximum(pmi, 0)), _KEPT)
        return roles.evidence(row_numbers(kept), kept.indices, kept.data)


@signal("patterns.modifier", "It is an adjective that describes the word.")
def modifier(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.MODIFIER, as_head=True))


@signal("patterns.compound", "It is a noun that comes before the word in a compound.")
def compound(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.COMPOUND, as_head=True))


@signal("patterns.compound_of", "It is a noun that follows the word in a compound.")
def compound_of(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.COMPOUND, as_head=False))


@signal("patterns.does", "It is a verb that takes the word as its subject.")
def does(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.DOES)


@signal("patterns.apposed", "Texts put it beside the word as its class: the physicist Einstein.")
def apposed(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.APPOSED)


@signal("patterns.subject", "It is the subject of the verb.")
def subject(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.SUBJECT, as_head=True))


@signal("patterns.object", "It is the object of the verb.")
def object_(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.OBJECT, as_head=True))


@signal("patterns.manner", "It is an adverb of the verb.")
def manner(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.ADVERB, as_head=True))


@signal("patterns.modifies", "The adjective or the adverb describes it.")
def modifies(counts: PatternCounts) -> Matrix:
    return counts.strength(*(_link(r, as_head=False) for r in (Relation.MODIFIER, Relation.ADVERB)))


@signal("patterns.said_of", "Texts say that it is what the adjective says.")
def said_of(counts: PatternCounts) -> Matrix:
    return counts.strength(_link(Relation.PREDICATE, as_head=False))


@signal("patterns.governed", "It follows the verb or the adjective, after a preposition.")
def governed(counts: PatternCounts) -> Matrix:
    firsts = (Relation.VERB_PREPOSITION, Relation.ADJECTIVE_PREPOSITION)
    codes = (first + i for first in firsts for i in range(len(counts.roles.language.prepositions)))
    return counts.strength(*(_link(code, as_head=True) for code in codes))


@signal("patterns.is", "Texts say that the word is it.")
def predicate(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.IS)


@signal("patterns.is_a", "Texts say that the word is one of its kind.")
def is_a(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.IS_A)


@signal("patterns.has", "Texts say that the word has it.")
def has(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.HAS)


@signal("patterns.of", "Texts speak of it as belonging to the word.")
def of(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.OF)


@signal("patterns.object_of", "It is a verb that takes the word as its object.")
def object_of(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.OBJECT_OF)


@signal("patterns.used_for", "Texts say that the word is used for it.")
def used_for(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.USED_FOR)


@signal("patterns.made_of", "Texts say that the word is made of it.")
def made_of(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.MADE_OF)


@signal("patterns.in", "Texts say that the word is in it or on it.")
def place(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.IN)


@signal("cooccurrence.before", "It comes just before the word.")
def before(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.PREVIOUS_CONTENT)


@signal("cooccurrence.after", "It comes just after the word.")
def after(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.NEXT_CONTENT)


@signal("cooccurrence.and", "A conjunction joins it to the word.")
def coordinated(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.AND)


@signal("cooccurrence.near", "It occurs near the word.")
def near(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.NEAR, by_chance=1)


@signal("cooccurrence.around", "It occurs near the name or the term.")
def around(counts: PatternCounts) -> Matrix:
    return counts.strength(Pair.AROUND, by_chance=1)
