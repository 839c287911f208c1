"""Signals from the descriptors of the things that are most like a topic."""

from typing import NamedTuple

from lexdb.loaders.derive.description.signal import signal
from lexdb.support.sparse import Matrix


class Borrowed(NamedTuple):
    """Each matrix has a row for each of some topics."""

    words: Matrix
    broader: Matrix
    widely: Matrix
    relatives: Matrix
    field: Matrix


@signal("similar.words", "It describes similar words.")
def words(borrowed: Borrowed) -> Matrix:
    return borrowed.words


@signal("similar.broader", "It names the class of similar words.")
def broader(borrowed: Borrowed) -> Matrix:
    return borrowed.broader


@signal("similar.widely", "It describes many of a wider circle of similar words.")
def widely(borrowed: Borrowed) -> Matrix:
    return borrowed.widely


@signal("similar.relatives", "It describes many things of the same class.")
def relatives(borrowed: Borrowed) -> Matrix:
    return borrowed.relatives


@signal("similar.field", "It describes many things that WordNet files in the same field.")
def field(borrowed: Borrowed) -> Matrix:
    return borrowed.field
