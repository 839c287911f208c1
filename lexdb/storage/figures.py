"""The `arrays` table: figures about every word, as arrays that a query indexes."""

import sqlite3
from typing import NamedTuple, TypeVar

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.database import is_refresh_due
from lexdb.support.arrays import Array

# Counts are scaled as if the corpora had this many tokens, which is about the starter's size, so
# that one set of weights suits every database. A small corpus is scaled up only so far.
_STANDARD_TOKENS = 1e8
_MOST_SCALING = 20

# What a user's layer changes in an array is stored under its name and this ending. If only some
# rows change or are added, their places are stored under that name and the second ending.
CHANGES, PLACES = ".changes", ".places"

Arrays = TypeVar("Arrays", bound=NamedTuple)


class WordFigures(NamedTuple):
    """Each lemma has a row, and row 0 stands for every word that has none.

    `row` and `occurrences` are indexed by word id, and the arrays after them by row.
    """

    tokens: Array  # one number: the size of the corpora, each multiplied by its weight
    row: Array
    occurrences: Array  # of the form itself, with each corpus multiplied by its weight
    word: Array  # the word's id
    parts: Array  # [row, pos]: whether a dictionary gives it this part of speech
    frequency: Array  # [row, pos]: the occurrences of all its forms
    senses: Array  # [row, pos]: how many senses the wordnets give it
    domain: Array  # ln(its rate in the user's corpora / its rate in the starter)
    spread: Array  # 0 if every corpus uses it alike, and below 0 if some lack it
    register: Array  # the bits of `Register`
    named: Array  # the share of its occurrences that have a capital inside a sentence
    length: Array  # in words
    first: Array  # [row, tag]: the id of its first token in this inflection, or 0
    last: Array  # [row, tag]: the same for its last token
    nearby_scale: Array  # two words' product is how often chance would put them near each other
    vector: Array  # its row in `lsa`, or 0
    lsa: Array
    syntax_vector: Array  # [row, pos]: its row in `syntax`, or 0
    syntax: Array

    @property
    def per_100m(self) -> float:
        """What to multiply a count by to get its count in 100M tokens."""
        return min(_STANDARD_TOKENS / float(self.tokens), _MOST_SCALING)

    def in_all_forms(self, rows: Array) -> Array:
        """The occurrences of some lemmas, in any part of speech."""
        nouns, verbs, adjectives, adverbs = self.frequency.take(rows, axis=0).T
        return np.asarray(nouns + verbs + adjectives + adverbs)

    def topics(self, vectors: Array) -> Array:
        """Some rows of `lsa`, scaled to length 1."""
        topics = self.lsa.take(vectors, axis=0).astype(np.float32)
        topics *= 1 / VECTOR_LENGTH
        return topics

    def usual_syntax_vector(self, rows: Array | slice) -> Array:
        """The row in `syntax` of each word's commonest part of speech."""
        usual = self.frequency[rows].argmax(axis=1, keepdims=True)
        return np.take_along_axis(self.syntax_vector[rows], usual, axis=1)[:, 0]

    def can_be(self, word: int, pos: int | None) -> bool:
        """Whether a word may have a part of speech. One that no dictionary has may have any."""
        parts = self.parts[self.row[word]]
        return bool(parts[pos] or not parts.any())


def cosines(vectors: Array, first: Array, second: Array) -> Array:
    """The cosine of each pair of rows of `lsa` or `syntax`."""
    these, those = vectors.take(first, axis=0), vectors.take(second, axis=0)
    if those.ndim == 1:  # one row against all the others
        dots: Array = these.astype(np.float32).dot(those.astype(np.float32))
    else:
        dots = np.einsum("...i,...i->...", these, those, dtype=np.float32)
    return dots * np.float32(VECTOR_LENGTH**-2)


def _rows(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, rowid FROM arrays").fetchall())


def _read(db: sqlite3.Connection, row: int) -> Array:
    with db.blobopen("arrays", "data", row, readonly=True) as blob:  # SELECT would need two copies
        return blobs.decode_array(blob)


def read_stored(db: sqlite3.Connection, kind: type[Arrays]) -> Arrays:
    """The arrays that are a named tuple's fields, without the changes of a user's layer."""
    rows = _rows(db)
    return kind._make(_read(db, rows[name]) for name in kind._fields)


def read_arrays(db: sqlite3.Connection, kind: type[Arrays]) -> Arrays | None:
    """The same with those changes, or None if a refresh has yet to make them."""
    if not (rows := _rows(db)) or is_refresh_due(db):
        return None
    arrays = []
    for name in kind._fields:
        if (changed := name + CHANGES) in rows and changed + PLACES not in rows:
            arrays.append(_read(db, rows[changed]))
            continue
        array = _read(db, rows[name])
        if changed in rows:
            places, values = _read(db, rows[changed + PLACES]), _read(db, rows[changed])
            array = np.concatenate((array, values[places >= len(array)]))
            array[places] = values
        arrays.append(array)
    return kind._make(arrays)


def read_figures(db: sqlite3.Connection) -> WordFigures | None:
    return read_arrays(db, WordFigures)
