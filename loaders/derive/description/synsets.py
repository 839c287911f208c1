"""What the wordnets and dictionaries say of each sense, as sparse matrices."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description import sense_use
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.storage.codes import Link
from lexdb.storage.columns import select
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array
from lexdb.support.sparse import (
    Matrix,
    binary,
    matrix,
    normalised,
    row_numbers,
    sample,
    strongest,
    transposed,
    with_values,
)

# WordNet's sense keys file each sense under a numbered field. These are some of those of nouns.
ANIMAL, ARTIFACT, BODY, FOOD, OBJECT, PERSON, PLANT, SUBSTANCE = 5, 6, 8, 13, 17, 18, 20, 27
ACT = 4
TANGIBLE = (ANIMAL, ARTIFACT, BODY, FOOD, OBJECT, PLANT, SUBSTANCE)
FIELDS = 45

# All of these were set by eye.
_FIRST_SENSE = 4  # the sense of rank r counts 4 / r, plus the square root of its tagged count
_NOT_PROMINENT = 0.7  # how much a word counts that opens no clause of its definition
_LEVELS, _PER_LEVEL = 7, 0.85  # how far above the parent to look, and the discount for each level
_NAMES = 3  # the members that name a synset, so that one class does not fill a list
_WELL_KNOWN = 6  # the ln of the uses at which a word names its synset in full
_VAGUE = 0.04  # a class says nothing if this share of a large wordnet's synsets are below it
_OFTEN_PART = 0.02  # the share of the parts of one field that must be in another
_FEW_SYNSETS = 5000  # a smaller wordnet is taken to have this many

_SENSES = """senses JOIN synsets ON synsets.id = synset_id AND register = 0
    JOIN sources ON sources.id = source_id LEFT JOIN sense_keys USING (synset_id, position)"""
_FIELD = "iif(key LIKE '\\%%' ESCAPE '\\', CAST(substr(key, 4, 2) AS INTEGER), 0)"
# The clues of the meanings that were matched with a sense, which may be in no wordnet.
_CLUES = """sources CROSS JOIN meanings AS m ON m.source_id = sources.id AND NOT frozen
    JOIN meaning_senses AS matched ON matched.meaning_id = m.id
    JOIN known_senses AS k ON k.id = sense_id AND k.marks & 7 = 0
    JOIN clues AS c ON c.meaning_id = m.id AND clue IN ({})"""


class Senses(NamedTuple):
    """Parallel arrays, with a value for each wordnet sense of a word that is described."""

    words: Array
    synsets: Array
    pos: Array
    likelihoods: Array


class Clues(NamedTuple):
    """Parallel arrays: a word and a synset, which may be 0, and a word that goes with them."""

    words: Array
    synsets: Array
    others: Array
    amounts: Array


class Synsets:
    """Matrices whose products lead from a synset, through its relatives, to descriptors."""

    def __init__(self, roles: WordRoles, titles: Array) -> None:
        self.roles, db, size = roles, roles.db, roles.corpora.size
        (self.size,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM synsets").fetchone()
        words, ids, pos, rank, count, position, frozen, fields = select(
            db,
            "word_id,synset_id,pos,rank,count,position,frozen,field",
            f"(SELECT word_id, synset_id, pos, rank, count, position, frozen, {_FIELD} AS field "
            f"FROM {_SENSES})",
        )
        words = roles.standard[words]
        self.pos, self.fields = np.zeros((2, self.size), int)
        self.pos[ids] = pos
        np.maximum.at(self.fields, ids, np.minimum(fields, FIELDS - 1))
        likelihood = np.sqrt(count) + _FIRST_SENSE / np.maximum(rank, 1)

        # Synsets by words.
        self.members = matrix(ids, words, 1 / (1 + position), (self.size, size))
        defined, defining, prominence = select(
            db, "synset_id,word_id,prominence", "definition_words"
        )
        weights = np.where(prominence, 1, _NOT_PROMINENT)
        self.definitions = matrix(defined, roles.standard[defining], weights, (self.size, size))
        self.prominent = with_values(self.definitions, self.definitions.data >= 1)
        # Synsets by synsets.
        self.up = self.links(Link.HYPERNYM, Link.INSTANCE_OF)
        self.parts = self.links(Link.PART, Link.SUBSTANCE)
        # Words by synsets.
        self.shares = normalised(matrix(words, ids, likelihood, (size, self.size)))
        # What the starter's wordnet says of a word is in the starter's ranking of it already.
        likelihood *= roles.described[words] & ~((frozen > 0) & roles.settled[words])
        own = matrix(words, ids, likelihood, (size, self.size))
        own = with_values(own, own.data)
        if not count.any():
            usage = sense_use.usage(roles, self.members, self.definitions, self.up)
            self.shares = normalised(usage)
            own = sense_use.with_lent_senses(roles, normalised(own * usage), titles) * _FIRST_SENSE
        own.sort_indices()
        self.senses = Senses(row_numbers(own), own.indices, self.pos[own.indices], own.data)
        self.names = self._names()

    def _names(self) -> Matrix:
        """A synset is named by its common members that mostly have this sense."""
        names = transposed(self.shares)
        familiarity = np.log1p(self.roles.frequency[names.indices]) / _WELL_KNOWN
        merit = np.sqrt(names.data * familiarity) * self.roles.usable[names.indices]
        return strongest(with_values(names, merit), _NAMES)

    def links(self, *relations: Link) -> Matrix:
        among = ",".join(str(relation.value) for relation in relations)
        ends = select(
            self.roles.db, "synset_id,target_id", f"synset_links WHERE relation IN ({among})"
        )
        return matrix(ends[0], ends[1], 1, (self.size, self.size))

    @cached_property
    def above(self) -> Matrix:
        """The classes above each synset's parents. One that holds nearly everything is left out."""
        level, found = self.up @ self.up, 0 * self.up
        for depth in range(_LEVELS):
            found, level = found + level * _PER_LEVEL**depth, level @ self.up
        below = np.bincount(found.indices, minlength=self.size)
        is_specific = below < _VAGUE * max(self.size, _FEW_SYNSETS)
        return with_values(found, np.minimum(found.data, 1) * is_specific[found.indices])

    @cached_property
    def field_shares(self) -> Matrix:
        """Words by fields: the share of a word's use that is in each."""
        every = np.arange(self.size)
        return self.shares @ matrix(every, self.fields, 1, (self.size, FIELDS))

    @cached_property
    def defines_things(self) -> Array:
        """For each word, the share of the definitions that have it which are of tangible things."""
        is_tangible = np.isin(self.fields, TANGIBLE).astype(np.float32)
        return np.asarray(is_tangible @ self.definitions / (self.definitions.sum(axis=0) + 2))

    @cached_property
    def names_parts(self) -> Array:
        """For each word, the share of its use that is for a part, or for a kind of part."""
        is_part = np.bincount(self.parts.indices, minlength=self.size) > 0
        return np.asarray(self.shares @ np.maximum(is_part, self.up @ is_part > 0))

    @cached_property
    def part_fields(self) -> Array:
        """Fields by fields: whether a tangible thing of the first often has parts in the second."""
        counts = np.zeros((FIELDS, FIELDS))
        np.add.at(
            counts, (self.fields[row_numbers(self.parts)], self.fields[self.parts.indices]), 1
        )
        counts *= np.isin(np.arange(FIELDS), TANGIBLE)[:, None]
        return np.asarray(counts > _OFTEN_PART * counts.sum(axis=1, keepdims=True))

    def clues(self, *kinds: Clue) -> Clues:
        source = _CLUES.format(",".join(str(kind.value) for kind in kinds))
        words, synsets, others, amounts = select(
            self.roles.db, "k.word_id,k.synset_id,c.word_id,c.count", source
        )
        return Clues(self.roles.standard[words], synsets, self.roles.standard[others], amounts)

    def of_senses(self, clues: Clues) -> Matrix:
        """Senses by words, from the clues that belong to one of `senses`."""
        words, synsets, size = self.senses.words, self.senses.synsets, self.roles.corpora.size
        numbers = matrix(words, synsets, np.arange(1, len(words) + 1), (size, self.size), np.int32)
        places = sample(numbers, clues.words, clues.synsets).astype(int) - 1
        keep = places >= 0
        return matrix(places[keep], clues.others[keep], clues.amounts[keep], (len(words), size))

    @cached_property
    def defining_clues(self) -> Clues:
        return self.clues(Clue.DEFINING, Clue.OPENING, Clue.EQUIVALENT)

    @cached_property
    def profiles(self) -> Matrix:
        """Senses by words: what each sense is about, apart from the word itself."""
        up, own = self.up, self.senses.synsets
        related = self.links(Link.SIMILAR, Link.RELATED, Link.TOPIC, Link.PART)
        around = normalised(related + transposed(related) + transposed(up))
        names = normalised(self.names)
        parts = (
            (1, self.definitions[own]),
            (0.7, binary(self.members[own])),
            (0.7, up[own] @ names),
            (0.4, up[own] @ self.definitions),
            (0.4, self.above[own] @ names),
            (0.6, around[own] @ names),
            (0.8, binary(self.of_senses(self.defining_clues))),
        )
        words, placed = self.senses.words, self.roles.vector > 0
        total: Matrix = 0 * parts[0][1]
        for weight, part in parts:
            part = with_values(part, part.data * placed[part.indices])
            part = with_values(part, part.data * (part.indices != words[row_numbers(part)]))
            # A part with a single word says less than one with several.
            total += weight * with_values(
                part, part.data / (part.sum(axis=1) + 1)[row_numbers(part)]
            )
        return total
