"""Signals from thesauri, and from the user's own lists of synonyms."""

import math

from lexdb.substitution.blend.links import Links, Product
from lexdb.substitution.blend.signal import signal

SUMMARY = "A thesaurus lists it, or you did."
AGAINST = "The thesauri give it less than they do others."
TERM_SCALE = 1 / (math.e - 1)  # so that one listing of a term gives a signal of 1


@signal("thesaurus.lists", "A thesaurus lists it under the word.")
def lists(links: Links) -> Product:
    return Product((links.thesauri,), scale=1)


@signal("thesaurus.given", "People gave it for one of the word's senses.")
def given(links: Links) -> Product:
    return Product((links.by_sense.shares, links.by_sense.given), scale=0.003)


@signal("thesaurus.defined", "It leads a dictionary's definition of the word.")
def defined(links: Links) -> Product:
    return Product((links.by_sense.shares, links.by_sense.defined), scale=0.02)


@signal("thesaurus.terms", "You listed it as a synonym of the word.")
def terms(links: Links) -> Product:
    return Product((links.listed_by("terms"),), scale=TERM_SCALE)
