"""Decide each word's `Label`s, from what the dictionaries say and how the corpora use it.

A dictionary labels senses, however rare, and leaves many unlabelled: Wiktionary has three countable
senses of "advice", and no label on "equipment". So the counts decide wherever there are enough.

- UNCOUNTABLE without COUNTABLE is a mass noun. With it, the noun is used in both ways.
- INTRANSITIVE without TRANSITIVE is a verb that takes no object. With it, the verb may have one.
- With neither label of a pair, nothing is known.
- OBSOLETE, DEROGATORY and OFFENSIVE are set if nearly all its senses in that part of speech are so.
"""

import sqlite3
from typing import NamedTuple

import numpy as np

from lexdb.storage.codes import ANY_POS, NOUN, POS, SCALE, VERB
from lexdb.storage.columns import select
from lexdb.storage.grammar import Grammar
from lexdb.storage.grammar_codes import COMPLEMENTS, Complement, Position
from lexdb.storage.labels import NEARLY_ALL, USAGE_LABELS, Label
from lexdb.support.arrays import Array

# These were chosen by reading the words on either side of each.
_ENOUGH_USES = 30  # for the counts to overrule a dictionary
_ENOUGH_ALONE = 100  # for the counts to give a label that no dictionary does
_BARE = 0.15  # the share of an uncountable noun's uses that have no determiner
# What a use after "a" counts beside a plural; there is "a knowledge of Greek".
_AFTER_ARTICLE = 0.25
_HALF = 0.5  # without counts, a word takes only one of a pair if this share of its senses say so


class _Limits(NamedTuple):
    """Shares of a word's uses. None is 0, because the analyser makes mistakes."""

    lacking: float  # below this, it lacks a use even if no dictionary says so
    shown: float  # from this, it has the use
    surely_shown: float  # from this, it has the use even if the dictionaries give only the opposite


# These were chosen in the same way.
_COUNTED = _Limits(0.018, 0.022, 0.05)  # in the plural, or after "a"
_WITH_OBJECT = _Limits(0.08, 0.12, 0.25)  # with an object, or in the passive

_OBJECT_FRAMES = [
    *(frame.value for frame in Complement if "OBJECT" in frame.name),
    *range(Complement.OBJECT_PREPOSITION + 1, COMPLEMENTS),
]


def label_bits(db: sqlite3.Connection, rows: Array, grammar: Grammar) -> Array:
    """`Grammar.labels`, given the other arrays. `rows` has the row of each word id."""
    said = _dictionary_shares(db, rows, len(grammar.use))
    found = np.zeros(said.shape, bool)
    found[..., USAGE_LABELS] = said[..., USAGE_LABELS] >= NEARLY_ALL
    shares = grammar.frame_shares.astype(np.float32)

    nouns = grammar.use[:, NOUN]
    counted = shares[:, Position.PLURAL] + _AFTER_ARTICLE * shares[:, Position.COUNTED]
    found[:, NOUN, Label.COUNTABLE], found[:, NOUN, Label.UNCOUNTABLE] = _pair(
        said[:, NOUN, [Label.COUNTABLE, Label.UNCOUNTABLE]],
        grammar.uses_seen[nouns],
        counted[nouns],
        _COUNTED,
        may_lack=shares[nouns, Position.BARE] >= _BARE,
    )

    verbs = grammar.use[:, VERB]
    found[:, VERB, Label.TRANSITIVE], found[:, VERB, Label.INTRANSITIVE] = _pair(
        said[:, VERB, [Label.TRANSITIVE, Label.INTRANSITIVE]],
        grammar.uses_seen[verbs],
        shares[:, _OBJECT_FRAMES].sum(axis=1)[verbs],
        _WITH_OBJECT,
    )
    found[0] = False
    bits: Array = (found << np.arange(len(Label), dtype=np.uint16)).sum(axis=2, dtype=np.uint16)
    return bits


def _dictionary_shares(db: sqlite3.Connection, rows: Array, size: int) -> Array:
    """[row, pos, label]: the greatest share of its senses that any source gives the label."""
    words, pos, labels, shares = select(
        db, "word_id,pos,label,share", f"word_labels WHERE pos != {ANY_POS}"
    )
    said = np.zeros((size, len(POS), len(Label)), np.float32)
    np.maximum.at(said, (rows[words], pos, labels), shares / SCALE)
    return said


def _pair(
    said: Array, seen: Array, used: Array, limits: _Limits, may_lack: Array | bool = True
) -> tuple[Array, Array]:
    """Which words have each of two opposite labels, such as countable and uncountable.

    `said` has the dictionaries' shares of the two, and `used` the share of the first in the
    corpora. The counts alone give the second label only where `may_lack` is true.
    """
    first, second = said.T
    has_second = (second > 0) | ((used < limits.lacking) & may_lack & (seen >= _ENOUGH_ALONE))
    least = np.where((first == 0) & (second > 0), limits.surely_shown, limits.shown)
    by_counts = (used >= least) | ((first > 0) & ~has_second)
    by_dictionary = (first > 0) | ((second > 0) & (second < _HALF))
    return np.where(seen >= _ENOUGH_USES, by_counts, by_dictionary), has_second
