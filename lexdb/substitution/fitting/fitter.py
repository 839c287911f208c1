"""Put the tests together: a substitute fits as it is, or is repaired, or is not offered."""

from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, Tag
from lexdb.storage.grammar_codes import Position
from lexdb.substitution.fitting import frames, phrases, standing, verbs
from lexdb.substitution.fitting.complements import with_complement
from lexdb.substitution.fitting.degrees import is_gradable
from lexdb.substitution.fitting.nouns import fit_noun
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.text.target import NO_REPAIR, Repair, Target


class Fitter:
    def __init__(self, usages: Usages) -> None:
        self._usages = usages

    def place(self, target: Target) -> Place:
        usages, pos, frame, position = self._usages, target.pos, target.complement, target.position
        assert pos is not None
        selected = frame is not None and frames.selects(usages.of(target.word, pos), pos, frame)
        after_much = position == Position.BARE and usages.language.measures_mass(target)
        free = pos == NOUN and position is not None and usages.language.takes_any_number(target)
        compared = pos in (ADJECTIVE, ADVERB) and usages.language.is_compared(target)
        shared, plural = selected and usages.language.shares_frame(target), target.tag == Tag.NNS
        return Place(
            target.word, pos, frame, selected, shared, position, after_much, free, compared, plural
        )

    def repair(self, target: Target, place: Place, word: int) -> Repair | None:
        """What has to change for a word to stand for the target, or None if it cannot."""
        if self._usages.language.conjugates:
            from lexdb.substitution.fitting import japanese

            return japanese.repair(self._usages, target, word)
        if target.kept_particle and not verbs.goes_with(self._usages, word, target.kept_particle):
            return None
        repair, unless_seen = self._judge(place, word)
        seen = unless_seen and verbs.seen_with_object(self._usages, target, word)
        return NO_REPAIR if seen else repair

    def _judge(self, place: Place, word: int) -> tuple[Repair | None, bool]:
        """The repair, and whether none is needed if the word has been seen with the object."""
        usages, language = self._usages, self._usages.language
        parts = usages.vocabulary.word_of(word).split(" ")
        if place.compared and len(parts) == 1 and not is_gradable(usages, word, place.pos):
            return None, False
        if place.pos == ADVERB:
            return NO_REPAIR, False
        usage = usages.of(word, place.pos)
        if len(parts) > 1 and phrases.ends_in_preposition(usages, parts, usage, place.pos):
            if phrases.may_end_in_adverb(usages, place, parts):
                return NO_REPAIR, False
            return phrases.fit_with_preposition(usages, place, parts), False
        if place.pos == NOUN:
            return fit_noun(usages, place, usage, parts), False
        if place.pos == ADJECTIVE:
            placed = standing.is_placed(usages.of(place.word, ADJECTIVE), usage, place.position)
            placed = placed or (
                place.position == Position.PREDICATIVE
                and standing.may_be_predicate(usage)
                and is_gradable(usages, word, ADJECTIVE)
            )
            placed &= language.is_content(parts[0]) or not place.selected
            return with_complement(usages, place, usage) if placed else None, False
        if len(parts) == 1 and parts[0] in language.modals:
            return None, False
        if len(parts) == 1 and parts[0] in language.auxiliaries:
            return verbs.fit_auxiliary(usages, place, parts[0]), False
        if len(parts) > 1 and parts[-1] not in language.particles:
            return phrases.fit_idiom(usages, place, parts), False
        return verbs.fit_verb(usages, place, usage, len(parts) > 1)
