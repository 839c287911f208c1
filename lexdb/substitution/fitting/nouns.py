"""Fit a noun to the target's determiner and number."""

from lexdb.storage.codes import NOUN, Tag
from lexdb.storage.grammar_codes import Position
from lexdb.substitution.fitting import standing
from lexdb.substitution.fitting.complements import with_complement
from lexdb.substitution.fitting.place import Place, Usages
from lexdb.text.target import Repair
from lexdb.text.usage import Usage

_SINGULAR = 0.05  # the share of its uses from which a noun in -s is a singular too; set by eye


def fit_noun(usages: Usages, place: Place, noun: Usage, parts: list[str]) -> Repair | None:
    position, head = place.position, parts[usages.language.head(parts, NOUN)]
    if len(parts) > 1 and not noun.seen:
        noun = usages.named(head, NOUN)
    repair = with_complement(usages, place, noun)
    if repair is None or position is None:
        return repair
    if position != Position.PLURAL and _is_plural(usages, head, noun):
        return repair if place.any_number and position != Position.COUNTED else None
    if standing.can_stand(usages.of(place.word, NOUN), noun, position, place.after_much):
        return repair
    if not place.any_number:
        return None
    if position == Position.BARE:
        return repair._replace(as_plural=True) if standing.has_plural(noun) else None
    # A noun such as "work" means one thing with "a" and another without, so it is withheld.
    return repair._replace(as_mass=True) if standing.is_mass(noun) else None


def _is_plural(usages: Usages, form: str, noun: Usage) -> bool:
    """Dictionaries list "bags" and "things" as lemmas, but they agree as plurals do."""
    plural = any(r.tag == Tag.NNS and r.lemma != form for r in usages.vocabulary.analyses(form))
    return plural and noun.at_least(Position.COUNTED, Position.BARE) < _SINGULAR
