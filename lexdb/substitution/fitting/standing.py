"""Whether a word can stand as the target does: counted, bare, before a noun or in the passive."""

from lexdb.storage.grammar_codes import Position
from lexdb.storage.labels import Label
from lexdb.text.usage import Usage

# These are shares of a word's uses. They were set by reading the figures of common words. None is
# 0, since headings, lists and the analyser's errors put every word in every place now and then.
_COUNTABLE = 0.04  # after "a" or in the plural
_COUNTABLE_DESPITE_LABEL = 0.1  # the same, for a noun that a dictionary calls only uncountable
_PLURAL = 0.01
_COUNTED_AMONG_SINGULARS = 0.12  # after "a", against that or no determiner
_MASS_TARGET, _MASS = 0.5, 0.3  # with no determiner, against that, "a" or the plural
_MASS_BY_LABEL = 0.2  # the same, for a noun that a dictionary says can be uncountable
_EVER_COUNTED = 0.015  # after "a"
_EVER_PREDICATE = 0.05
_PLACED: dict[int, float] = {
    Position.ATTRIBUTIVE: 0.06,
    Position.PREDICATIVE: 0.07,
    Position.PASSIVE: 0.02,
}


def _bare(noun: Usage) -> float:
    others = noun.at_least(Position.COUNTED, Position.PLURAL)
    return noun.at_most(Position.BARE) / (noun.at_most(Position.BARE) + others)


def is_mass(noun: Usage) -> bool:
    if noun.is_only(Label.UNCOUNTABLE, Label.COUNTABLE):
        return noun.at_least(Position.COUNTED, Position.PLURAL) < _COUNTABLE_DESPITE_LABEL
    return noun.at_most(Position.COUNTED, Position.PLURAL) < _COUNTABLE


def is_mostly_mass(noun: Usage) -> bool:
    return is_mass(noun) or (_bare(noun) > _MASS_TARGET and not has_plural(noun))


def has_plural(noun: Usage) -> bool:
    return noun.at_least(Position.PLURAL) >= _COUNTABLE


def can_stand(target: Usage, word: Usage, position: int | None, after_much: bool) -> bool:
    """A target that cannot stand there by the same test was misread, and rules nothing out."""
    if position == Position.BARE:
        known = target.at_least(Position.BARE) > 0
        is_bare = after_much or (known and _bare(target) > _MASS_TARGET)
        least = _MASS_BY_LABEL if word.labels >> Label.UNCOUNTABLE & 1 else _MASS
        return not is_bare or is_mass(word) or _bare(word) >= least
    return _stands(word, position) or not _stands(target, position)


def _stands(word: Usage, position: int | None) -> bool:
    if position == Position.COUNTED:
        counted = word.at_most(Position.COUNTED)
        share = counted / (counted + word.at_least(Position.BARE))
        # Idioms such as "in front" and "of course" can make up most of a counted noun's uses.
        by_plural = counted >= _EVER_COUNTED and has_plural(word)
        by_plural = by_plural and (
            word.is_only(Label.COUNTABLE, Label.UNCOUNTABLE)
            or word.shares[Position.PLURAL] > word.shares[Position.BARE]
        )
        return (share >= _COUNTED_AMONG_SINGULARS or by_plural) and not is_mass(word)
    if position == Position.PLURAL:
        return word.at_most(Position.PLURAL) >= _PLURAL and not is_mass(word)
    return True


def may_be_predicate(adjective: Usage) -> bool:
    """This is too little to go by, unless the adjective can be graded too: "huge", not "mere"."""
    return adjective.at_most(Position.PREDICATIVE) >= _EVER_PREDICATE


def is_placed(target: Usage, word: Usage, position: int | None) -> bool:
    """Whether an adjective can go before a noun or after a verb, or a verb in the passive."""
    if position is None or position not in _PLACED:
        return True
    return word.at_most(position) >= min(_PLACED[position], target.at_least(position) / 2)
