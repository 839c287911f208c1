"""Signals from what dictionaries say of a word as a whole, and not of one wordnet sense."""

from typing import NamedTuple

from lexdb.loaders.derive.description.sense_use import endings
from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.topics import Topics
from lexdb.support.sparse import Matrix, binary, row_numbers, strongest, transposed, with_values

_DEFINED_WORDS = 100  # kept of the words that one word helps to define; set by eye


class Entries(NamedTuple):
    topics: Topics


@signal("dictionary.other", "It is in a definition of the word that no wordnet sense matches.")
def other(entries: Entries) -> Matrix:
    words, synsets, others, _ = entries.topics.wordnet.defining_clues
    return binary(entries.topics.roles.evidence(words[synsets == 0], others[synsets == 0], 1))


@signal("wordnet.defines", "The word is in its definition.")
def defines(entries: Entries) -> Matrix:
    roles, wordnet = entries.topics.roles, entries.topics.wordnet
    defined = transposed(wordnet.shares @ wordnet.definitions)
    wanted = (roles.described & ~roles.settled)[row_numbers(defined)] & roles.usable[
        defined.indices
    ]
    return strongest(with_values(defined, defined.data * wanted), _DEFINED_WORDS)


@signal("patterns.ending", "It is the noun that the word ends with, as 学校 is for 小学校.")
def ending(entries: Entries) -> Matrix:
    return endings(entries.topics.roles)
