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
    position = place.position
    head = parts[usages.language.head(parts, NOUN) if len(parts) > 1 else 0]
    if len(parts) > 1 and not noun.seen:
        noun = usages.named(head, NOUN)
    repair = with_complement(usages, place, noun)
    if repair is not None and place.plural and len(parts) == 1 and not _inflects(usages, noun):
        return repair._replace(as_mass=True) if place.any_number else None
    if repair is None or position is None:
        return repair
    if position != Position.PLURAL and _is_plural(usages, head, noun):
        return repair if place.any_number and position != Position.COUNTED else None
    if not place.binds or standing.can_stand(noun, position):
        return repair
    if not place.any_number:
        return None
    if position == Position.BARE:
        return repair._replace(as_plural=True) if standing.has_plural(noun) else None
    # A noun such as "work" means one thing with "a" and another without, so it is withheld.
    return repair._replace(as_mass=True) if standing.is_mostly_mass(noun) else None


def _inflects(usages: Usages, noun: Usage) -> bool:
    if standing.has_plural(noun):
        return True
    figures = usages.figures
    plurals = figures.occurrences[figures.first.item(noun.row, Tag.NNS)]
    return bool(usages.language.can_inflect(Tag.NNS, plurals, figures.frequency[noun.row, NOUN]))


def _is_plural(usages: Usages, form: str, noun: Usage) -> bool:
    """Dictionaries list "bags" and "things" as lemmas, but they agree as plurals do."""
    singular = noun.shares[Position.COUNTED] + noun.shares[Position.BARE]
    return noun.cautious(singular) < _SINGULAR and any(
        r.tag == Tag.NNS and r.lemma != form for r in usages.vocabulary.analyses(form)
    )
