"""The words that match a pattern, that are spelt nearly as a text is, or that begin with it."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from lexdb.collocations import patterns
from lexdb.collocations.found import Entry, Found, listed, scaled
from lexdb.collocations.word_list import Spellings, WordList, key_of
from lexdb.support.arrays import Array
from lexdb.text.near_spellings import near_spellings
from lexdb.text.vocabulary import Vocabulary

# These three were set by eye.
_NEAR_SPELLINGS = 100
_CORRECTIONS = 5  # of a beginning that no word has
_SHORTEST_CORRECTED = 3  # letters


class Spelt(NamedTuple):
    found: Found
    written: Callable[[int], str]  # the spelling that was found, for a key
    is_pattern: bool = False  # if so, the scores say only how common the words are


def spelt_like(vocabulary: Vocabulary, words: WordList, text: str) -> Spelt:
    """The words that match a pattern, or else the word itself and then its near spellings."""
    word = patterns.without_wildcards(_folded(text))
    if word is None:
        spellings = words.spellings
        places = spellings.letters.matching(patterns.parse(_folded(text)))
        place_of = np.zeros(words.size, np.intp)
        np.maximum.at(place_of, spellings.keys[places], places)
        found = _by_use(words, spellings.keys[places])
        return Spelt(found, lambda key: spellings.texts[place_of[key]], is_pattern=True)
    near = near_spellings(vocabulary, word, _NEAR_SPELLINGS)
    keys = [*_exactly(words, word), *(_key(vocabulary, other) for other in near)]
    real = [key for key in keys if words.is_word[key]]
    entries = (Entry(vocabulary.word_of(key), 1 / rank) for rank, key in enumerate(real, 1))
    return Spelt(listed(vocabulary, entries)._replace(entries={}), words.shown)


def beginning_with(vocabulary: Vocabulary, words: WordList, text: str) -> Spelt:
    """The words that begin with a text or, if there are none, with a near spelling of it."""
    prefix = _folded(text).lstrip()
    scripts = vocabulary.language.other_scripts(prefix)
    keys = np.append(
        _beginning(words.spellings, {prefix, *scripts}), _beginning(words.readings, [prefix])
    )
    if not len(keys) and len(prefix) >= _SHORTEST_CORRECTED:
        keys = np.concatenate(
            [
                each.keys[each.letters.nearly_beginning(prefix)]
                for each in (words.spellings, words.readings)
            ]
        )
    if not len(keys):
        near = near_spellings(vocabulary, prefix, _CORRECTIONS)
        keys = _beginning(words.spellings, [prefix.rstrip(), *map(str.lower, near)])
    return Spelt(_by_use(words, keys), words.shown, is_pattern=True)


def _folded(text: str) -> str:
    """A Japanese keyboard types wildcards in full width, and this makes them plain."""
    return unicodedata.normalize("NFKC", text).lower()


def _key(vocabulary: Vocabulary, word: str) -> int:
    """Where a language counts all the spellings of a word as one, the key is that word's."""
    key = key_of(vocabulary, word)
    return vocabulary.standard.get(key, key) if vocabulary.language.analyses_entries else key


def _exactly(words: WordList, word: str) -> list[int]:
    whole = patterns.literal(word)
    return [
        key
        for spellings in (words.spellings, words.readings)
        for key in spellings.keys[spellings.letters.matching([whole])].tolist()
    ]


def _beginning(spellings: Spellings, prefixes: Iterable[str]) -> Array:
    places = [spellings.letters.matching([patterns.starting_with(each)]) for each in prefixes]
    keys: Array = spellings.keys[np.concatenate(places)]
    return keys


def _by_use(words: WordList, keys: Array) -> Found:
    return scaled(keys, np.log(words.occurrences[keys] + 2))
