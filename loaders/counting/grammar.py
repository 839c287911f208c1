"""What a shard's analysis adds to its counts: arcs, frames and tags."""

from collections.abc import Iterator, Sequence

import numpy as np

from lexdb.storage.codes import ANY_POS, NOUN, Pair
from lexdb.storage.grammar_codes import AND_OF_POS, FRAME_STRIDE, POS_OF_ENDS, Position, Relation
from lexdb.support.arrays import Array
from lexdb.text.sentence import POS_OF_CLASS, Sentence

Pairs = Iterator[tuple[Pair, Array, Array]]  # a relation, and the two ends of each occurrence
_Kinds = dict[Pair, Sequence[tuple[Relation, str | None, bool]]]

# The arcs that say what a noun is like, under the relation that descriptors read them by. A string
# stands for a preposition after a noun or a verb, and True means that the noun is the dependent.
_DESCRIBING: _Kinds = {
    Pair.AND: [(relation, None, False) for relation in AND_OF_POS],
    Pair.IS: [(Relation.PREDICATE, None, False)],
    Pair.IS_A: [(Relation.IS_A, None, False)],
    Pair.HAS: [
        (Relation.HAS, None, False),
        (Relation.POSSESSOR, None, True),
        (Relation.NOUN_PREPOSITION, "with", False),
    ],
    Pair.OF: [(Relation.NOUN_PREPOSITION, "of", True), (Relation.NOUN_PREPOSITION, "の", True)],
    Pair.OBJECT_OF: [(Relation.OBJECT, None, True)],
    Pair.USED_FOR: [
        (Relation.USED_FOR, None, False),
        (Relation.VERB_PREPOSITION, "with", True),
        (Relation.VERB_PREPOSITION, "で", True),
    ],
    Pair.MADE_OF: [(Relation.MADE_OF, None, False)],
    Pair.IN: [(Relation.NOUN_PREPOSITION, "in", False), (Relation.NOUN_PREPOSITION, "on", False)],
    Pair.DOES: [(Relation.SUBJECT, None, True)],
}
_OF_NAMES: _Kinds = {
    **{pair: arcs for pair, arcs in _DESCRIBING.items() if pair != Pair.AND},
    Pair.IS: [*_DESCRIBING[Pair.IS], (Relation.MODIFIER, None, False)],
}


def _describing_arcs(
    sentence: Sentence, prepositions: Sequence[str], kinds: _Kinds
) -> Iterator[tuple[Pair, Array, Array]]:
    """The token that each arc describes, and the token that describes it."""
    relations, heads, dependents = sentence.arcs
    for pair, arcs in kinds.items():
        for relation, preposition, reverse in arcs:
            if preposition is None or preposition in prepositions:
                code = relation + (prepositions.index(preposition) if preposition else 0)
                at = np.flatnonzero(relations == code)
                first, second = (dependents, heads) if reverse else (heads, dependents)
                yield pair, first[at], second[at]


def describing_pairs(sentence: Sentence, lemmas: Array, prepositions: Sequence[str]) -> Pairs:
    """`lemmas` has 0 for each token that is not counted as a content word."""
    for pair, described, describing in _describing_arcs(sentence, prepositions, _DESCRIBING):
        whole = (lemmas[described] > 0) & (lemmas[describing] > 0)
        if pair == Pair.DOES:
            whole &= POS_OF_CLASS[sentence.tags[described]] == NOUN
        yield pair, lemmas[described[whole]], lemmas[describing[whole]]


def naming_pairs(
    sentence: Sentence, names: Array, lemmas: Array, places: Array, prepositions: Sequence[str]
) -> Pairs:
    """`describing_pairs` for the name or term that each token stands for, where that is not 0.

    Only lemmas describe a name, except that it may be in one of `places`, which has names too.
    """
    for pair, described, describing in _describing_arcs(sentence, prepositions, _OF_NAMES):
        first, second = names[described], (places if pair == Pair.IN else lemmas)[describing]
        whole = (first > 0) & (second > 0) & (first != names[describing])
        yield pair, first[whole], second[whole]


def counted_arcs(sentence: Sentence, lemmas: Array) -> tuple[Array, Array, Array]:
    """The relation, head and dependent of each arc between two common words."""
    relations, heads, dependents = sentence.arcs
    pos = np.where(lemmas > 0, POS_OF_CLASS[sentence.tags], ANY_POS)
    wanted = np.array(POS_OF_ENDS)[relations]
    keep = (pos[heads] == wanted[:, 0]) & (pos[dependents] == wanted[:, 1])
    return relations[keep].astype(np.int32), lemmas[heads[keep]], lemmas[dependents[keep]]


def frames_and_tags(sentence: Sentence, forms: Array, lemmas: Array) -> Pairs:
    at = np.flatnonzero((lemmas > 0) & (POS_OF_CLASS[sentence.tags] < ANY_POS))
    tags, positions = sentence.tags[at], sentence.positions[at]
    first = POS_OF_CLASS[tags] * FRAME_STRIDE
    yield Pair.TAG, forms[at], tags
    yield Pair.FRAME, lemmas[at], first + sentence.complements[at]
    placed = positions != Position.OTHER
    yield Pair.FRAME, lemmas[at[placed]], (first + positions)[placed]
