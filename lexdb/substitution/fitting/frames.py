"""Whether a word can take what follows the target, to judge by the shares of its frames.

A target that fails a test itself was misread, or is used freely there, and rules nothing out.
"""

from lexdb.storage.codes import NOUN
from lexdb.storage.grammar_codes import Complement, Position
from lexdb.storage.labels import Label
from lexdb.text.usage import WITH_PREPOSITION, Usage

# These are shares of a word's uses, and were set by reading the figures of common words. None is 0,
# since phrases of time and purpose follow any word, and the analyser makes errors.
TRANSITIVE, SOMETIMES_TRANSITIVE = 0.3, 0.15  # with an object, among the uses with no clause
_INTRANSITIVE_TARGET, _INTRANSITIVE = 0.3, 0.2
_RARELY_INTRANSITIVE, _RARELY_PHRASAL = 0.16, 0.11  # for a target that is mainly so:
_MAINLY = 0.65
MAY_BE_OWN, SURELY_OWN = 0.05, 0.2  # a frame that is not selected may still belong to the word
_REPORTING = 0.12  # with a clause
_LINKING = 0.04  # with an adjective after it
_ALONE = 0.05  # with nothing after it
_SELECTS_CLAUSE, _SELECTS_PREPOSITION, _SELECTS_AFTER_OBJECT = 0.02, 0.08, 0.05
_NOUN_SELECTS = 0.15
_TIMES_USUAL = 2.2  # a word that selects a frame also has it this much more than a typical word
_PART_OF_TARGET = 0.2  # a substitute needs this much of the target's share, within these bounds:
_LEAST, _ENOUGH = 0.025, 0.045
# The analyser seldom gives a verb these frames by mistake, so less is enough.
_ENOUGH_OF_FRAME: dict[int, float] = {
    Complement.TWO_OBJECTS: 0.018,
    Complement.OBJECT_TO: 0.025,
    Complement.CLAUSE: 0.027,
    Complement.QUESTION: 0.008,
    Complement.ING: 0.022,
    Complement.OBJECT_ING: 0.02,
}
_LEAST_PREPOSITION = 0.012


def transitivity(verb: Usage) -> float:
    """A generous estimate of how often a verb has an object, where it has no clause."""
    objects = verb.generous(verb.with_object)
    share = objects / (objects + verb.cautious(verb.without_object))
    if (
        verb.is_only(Label.INTRANSITIVE, Label.TRANSITIVE)
        and verb.cautious(verb.with_object) < TRANSITIVE
    ):
        return 0
    return share


def links(verb: Usage) -> bool:
    """Whether a verb is used as "be" is, as in "stay calm"."""
    return verb.at_least(Complement.ADJECTIVE) >= _LINKING


def reports(verb: Usage) -> bool:
    """Whether a verb has an object and "to" mainly in the passive: "he is thought to know"."""
    share = verb.shares[Complement.OBJECT_TO]
    only_passive = share < SURELY_OWN and share <= verb.shares[Position.PASSIVE]
    return only_passive and is_reporting(verb)


def is_reporting(verb: Usage) -> bool:
    return verb.at_least(Complement.CLAUSE) >= _REPORTING


def needs_object(verb: Usage) -> bool:
    return _intransitivity(verb) < _INTRANSITIVE


def _intransitivity(verb: Usage) -> float:
    without = verb.generous(verb.without_object)
    return without / (without + verb.cautious(verb.with_object))


def seldom_has_object(verb: Usage) -> bool:
    either = verb.generous(verb.with_object + verb.without_object)
    return verb.cautious(verb.without_object) > _MAINLY * either


def goes_without_object(target: Usage, verb: Usage, frame: int, is_phrasal: bool) -> bool:
    if frame == Complement.NOTHING and verb.at_most(frame) < min(
        _ALONE, target.at_least(frame) / 2
    ):
        return False
    if not target.seen or _intransitivity(target) < _INTRANSITIVE_TARGET:
        return True
    # Dictionaries label few of a phrasal verb's senses.
    if verb.is_only(Label.TRANSITIVE, Label.INTRANSITIVE) and not is_phrasal:
        return verb.cautious(verb.without_object) >= _INTRANSITIVE_TARGET
    if seldom_has_object(target):  # its synonyms were listed for a sense with none, however rare
        return _intransitivity(verb) >= (_RARELY_PHRASAL if is_phrasal else _RARELY_INTRANSITIVE)
    return not needs_object(verb)


def selects(target: Usage, pos: int, frame: int) -> bool:
    """Whether a frame belongs to the word, as "on" does to "rely"."""
    if frame in (Complement.NOTHING, Complement.OBJECT):
        return False
    least = _SELECTS_PREPOSITION if frame in WITH_PREPOSITION else _SELECTS_CLAUSE
    least = _SELECTS_AFTER_OBJECT if frame >= Complement.OBJECT_PREPOSITION else least
    return target.at_least(frame) >= max(
        _NOUN_SELECTS if pos == NOUN else least, _TIMES_USUAL * target.usual[frame]
    )


def takes(target: Usage, word: Usage, frame: int) -> bool:
    needed = min(max(_PART_OF_TARGET * target.shares[frame], _LEAST), _ENOUGH)
    needed, share = min(needed, _ENOUGH_OF_FRAME.get(frame, needed)), word.at_most(frame)
    if frame == Complement.QUESTION and is_reporting(word):
        needed /= 2
    if share >= needed or frame < Complement.PREPOSITION or share < _LEAST_PREPOSITION:
        return share >= needed
    # A common word has many other frames, and so only a small share for "speak about".
    without_object = share / word.generous(word.without_object) if frame in WITH_PREPOSITION else 0
    rare_elsewhere = share >= 2 * _TIMES_USUAL * word.usual[frame]
    return rare_elsewhere or (without_object >= _SELECTS_PREPOSITION and not needs_object(word))
