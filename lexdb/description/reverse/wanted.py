"""The words and wordnet senses that meet a clue."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from lexdb.description.clues import Clue
from lexdb.description.reverse.graph import Graph
from lexdb.description.reverse.reading import as_json, columns
from lexdb.description.topics import Topics
from lexdb.storage.codes import ANY_POS, KINDS, SCALE
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

# These were set by eye.
_SYNONYMS = 4
_SURE_SYNONYM = 300  # the score, in thousandths, from which a synonym counts in full
_STEM = 4  # the letters that a word has in common with one that is derived from it
_OTHER_POS = 0.5  # the weight of a sense whose part of speech is not the tagger's

_TYPICAL = [KINDS.index(kind) for kind in ("instance", "metaphor", "subject", "object", "bearer")]
_OWN = "SELECT * FROM json_each(?) CROSS JOIN ranked_descriptors ON word_id = value"
_SYNSETS = """
    SELECT synset_id, rank, pos FROM json_each(?) CROSS JOIN senses ON word_id = value
    CROSS JOIN synsets ON synsets.id = synset_id
"""
_MEMBERS = """
    SELECT word_id, word FROM json_each(?) CROSS JOIN senses ON synset_id = value
    CROSS JOIN words ON words.id = word_id WHERE substr(word, 1, ?) = ?
"""
_RANKED_SYNONYMS = f"""
    SELECT synonym_id, score FROM ranked_synonyms WHERE word_id = ? AND ? IN (pos, {ANY_POS})
    ORDER BY score DESC LIMIT {_SYNONYMS}
"""


class Weighted(NamedTuple):
    """Some ids, which may repeat, each with a weight from 0 to 1."""

    ids: Array
    weights: Array

    @classmethod
    def joined(cls, parts: "list[Weighted]") -> "Weighted":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def dense(self, size: int) -> Array:
        """The greatest weight of each id below a size."""
        found = np.zeros(size, np.float32)
        np.maximum.at(found, self.ids, self.weights.astype(np.float32))
        return found


class Wanted(NamedTuple):
    clue: Clue
    rarity: float
    same: list[int]  # the clue's own lemmas and phrases
    like: dict[int, float]  # its synonyms and derived forms
    synsets: Weighted  # its own senses
    linked: Weighted  # the senses that a wordnet puts just below those, or beside them
    described: Weighted  # its own descriptors
    typical: Weighted  # those of them that are examples of it, as "snow" is of "white"
    counted: int  # the word whose vector and neighbours stand for it


def synsets_of(vocabulary: Vocabulary, words: list[int], pos: int) -> Weighted:
    """Some words' senses. A later one counts for less."""
    synsets, ranks, parts = columns(vocabulary, "synset_id rank pos", _SYNSETS, as_json(words))
    fits = np.where((parts == pos) | (pos == ANY_POS), 1, _OTHER_POS)
    return Weighted(synsets, fits / np.sqrt(np.maximum(ranks, 1)))


def wanted_for(
    vocabulary: Vocabulary, graph: Graph, topics: Topics, clue: Clue, said: Collection[int]
) -> Wanted:
    """`said` has the words of all the clues, so that one clue never stands in for another."""
    same = clue.words + clue.phrases
    synsets = synsets_of(vocabulary, same, clue.pos)
    beside, below = (
        Weighted(ends, synsets.weights[starts])
        for starts, ends in (graph.sideways.of(synsets.ids), graph.narrower.of(synsets.ids))
    )
    synonyms = vocabulary.all(_RANKED_SYNONYMS, same[0], clue.pos)
    like = {word: math.sqrt(min(score / _SURE_SYNONYM, 1)) for word, score in synonyms}
    stem = vocabulary.word_of(same[0])[:_STEM]
    derived = vocabulary.all(_MEMBERS, as_json(beside.ids.tolist()), len(stem), stem)
    like |= {word: 1.0 for word, written in derived[:_SYNONYMS] if " " not in written}
    like |= dict.fromkeys(graph.pertainyms.of(np.array(same))[1].tolist()[:_SYNONYMS], 1.0)
    own, kinds, scores = columns(vocabulary, "descriptor_id kind score", _OWN, as_json(same))
    strengths, is_typical = np.sqrt(scores / SCALE), np.isin(kinds, _TYPICAL)
    return Wanted(
        clue,
        topics.rarity(same),
        same,
        {word: weight for word, weight in like.items() if word not in said},
        synsets,
        Weighted.joined([beside, below]),
        Weighted(own, strengths),
        Weighted(own[is_typical], strengths[is_typical]),
        topics.word_with_vector(same) or same[0],
    )
