"""Whether a word can stand as the target does: counted, bare, before a noun or in the passive."""

from lexdb.storage.grammar_codes import Position
from lexdb.storage.labels import Label
from lexdb.substitution.fitting.place import Place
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


def _counted(noun: Usage) -> float:
    """The share of its uses that are after "a" or in the plural."""
    return noun.shares[Position.COUNTED] + noun.shares[Position.PLURAL]


def _bare(noun: Usage) -> float:
    bare = noun.at_most(Position.BARE)
    return bare / (bare + noun.cautious(_counted(noun)))


def is_mass(noun: Usage) -> bool:
    if noun.is_only(Label.UNCOUNTABLE, Label.COUNTABLE):
        return noun.cautious(_counted(noun)) < _COUNTABLE_DESPITE_LABEL
    return noun.generous(_counted(noun)) < _COUNTABLE


def is_mostly_mass(noun: Usage) -> bool:
    return is_mass(noun) or (_bare(noun) > _MASS_TARGET and not has_plural(noun))


def has_plural(noun: Usage) -> bool:
    return noun.at_least(Position.PLURAL) >= _COUNTABLE


def binds(target: Usage, position: int | None, after_much: bool) -> bool:
    """Whether a noun's position rules others out. One that cannot stand there was misread."""
    if position == Position.BARE:
        return after_much or (target.at_least(Position.BARE) > 0 and _bare(target) > _MASS_TARGET)
    return can_stand(target, position)


def can_stand(word: Usage, position: int | None) -> bool:
    if position == Position.BARE:
        least = _MASS_BY_LABEL if word.labels >> Label.UNCOUNTABLE & 1 else _MASS
        return is_mass(word) or _bare(word) >= least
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


def least_placed(target: Usage, position: int | None) -> float:
    """The share that a substitute needs before a noun, after a verb or in the passive, or 0."""
    if position is None or position not in _PLACED:
        return 0
    return min(_PLACED[position], target.at_least(position) / 2)


def is_placed(word: Usage, place: Place) -> bool:
    return place.position is None or word.at_most(place.position) >= place.least_placed
