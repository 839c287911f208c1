"""Signals from bilingual dictionaries."""

from lexdb.substitution.blend.links import Links, Product
from lexdb.substitution.blend.signal import signal
from lexdb.support.sparse import binary, normalised

SUMMARY = "It translates the same foreign words."
AGAINST = "It seldom translates the same foreign words."


@signal("dictionary.agree", "Many dictionaries give it and the word for one foreign word.")
def agree(links: Links) -> Product:
    return Product((links.sources.total(list(map(binary, links.dictionaries))),), scale=0.5)


@signal("dictionary.share", "It has a large share of the word's round trips.")
def share(links: Links) -> Product:
    return Product((links.dictionary_shares,), scale=0.02)


@signal("dictionary.share_each", "It has a large share of them in each dictionary.")
def share_each(links: Links) -> Product:
    shares = links.sources.total(list(map(normalised, links.dictionaries)))
    return Product((shares,), scale=0.1, proposes=False)
