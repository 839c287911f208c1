"""The senses of the shortlisted words, and the words that describe or define each sense."""

import json
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexdb.description.reverse.reading import as_json, columns
from lexdb.description.reverse.shortlist import IN_A_DEFINITION
from lexdb.storage.codes import NOUN, SCALE
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

_SENSES = 8  # the most of a word in one part of speech, besides those with lists; set by eye

_WORDS = "SELECT value, word FROM json_each(?) CROSS JOIN words ON words.id = value"
_KNOWN = """
    SELECT word_id, synset_id, k.id, pos, rank, count, marks
    FROM json_each(?) CROSS JOIN known_senses AS k ON lemma = value
"""
_DESCRIBED = """
    SELECT word_id, synset_id, topic_id, sense, share
    FROM json_each(?) CROSS JOIN described_senses ON word_id = value
"""
# In each of these, `key` is the place of the bag's owner in the array that is given.
_LISTS = """
    SELECT j.key, descriptor_id, score, rank, basis FROM json_each(?) AS j
    CROSS JOIN ranked_descriptors ON word_id = value >> 16 AND sense = value & 65535
"""
_WORDNETS = """
    SELECT j.key, word_id, prominence > 0 AS opens
    FROM json_each(?) AS j CROSS JOIN definition_words ON synset_id = value
"""
_DICTIONARIES = f"""
    SELECT j.key, word_id, clue > {Clue.DEFINING.value} AS opens
    FROM json_each(?) AS j CROSS JOIN meaning_senses AS m ON sense_id = value
    CROSS JOIN clues AS c ON c.meaning_id = m.meaning_id WHERE {IN_A_DEFINITION}
"""


class Senses(NamedTuple):
    """Each array has a value for each sense."""

    word: Array
    synset: Array  # or 0
    known: Array  # its id in `known_senses`, or 0
    listed: Array  # the topic of its list, shifted left by 16 bits, and the list's number; or 0
    pos: Array
    rank: Array  # among the word's known senses in that part of speech
    tagged: Array  # how often tagged text has it
    marks: Array
    share: Array  # of the word's uses, in thousandths; 0 if it has no list


class Bags(NamedTuple):
    """Sets of words. `owner` ascends, and has a value for each word, as `facts` have."""

    of_sense: Array  # the owner that each sense has
    owner: Array
    word: Array
    facts: list[Array]

    def best(self, values: Array) -> Array:
        """From values for each word and clue, the greatest for each sense and clue."""
        found = np.zeros((self.of_sense.max() + 1, values.shape[1]), np.float32)
        if len(self.owner):
            starts = np.flatnonzero(np.diff(self.owner, prepend=-1))
            found[self.owner[starts]] = np.maximum.reduceat(values, starts)
        return found[self.of_sense]

    def total(self, values: Array) -> Array:
        """From a value for each word, the sum for each sense."""
        return np.bincount(self.owner, values, self.of_sense.max() + 1)[self.of_sense]


class Candidates(NamedTuple):
    written: dict[int, str]
    senses: Senses
    lists: Bags  # the facts are each descriptor's score, rank and basis
    definitions: list[Bags]  # the fact is whether the word opens a clause


def read_candidates(vocabulary: Vocabulary, words: list[int]) -> Candidates:
    written = dict(vocabulary.all(_WORDS, as_json(words)))
    senses = _senses(vocabulary, written)

    def bags(ids: Array, names: str, select: str) -> Bags:
        distinct, places = np.unique(ids, return_inverse=True)
        owner, word, *facts = columns(vocabulary, names, select, as_json(distinct.tolist()))
        return Bags(places, owner, word, facts)

    lists = bags(senses.listed, "key descriptor_id score rank basis", _LISTS)
    wordnets = bags(senses.synset, "key word_id opens", _WORDNETS)
    dictionaries = bags(senses.known, "key word_id opens", _DICTIONARIES)
    return Candidates(written, senses, lists, [wordnets, dictionaries])


def _senses(vocabulary: Vocabulary, written: dict[int, str]) -> Senses:
    """A row for each known sense, with its list if it has one, and a row for each other list."""
    lemmas = json.dumps(list(dict.fromkeys(map(vocabulary.language.headword, written.values()))))
    known = defaultdict(list)
    for word, *sense in vocabulary.all(_KNOWN, lemmas):
        known[word].append(sense)
    described = defaultdict(list)
    for word, synset, topic, number, share in vocabulary.all(_DESCRIBED, as_json(written)):
        described[word].append((synset, topic << 16 | number, share))
    rows = []
    for word in written:
        own = known[word]
        lists = described[word] or [(own[0][0] if own else 0, word << 16, SCALE)]
        tied = {synset: rest for synset, *rest in lists if synset}
        for synset, sense, pos, rank, count, marks in own:
            listed, share = tied.pop(synset, (0, 0))
            if listed or rank <= _SENSES:
                rows.append((word, synset, sense, listed, pos, rank, count, marks, share))
        rows += [
            (word, synset, 0, listed, NOUN, 1, 0, 0, share)
            for synset, listed, share in lists
            if not synset or synset in tied
        ]
    return Senses(*np.array(rows, np.int64).T)
