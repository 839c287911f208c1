"""Fit a word to any frame but a plain object, by changing its preposition or "to" if need be."""

from lexdb.storage.codes import NOUN, VERB
from lexdb.storage.grammar_codes import PREPOSITIONS, Complement, Position
from lexdb.substitution.fitting import frames
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.substitution.fitting.prepositions import ALIKE, DIRECT, best_way, likeness
from lexdb.text.target import NO_REPAIR, Repair
from lexdb.text.usage import WITH_OBJECT, WITH_PREPOSITION, Usage

# The frame that differs from each of these only by "to", and the marker that it has.
_OTHER_INFINITIVE: dict[int, tuple[int, str]] = {
    Complement.BARE: (Complement.TO, "to"),
    Complement.OBJECT_BARE: (Complement.OBJECT_TO, "to"),
    Complement.OBJECT_TO: (Complement.OBJECT_BARE, ""),
}
# These are shares of a word's uses. They were chosen by reading what each withholds.
_TAKES_INFINITIVE = 0.035
_ATTESTED = 0.012  # a word that has a frame this often may take it, though it does not select it
_BARELY_ATTESTED = 0.004  # the same, for a frame that many words can have
# These are the cosines from which two words may mean the same by one preposition.
_RELATED, _RELATED_WITHOUT_OBJECT = 0.45, 0.6


def with_complement(
    usages: Usages, place: Place, word: Usage, is_phrasal: bool = False
) -> Repair | None:
    frame, pos = place.frame, place.pos
    if frame is None or (pos != VERB and not place.selected):
        return NO_REPAIR
    own = usages.of(place.word, pos)
    only_reports = place.selected and place.position != Position.PASSIVE and frames.reports(word)
    if _has_as_it_is(word, frame) and frames.takes(own, word, frame):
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
        direct = pos == VERB and frame in WITH_PREPOSITION
        direct = direct and frames.transitivity(word) >= frames.TRANSITIVE
        if (way := best_way(word, cosines, frame - given, direct)) is not None:
            marker = "" if way == DIRECT else usages.prepositions[way]
            return Repair(replaces_marker=True, marker=marker)
        if place.selected and not _may_keep(usages, place, word, frame, float(cosines[given])):
            return None
    elif place.shared and pos == VERB:  # "what I said" can be an object
        return NO_REPAIR if frames.transitivity(word) >= frames.TRANSITIVE else None
    elif place.selected:
        least = _BARELY_ATTESTED if place.shared else 2 * _ATTESTED
        return NO_REPAIR if pos != VERB and word.at_most(frame) >= least else None
    if pos != VERB:
        return NO_REPAIR
    if frame in WITH_OBJECT:
        fits = frames.transitivity(word) >= frames.TRANSITIVE
    else:
        fits = frames.goes_without_object(own, word, frame, is_phrasal)
    return NO_REPAIR if fits else None


def _has_as_it_is(word: Usage, frame: int) -> bool:
    """A verb such as "make" has "to" after its object only in the passive, or for a purpose."""
    if frame == Complement.OBJECT_TO:
        return word.shares[frame] >= word.shares[Complement.OBJECT_BARE]
    return frame != Complement.NOTHING


def _may_keep(usages: Usages, place: Place, word: Usage, frame: int, cosine: float) -> bool:
    """Whether the target's own preposition can follow a word that seldom has it.

    It can if the word has it at all with such nouns, or if it might be an adjunct.
    """
    share = word.at_most(frame)
    if place.pos == NOUN:
        return share >= _BARELY_ATTESTED
    lacks_object = place.pos == VERB and frame in WITH_PREPOSITION
    if lacks_object and (frames.needs_object(word) or frames.is_reporting(word)):
        return False
    related = _RELATED_WITHOUT_OBJECT if lacks_object else _RELATED
    if share >= _ATTESTED and (cosine >= related or not cosine):
        return True
    if share >= _BARELY_ATTESTED and cosine >= ALIKE and frame in WITH_OBJECT:
        return True
    preposition = usages.prepositions[(frame - Complement.PREPOSITION) % PREPOSITIONS]
    is_weak = usages.of(place.word, place.pos).at_least(frame) < frames.SURELY_OWN
    may_be_adjunct = is_weak and preposition in usages.language.adjunct_prepositions
    return may_be_adjunct and (frame in WITH_OBJECT or share >= _BARELY_ATTESTED)
