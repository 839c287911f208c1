"""Fit a word to any frame but a plain object, by changing its preposition or "to" if need be."""

from lexdb.storage.codes import VERB
from lexdb.storage.grammar_codes import PREPOSITIONS, Complement, Position
from lexdb.substitution.fitting import frames
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.substitution.fitting.prepositions import DIRECT, best_way, likeness
from lexdb.text.target import NO_REPAIR, Repair
from lexdb.text.usage import Usage

# The frame that differs from each of these only by "to", and the marker that it has.
_OTHER_INFINITIVE: dict[int, tuple[int, str]] = {
    Complement.BARE: (Complement.TO, "to"),
    Complement.OBJECT_BARE: (Complement.OBJECT_TO, "to"),
    Complement.OBJECT_TO: (Complement.OBJECT_BARE, ""),
}
_TAKES_INFINITIVE = 0.035  # a share of a verb's uses; set by eye


def with_complement(usages: Usages, place: Place, word: Usage) -> Repair | None:
    frame, pos, own = place.frame, place.pos, usages.of(place.word, place.pos)
    only_reports = place.selected and place.position != Position.PASSIVE and frames.reports(word)
    if frame is None or (frame != Complement.NOTHING and frames.takes(own, word, frame)):
        return None if frame == Complement.OBJECT_TO and only_reports else NO_REPAIR
    if place.selected and pos == VERB and frame in _OTHER_INFINITIVE:
        other, marker = _OTHER_INFINITIVE[frame]
        fits = place.position != Position.PASSIVE and word.at_least(other) >= _TAKES_INFINITIVE
        fits = fits and not (other == Complement.OBJECT_TO and only_reports)
        return Repair(replaces_marker=True, marker=marker) if fits else None
    is_own = place.selected or (pos == VERB and own.at_least(frame) >= frames.MAY_BE_OWN)
    if frame >= Complement.PREPOSITION and is_own:
        given = (frame - Complement.PREPOSITION) % PREPOSITIONS
        cosines = likeness(usages.grammar, pos, own.row, given, word.row)
        direct = pos == VERB and frame in frames.WITH_PREPOSITION
        direct = direct and frames.transitivity(word) >= frames.TRANSITIVE
        if (way := best_way(word, cosines, frame - given, direct)) is not None:
            marker = "" if way == DIRECT else usages.prepositions[way]
            return Repair(replaces_marker=True, marker=marker)
    free = not place.selected and (pos != VERB or frames.goes_without_object(own, word, frame))
    return NO_REPAIR if free else None
