"""Work out what follows each verb, noun and adjective, and how it stands in its phrase."""

from typing import NamedTuple

import numpy as np

from lexdb.storage.grammar_codes import Complement
from lexdb.support.arrays import Array
from lexdb.text.english.chunks import Chunks
from lexdb.text.english.classes import FINITE, FRAME, NOUN, POSITION, TAG, classes
from lexdb.text.english.neighbours import after, next_where

_NEVER_GOVERNED = classes("BOUNDARY PUNCT CCONJ SCONJ ADP")
_DESCRIBES = classes("ADJ VBN VBG")
_BEFORE_REDUCED_PASSIVE = classes("NN NNS PROPN PUNCT SCONJ BOUNDARY")
_PRESENT = classes("VB VBP")
_DETERMINER = classes("DET PRPS NUM POS PROPN")
_SECOND_OBJECT = classes("DET PRPS NUM SYM")
_FOLLOWED = classes("NN NNS ADJ")
_DESCRIBED = classes("NN NNS PROPN ADJ VBN VBG NUM")
_COMMON_NOUN = classes("NN NNS")
_SINGULAR = classes("NN PROPN")
_PRESENT_OR_THIRD = classes("VB VBP VBZ")
_NO_OBJECT = classes("NUM DET")
_MESSAGE = np.isin(np.arange(FRAME.OBJECT_PREPOSITION), [FRAME.TO, FRAME.QUESTION])
# What each frame becomes when an object comes first.
_AFTER_OBJECT = np.arange(FRAME.OBJECT_PREPOSITION) + FRAME.OBJECT_PREPOSITION - FRAME.PREPOSITION
_AFTER_OBJECT[: FRAME.PREPOSITION] = FRAME.OBJECT
for _name in ("TO", "CLAUSE", "ING", "BARE", "ADJECTIVE"):
    _AFTER_OBJECT[Complement[_name]] = Complement[f"OBJECT_{_name}"]
_AFTER_OBJECT[FRAME.QUESTION] = FRAME.OBJECT_CLAUSE
_AFTER_OBJECT[FRAME.OBJECT] = FRAME.TWO_OBJECTS


class Verbs(NamedTuple):
    """Parallel arrays of token indices, with 0 where a verb has no such thing."""

    at: Array
    objects: Array
    particles: Array
    following: Array  # the first token after the verb and its particle, or after its object
    governed: Array  # the first token of its complement
    passive: Array
    frames: Array


def beginnings(chunks: Chunks, prepositions: Array) -> Array:
    """The frame that each token would begin, if it followed a word."""
    tags, has, end = chunks.tags, chunks.has, chunks.end
    pointed = has("points_at_time", chunks.start) | has("points_at_time", end - 1)
    timed = has("time", end) & (pointed | (tags[end - 1] == TAG.NUM))
    timed |= (has("adverbial") | after(has("ago")))[end]
    noun_phrase = chunks.in_noun_phrase & ~timed
    beyond = chunks.next[end]
    has_verb = FINITE[tags[beyond]] & ~has("object", end)
    rules = (
        (has("question"), FRAME.QUESTION),
        (has("that") & (tags == TAG.SCONJ), FRAME.CLAUSE),
        (has("subject") & has_verb, FRAME.CLAUSE),
        (noun_phrase & ~has("subject"), FRAME.OBJECT),
        (tags == TAG.TO, FRAME.TO),
        ((tags == TAG.VBG) & ~chunks.joins, FRAME.ING),
        (tags == TAG.VB, FRAME.BARE),
        (tags[end] == TAG.ADJ, FRAME.ADJECTIVE),
    )
    preposition = (prepositions >= 0) & (
        (tags == TAG.ADP) | (tags == TAG.SCONJ) & (tags[chunks.next] == TAG.VBG)
    )
    frames = np.where(preposition, prepositions + FRAME.PREPOSITION, 0)
    for applies, frame in reversed(rules):
        frames[applies] = frame
    return frames


def _is_doubtful(chunks: Chunks, at: Array, objects: Array, second: Array, then: Array) -> Array:
    """Which noun phrases count for their verb's frame, but are no objects or have no sure head."""
    tags, has = chunks.tags, chunks.has
    doubtful = (has("linking") | has("prepositional"))[at] | (then == FRAME.CLAUSE)
    # These verbs are more likely to describe the noun: "home-made bread", "and boiled rice".
    doubtful |= has("dash", at - 1) | (tags[at] == TAG.VBN) & (chunks.auxiliary[at] == 0)
    between_nouns = _SINGULAR[tags[at - 1]] & _COMMON_NOUN[tags[at + 1]]  # "a man eating tiger"
    doubtful |= between_nouns & ~FINITE[tags[at]] & (chunks.auxiliary[at] == 0)
    # A name after another object says what that is called: "They named him Tom".
    doubtful |= (then == FRAME.OBJECT) & (tags[second] == TAG.PROPN)
    beyond = objects + 1
    doubtful |= _NO_OBJECT[tags[objects]] & ~has("of", beyond) & _DESCRIBED[tags[beyond + 1]]
    doubtful |= has("quantity", objects)
    # The phrase seems to go on: "the tax free zone".
    goes_on = (has("quote") | has("dash"))[beyond] & _DESCRIBED[tags[beyond + 1]]
    goes_on |= _DESCRIBES[tags[beyond]] & chunks.joins[beyond] & NOUN[tags[objects]]
    goes_on |= (
        _SINGULAR[tags[objects]] & _PRESENT_OR_THIRD[tags[beyond]] & has("can_be_noun", beyond)
    )
    # The phrase may be the subject of a clause: "I suggest you go".
    doubtful |= (tags[beyond] == TAG.VBP) & ~has("object", objects)
    # A person is the one addressed in "told us to go", "asked me why" and "warned them of it".
    addressed = has("person", objects) & (_MESSAGE[then] | has("about", second))
    # The noun may say when: "leave the morning of the 5th".
    doubtful |= has("time", objects) & (has("of", beyond) | (tags[objects] == TAG.NNS))
    return np.asarray(doubtful | goes_on | addressed)


def read_verbs(chunks: Chunks, begins: Array) -> Verbs:
    tags, has, end, onward = chunks.tags, chunks.has, chunks.end, chunks.next
    at = chunks.is_verb.nonzero()[0]
    auxiliary, previous = chunks.auxiliary[at], chunks.previous[at]
    is_particle = has("particle") & ((tags == TAG.RP) | (tags == TAG.ADV))
    particles = np.where(is_particle[at + 1] & ~has("of", at + 2), at + 1, 0)
    first = onward[np.maximum(at, particles)]
    first += has("quote", first) & _FOLLOWED[tags.take(first + 1, mode="clip")]
    frames = begins[first]
    passive = (tags[at] == TAG.VBN) & (
        # Before an object, "'s" is "has": "He's finished the job."
        has("be", auxiliary) & ~(has("has_or_is", auxiliary) & (frames == FRAME.OBJECT))
        | has("get", auxiliary)
        | (auxiliary == 0) & _BEFORE_REDUCED_PASSIVE[tags[previous]] & (frames != FRAME.OBJECT)
    )
    # A noun phrase with a verb of its own is a subject, unless this verb is inside one itself.
    last = end[first]
    has_verb = FINITE[tags[onward[last]]] & ~has("object", last)
    embedded = has("relative", previous) | (tags[at] == TAG.VBG) & (auxiliary == 0)
    frames[(frames == FRAME.OBJECT) & has_verb & ~embedded] = FRAME.CLAUSE

    # In '"No," said the man', the noun phrase is the subject.
    frames[
        has("quote", at - 1) & has("comma", at - 2) | has("comma", at - 1) & has("quote", at - 2)
    ] = FRAME.NOTHING

    transitive = (frames == FRAME.OBJECT) & ~passive
    # A particle may follow the object: "turned the job down". Before a noun it is a preposition.
    beyond = np.minimum(last + 2, len(tags) - 1)
    is_time = has("time", end[beyond]) & has("points_at_time", beyond) & (tags[beyond] == TAG.ADJ)
    stranded = has("particle", last + 1) & ~has("of", beyond)
    stranded &= is_particle[last + 1] | _NEVER_GOVERNED[tags[beyond]] | is_time
    split = transitive & (particles == 0) & stranded
    particles[split] = last[split] + 1
    second = onward[np.maximum(last, particles)]
    then = begins[second]
    is_second = (second == last + 1) & ~FINITE[tags[onward[end[second]]]]
    is_second &= _SECOND_OBJECT[tags[second]] | (tags[last] == TAG.PRON)
    then[(then == FRAME.OBJECT) & ~(is_second & ~has("relative", second))] = FRAME.NOTHING
    # After a noun, such a clause is as likely to describe that noun.
    described = (then == FRAME.CLAUSE) & ~has("that", second) | (then == FRAME.QUESTION)
    then[described & NOUN[tags[last]]] = FRAME.NOTHING
    then[_PRESENT[tags[second]] & has("object", last)] = FRAME.BARE
    then[has("of", second) & (tags[last] != TAG.PRON)] = FRAME.NOTHING
    objects = np.where(then == FRAME.OBJECT, end[second], last) * transitive
    objects[_is_doubtful(chunks, at, objects, second, then)] = 0
    frames = np.where(
        transitive, _AFTER_OBJECT[then], np.where(passive, _AFTER_OBJECT[frames], frames)
    )
    return Verbs(
        at, objects, particles, np.where(transitive, second, first), first, passive, frames
    )


def frames_of(chunks: Chunks, begins: Array, verbs: Verbs) -> tuple[Array, Array]:
    """Each token's `Complement` and `Position`."""
    tags, start = chunks.tags, chunks.start
    following = after(begins)
    takes = (following >= FRAME.PREPOSITION) | (following == FRAME.TO) | (following == FRAME.CLAUSE)
    complements = following * (takes & _FOLLOWED[tags] & ~chunks.joins)
    complements[verbs.at] = verbs.frames

    positions = np.full(len(tags), POSITION.OTHER)
    singular = tags == TAG.NN
    possessed = next_where(tags == TAG.POS)[start] < chunks.end
    positions[
        singular & ~_DETERMINER[tags[start]] & ~possessed | singular & chunks.has("amount", start)
    ] = POSITION.BARE
    counted = chunks.has("one", start) | chunks.has("before_determiner", start) & chunks.has(
        "a", np.minimum(start + 1, len(tags) - 1)
    )
    positions[singular & counted & ~possessed] = POSITION.COUNTED
    positions[tags == TAG.NNS] = POSITION.PLURAL
    positions[tags == TAG.ADJ] = POSITION.PREDICATIVE
    positions[chunks.joins & chunks.in_noun_phrase & (singular | (tags == TAG.ADJ))] = (
        POSITION.ATTRIBUTIVE
    )
    positions[verbs.at[verbs.passive]] = POSITION.PASSIVE
    return complements, positions
