"""Find English terms: compounds of nouns, and nouns with an adjective that classifies them."""

import numpy as np

from lexdb.storage.grammar_codes import Relation
from lexdb.support.arrays import Array
from lexdb.text.english import words
from lexdb.text.english.classes import TAG, classes
from lexdb.text.english.tagged import Tagged
from lexdb.text.traits import CAPITAL, CONTENT

CLASSIFYING_ENDINGS = ("al", "ic", "ary")
# These were set by eye.
_REPEATS = 4  # how often a phrase must occur to be a term, if nothing says what it is
_BOUND = 0.04  # the share of an adjective's phrases that one noun must have, if it has no ending
_GRADED = 0.03  # an adjective that is graded more often than this does not classify
_GRADES = words.DEGREES | words.listed("very too so quite rather how")
_VAGUE = words.EMPTY | words.OPERATORS | words.PLURAL_AMOUNTS
_COMMON = classes("NN NNS")


def find_terms(text: Tagged, in_name: Array) -> tuple[list[str], Array, Array]:
    """The spelling, first token and end of each term."""
    tags, opens, sentence = text.tags, text.opens, text.sentence
    usable = (text.traits & CONTENT > 0) & ~in_name & ((text.traits & CAPITAL == 0) | opens)
    is_noun = _COMMON[tags] & usable
    modifies = (is_noun | (tags == TAG.ADJ) & usable) & ~text.among(_VAGUE)
    heads = (
        np.flatnonzero(is_noun[1:-1] & modifies[:-2] & ~opens[1:-1] & (~is_noun | opens)[2:]) + 1
    )
    heads = heads[~text.among(words.ADVERBIAL_NOUNS, heads)]
    pairs, seen = _numbered(text.forms[heads - 1], sentence.lemmas[heads])
    triples, seen_longer = _numbered(text.forms[heads - 2], pairs)
    is_stated = np.isin(heads, sentence.arcs.heads[sentence.arcs.relations == Relation.IS_A])

    adjectives = np.flatnonzero(tags == TAG.ADJ)
    size = int(text.forms.max()) + 1
    uses = np.bincount(text.forms[adjectives], minlength=size)
    graded = np.bincount(text.forms[adjectives], text.among(_GRADES, adjectives - 1), size)
    has_ending = text.of_types(
        np.fromiter((t.form.endswith(CLASSIFYING_ENDINGS) for t in sentence.distinct), bool)
    )

    def classifies(at: Array, times: Array) -> Array:
        forms = text.forms[at]
        is_bound = (times >= _BOUND * uses[forms]) & (times >= _REPEATS)
        is_plain = (graded[forms] <= _GRADED * uses[forms]) & (has_ending[at] | is_bound)
        found: Array = is_noun[at] | is_plain
        return found

    keep = classifies(heads - 1, seen) & ((seen >= _REPEATS) | is_stated)
    longer = modifies[heads - 2] & ~opens[heads - 1] & classifies(heads - 2, seen_longer)
    longer &= (seen_longer >= _REPEATS) | is_stated & (seen_longer == seen)
    heads, longer = heads[keep], longer[keep]
    kinds = np.where(longer, -1 - triples[keep], pairs[keep])
    _, examples, kinds = np.unique(kinds, return_index=True, return_inverse=True)
    firsts = heads - 1 - longer
    spellings = [
        " ".join([*(sentence.token(i).form for i in range(first, head)), sentence.lemma(head)])
        for first, head in zip(firsts[examples].tolist(), heads[examples].tolist(), strict=True)
    ]
    return [spellings[kind] for kind in kinds.tolist()], firsts, heads + 1


def _numbered(first: Array, second: Array) -> tuple[Array, Array]:
    """For each pair of values, a number that equal pairs share, and how often it occurs."""
    keys = first.astype(np.int64) << 32 | second
    _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return kinds, counts[kinds]
