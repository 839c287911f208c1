"""Signals from the wordnets. A link counts by how likely its sense is for both words."""

from lexdb.substitution.blend.links import Links, Product
from lexdb.substitution.blend.signal import signal
from lexdb.support.sparse import normalised, transposed

SUMMARY = "A wordnet links it to the word's senses."
AGAINST = "The wordnets give it less than they do others."


@signal("wordnet.synonym", "It is a usual word for one of the word's senses.")
def synonym(links: Links) -> Product:
    return Product((links.senses, links.members), scale=0.01)


@signal("wordnet.similar", "It names a sense that is similar to one of the word's.")
def similar(links: Links) -> Product:
    return Product((links.senses, links.similar, links.members), scale=0.01)


@signal("wordnet.broader", "It names the class that the word belongs to.")
def broader(links: Links) -> Product:
    return Product((links.senses, links.broader, links.members), scale=0.01)


@signal("wordnet.broader_twice", "It names the class above the word's class.")
def broader_twice(links: Links) -> Product:
    return Product((links.senses, links.broader, links.broader, links.members), scale=0.01)


@signal("wordnet.narrower", "It names a kind of the word.")
def narrower(links: Links) -> Product:
    kinds = normalised(transposed(links.broader))
    return Product((links.senses, kinds, transposed(links.senses)), scale=0.01)


@signal("wordnet.definition", "It is in the word's definition.")
def definition(links: Links) -> Product:
    return Product((links.senses, links.sources.definitions), scale=0.01)


@signal("wordnet.defines", "The word opens its definition.")
def defines(links: Links) -> Product:
    return Product((links.sources.defined_by, transposed(links.senses)), scale=0.05, proposes=False)
