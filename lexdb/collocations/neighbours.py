"""The words that the corpora have just before or just after a word."""

import numpy as np

from lexdb.collocations.found import NOTHING, Entry, Found, of_entries, scaled
from lexdb.storage.codes import ADJECTIVE, NOUN, Pair, Tag
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

# These two were set by eye.
_FREQUENCY_DISCOUNT = 0.25  # A neighbour's count is divided by its own frequency to this power.
# A neighbour needs this share of its uses in the part of speech. A word after an adjective is
# seldom a verb, so a noun needs less.
_LEAST_SHARE = {NOUN: 0.2, ADJECTIVE: 0.5}

_LEAST_PROBABILITY = 0.001  # of a frequent follower or predecessor, as Datamuse defines them


def _next_to(vocabulary: Vocabulary, relation: Pair, word: str) -> tuple[Array, Array, float]:
    """The tokens seen next to a word, how often each was, and how often the word was seen."""
    for spelling in vocabulary.spellings(vocabulary.form(word.strip())):
        found: tuple[Array, Array, float] = vocabulary.counts.neighbours(
            relation, vocabulary.id_of(spelling)
        )
        if found[2] or len(found[0]):
            break
    return found


def every(relation: Pair, vocabulary: Vocabulary, word: str) -> Found:
    return scaled(*_next_to(vocabulary, relation, word)[:2])


def frequent(relation: Pair, vocabulary: Vocabulary, word: str) -> Found:
    """The neighbours with which the second word of the pair is likely enough after the first."""
    others, counts, own = _next_to(vocabulary, relation, word)
    figures = vocabulary.counts.figures
    first = figures.occurrences[others] if figures and relation == Pair.PREVIOUS else own
    return scaled(others, counts * (counts >= _LEAST_PROBABILITY * first))


def _shares_as(figures: WordFigures, words: Array, pos: int) -> Array:
    """How much of each word's use is in a part of speech. A plural has its lemma's share."""
    rows = figures.row[words]
    if pos == NOUN:
        nouns = np.flatnonzero(figures.parts[:, NOUN] & (figures.length == 1))
        row_of_lemma = np.zeros(len(figures.row), rows.dtype)
        row_of_lemma[figures.first[nouns, Tag.NNS]] = nouns
        rows = np.where(figures.parts[rows].any(axis=1), rows, row_of_lemma[words])
    by_pos = figures.frequency[rows]
    shares: Array = figures.parts[rows, pos] * by_pos[:, pos] / np.maximum(by_pos.sum(axis=1), 1)
    return shares


def in_part_of_speech(relation: Pair, pos: int, vocabulary: Vocabulary, word: str) -> Found:
    """The neighbours that are content words and often have some part of speech."""
    if (figures := vocabulary.counts.figures) is None:
        return NOTHING
    others, counts, _ = _next_to(vocabulary, relation, word)
    shares = _shares_as(figures, others, pos)
    scores = counts * shares / (figures.occurrences[others] + 1) ** _FREQUENCY_DISCOUNT
    fits = shares > _LEAST_SHARE[pos]
    words = map(vocabulary.word_of, others[fits].tolist())
    entries = {
        key: Entry(other, score, pos)
        for key, other, score in zip(
            others[fits].tolist(), words, scores[fits].tolist(), strict=True
        )
        if vocabulary.language.is_content(other)
    }
    return of_entries(entries)
