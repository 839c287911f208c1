"""Signals from the relatives and the definitions of a topic's wordnet senses."""

from functools import cached_property

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.topics import Topics
from lexdb.storage.codes import Link
from lexdb.storage.sense_codes import Clue
from lexdb.support.sparse import Matrix, binary, normalised, strongest, transposed

# All of these were set by eye.
_DEFINING_ANCESTORS = 4  # the strongest ancestors, whose definitions are read
_MAIN_SENSES = 2  # the strongest senses or parents, whose children's definitions are read
_CHILDRENS_WORDS = 30  # kept from the definitions of one synset's children
_NEARBY_WORDS = 60  # kept of those that were seen near a sense
_MOST_RELATIVES = 30  # kept of a topic's kinds, parts and other relatives


class Relatives:
    """Topics by synsets, which the matrices of `Synsets` lead on to descriptors."""

    def __init__(self, topics: Topics) -> None:
        self.topics, self.wordnet = topics, topics.wordnet
        self.own, self.definitions = topics.synsets, self.wordnet.definitions
        self.parents, self.ancestors = self.own @ self.wordnet.up, self.own @ self.wordnet.above
        self.children = normalised(transposed(self.wordnet.up))
        self.parts = self.wordnet.parts

    def named(self, synsets: Matrix) -> Matrix:
        return strongest(synsets @ self.wordnet.names, _MOST_RELATIVES)

    @cached_property
    def best_names(self) -> Matrix:
        return strongest(self.wordnet.names, 2)

    @cached_property
    def childrens_definitions(self) -> Matrix:
        return strongest(self.children @ self.definitions, _CHILDRENS_WORDS)


@signal("wordnet.synonym", "It shares a sense with the word.")
def synonym(senses: Relatives) -> Matrix:
    return senses.named(senses.own)


@signal("wordnet.parent", "It names the class just above the word.")
def parent(senses: Relatives) -> Matrix:
    return senses.named(senses.parents)


@signal("wordnet.grandparent", "It names the class two steps above the word.")
def grandparent(senses: Relatives) -> Matrix:
    return senses.named(senses.parents @ senses.wordnet.up * binary(senses.ancestors))


@signal("wordnet.ancestor", "It names a class further above the word.")
def ancestor(senses: Relatives) -> Matrix:
    return strongest(senses.ancestors @ senses.best_names, _MOST_RELATIVES)


@signal("wordnet.child", "It names a kind or an instance of the word.")
def child(senses: Relatives) -> Matrix:
    return senses.named(senses.own @ senses.children)


@signal("wordnet.part", "It names a part or a substance of the word.")
def part(senses: Relatives) -> Matrix:
    return senses.named(senses.own @ senses.parts)


@signal("wordnet.inherited_part", "It names a part of a class above the word.")
def inherited_part(senses: Relatives) -> Matrix:
    return senses.named((senses.parents + senses.ancestors) @ senses.parts)


@signal("wordnet.whole", "It names what the word is a part of.")
def whole(senses: Relatives) -> Matrix:
    return senses.named(senses.own @ transposed(senses.parts))


@signal("wordnet.related", "A wordnet links it to the word by likeness, derivation or subject.")
def related(senses: Relatives) -> Matrix:
    both_ways = senses.wordnet.links(Link.SIMILAR, Link.RELATED)
    links = both_ways + transposed(both_ways) + senses.wordnet.links(Link.TOPIC)
    return senses.named(senses.own @ normalised(links))


@signal("wordnet.definition", "It is in the definition of the word.")
def definition(senses: Relatives) -> Matrix:
    return senses.own @ senses.definitions


@signal("wordnet.genus", "The definition of the word gives it a leading place.")
def genus(senses: Relatives) -> Matrix:
    return senses.own @ senses.wordnet.prominent


@signal("wordnet.parent_genus", "The definition of the class just above gives it a leading place.")
def parent_genus(senses: Relatives) -> Matrix:
    return senses.parents @ senses.wordnet.prominent


@signal("wordnet.parent_definition", "It is in the definition of the class just above.")
def parent_definition(senses: Relatives) -> Matrix:
    return senses.parents @ senses.definitions


@signal("wordnet.ancestor_definition", "It is in the definition of a class further above.")
def ancestor_definition(senses: Relatives) -> Matrix:
    return strongest(senses.ancestors, _DEFINING_ANCESTORS) @ senses.definitions


@signal("wordnet.child_definition", "It is in the definitions of kinds of the word.")
def child_definition(senses: Relatives) -> Matrix:
    return strongest(senses.own, _MAIN_SENSES) @ senses.childrens_definitions


@signal("wordnet.sibling_definition", "It is in the definitions of things of the same class.")
def sibling_definition(senses: Relatives) -> Matrix:
    return strongest(senses.parents, _MAIN_SENSES) @ senses.childrens_definitions


@signal("dictionary.definition", "It is in a dictionary's definition of this sense.")
def dictionary(senses: Relatives) -> Matrix:
    return senses.topics.senses @ senses.wordnet.of_senses(senses.wordnet.defining_clues)


@signal("dictionary.example", "It was seen near this sense in an example or a tagged text.")
def example(senses: Relatives) -> Matrix:
    near = senses.wordnet.of_senses(senses.wordnet.clues(Clue.NEAR))
    return strongest(senses.topics.senses @ near, _NEARBY_WORDS)
