"""The content words around each of some targets, and the topics that they make."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from lexdb.storage.codes import NEARBY
from lexdb.storage.counts import Counts
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs
from lexdb.text.passages import Passage

# These were tuned.
NEAR_WORDS = 7  # the content words that are read on each side
_FAR_WORDS = 100  # the same, for the subject of the text
_RARE = -10  # ln of the rate at which a word counts as fully rare, 1 in 22,000
_CLOSENESS_BONUS = 3  # a word at distance d says 1 + 3 / d times as much of the topic
_OTHER_SENTENCE = 0.5  # what a word counts for beyond the end of the sentence
_SMOOTHING = 2  # is added to the seen and the expected count of a pair

COLUMNS = 2 * NEAR_WORDS
_STEPS = np.tile(np.arange(NEAR_WORDS), 2) - NEAR_WORDS * (np.arange(COLUMNS) < NEAR_WORDS)
_SIDES = (_STEPS >= 0).astype(np.intp)


def rarity(figures: WordFigures, rows: Array) -> Array:
    """How much each word says of a text's subject: from 0 for the commonest, up to 1."""
    uses = np.maximum(figures.occurrences.take(figures.word.take(rows)), figures.in_all_forms(rows))
    rare: Array = np.minimum(np.log((uses + 1) / (float(figures.tokens) + 2)) / _RARE, 1) ** 2
    return rare.astype(np.float32)


class Asked(NamedTuple):
    """One use of a word."""

    passage: Passage
    tokens: range
    pos: int
    row: int


class ContentWords(NamedTuple):
    """Those of a passage that the database has, in the order of the text."""

    tokens: Sequence[int]
    rows: Sequence[int]
    sentences: Sequence[int]
    entries: Sequence[tuple[str, int]]  # the lemma and part of speech of each


_NO_WORD = ContentWords([-1], [0], [-1], [("", 0)])


class Around:
    """Each array has a row for each use, and a column for each of the nearest content words.

    A column is empty if the text ends before it, or if it has the target's own word.
    """

    def __init__(
        self, counts: Counts, asked: Sequence[Asked], words: dict[Passage, ContentWords]
    ) -> None:
        figures = counts.figures
        assert figures
        self._figures = figures
        # The words of all the passages are joined, after one that stands for an empty column.
        columns = [list(chain(*each)) for each in zip(_NO_WORD, *words.values(), strict=True)]
        tokens, rows, sentences = np.array(columns[:3], np.intp)
        self.entries: list[tuple[str, int]] = columns[3]
        bounds = _bounds(asked, words)
        first, last, start, stop, sentence, row = bounds.T[2:, :, None]

        at = bounds.take(_SIDES, axis=1) + _STEPS
        self.is_word = (at >= first) & (at < last) & (rows.take(at, mode="clip") != row)
        self.places = at = at * self.is_word  # in `entries`
        self.tokens, self.rows = tokens.take(at), rows.take(at)
        distances = np.maximum(np.maximum(start - self.tokens, self.tokens - stop + 1), 1)
        closeness = 1 + _CLOSENESS_BONUS / distances
        closeness[(sentences.take(at) != sentence) & (start < stop)] *= _OTHER_SENTENCE
        rarities, vectors = rarity(figures, rows), figures.topics(figures.vector.take(rows))
        rarities[0] = vectors[0] = 0
        # How much each word says of the topic: more if it is near and rare.
        self.weights: Array = rarities.take(at) * closeness.astype(np.float32)

        # The LSA vector of each word, then the near topic, and then the far one. The near topic is
        # their weighted sum. The far one is that of many more words, at any distance.
        self.topics = topics = np.empty((len(at), COLUMNS + 2, vectors.shape[1]), np.float32)
        topics[:, :-2] = vectors.take(at, axis=0)
        topics[:, -2:-1] = self.weights[:, None] @ topics[:, :-2]
        starts = np.maximum(bounds[:, 0] - _FAR_WORDS, first[:, 0])
        far = Runs(np.minimum(bounds[:, 1] + _FAR_WORDS, last[:, 0]) - starts)
        at = far.counting_from(starts)
        weights = rarities.take(at) * (rows.take(at) != far.spread(row[:, 0]))
        for own, begin, topic in zip(far.slices, starts.tolist(), topics[:, -1], strict=True):
            weights[own].dot(vectors[begin : begin + own.stop - own.start], out=topic)
        topics[:, -2:] = at_length_1(topics[:, -2:])
        self.association = self._association(counts, row[:, 0])

    def _association(self, counts: Counts, own: Array) -> Array:
        """Each word's positive PMI with the target, which marks a clue to its sense."""
        figures = self._figures
        lists = counts.lists(repeat(NEARBY), figures.word.take(own), np.zeros(len(own), bool))
        seen = lists.counts(Runs([COLUMNS] * len(own)), figures.word.take(self.rows.ravel()))
        seen = seen.reshape(-1, COLUMNS)
        expected = figures.nearby_scale.take(own[:, None]) * figures.nearby_scale.take(self.rows)
        return np.asarray(np.log(np.maximum((seen + _SMOOTHING) / (expected + _SMOOTHING), 1)))


def _bounds(asked: Sequence[Asked], words: dict[Passage, ContentWords]) -> Array:
    """For each use, these figures, of which the first four are places among the joined words.

    They are the start and the end of the target and of its passage, the start and the end of its
    tokens, its sentence, and its row.
    """
    firsts, size, found = {}, len(_NO_WORD.tokens), []
    for passage, own in words.items():
        firsts[passage] = size
        size += len(own.tokens)
    for passage, tokens, _, row in asked:
        first, places, start, stop = firsts[passage], words[passage][0], tokens.start, tokens.stop
        before, after = first + bisect_left(places, start), first + bisect_left(places, stop)
        sentence = passage.sentence.sentences.item(start) if tokens else 0
        found.append((before, after, first, first + len(places), start, stop, sentence, row))
    return np.array(found, np.intp)


def at_length_1(vectors: Array) -> Array:
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / (lengths + 1e-6))
