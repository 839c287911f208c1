"""Fit a verb to the place of an idiom, whose own frames the corpora do not count."""

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.storage.grammar_codes import Complement
from lexdb.substitution.fitting import frames, phrases
from lexdb.substitution.fitting.place import Usages
from lexdb.text.target import NO_REPAIR, Repair, Target
from lexdb.text.usage import WITH_PREPOSITION

_MOSTLY = 0.5  # the share of a verb's uses that have an object; set by eye


def repair(usages: Usages, idiom: Target, word: int) -> Repair | None:
    language, frame = usages.language, idiom.complement or Complement.NOTHING
    parts, verb = usages.vocabulary.word_of(word).split(" "), usages.of(word, VERB)
    takes_noun = frame == Complement.OBJECT or frame in WITH_PREPOSITION
    directly = Repair(replaces_marker=frame in WITH_PREPOSITION)
    own = (idiom.lemma or "").partition(" ")[0]  # "fall" does not stand for "fall in love"
    if len(parts) == 1 and parts[0] in (own, *language.modals, *language.auxiliaries):
        return None
    if len(parts) > 1 and phrases.ends_in_preposition(usages, parts, verb, VERB):
        return directly if takes_noun and not phrases.needs_infinitive(usages, parts) else None
    if len(parts) > 1 and parts[-1] not in language.particles:  # another idiom
        selects = (frames.selects(usages.named(parts[-1], p), p, frame) for p in (NOUN, ADJECTIVE))
        return NO_REPAIR if frame == Complement.NOTHING or any(selects) else None
    if frame == Complement.NOTHING:
        return None if frames.needs_object(verb) else NO_REPAIR
    if takes_noun and frames.transitivity(verb) >= _MOSTLY:
        return directly
    if frame != Complement.OBJECT:
        return NO_REPAIR if verb.at_least(frame) >= frames.MAY_BE_OWN else None
    if (last := idiom.passage.forms[idiom.tokens[-1]]) not in usages.prepositions:
        return None
    governs = verb.at_least(Complement.PREPOSITION + usages.prepositions.index(last))
    return Repair(marker=last) if governs >= frames.MAY_BE_OWN else None
