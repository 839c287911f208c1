"""What surrounds a target, which both its senses and its substitutes are judged by."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexdb.senses import clues
from lexdb.storage.figures import WordFigures
from lexdb.storage.reader import SMALL_ANSWERS, cached
from lexdb.support.arrays import Array, look_up
from lexdb.text.passages import Passage
from lexdb.text.traits import CAPITAL
from lexdb.text.vocabulary import Vocabulary

# These were tuned.
NEAR_WORDS = 7  # the content words that are read on each side
_FAR_WORDS = 100  # the same, for the subject of the text
_RARE = -10  # ln of the rate at which a word counts as fully rare, 1 in 22,000
_CLOSENESS_BONUS = 3  # a word at distance d says 1 + 3 / d times as much of the topic
_OTHER_SENTENCE = 0.5  # what a word counts for beyond the end of the sentence
_SMOOTHING = 2  # is added to the seen and the expected count of a pair
_PASSAGES_KEPT = 4


def rarity(figures: WordFigures, rows: Array) -> Array:
    """How much each word says of a text's subject: from 0 for the commonest, up to 1."""
    in_all_forms = figures.frequency.take(rows, axis=0).sum(axis=-1)
    uses = np.maximum(figures.occurrences.take(figures.word.take(rows)), in_all_forms)
    rare: Array = np.minimum(np.log((uses + 1) / (float(figures.tokens) + 2)) / _RARE, 1) ** 2
    return rare.astype(np.float32)


class Words(NamedTuple):
    """A passage's content words that the database has, in the order of the text."""

    tokens: list[int]
    rows: Array
    rarity: Array
    sentences: list[int]
    topics: Array  # their LSA vectors


class Around(NamedTuple):
    """The nearest content words on each side of a target."""

    tokens: list[int]
    rows: Array
    weights: Array  # how much each says of the topic: more if it is near and rare
    # The LSA vector of each word, then the near topic, and then the far one. The near topic is
    # their weighted sum, at length 1. The far one is that of many more words, at any distance.
    topics: Array
    association: Array  # each word's positive PMI with the target, which marks a clue to its sense
    digital: float  # the greatest cosine that any of them has with the words for computing


class Arc(NamedTuple):
    """An arc of the target, and the lemma at its other end."""

    link: int  # as the target sees it
    word: int
    row: int
    pos: int
    token: int


class Setting(NamedTuple):
    """One use of a word."""

    pos: int
    row: int
    capital: int  # 1 if it has a capital inside a sentence, -1 if it has none, and otherwise 0
    clues: list[tuple[int, int]]  # as `clues.surroundings` gives them, with the ids of their words
    arcs: list[Arc]
    around: Around


class SentenceReader:
    def __init__(self, vocabulary: Vocabulary, figures: WordFigures) -> None:
        self._vocabulary, self._figures = vocabulary, figures
        self.row_of = cached(SMALL_ANSWERS, self._row_of)
        digital = [
            self.row_of(word) for word in vocabulary.language.digital_subjects if " " not in word
        ]
        self._digital = _at_length_1(figures.topics(figures.vector[digital]).sum(axis=0))
        self._words = lru_cache(_PASSAGES_KEPT)(self._read_words)

    def _row_of(self, lemma: str) -> int:
        """A phrasal verb that the database lacks has the row of its first word."""
        vocabulary = self._vocabulary
        word = vocabulary.id_of(lemma) or vocabulary.id_of(lemma.partition(" ")[0])
        return int(self._figures.row[vocabulary.standard.get(word, word)])

    def _read_words(self, passage: Passage) -> Words:
        figures = self._figures
        found = {
            token: row
            for token, lemma in clues.content_words(passage).items()
            if (row := self.row_of(lemma))
        }
        tokens, rows = list(found), np.array(list(found.values()), np.intp)
        topics, sentences = figures.topics(figures.vector[rows]), passage.sentence.sentences
        return Words(tokens, rows, rarity(figures, rows), sentences.take(tokens).tolist(), topics)

    def setting(self, passage: Passage, tokens: range, pos: int, row: int) -> Setting:
        """The setting of the word that covers some tokens, and has the given row."""
        return self.setting_each([(passage, tokens, pos, row)])[0]

    def setting_each(self, asked: Sequence[tuple[Passage, range, int, int]]) -> list[Setting]:
        words = {passage: self._words(passage) for passage, _, _, _ in asked}
        arounds = [self._around(words[passage], passage, at, row) for passage, at, _, row in asked]
        return [self._setting(around, *each) for around, each in zip(arounds, asked, strict=True)]

    def _setting(
        self, around: Around, passage: Passage, tokens: range, pos: int, row: int
    ) -> Setting:
        vocabulary, sentence = self._vocabulary, passage.sentence
        if not tokens:
            return Setting(pos, row, 0, [], [], around)
        first, head = tokens[0], clues.head_of(tokens, pos)
        opens = first == 0 or sentence.sentences[first - 1] != sentence.sentences[first]
        capital = int(not opens) if sentence.token(first).traits & CAPITAL else -1
        seen = [
            (clue, vocabulary.id_of(form))
            for clue, form in clues.surroundings(passage, tokens, head)
        ]
        arcs = [
            Arc(link, int(self._figures.word[other]), other, clues.pos_at_other_end(link), token)
            for link, lemma, token in clues.arcs(vocabulary.language, passage, tokens, head, pos)
            if (other := self.row_of(lemma))
        ]
        return Setting(pos, row, capital, seen, arcs, around)

    def _around(self, words: Words, passage: Passage, tokens: range, row: int) -> Around:
        """The target's own word, which has the given row, is left out wherever it occurs."""
        before, after = (bisect_left(words.tokens, at) for at in (tokens.start, tokens.stop))
        last = min(after + NEAR_WORDS, len(words.tokens))
        near = (*range(max(before - NEAR_WORDS, 0), before), *range(after, last))
        is_other, sentences = words.rows != row, words.sentences
        kept = [i for i in near if is_other[i]]
        places, at = [words.tokens[i] for i in kept], np.array(kept, np.intp)
        own = passage.sentence.sentences.item(tokens[0]) if tokens else None
        closeness = [
            (
                1
                + _CLOSENESS_BONUS
                / (place - tokens.stop + 1 if i >= after else tokens.start - place)
            )
            * (1 if own is None or own == sentences[i] else _OTHER_SENTENCE)
            for i, place in zip(kept, places, strict=True)
        ]
        weights = words.rarity[at] * np.array(closeness, np.float32)
        far = slice(max(before - _FAR_WORDS, 0), after + _FAR_WORDS)
        far_topic = (words.rarity[far] * is_other[far]).dot(words.topics[far])
        rows, topics = words.rows[at], words.topics.take(at, axis=0)
        scale = self._figures.nearby_scale
        nearby = self._vocabulary.counts.nearby(self._figures.word.item(row), False)
        seen = look_up(*nearby, self._figures.word[rows]).astype(np.float32)
        return Around(
            places,
            rows,
            weights,
            np.concatenate((topics, [_at_length_1(weights.dot(topics)), _at_length_1(far_topic)])),
            np.log(np.maximum((seen + _SMOOTHING) / (scale[row] * scale[rows] + _SMOOTHING), 1)),
            float((topics @ self._digital).max(initial=0)),
        )


def _at_length_1(vector: Array) -> Array:
    return np.asarray(vector / (float(vector.dot(vector)) ** 0.5 + 1e-6))
