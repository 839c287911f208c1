"""Signals that compare a candidate with one sense. Their sum is stored for each such pair."""

import numpy as np

from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.substitution.blend.links import Product, SenseLinks
from lexdb.substitution.blend.senses import SensePairs
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array, row_dots
from lexdb.support.sparse import normalised, strongest, transposed

# How many links of each word are followed. These bound the memory and time of a build.
_CLOSE_KIN, _KIN, _LISTED, _FIRST_STEP = 15, 32, 400, 20


@signal("affinity.member", "It is a usual word for the sense.")
def member(given: SenseLinks) -> Product:
    return Product((given.words.synsets, given.links.members), scale=0.05)


@signal("affinity.similar", "It names a similar sense.")
def similar(given: SenseLinks) -> Product:
    return Product((given.words.synsets, given.links.similar, given.links.members), scale=0.05)


@signal("affinity.broader", "It is a usual word for the class that the sense belongs to.")
def broader(given: SenseLinks) -> Product:
    return Product((given.words.synsets, given.links.broader, given.links.members), scale=0.05)


@signal("affinity.narrower", "It names a kind of the sense.")
def narrower(given: SenseLinks) -> Product:
    kinds = normalised(transposed(given.links.broader))
    return Product((given.words.synsets, kinds, transposed(given.links.senses)), scale=0.02)


@signal("affinity.definition", "It is in a definition of the sense.")
def definition(given: SenseLinks) -> Product:
    own = given.words.synsets @ given.links.sources.definitions
    return Product((own + given.words.defined,), scale=0.1)


@signal("affinity.given", "People gave it for the sense.")
def people(given: SenseLinks) -> Product:
    return Product((given.words.given,), scale=0.01)


@signal("affinity.kin", "The sources together put it close to the sense.")
def kin(given: SenseLinks) -> Product:
    return Product((given.words.kin,), scale=0.01)


@signal("affinity.listed", "A thesaurus lists it under the words that are close to the sense.")
def listed(given: SenseLinks) -> Product:
    lists = strongest(given.links.thesauri, _LISTED).minimum(1)
    return Product((strongest(given.words.kin, _KIN), lists), scale=0.1)


@signal("affinity.dictionary", "It translates the same foreign words as those words do.")
def dictionary(given: SenseLinks) -> Product:
    close = strongest(given.words.kin, _CLOSE_KIN)
    return Product((close, given.links.dictionary_shares), scale=0.003)


@signal("affinity.two_steps", "It is a synonym of those words' synonyms.")
def two_steps(given: SenseLinks) -> Product:
    first = strongest(given.words.kin, _CLOSE_KIN) @ given.links.step
    return Product((strongest(first, _FIRST_STEP), given.links.step), scale=0.002)


@signal("affinity.collocates", "It goes with the words that the sense goes with.")
def collocates(given: SenseLinks) -> Product:
    return Product((given.words.collocates, given.words.fillers), scale=0.01)


@signal("affinity.usage", "The corpora use it as they do the words that are close to the sense.")
def usage(pairs: SensePairs) -> Array:
    places = pairs.figures.syntax_vector[pairs.rows, pairs.pos]
    cosines = (
        row_dots(pairs.words.usage, pairs.senses, pairs.figures.syntax, places) / VECTOR_LENGTH
    )
    return np.asarray(cosines * (1 - cosines.clip(0) / 2))  # the last of the likeness adds little


@signal("affinity.subject", "It belongs to the subject of the sense.")
def subject(pairs: SensePairs) -> Array:
    places = pairs.figures.vector[pairs.rows]
    return row_dots(pairs.words.subject, pairs.senses, pairs.figures.lsa, places) / VECTOR_LENGTH
