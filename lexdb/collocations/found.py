"""The scored words that one parameter of a Datamuse query finds."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from lexdb.collocations.word_list import key_of
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary


class Entry(NamedTuple):
    """A word as a dictionary gives it in some relation."""

    word: str
    score: float
    pos: int | None = None


class Found(NamedTuple):
    """Some words by their keys, each with a score above 0 and at most 1."""

    keys: Array
    scores: Array
    entries: Mapping[int, Entry] = {}  # of those that came from a dictionary


NOTHING = Found(np.zeros(0, np.intp), np.zeros(0))


def scaled(keys: Array, scores: Array) -> Found:
    """The words with positive scores, scaled so that the best has 1."""
    kept = scores > 0
    return Found(keys[kept], scores[kept] / scores.max()) if kept.any() else NOTHING


def listed(vocabulary: Vocabulary, entries: Iterable[Entry]) -> Found:
    """The best entry of each word."""
    best = {key_of(vocabulary, e.word): e for e in sorted(entries, key=lambda e: e.score)}
    best.pop(0, None)
    return of_entries(best)


def of_entries(entries: Mapping[int, Entry]) -> Found:
    scores = np.array([entry.score for entry in entries.values()])
    return scaled(np.array(list(entries), np.intp), scores)._replace(entries=entries)


def lemmas(vocabulary: Vocabulary, word: str) -> list[int]:
    """The ids of the lemmas that a word may be a form of, commonest first."""
    form = vocabulary.form(word.strip())
    form = form if vocabulary.id_of(form) else form.replace("_", " ")
    return [vocabulary.id_of(lemma) for lemma, _ in vocabulary.lemmas(form)]
