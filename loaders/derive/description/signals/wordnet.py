"""Signals from the wordnets: the relatives and definitions of a word's senses."""

from functools import cached_property

import numpy as np

from lexdb.loaders.derive.description import sense_use
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.signal import signal
from lexdb.storage.codes import NOUN, Link
from lexdb.storage.columns import select
from lexdb.support.sparse import (
    Matrix,
    matrix,
    normalised,
    row_numbers,
    strongest,
    transposed,
    with_values,
)

# All of these were set by eye.
_FIRST_SENSE = 4  # the sense of rank r counts 4 / r², plus the square root of its tagged count
_NOT_A_NOUN = 0.1  # how much a sense of another part of speech counts beside a noun's
_NOT_PROMINENT = 0.7  # how much a word counts that opens no clause of its definition
_LEVELS, _PER_LEVEL = 7, 0.85  # how far above the parent to look, and the discount for each level
_DEFINING_ANCESTORS = 4  # the strongest ancestors, whose definitions are read
_MAIN_SENSES = 2  # the strongest senses or parents, whose children's definitions are read
_CHILDRENS_WORDS = 30  # kept from the definitions of one synset's children
_DEFINED_WORDS = 150  # kept of the words that one word helps to define
_NAMES = 3  # the members that name a synset, so that one class does not fill a list
_WELL_KNOWN = 6  # the ln of the uses at which a word names its synset in full


class Senses:
    """Sparse matrices whose products lead from a word, through synsets, to descriptors."""

    def __init__(self, roles: WordRoles) -> None:
        self.roles, db, size = roles, roles.db, roles.corpora.size
        self._synsets = synsets = int(
            db.execute("SELECT coalesce(max(id), 0) + 1 FROM synsets").fetchone()[0]
        )
        words, ids, pos, rank, count, position = select(
            db,
            "word_id,synset_id,pos,rank,count,position",
            "senses JOIN synsets ON id = synset_id AND register = 0",
        )
        words = roles.standard[words]
        if roles.language.has_further_descriptor_signals:  # its wordnet's order says little
            rank = np.sqrt(rank)
        likelihood = np.sqrt(count) + _FIRST_SENSE / np.maximum(rank, 1) ** 2
        likelihood *= np.where(pos == NOUN, 1, _NOT_A_NOUN)
        # What the starter's wordnet says of a word is in the starter's ranking of it already.
        frozen = select(db, "synsets.id", "synsets JOIN sources s ON s.id = source_id AND frozen")
        likelihood *= roles.described[words] & ~(np.isin(ids, frozen) & roles.settled[words])

        # Synsets by words.
        self.members = matrix(ids, words, 1 / (1 + position), (synsets, size))
        defined, defining, prominence = select(
            db, "synset_id,word_id,prominence", "definition_words"
        )
        weights = np.where(prominence, 1, _NOT_PROMINENT)
        self.definitions = matrix(defined, roles.standard[defining], weights, (synsets, size))
        self.prominent = with_values(self.definitions, self.definitions.data >= 1)
        # Synsets by synsets.
        self.up = up = self._links(Link.HYPERNYM, Link.INSTANCE_OF)
        self.children = normalised(transposed(up))
        self.parts = self._links(Link.PART, Link.SUBSTANCE)
        # Words by synsets.
        self.own = normalised(matrix(words, ids, likelihood, (size, synsets)))
        if roles.language.has_further_descriptor_signals:
            self._weigh_by_use()
        self.parents = self.own @ up
        above, self.ancestors = self.parents @ up, 0 * self.parents
        for depth in range(_LEVELS):
            self.ancestors, above = self.ancestors + above * _PER_LEVEL**depth, above @ up

    def _weigh_by_use(self) -> None:
        """A synset is named by its common members that mostly have this sense."""
        roles = self.roles
        usage = sense_use.usage(roles, self.members, self.definitions, self.up)
        self.own = sense_use.with_lent_senses(roles, normalised(self.own * usage))
        names = transposed(normalised(usage))
        merit = np.sqrt(names.data * np.log1p(roles.frequency[names.indices]) / _WELL_KNOWN)
        self.members = strongest(with_values(names, merit), _NAMES)

    def _links(self, *relations: Link) -> Matrix:
        among = ",".join(str(relation.value) for relation in relations)
        ends = select(
            self.roles.db, "synset_id,target_id", f"synset_links WHERE relation IN ({among})"
        )
        return matrix(ends[0], ends[1], 1, (self._synsets, self._synsets))

    @cached_property
    def childrens_definitions(self) -> Matrix:
        return strongest(self.children @ self.definitions, _CHILDRENS_WORDS)


@signal("wordnet.synonym", "It shares a sense with the word.")
def synonym(senses: Senses) -> Matrix:
    return senses.own @ senses.members


@signal("wordnet.parent", "It names the class just above the word.")
def parent(senses: Senses) -> Matrix:
    return senses.parents @ senses.members


@signal("wordnet.ancestor", "It names a class further above the word.")
def ancestor(senses: Senses) -> Matrix:
    return senses.ancestors @ senses.members


@signal("wordnet.child", "It names a kind or an instance of the word.")
def child(senses: Senses) -> Matrix:
    return senses.own @ senses.children @ senses.members


@signal("wordnet.part", "It names a part or a substance of the word.")
def part(senses: Senses) -> Matrix:
    return senses.own @ senses.parts @ senses.members


@signal("wordnet.inherited_part", "It names a part of a class above the word.")
def inherited_part(senses: Senses) -> Matrix:
    return (senses.parents + senses.ancestors) @ senses.parts @ senses.members


@signal("wordnet.definition", "It is in the definition of the word.")
def definition(senses: Senses) -> Matrix:
    return senses.own @ senses.definitions


@signal("wordnet.parent_definition", "It is in the definition of the class just above.")
def parent_definition(senses: Senses) -> Matrix:
    return senses.parents @ senses.definitions


@signal("wordnet.ancestor_definition", "It is in the definition of a class further above.")
def ancestor_definition(senses: Senses) -> Matrix:
    return strongest(senses.ancestors, _DEFINING_ANCESTORS) @ senses.definitions


@signal("wordnet.child_definition", "It is in the definitions of kinds of the word.")
def child_definition(senses: Senses) -> Matrix:
    return strongest(senses.own, _MAIN_SENSES) @ senses.childrens_definitions


@signal("wordnet.sibling_definition", "It is in the definitions of things of the same class.")
def sibling_definition(senses: Senses) -> Matrix:
    return strongest(senses.parents, _MAIN_SENSES) @ senses.childrens_definitions


@signal("wordnet.defines", "The word is in its definition.")
def defines(senses: Senses) -> Matrix:
    defined = transposed(senses.own @ senses.definitions)
    wanted = senses.roles.described[row_numbers(defined)]
    return strongest(with_values(defined, defined.data * wanted), _DEFINED_WORDS)
