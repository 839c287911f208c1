"""Fit a verb to the target's object, and to whatever else follows."""

import numpy as np

from lexdb.storage.codes import VERB
from lexdb.storage.grammar_codes import FIRST_LINK, Complement, Position, Relation
from lexdb.substitution.arcs import OBJECT_LINK, arcs_of
from lexdb.substitution.fitting import frames, standing
from lexdb.substitution.fitting.complements import with_complement
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.substitution.fitting.prepositions import ALIKE, DIRECT, best_way, likeness
from lexdb.support.arrays import look_up
from lexdb.text.target import NO_REPAIR, Repair, Target
from lexdb.text.usage import WITH_OBJECT, Usage

# These were set by eye.
_LEAST_SEEN, _LEAST_SEEN_SHARE = 3, 0.0005  # of a verb's uses, with this very object
_UNLIKE = 0.6  # the cosine of two slots that take different kinds of noun


def fit_verb(
    usages: Usages, place: Place, verb: Usage, is_phrasal: bool
) -> tuple[Repair | None, bool]:
    """The repair, and whether none is needed if the verb has been seen with the very object."""
    frame, own = place.frame, usages.of(place.word, VERB)
    if frame == Complement.OBJECT_CLAUSE and _has_other_objects(usages, place, verb):
        return None, False
    if frame not in WITH_OBJECT or place.selected:
        return with_complement(usages, place, verb, is_phrasal), False
    transitivity = frames.transitivity(verb)
    if transitivity >= frames.TRANSITIVE or transitivity >= frames.transitivity(own):
        return NO_REPAIR if standing.is_placed(verb, place) else None, False
    cosines = likeness(usages.grammar, VERB, own.row, DIRECT, verb.row)
    if (way := best_way(verb, cosines, Complement.PREPOSITION, direct=False)) is not None:
        return Repair(marker=usages.prepositions[way]), True
    sometimes = transitivity >= frames.SOMETIMES_TRANSITIVE and cosines[DIRECT] >= ALIKE
    return NO_REPAIR if sometimes else None, True


def _has_other_objects(usages: Usages, place: Place, verb: Usage) -> bool:
    """Its passive gives "reveal" the frame of "told us that", but not with such an object."""
    if not place.selected or place.position == Position.PASSIVE or not frames.is_reporting(verb):
        return False
    own = usages.of(place.word, VERB)
    return bool(0 < likeness(usages.grammar, VERB, own.row, DIRECT, verb.row)[DIRECT] < _UNLIKE)


def fit_auxiliary(usages: Usages, place: Place, verb: str) -> Repair | None:
    """Corpora are not counted for "be", "have" and "do", so these go by rule."""
    if verb == usages.language.copula:
        fits = frames.links(usages.of(place.word, VERB))
    else:
        fits = place.frame is None or (place.frame in WITH_OBJECT and not place.selected)
    return NO_REPAIR if fits and place.position != Position.PASSIVE else None


def goes_with(usages: Usages, verb: int, particle: str) -> bool:
    """Any single verb may take "away" or "back", but only a listed one takes "in" or "on"."""
    *first, last = usages.vocabulary.word_of(verb).split(" ")
    if first:
        return last == particle
    return particle not in usages.prepositions or bool(
        usages.vocabulary.id_of(f"{last} {particle}")
    )


def seen_with_object(usages: Usages, target: Target, verb: int) -> bool:
    """A verb that seldom has an object may have this one: "speak French", "walk the dog"."""
    arcs, counts = arcs_of(usages.vocabulary, target), usages.vocabulary.counts
    nouns = np.array([arc.word for arc in arcs if arc.link == OBJECT_LINK], np.int32)
    as_object, as_subject = (
        look_up(*counts.neighbours(FIRST_LINK + 2 * relation, verb)[:2], nouns)
        for relation in (Relation.OBJECT, Relation.SUBJECT)
    )
    least = max(_LEAST_SEEN, _LEAST_SEEN_SHARE * usages.of(verb, VERB).seen)
    return bool(((as_object >= least) & (as_object > as_subject)).any())
