"""Put the tests together: a substitute fits as it is, or is repaired, or is not offered."""

from collections.abc import Callable
from functools import partial

from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB, Tag
from lexdb.storage.grammar_codes import Position
from lexdb.storage.reader import LARGE_ANSWERS, cached
from lexdb.substitution.fitting import frames, idioms, phrases, standing, verbs
from lexdb.substitution.fitting.complements import with_complement
from lexdb.substitution.fitting.degrees import is_gradable
from lexdb.substitution.fitting.nouns import fit_noun
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.text.caching import Memo
from lexdb.text.target import NO_REPAIR, Repair, Target
from lexdb.text.usage import WITH_PREPOSITION

_PLACES_KEPT = 1_000  # set by timing a batch


class Fitter:
    def __init__(self, usages: Usages) -> None:
        self._usages, self._word_of = usages, usages.vocabulary.word_of
        self._repairs = cached(
            _PLACES_KEPT, lambda place: Memo(partial(self._repair, place), LARGE_ANSWERS)
        )
        self._verb_repairs = cached(
            _PLACES_KEPT, lambda place: Memo(partial(self._repair_verb, place), LARGE_ANSWERS)
        )

    def judge(self, target: Target) -> Callable[[int], Repair | None]:
        """For any word, what has to change for it to stand for the target, or None if it cannot."""
        if self._usages.language.conjugates:
            from lexdb.substitution.fitting import japanese

            return partial(japanese.repair, self._usages, target)
        if target.is_idiom:
            return partial(idioms.repair, self._usages, target)
        place = self._place(target)
        if target.pos == VERB:
            return partial(self._with_object, target, self._verb_repairs(place))
        repairs: Memo[int, Repair | None] = self._repairs(place)
        return repairs.__getitem__

    def _place(self, target: Target) -> Place:
        pos, frame, position = target.pos, target.complement, target.position
        assert pos is not None
        language, own = self._usages.language, self._usages.of(target.word, pos)
        selected = frame is not None and frames.selects(own, pos, frame)
        binds = free = False
        if pos == NOUN and position is not None:
            binds = standing.binds(own, position, language.measures_mass(target))
            free = language.takes_any_number(target)
        matters = selected or pos == VERB or (pos == ADJECTIVE and frame in WITH_PREPOSITION)
        return Place(
            target.word if matters else 0,
            pos,
            frame if matters or pos == ADJECTIVE else None,
            selected,
            selected and language.shares_frame(target),
            position,
            binds,
            standing.least_placed(own, position),
            free,
            pos in (ADJECTIVE, ADVERB) and language.is_compared(target),
            target.tag == Tag.NNS,
        )

    def _repair(self, place: Place, word: int) -> Repair | None:
        """For a noun, an adjective or an adverb."""
        usages, pos, parts = self._usages, place.pos, self._word_of(word).split(" ")
        if place.compared and len(parts) == 1 and not is_gradable(usages, word, pos):
            return None
        if pos == ADVERB:
            return NO_REPAIR
        usage = usages.of(word, pos)
        if pos == NOUN:
            return fit_noun(usages, place, usage, parts)
        if len(parts) > 1 and phrases.ends_in_preposition(usages, parts, usage, pos):
            return phrases.fit_with_preposition(usages, place, parts)
        placed = standing.is_placed(usage, place) or (
            place.position == Position.PREDICATIVE
            and standing.may_be_predicate(usage)
            and is_gradable(usages, word, ADJECTIVE)
        )
        placed = placed and (not place.selected or usages.language.is_content(parts[0]))
        return with_complement(usages, place, usage) if placed else None

    def _with_object(
        self, target: Target, repairs: Memo[int, tuple[Repair | None, bool]], verb: int
    ) -> Repair | None:
        """The target's own particle and object can overrule what its place says of a verb."""
        if target.kept_particle and not verbs.goes_with(self._usages, verb, target.kept_particle):
            return None
        repair, unless_seen = repairs[verb]
        seen = unless_seen and verbs.seen_with_object(self._usages, target, verb)
        return NO_REPAIR if seen else repair

    def _repair_verb(self, place: Place, verb: int) -> tuple[Repair | None, bool]:
        """The repair, and whether none is needed if the verb has been seen with the object."""
        usages, language = self._usages, self._usages.language
        usage, parts = usages.of(verb, VERB), self._word_of(verb).split(" ")
        if len(parts) == 1:
            if parts[0] in language.modals:
                return None, False
            if parts[0] in language.auxiliaries:
                return verbs.fit_auxiliary(usages, place, parts[0]), False
        elif phrases.ends_in_preposition(usages, parts, usage, VERB):
            if phrases.may_end_in_adverb(usages, place, parts):
                return NO_REPAIR, False
            return phrases.fit_with_preposition(usages, place, parts), False
        elif parts[-1] not in language.particles:
            return phrases.fit_idiom(usages, place, parts), False
        return verbs.fit_verb(usages, place, usage, len(parts) > 1)
