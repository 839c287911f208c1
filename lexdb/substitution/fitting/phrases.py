"""Fit a phrase that the corpora do not count as one word, such as "lead to" or "take part"."""

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.storage.grammar_codes import Complement
from lexdb.substitution.fitting import frames
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.substitution.fitting.prepositions import ALIKE, likeness
from lexdb.text.target import NO_REPAIR, Repair
from lexdb.text.usage import WITH_OBJECT, WITH_PREPOSITION, WITHOUT_OBJECT, Usage

_GOVERNS = 0.015  # the share of a verb's uses that have a preposition; set by eye
_MOSTLY_INFINITIVE = 10  # how many times as often "to" has a verb as a noun after it; set by eye


def ends_in_preposition(usages: Usages, parts: list[str], phrase: Usage, pos: int) -> bool:
    """A word such as "on" is a particle if the corpora use the phrase mostly as one verb."""
    language, last = usages.language, parts[-1]
    if pos == VERB and last not in language.particles:
        return language.is_preposition(last)
    if last not in usages.prepositions:
        return False
    verb = usages.named(parts[0], VERB)
    governed = verb.seen * verb.shares[Complement.PREPOSITION + usages.prepositions.index(last)]
    return pos != VERB or len(parts) > 2 or phrase.seen < governed / 2


def needs_infinitive(usages: Usages, parts: list[str]) -> bool:
    """No noun can follow the "to" of "want to", as one can that of "lead to"."""
    if parts[1:] != ["to"] or "to" not in usages.prepositions:
        return False
    shares = usages.named(parts[0], VERB).shares
    with_noun = shares[Complement.PREPOSITION + usages.prepositions.index("to")]
    return shares[Complement.TO] > _MOSTLY_INFINITIVE * with_noun


def may_end_in_adverb(usages: Usages, place: Place, parts: list[str]) -> bool:
    """The "by" of "get by" needs no noun, since "get" does not govern it as "abide" does."""
    if place.selected or len(parts) != 2:
        return False
    if place.frame not in WITHOUT_OBJECT:
        return False
    if parts[1] not in usages.language.adverb_prepositions:
        return False
    frame = Complement.PREPOSITION + usages.prepositions.index(parts[1])
    return usages.named(parts[0], VERB).at_most(frame) < _GOVERNS


def fit_with_preposition(usages: Usages, place: Place, parts: list[str]) -> Repair | None:
    """A phrase such as "lead to" needs a noun, and has no room for another preposition."""
    frame, last, own = place.frame, parts[-1], usages.of(place.word, place.pos)
    if frame is None:
        return NO_REPAIR
    if place.pos == VERB and frame != Complement.TO and needs_infinitive(usages, parts):
        return None
    if frame in WITH_OBJECT:
        return None if place.selected else NO_REPAIR
    if frame == Complement.NOTHING:
        # A verb that needs an object has it elsewhere, as in "the plan that they discussed".
        return NO_REPAIR if place.pos == VERB and frames.needs_object(own) else None
    if frame not in WITH_PREPOSITION:
        joins = frame in (Complement.ING, Complement.QUESTION)
        joins = joins or (frame == Complement.TO and last == "to")
        return NO_REPAIR if joins else None
    given, cosine = frame - Complement.PREPOSITION, 0.0
    if last == usages.prepositions[given]:
        return Repair(replaces_marker=True)
    if len(parts) == 2 and last in usages.prepositions:
        head = usages.named(parts[0], place.pos).row
        cosines = likeness(usages.grammar, place.pos, own.row, given, head)
        cosine = float(cosines[usages.prepositions.index(last)])
    least = frames.MAY_BE_OWN if cosine else frames.SURELY_OWN
    fits = own.at_least(frame) >= least and (cosine >= ALIKE or not cosine)
    return Repair(replaces_marker=True) if fits else None


def fit_idiom(usages: Usages, place: Place, parts: list[str]) -> Repair | None:
    """A phrase such as "take part" or "make sure" takes what its last word does."""
    share_as, frame, last = usages.vocabulary.share_as, place.frame, parts[-1]
    is_noun = share_as(last, NOUN) > share_as(last, ADJECTIVE)
    if frame in WITH_OBJECT:
        # "Set free" has room for an object, but "take place" and "get lost" have none.
        verb = usages.named(parts[0], VERB)
        shares = verb.shares
        room = not is_noun and shares[Complement.OBJECT_ADJECTIVE] > shares[Complement.ADJECTIVE]
        if len(parts) == 3 and parts[1] in usages.prepositions:  # "take into account"
            given = usages.prepositions.index(parts[1])
            after_object = shares[Complement.OBJECT_PREPOSITION + given]
            room = after_object > 2 * shares[Complement.PREPOSITION + given]
        return NO_REPAIR if room and not place.selected else None
    if frame is None or not place.selected:
        return NO_REPAIR
    own, word = usages.of(place.word, VERB), usages.named(last, NOUN if is_noun else ADJECTIVE)
    return NO_REPAIR if word.seen and frames.takes(own, word, frame) else None
