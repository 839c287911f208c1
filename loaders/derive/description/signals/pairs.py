"""Signals that score a descriptor once other evidence has proposed it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexdb.loaders.derive.description import synsets
from lexdb.loaders.derive.description.claims import Claims
from lexdb.loaders.derive.description.placing import Places
from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.subjects import closeness
from lexdb.loaders.derive.description.topics import Topics
from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, sample

# All of these were set by eye.
_VERY_COMMON = 9  # the ln of uses in 100M tokens, which is about 8,100 of them
_RARE = 6  # the same for about 400
_PEER = 0.4  # the cosine of syntax vectors above which two words are things of one sort
_SET_PHRASE = 5  # the sightings above which a simile is a set phrase
VERB_ARCS = ("patterns.object_of", "patterns.does", "patterns.used_for")
ADJECTIVE_ARCS = ("patterns.is", "patterns.modifier")


@dataclass
class Proposals:
    """Some topics, and parallel arrays of places among them and the descriptors proposed there."""

    topics: Topics
    ids: Array
    rows: Array
    descriptors: Array
    evidence: Mapping[str, Matrix]  # of those topics, before it is scaled
    totals: Mapping[str, Array]  # the ln of how much of each kind a descriptor has, for all words
    places: Places
    claims: Claims

    def __post_init__(self) -> None:
        self.roles = roles = self.topics.roles
        self.words: Array = self.topics.words[self.ids[self.rows]]
        uses = np.maximum(roles.frequency[self.descriptors], roles.corpora.common)
        uses *= roles.figures.per_100m
        self.log_frequency: Array = np.log1p(uses)
        self.syntax_cosines = closeness(
            self.places.syntax,
            self.rows,
            roles.figures.syntax,
            roles.syntax_vector[self.descriptors],
        )

    def total(self, evidence: str) -> Array:
        return self.totals[evidence].take(self.descriptors)

    def amount(self, *evidence: str) -> Array:
        """How much of some evidence each pair has, before it is scaled by its topic's largest."""
        return sample(sum(self.evidence[name] for name in evidence), self.rows, self.descriptors)

    def share(self, pos: int) -> Array:
        return np.asarray(self.roles.pos_shares[self.descriptors, pos])

    def in_fields(self, *fields: int) -> Array:
        """The share of each descriptor's use that is in some of WordNet's fields."""
        shares, places = self._fields
        return np.asarray(shares[:, list(fields)].sum(axis=1)[places])

    @cached_property
    def _distinct(self) -> tuple[Array, Array]:
        """The different descriptors, and the place of each pair's among them."""
        return np.unique(self.descriptors, return_inverse=True)

    @cached_property
    def in_lower_case(self) -> tuple[Array, Array]:
        """The word and the descriptor of each pair, as strings."""

        def spelled(ids: Array, places: Array) -> Array:
            written = map(self.roles.corpora.words.__getitem__, ids.tolist())
            return np.fromiter(map(str.lower, written), object).take(places)

        return spelled(self.topics.words[self.ids], self.rows), spelled(*self._distinct)

    @cached_property
    def _fields(self) -> tuple[Array, Array]:
        used, places = self._distinct
        return self.topics.wordnet.field_shares[used].toarray(), places

    def in_fields_of(self, table: Array) -> Array:
        """The same for the fields that a table of fields by fields gives for each topic's own."""
        fields, (shares, places) = self.topics.fields[self.ids][self.rows], self._fields
        return np.asarray((shares @ table.T.astype(np.float32))[places, fields] * (fields > 0))


@signal("descriptor.class", "It is often named as a class, whatever the word.")
def as_class(pairs: Proposals) -> Array:
    return pairs.total("frames.class")


@signal("descriptor.quality", "It is often named as a quality, whatever the word.")
def quality(pairs: Proposals) -> Array:
    return pairs.total("frames.quality")


@signal("descriptor.is", "It is often what a thing is said to be, whatever the word.")
def predicate(pairs: Proposals) -> Array:
    return pairs.total("patterns.is")


@signal("descriptor.has", "It is often something that a thing has, whatever the word.")
def has(pairs: Proposals) -> Array:
    return pairs.total("patterns.has")


@signal("descriptor.of", "It is often something that belongs to a thing, whatever the word.")
def of(pairs: Proposals) -> Array:
    return pairs.total("patterns.of")


@signal("descriptor.made_of", "It is often a material, whatever the word.")
def made_of(pairs: Proposals) -> Array:
    return pairs.total("patterns.made_of")


@signal("descriptor.in", "It is often a place, whatever the word.")
def place(pairs: Proposals) -> Array:
    return pairs.total("patterns.in")


@signal("descriptor.definition", "It is often in definitions, whatever the word.")
def definition(pairs: Proposals) -> Array:
    return pairs.total("wordnet.definition")


@signal("descriptor.part", "It is often a part, whatever the word.")
def part(pairs: Proposals) -> Array:
    return pairs.total("wordnet.part")


@signal("descriptor.frequency", "It is common.")
def frequency(pairs: Proposals) -> Array:
    return pairs.log_frequency


@signal("descriptor.very_common", "It is among the very commonest words.")
def very_common(pairs: Proposals) -> Array:
    return np.asarray(np.maximum(pairs.log_frequency - _VERY_COMMON, 0))


@signal("descriptor.adjective", "It is mostly an adjective.")
def adjective(pairs: Proposals) -> Array:
    return pairs.share(ADJECTIVE)


@signal("descriptor.verb", "It is mostly a verb.")
def verb(pairs: Proposals) -> Array:
    return pairs.share(VERB)


@signal("descriptor.adverb", "It is mostly an adverb.")
def adverb(pairs: Proposals) -> Array:
    return pairs.share(ADVERB)


@signal("descriptor.topic", "It occurs in the same topics as the word.")
def topic(pairs: Proposals) -> Array:
    roles = pairs.roles
    return closeness(
        pairs.places.lsa, pairs.rows, roles.figures.lsa, roles.vector[pairs.descriptors]
    )


@signal("descriptor.other_sense", "It suits another of the word's senses better.")
def other_sense(pairs: Proposals) -> Array:
    return np.asarray(1 - pairs.claims.on(pairs.rows, pairs.descriptors))


@signal("descriptor.syntax", "It takes the same places in a sentence as the word.")
def syntax(pairs: Proposals) -> Array:
    return pairs.syntax_cosines


@signal("descriptor.peer", "It is used so like the word that it is another thing of its sort.")
def peer(pairs: Proposals) -> Array:
    return np.asarray(np.maximum(pairs.syntax_cosines - _PEER, 0))


@signal("descriptor.genus", "Definitions often give it a leading place, whatever the word.")
def often_genus(pairs: Proposals) -> Array:
    return pairs.total("wordnet.genus")


@signal("descriptor.ancestor", "It is a class far above many words.")
def often_ancestor(pairs: Proposals) -> Array:
    return pairs.total("wordnet.ancestor")


@signal("descriptor.object_of", "It is a verb that takes many objects.")
def often_governs(pairs: Proposals) -> Array:
    return pairs.total("patterns.object_of")


@signal("descriptor.does", "It is a verb that takes many subjects.")
def often_done(pairs: Proposals) -> Array:
    return pairs.total("patterns.does")


@signal("descriptor.used_for", "It is often what a thing is used for, whatever the word.")
def often_purpose(pairs: Proposals) -> Array:
    return pairs.total("patterns.used_for")


@signal("descriptor.modifier", "It is an adjective that describes many words.")
def often_modifies(pairs: Proposals) -> Array:
    return pairs.total("patterns.modifier")


@signal("descriptor.article_class", "Many articles name it as a class.")
def often_article_class(pairs: Proposals) -> Array:
    return pairs.total("article.class")


@signal("descriptor.opening", "It is in the openings of many articles.")
def often_opening(pairs: Proposals) -> Array:
    return pairs.total("article.opening")


@signal("descriptor.rare", "It is a word that few people use.")
def rare(pairs: Proposals) -> Array:
    return np.asarray(np.maximum(_RARE - pairs.log_frequency, 0))


@signal("descriptor.name", "It is a name.")
def name(pairs: Proposals) -> Array:
    return np.asarray(pairs.roles.capitalised[pairs.descriptors], np.float32)


@signal("descriptor.tangible", "It is mostly a thing that can be touched.")
def tangible(pairs: Proposals) -> Array:
    return pairs.in_fields(*synsets.TANGIBLE)


@signal("descriptor.body", "It is mostly a part of a body.")
def body(pairs: Proposals) -> Array:
    return pairs.in_fields(synsets.BODY)


@signal("descriptor.substance", "It is mostly a substance.")
def substance(pairs: Proposals) -> Array:
    return pairs.in_fields(synsets.SUBSTANCE)


@signal("descriptor.person", "It is mostly a kind of person.")
def person(pairs: Proposals) -> Array:
    return pairs.in_fields(synsets.PERSON)


@signal("descriptor.same_field", "WordNet files it in the same field as the word.")
def same_field(pairs: Proposals) -> Array:
    return pairs.in_fields_of(np.eye(synsets.FIELDS))


@signal("descriptor.set_simile", "Frames liken it to the word again and again.")
def set_simile(pairs: Proposals) -> Array:
    return np.asarray(np.log(np.maximum(pairs.amount("frames.likeness") / _SET_PHRASE, 1)))


@signal("descriptor.sure_action", "Many sentences have it as the word's verb.")
def sure_action(pairs: Proposals) -> Array:
    return np.asarray(np.log1p(pairs.amount(*VERB_ARCS)))


@signal("descriptor.sure_quality", "Many sentences have it as the word's adjective.")
def sure_quality(pairs: Proposals) -> Array:
    return np.asarray(np.log1p(pairs.amount(*ADJECTIVE_ARCS)))


@signal("descriptor.own_verb", "It is a verb that takes this word more than it takes others.")
def own_verb(pairs: Proposals) -> Array:
    everywhere = sum(np.exp(pairs.total(name)) for name in VERB_ARCS)
    return np.asarray(np.sqrt(pairs.amount(*VERB_ARCS) / everywhere))


@signal("descriptor.own_adjective", "It is an adjective said of this word more than of others.")
def own_adjective(pairs: Proposals) -> Array:
    everywhere = sum(np.exp(pairs.total(name)) for name in ADJECTIVE_ARCS)
    return np.asarray(np.sqrt(pairs.amount(*ADJECTIVE_ARCS) / everywhere))


@signal("descriptor.sure_class", "It is a class of the senses that the word mostly has.")
def sure_class(pairs: Proposals) -> Array:
    return pairs.amount("wordnet.parent", "wordnet.genus")


@signal("descriptor.spread", "Every corpus uses it about as often as the others.")
def spread(pairs: Proposals) -> Array:
    figures = pairs.roles.figures
    return np.asarray(figures.spread[figures.row[pairs.descriptors]])


@signal("descriptor.for_things", "Definitions use it mostly for things that can be touched.")
def for_things(pairs: Proposals) -> Array:
    return np.asarray(pairs.topics.wordnet.defines_things[pairs.descriptors])


@signal("descriptor.names_part", "A wordnet has it mostly as a part of something.")
def names_part(pairs: Proposals) -> Array:
    return np.asarray(pairs.topics.wordnet.names_parts[pairs.descriptors])


@signal("descriptor.part_field", "WordNet files it where it files the parts of such things.")
def part_field(pairs: Proposals) -> Array:
    return pairs.in_fields_of(pairs.topics.wordnet.part_fields)


@signal("descriptor.known_name", "It is a name that has an article or a sense of its own.")
def known_name(pairs: Proposals) -> Array:
    return np.asarray(pairs.topics.known_names[pairs.descriptors], np.float32)


@signal("topic.has_class", "The article about the word says what its class is.")
def has_class(pairs: Proposals) -> Array:
    return np.asarray(np.diff(pairs.evidence["article.class"].indptr)[pairs.rows] > 0, np.float32)


@signal("topic.living", "The word is an animal.")
def living(pairs: Proposals) -> Array:
    return np.asarray(pairs.topics.fields[pairs.ids][pairs.rows] == synsets.ANIMAL, np.float32)


@signal("topic.made", "The word is a thing that people make.")
def made(pairs: Proposals) -> Array:
    return np.asarray(pairs.topics.fields[pairs.ids][pairs.rows] == synsets.ARTIFACT, np.float32)
