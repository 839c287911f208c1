"""The part of the `arrays` table that says what each word takes and how it stands."""

from typing import NamedTuple

import numpy as np

from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import NOUN
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar_codes import LINKS
from lexdb.support.arrays import Array

SLOT_DIMENSIONS = 128  # the first, and so the strongest, of those of the nouns' syntax vectors
SLOT_LENGTH = 4 * VECTOR_LENGTH  # of a stored slot vector


class Grammar(NamedTuple):
    """A *use* is a lemma in one part of speech. Use 0 stands for every one that has no counts.

    A *slot* is a word with one of its links, such as the objects of "bake". Its vector is the mean
    of those of the nouns that fill it. Slot 0 stands for every one that was seen too seldom.
    """

    use: Array  # [row, pos], where a row is that of `WordFigures`
    labels: Array  # [row, pos]: the bits of its `Label`s, decided from dictionaries and counts
    uses_seen: Array  # by use: how often it was seen
    frame_shares: Array  # [use, frame]: the share of those with each `Complement` and `Position`
    usual_shares: Array  # [pos, frame]: the same for a typical word
    slot_keys: Array  # sorted: row * LINKS + link
    slots_seen: Array  # by slot: how many arcs it has
    slot_vectors: Array

    def slots(self, rows: Array | int, links: Array | int) -> Array:
        keys = np.asarray(rows * LINKS + links, self.slot_keys.dtype)
        places = self.slot_keys.searchsorted(keys)
        found: Array = places * (self.slot_keys.take(places, mode="clip") == keys)
        return found

    def slot(self, row: int, link: int) -> int:
        """The same for one slot, without the cost of making arrays."""
        keys, key = self.slot_keys, row * LINKS + link
        place = int(keys.searchsorted(keys.dtype.type(key)))
        return place if place < len(keys) and keys.item(place) == key else 0

    def vectors(self, slots: Array | list[int] | int) -> Array:
        """Some slots' vectors, at length 1."""
        vectors = self.slot_vectors.take(slots, axis=0).astype(np.float32)
        vectors *= 1 / SLOT_LENGTH
        return vectors


def noun_vectors(figures: WordFigures, rows: Array | int) -> Array:
    """Some nouns' vectors, to compare with those of slots."""
    vectors = figures.syntax[figures.syntax_vector[rows, NOUN], :SLOT_DIMENSIONS]
    return np.asarray(vectors * np.float32(1 / VECTOR_LENGTH))
