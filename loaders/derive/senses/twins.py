"""Tell which senses of different wordnets are the same, where their keys do not."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

_ALIKE = 0.5  # the Dice coefficient from which two definitions say the same; set by eye


class Twins:
    """Each method chooses among some synsets, and returns 0 if none of them is a twin."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.members, self._defined = (_words(db, name) for name in ("senses", "definition_words"))

    def of_synset(self, synset: int, others: Iterable[int]) -> int:
        """A twin has the same synonyms, or is defined in much the same words.

        If the word has no synonyms and a definition is missing, nothing tells the two apart.
        """
        members, defined = self.members[synset], self._defined[synset]

        def likeness(other: int) -> float:
            is_telling = len(members) > 1 or not (defined and self._defined[other])
            return _dice(defined, self._defined[other]) + (
                is_telling and members == self.members[other]
            )

        return _best({other: likeness(other) for other in others})

    def of_meaning(self, defined: set[int], synsets: Iterable[int]) -> int:
        """The twin of a dictionary's meaning, which is `defined` by some words."""
        return _best({synset: _dice(defined, self._defined[synset]) for synset in synsets})


def _words(db: sqlite3.Connection, table: str) -> defaultdict[int, set[int]]:
    found: defaultdict[int, set[int]] = defaultdict(set)
    for synset, word in db.execute(f"SELECT synset_id, word_id FROM {table}"):
        found[synset].add(word)
    return found


def _dice(first: set[int], second: set[int]) -> float:
    return 2 * len(first & second) / max(len(first) + len(second), 1)


def _best(likeness: dict[int, float]) -> int:
    alike = [synset for synset, value in likeness.items() if value >= _ALIKE]
    return max(alike, key=likeness.__getitem__, default=0)
