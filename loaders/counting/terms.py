"""Sight the words of a shard, its terms of several words, and its compounds written apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexdb.loaders.counting.running_text import RunningText, Sighting, hashed, shifted
from lexdb.support.arrays import Array
from lexdb.text.sentence import WordClass

# These were all set by eye.
_FEWEST = 2  # occurrences in a shard, which bounds what is kept of it
_FEWEST_OF_TERM = 3
_LONGEST_TERM = 4  # words
_SURROUNDINGS = 3  # tokens on each side
_FRAGMENT = 0.7  # a phrase that has the same word beside it this often is part of a longer one
_WHOLE = 0.15  # a term ends its noun phrase at least this often


class _Phrases(NamedTuple):
    """The occurrences of some phrases of one length."""

    at: Array  # the first token of each
    groups: Array  # which phrase it is
    counts: Array  # of each phrase


def squeezed(term: str) -> str:
    """What the spellings of a compound share, whether it is solid, hyphenated or spaced."""
    return term.lower().replace("-", "").replace(" ", "")


def find_words(text: RunningText) -> Iterator[Sighting]:
    """A word has a sighting for each way that it is capitalised."""
    names, lemmas = text.lemmas
    at = np.flatnonzero(text.is_word & text.fresh)
    used, groups, counts = np.unique(lemmas[at], return_inverse=True, return_counts=True)
    keep = counts >= _FEWEST
    shown = text.best_shown(groups, at)[keep]
    for lemma, count, place in zip(
        used[keep].tolist(), counts[keep].tolist(), text.snippets(shown, shown + 1), strict=True
    ):
        yield Sighting("word", names[lemma], "", count, *place)


def find_terms(text: RunningText) -> Iterator[Sighting]:
    """Noun phrases that stand by themselves, and in several different surroundings."""
    goes_on = text.in_phrase & shifted(text.in_phrase, -1) & text.follows
    goes_on &= shifted(text.sentence.tags, -1) != WordClass.NNS
    goes_on &= text.is_noun | ~shifted(text.is_noun, -1)
    inside = text.in_phrase & text.fresh
    for length in range(2, _LONGEST_TERM + 1):
        inside = inside & shifted(goes_on, length - 1)
        phrases = _grouped(text, inside & shifted(text.is_noun, length - 1), length)
        at, groups, counts = phrases
        is_longer = shifted(goes_on, length)[at]
        keep = counts >= _FEWEST_OF_TERM
        keep &= np.bincount(groups, ~is_longer, len(counts)) >= _WHOLE * counts
        if text.language.naming.is_unspaced:  # 時代中期 follows the name of some period
            is_tail = goes_on[at] | (text.sentence.tags[at - 1] == WordClass.NUM)
            keep &= np.bincount(groups, ~is_tail, len(counts)) >= _WHOLE * counts
        for joined, step in ((goes_on[at], -1), (is_longer, length)):
            beside = text.sentence.lemmas[at[joined] + step]
            keep &= _commonest(groups[joined], beside, len(counts)) < _FRAGMENT * counts
        yield from _sighted(text, "term", phrases, keep, length)


def find_open_compounds(text: RunningText) -> Iterator[Sighting]:
    """Pairs of words that the shard also has as one word, with or without a hyphen."""
    names, lemmas = text.lemmas
    whole = {squeezed(name) for name in names}
    second = text.in_phrase & text.follows & text.spaced
    phrases = _grouped(text, text.in_phrase & text.fresh & shifted(second, 1), 2)
    keep = phrases.counts >= _FEWEST
    at = text.best_shown(phrases.groups, phrases.at)[keep]
    keep[keep] = [
        squeezed(text.written[first] + names[last]) in whole
        for first, last in zip(text.types[at].tolist(), lemmas[at + 1].tolist(), strict=True)
    ]
    yield from _sighted(text, "open compound", phrases, keep, 2)


def _grouped(text: RunningText, begins: Array, length: int) -> _Phrases:
    """A phrase counts once between the same words, so that a filled-in template counts once."""
    at = np.flatnonzero(begins)
    words = [text.forms[at + i] for i in range(length - 1)]
    keys = hashed(*words, text.sentence.lemmas[at + length - 1])
    steps = (*range(-_SURROUNDINGS, 0), *range(length, length + _SURROUNDINGS))
    around = (text.forms.take(at + step, mode="clip") for step in steps)
    firsts = np.unique(hashed(keys, *around), return_index=True)[1]
    _, groups, counts = np.unique(keys[firsts], return_inverse=True, return_counts=True)
    return _Phrases(at[firsts], groups, counts)


def _commonest(groups: Array, values: Array, size: int) -> Array:
    """How often each group has its commonest value."""
    _, firsts, counts = np.unique(hashed(groups, values), return_index=True, return_counts=True)
    most = np.zeros(size, np.int64)
    np.maximum.at(most, groups[firsts], counts)
    return most


def _sighted(
    text: RunningText, kind: str, phrases: _Phrases, keep: Array, length: int
) -> Iterator[Sighting]:
    """Each phrase that is kept, with capitals only if it nearly always has them."""
    at, groups = phrases.at[keep[phrases.groups]], phrases.groups[keep[phrases.groups]]
    groups = np.cumsum(keep)[groups] - 1
    capitals = np.fromiter((sum(map(str.isupper, word)) for word in text.written), int)
    amounts = capitals[text.types[at[:, None] + np.arange(length)]].sum(axis=1)
    counts = phrases.counts[keep]
    typical = at[np.lexsort((at, amounts, groups))][np.cumsum(counts) - counts + counts // 3]
    shown = text.best_shown(groups, at)
    for first, count, place in zip(
        typical.tolist(), counts.tolist(), text.snippets(shown, shown + length), strict=True
    ):
        yield Sighting(kind, text.phrase(first, first + length, as_lemma=True), "", count, *place)
