"""What a signal needs if it compares a candidate with one sense of the target."""

from typing import NamedTuple

import numpy as np

from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix

# A candidate stands for a sense only if its chance there is this share of its chance in its best
# one. It was set by reading output.
_OF_ITS_BEST = 0.15


class SenseWords(NamedTuple):
    """The senses of one part of speech. A matrix has a row for each, and a column for each word.

    The senses of one lemma are together, in the order of their ranks.
    """

    shares: Matrix  # [word, sense]: how common each of a word's senses is in text of any kind
    synsets: Matrix  # [sense, synset]
    kin: Matrix  # the words that could stand for it, by all the sources; each row adds up to 1
    given: Matrix  # the share that each has of the substitutes that people gave for it
    defined: Matrix  # the words that lead a dictionary's definition of it
    collocates: Matrix  # [sense, slot]: the arcs that it is typical of
    fillers: Matrix  # [slot, word]: the words that are typical of each of those
    usage: Array  # the syntax vector of its kin
    subject: Array  # its LSA vector


class SensePairs(NamedTuple):
    """Some senses, each with one candidate, which is given by its row in the figures."""

    figures: WordFigures
    words: SenseWords
    pos: int
    senses: Array
    rows: Array


class Affinities(NamedTuple):
    """How well each of a word's candidates stands for each of its senses."""

    amounts: Array  # [sense, candidate]: the weighted sum of the signals in `signals/affinity.py`
    chances: Array  # their softmax, which is P(candidate | sense)
    at_large: Array  # P(candidate), over the senses in text of any kind

    @classmethod
    def of(cls, amounts: Array, shares: Array) -> "Affinities":
        powers = np.exp(amounts - amounts.max(axis=1, keepdims=True))
        chances = powers / powers.sum(axis=1, keepdims=True)
        return cls(amounts, chances, shares.astype(np.float32) @ chances)


class InSense(NamedTuple):
    """A target's candidates, and how likely each of its senses is in this sentence."""

    affinities: Affinities
    likely: Array  # with the factors that suit substitution
    probable: Array  # as `lexdb senses` gives it
    own: Array  # the rank, from 0, of the sense that each candidate most likely stands for here

    @classmethod
    def of(cls, affinities: Affinities, likely: Array, probable: Array) -> "InSense":
        chances = affinities.chances
        stands_for = chances >= _OF_ITS_BEST * chances.max(axis=0)
        return cls(
            affinities,
            likely,
            probable,
            ((likely[:, None] + 1e-9) * chances * stands_for).argmax(axis=0),
        )


class AtLarge(NamedTuple):
    """For any number of words' candidates: P(candidate) over the senses in text of any kind."""

    chances: Array
