"""Find the arcs of English sentences, by rules over their tags and phrases."""

from collections.abc import Iterator

import numpy as np

from lexdb.storage.grammar_codes import AND_OF_POS
from lexdb.support.arrays import Array
from lexdb.text.english import words
from lexdb.text.english.chunks import Chunks
from lexdb.text.english.classes import FINITE, FRAME, NOUN, RELATION, TAG, VERB, classes
from lexdb.text.english.complements import Verbs
from lexdb.text.english.neighbours import after, before, next_where, previous_where
from lexdb.text.sentence import POS_OF_CLASS

Found = Iterator[tuple[Array, Array, Array]]  # a relation, its heads and their dependents

_AND = np.array(AND_OF_POS)
_DESCRIBES = classes("ADJ VBN VBG")
_IN_COMPOUND = classes("NN NNS PROPN ADJ VBN VBG ADP")
_COMMON_NOUN = classes("NN NNS")
_PURPOSE = [words.GOVERNED_PREPOSITIONS.index(name) for name in ("for", "in", "as")]
_MATERIAL = [words.GOVERNED_PREPOSITIONS.index(name) for name in ("of", "from")]


def _where(
    keep: Array, relation: Array, heads: Array, dependents: Array
) -> tuple[Array, Array, Array]:
    at = keep.nonzero()[0]
    return relation[at] if relation.ndim else relation, heads[at], dependents[at]


def _heads(chunks: Chunks, nouns: Array) -> Array:
    """As in Universal Dependencies, "Ann Lee" and "$ 5" have their first token as their head."""
    first = chunks.start[nouns]
    named = (chunks.tags[nouns] == TAG.PROPN) & (chunks.tags[first] == TAG.PROPN)
    named &= chunks.tags[nouns - 1] == TAG.PROPN
    priced = (chunks.tags[nouns] == TAG.NUM) & (chunks.tags[nouns - 1] == TAG.SYM)
    return np.where(named, first, nouns - priced)


def _subjects(chunks: Chunks) -> Array:
    """For each verb or form of "be", the head of the noun phrase before its group, or 0."""
    tags = chunks.tags
    at = (chunks.is_verb | chunks.has("be")).nonzero()[0]
    found = previous_where(chunks.solid & (tags != TAG.AUX))[at]
    relative = chunks.has("relative", found) & (tags[found] == TAG.PRON)
    antecedent = found - 1 - chunks.has("comma", found - 1)
    found = np.where(relative & NOUN[tags[antecedent]], antecedent, found)
    for _ in range(4):  # in "the price of a loaf of bread rose", it is the price
        opener = chunks.start[found] - 1
        attached = (tags[opener] == TAG.ADP) & chunks.in_noun_phrase[opener - 1] & ~relative
        if not np.count_nonzero(attached):
            break
        found = np.where(attached, opener - 1, found)
    governed = tags[chunks.start[found] - 1] == TAG.ADP
    subjects = np.zeros(len(tags), np.intp)
    subjects[at] = found * (chunks.in_noun_phrase[found] & (relative | ~governed))
    return subjects


def _of_relatives(chunks: Chunks, verbs: Verbs, subjects: Array) -> Found:
    """The pronoun is the object in "that was sent", "which I bought" and "What did she buy?"."""
    tags, at = chunks.tags, verbs.at
    earlier = previous_where(chunks.solid & (tags != TAG.AUX))
    pronoun = earlier[at]
    relative = chunks.has("relative", pronoun) & (tags[pronoun] == TAG.PRON) & (subjects != pronoun)
    yield _where(verbs.passive & relative & (subjects > 0), RELATION.OBJECT, at, pronoun)
    fronted = earlier[chunks.start[pronoun]]
    lacking = (verbs.frames == FRAME.NOTHING) | (verbs.frames >= FRAME.PREPOSITION) & (
        verbs.frames < FRAME.OBJECT_PREPOSITION
    ) & chunks.in_noun_phrase[chunks.next[verbs.following]]
    lacking &= chunks.in_noun_phrase[pronoun] & ~verbs.passive & (tags[fronted - 1] != TAG.ADP)
    lacking &= chunks.has("fronted", fronted) & (tags[fronted] == TAG.PRON)
    lacking &= ~FINITE[tags[verbs.following]]  # "which I think is wrong"
    yield _where(lacking, RELATION.OBJECT, at, fronted)


def _of_verbs(chunks: Chunks, verbs: Verbs, subjects: Array, prepositions: Array) -> Found:
    at, own = verbs.at, subjects[verbs.at]
    own = own * (FINITE[chunks.tags[at]] | (chunks.auxiliary[at] > 0))
    yield _where(verbs.objects > 0, RELATION.OBJECT, at, _heads(chunks, verbs.objects))
    opener = chunks.start[own] - 1
    own[verbs.passive & chunks.has("and", opener) & NOUN[chunks.tags[opener - 1]]] = 0  # in a list
    if np.count_nonzero(chunks.has("relative") | chunks.has("fronted")):
        yield from _of_relatives(chunks, verbs, own)
        # In "a report on the fire that was sent", either noun may be the one meant.
        own[verbs.passive & (chunks.tags[opener] == TAG.ADP)] = 0
    relations = np.where(verbs.passive, RELATION.OBJECT, RELATION.SUBJECT)
    yield _where(own > 0, relations, at, _heads(chunks, own))
    yield _where(
        chunks.has("have", at) & (own > 0) & (verbs.objects > 0), RELATION.HAS, own, verbs.objects
    )

    preposition, onward = prepositions[verbs.following], chunks.next[verbs.following]
    noun, has_noun = chunks.end[onward], chunks.in_noun_phrase[onward]
    governs = (verbs.frames >= FRAME.PREPOSITION) & has_noun
    yield _where(governs, RELATION.VERB_PREPOSITION + preposition, at, noun)
    said = (verbs.passive & (chunks.has("used", at) | chunks.has("made", at))).nonzero()[0]
    if len(said):
        subject = np.where(
            own[said] > 0, own[said], (at[said] - 1) * NOUN[chunks.tags[at[said] - 1]]
        )
        purpose = np.isin(preposition[said], _PURPOSE) | (verbs.frames[said] == FRAME.OBJECT_TO)
        yield _where(purpose & chunks.has("used", at[said]), RELATION.USED_FOR, subject, noun[said])
        material = np.isin(preposition[said], _MATERIAL) & chunks.has("made", at[said])
        yield _where(material, RELATION.MADE_OF, subject, noun[said])


def _of_be(chunks: Chunks, subjects: Array) -> Found:
    at = (chunks.has("be") & (chunks.tags == TAG.AUX) & (subjects > 0)).nonzero()[0]
    if not len(at):
        return
    first = chunks.next[at]
    last = chunks.end[first]
    yield _where(chunks.tags[last] == TAG.ADJ, RELATION.PREDICATE, subjects[at], last)
    yield _where(
        chunks.has("a", first) & NOUN[chunks.tags[last]], RELATION.IS_A, subjects[at], last
    )


def _of_phrases(chunks: Chunks, prepositions: Array) -> Found:
    tags, end, each = chunks.tags, chunks.end, np.arange(len(chunks.tags))
    later, is_noun = after(tags), NOUN[tags]
    # What describes a possessor ends at its 's: "the old man's car".
    head = next_where(is_noun & ((later == TAG.POS) | ~chunks.joins) | ~chunks.joins)
    inside = chunks.joins & is_noun[head]
    at = (inside & _DESCRIBES[tags]).nonzero()[0]
    # An adjective that is part of a name goes with the next word: "the New York office".
    named = chunks.has("capital", at) & chunks.has("capital", at + 1) & is_noun[at + 1]
    nouns = np.where(named, at + 1, head[at])
    # In "the new fund - raising plan", the phrase goes on past the noun.
    goes_on = chunks.has("dash", nouns + 1) & _IN_COMPOUND[later[nouns + 1]]
    yield _where(~goes_on, RELATION.MODIFIER, nouns, at)
    yield _where(chunks.joins & is_noun & _COMMON_NOUN[later], RELATION.COMPOUND, each + 1, each)
    yield _where(is_noun & (later == TAG.POS) & is_noun[end], RELATION.POSSESSOR, end, each)

    at = ((tags == TAG.ADP) & (prepositions >= 0) & after(chunks.in_noun_phrase)).nonzero()[0]
    if not len(at):
        return
    governor = tags[at - 1]
    first = np.where(governor == TAG.ADJ, RELATION.ADJECTIVE_PREPOSITION, RELATION.NOUN_PREPOSITION)
    yield _where(
        NOUN[governor] | (governor == TAG.ADJ), first + prepositions[at], at - 1, end[at + 1]
    )


def _of_adverbs(chunks: Chunks) -> Found:
    tags = chunks.tags
    at = ((tags == TAG.ADV) & ~chunks.has("particle")).nonzero()[0]
    if not len(at):
        return
    grades, precedes = tags[at + 1] == TAG.ADJ, VERB[tags[at + 1]]
    yield _where(grades, RELATION.DEGREE, at + 1, at)
    follows = VERB[tags[at - 1]] & ~grades & (tags[at + 1] != TAG.ADV)
    yield _where(precedes | follows, RELATION.ADVERB, np.where(precedes, at + 1, at - 1), at)


def _of_lists(chunks: Chunks) -> Found:
    tags = chunks.tags
    at = chunks.has("and").nonzero()[0]
    if not len(at):
        return
    first = at - 1 - before(chunks.has("comma"))[at]
    second = np.where(NOUN[tags[first]], chunks.end[at + 1], at + 1)
    nouns = NOUN[tags[first]] & NOUN[tags[second]]
    nouns &= ~(FINITE[tags[second + 1]] & (first < at - 1))  # a comma, and then a new clause
    alike = (tags[first] == tags[second]) & (
        VERB[tags[first]] | (tags[first] == TAG.ADJ) | (tags[first] == TAG.ADV)
    )
    relations = _AND.take(POS_OF_CLASS.take(tags[first], mode="clip"), mode="clip")
    yield _where(nouns | alike, np.where(nouns, RELATION.AND, relations), first, second)


def find_arcs(chunks: Chunks, verbs: Verbs, prepositions: Array) -> Found:
    subjects = _subjects(chunks)
    yield from _of_verbs(chunks, verbs, subjects, prepositions)
    yield from _of_be(chunks, subjects)
    yield from _of_phrases(chunks, prepositions)
    yield from _of_adverbs(chunks)
    yield from _of_lists(chunks)
