"""One list of senses for each lemma, from all the wordnets and from the meanings with keys."""

import sqlite3
from array import array
from collections import defaultdict
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.senses.twins import Twins
from lexdb.storage.columns import select
from lexdb.storage.profiles import MOST_SENSES
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array
from lexdb.text.base import Language

_WORDNET_SENSES = """
    SELECT word_id, pos, key, synset_id, source_id, count, register, gloss NOT NULL
    FROM senses JOIN synsets ON id = synset_id LEFT JOIN sense_keys USING (synset_id, position)
    ORDER BY source_id, rank, synset_id
"""
# The last column is true of a wordnet's examples, which a starter pools with its other clues.
_MEANINGS = """
    SELECT meanings.id, word_id, pos, key, marks, source_id, frozen OR kind = 'wordnet'
    FROM meanings CROSS JOIN sources ON sources.id = source_id
    WHERE key NOT NULL ORDER BY meanings.id
"""
_REWEIGHTED = """
    SELECT meanings.id, weight FROM sources CROSS JOIN meanings ON source_id = sources.id
    WHERE weight != 1
"""
_DEFINING = (Clue.DEFINING, Clue.OPENING, Clue.EQUIVALENT)


class Senses(NamedTuple):
    """Parallel arrays, with a value for each sense."""

    entry: Array  # the number of its lemma and part of speech
    word: Array  # the id of the lemma, with any capitals that this sense has
    pos: Array
    synset: Array  # or 0, if no wordnet has it
    tagged: Array  # in the wordnet's tagged text
    marks: Array
    source: Array  # the first that has it


class Clues(NamedTuple):
    """The rows of `clues`. An owner is a meaning, or the sense that it has been matched with."""

    owner: Array
    clue: Array
    word: Array
    amount: Array

    def where(self, keep: Array) -> "Clues":
        """Take the rows in a mask, or at some places."""
        at = np.flatnonzero(keep) if keep.dtype == bool else keep
        return Clues(*(column.take(at) for column in self))

    def defining(self, owner: int) -> set[int]:
        """The words that define one owner. The owners have to ascend, as meanings do."""
        bounds = self.owner.searchsorted(np.array([owner, owner + 1], self.owner.dtype))
        own = self.where(np.arange(*bounds))
        return set(own.word[np.isin(own.clue, _DEFINING)].tolist())

    @classmethod
    def read(cls, db: sqlite3.Connection) -> "Clues":
        columns = select(db, "meaning_id,clue,word_id,count", "clues")
        return cls(*(column.astype(np.int32) for column in columns))

    def weighted(self, db: sqlite3.Connection) -> "Clues":
        """Multiply the clues of meanings by their sources' weights. A listing still counts once."""
        if not len(self.owner) or not (rows := db.execute(_REWEIGHTED).fetchall()):
            return self
        meanings, amounts = zip(*rows, strict=True)
        weights = np.ones(max(self.owner.max(), *meanings) + 1)
        weights[list(meanings)] = amounts
        factors = np.where(self.clue == Clue.LISTED, 1, weights[self.owner])
        return self._replace(amount=self.amount * factors)


class Inventory:
    """Senses are numbered as they are added. An *entry* is a lemma in one part of speech."""

    def __init__(
        self, db: sqlite3.Connection, language: Language, words: list[str], clues: Clues
    ) -> None:
        self._words, self._headword = words, language.headword
        self._lemmas: list[str | None] = [None] * len(words)
        self.entries: dict[tuple[str, int], int] = {}
        self.keys: list[str] = []
        self.defining_synset: dict[int, int] = {}  # the first of a sense's synsets with a gloss
        self.added: defaultdict[int, list[int]] = defaultdict(list)  # members from later wordnets
        self._rows = array("q")  # the fields of `Senses` for each sense in turn
        self._by_key: dict[tuple[int, str], int] = {}
        self._twins: Twins | None = None  # if there are several wordnets
        # By entry and synset, the senses that only a later wordnet has.
        self._later: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._add_wordnets(db)
        (last,) = db.execute("SELECT coalesce(max(id), 0) FROM meanings").fetchone()
        self.sense_of_meaning = np.full(last + 1, -1, np.int32)
        self._add_keyed_meanings(db, clues)

    def entry(self, word: int, pos: int) -> int:
        if (lemma := self._lemmas[word]) is None:
            lemma = self._lemmas[word] = self._headword(self._words[word])
        return self.entries.setdefault((lemma, pos), len(self.entries))

    def add(
        self,
        word: int,
        pos: int,
        key: str,
        marks: int,
        source: int,
        synset: int = 0,
        count: int = 0,
    ) -> int:
        entry = self.entry(word, pos)
        self._by_key[entry, key] = len(self.keys)
        self._rows.extend((entry, word, pos, synset, count, marks, source))
        self.keys.append(key)
        return len(self.keys) - 1

    def find(self, word: int, pos: int, key: str) -> int:
        """The sense that has a key, or -1."""
        return self._by_key.get((self.entry(word, pos), key), -1)

    def senses(self) -> Senses:
        return Senses(*np.array(self._rows, np.int64).reshape(-1, len(Senses._fields)).T)

    def _synset(self, sense: int) -> int:
        return self._rows[sense * len(Senses._fields) + Senses._fields.index("synset")]

    def keep(self, wanted: Array) -> None:
        """Drop the other senses, which no wordnet may have. Their meanings are left unmatched."""
        numbers = np.append(np.where(wanted, np.cumsum(wanted) - 1, -1), -1)
        self.sense_of_meaning = numbers[self.sense_of_meaning]
        self.keys = list(compress(self.keys, wanted))
        self._rows = array("q", np.transpose(self.senses())[wanted].tobytes())
        renumbered = numbers.tolist()
        self._by_key = {key: renumbered[sense] for key, sense in self._by_key.items()}

    def in_order(self) -> tuple[Array, Array]:
        """The senses with those of each entry together, and the rank of each there, from 0."""
        senses = self.senses()
        is_named = np.array([not self._words[w].islower() for w in senses.word.tolist()], bool)
        order = np.lexsort((is_named & (senses.tagged == 0), senses.entry))
        entries = senses.entry[order]
        ranks = np.arange(len(order)) - entries.searchsorted(entries)
        return order[ranks < MOST_SENSES], ranks[ranks < MOST_SENSES]

    def _add_wordnets(self, db: sqlite3.Connection) -> None:
        """A later wordnet's sense is an earlier one's if it has its key, or else is its twin."""
        rows = db.execute(_WORDNET_SENSES).fetchall()
        if rows and rows[0][4] != rows[-1][4]:
            self._twins = Twins(db)
        twins = self._twins
        of_word: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        claimed = {(row[4], self.entry(*row[:2]), row[2]) for row in rows} if twins else set()
        for word, pos, key, synset, source, count, register, has_gloss in rows:
            entry = self.entry(word, pos)
            sense = self._by_key.get((entry, key), -1)
            key = key or f"#s{synset}"
            if sense < 0 and twins:
                free = {
                    self._synset(earlier): earlier
                    for earlier in of_word[word, pos]
                    if (source, entry, self.keys[earlier]) not in claimed
                }
                if twin := twins.of_synset(synset, free):
                    self._by_key[entry, key] = sense = free[twin]
                    claimed.add((source, entry, self.keys[sense]))
            if sense < 0:
                sense = self.add(word, pos, key, register, source, synset, count)
                if twins:
                    of_word[word, pos].append(sense)
                    claimed.add((source, entry, key))
                    if source != rows[0][4]:
                        self._later[entry][synset] = sense
            elif twins and not register:
                new = twins.members[synset] - twins.members[self._synset(sense)]
                self.added[sense] += sorted(new - {word, *self.added[sense]})
            if has_gloss:
                self.defining_synset.setdefault(sense, synset)

    def _later_twin(self, clues: Clues, meaning: int, entry: int) -> int:
        """The sense that a later wordnet gives to one that a starter has from a dictionary."""
        free = self._later.get(entry)
        if (
            self._twins
            and free
            and (synset := self._twins.of_meaning(clues.defining(meaning), free))
        ):
            return free.pop(synset)
        return -1

    def _add_keyed_meanings(self, db: sqlite3.Connection, clues: Clues) -> None:
        """A WordNet key that the lemma's wordnet lacks is from another version, and is left out.

        Wordnets repeat one another's examples, so a sense takes those of the first that has any.
        """
        in_wordnets = {entry for entry, key in self._by_key if key[0] == "%"}
        cited_by: dict[int, int] = {}
        for meaning, word, pos, key, marks, source, cites in db.execute(_MEANINGS).fetchall():
            sense = self.find(word, pos, key)
            if sense < 0 and key[0] == "#":
                sense = self._later_twin(clues, meaning, self.entry(word, pos))
            if sense < 0 and (key[0] == "#" or self.entry(word, pos) not in in_wordnets):
                sense = self.add(word, pos, key, marks, source)
            if not cites or cited_by.setdefault(sense, source) == source:
                self.sense_of_meaning[meaning] = sense

    def clues(self, of_meanings: Clues) -> Clues:
        """The clues of the meanings that have a sense, with that sense as their owner."""
        owners = self.sense_of_meaning[of_meanings.owner]
        return of_meanings._replace(owner=owners).where(owners >= 0)
