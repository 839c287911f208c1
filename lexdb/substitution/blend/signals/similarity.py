"""Signals from the word vectors of each part of speech."""

from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "The corpora use it as they use the word."
AGAINST = "The corpora use it otherwise than they use the word."


@signal("similarity.syntax", "It has the same neighbours as the word.")
def syntax(pairs: WordPairs) -> Array:
    return pairs.likeness


@signal("similarity.syntax_squared", "Its neighbours are nearly identical, as an opposite's are.")
def syntax_squared(pairs: WordPairs) -> Array:
    squared: Array = pairs.likeness * pairs.likeness
    return squared


@signal("similarity.topic", "It is found in the same subjects as the word.")
def topic(pairs: WordPairs) -> Array:
    places = pairs.figures.vector
    return pairs.cosines(pairs.figures.lsa, places[pairs.rows], places[pairs.targets])


@signal("similarity.unknown", "It is too rare to have a vector.")
def unknown(pairs: WordPairs) -> Array:
    lacking: Array = pairs.uses == 0
    return lacking
