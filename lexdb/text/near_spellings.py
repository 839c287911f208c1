"""Find the words that a misspelt one may have been meant for. This needs no NumPy."""

import math
import unicodedata
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase

from lexdb.text.vocabulary import Vocabulary

# Every constant here was set by eye. Adding, dropping or changing a letter costs 1.
_SLIP = 0.6  # the cost of a usual mistake: swapped letters, a doubled one, or the wrong vowel
_ACCENT = 0.2
_FIRST_LETTER = 0.4  # is added if the words begin differently, as people seldom get that wrong
_MOST_COST = 2.0
_COST_PER_LETTER = 0.34  # so a short word may have only one mistake
_MOST_LETTERS = 2  # that a word may gain or lose
_COST_WEIGHT = 8.0  # against the logarithm of a word's frequency
_WORST_GAP = 8.0  # a word that scores this much less than the best is left out
_UNLISTED_OCCURRENCES = 20  # make a word real, although no dictionary has it
_MOSTLY_A_NAME = 0.6  # of a word's occurrences have a capital inside a sentence
_VOWELS = frozenset("aeiouy")

_USE = "SELECT total(occurrences), total(capitalised) FROM word_counts WHERE word_id = ?"
_IS_LISTED = """
    SELECT EXISTS (SELECT 1 FROM forms WHERE form_id = ?1)
    OR EXISTS (SELECT 1 FROM senses WHERE word_id = ?1)
    OR EXISTS (SELECT 1 FROM candidates WHERE word_id = ?1)
"""


def near_spellings(vocabulary: Vocabulary, written: str, n: int) -> list[str]:
    """The likeliest words first. A word is likelier if it is commoner and needs fewer changes."""
    typed = " ".join(unicodedata.normalize("NFC", written).lower().split())
    if len(typed) < 2 or not any(map(str.isalpha, typed)):
        return []
    most = min(_MOST_COST, max(1.0, _COST_PER_LETTER * len(typed)))
    scores: dict[str, float] = {}
    for word in {*_with_like_letters(vocabulary, typed), *_with_another_start(vocabulary, typed)}:
        form = word.lower()
        if form == typed or (cost := _cost(typed, form, most)) > most:
            continue
        occurrences, capitalised = vocabulary.all(_USE, vocabulary.id_of(form))[0]
        if occurrences < _UNLISTED_OCCURRENCES and not vocabulary.one(
            _IS_LISTED, vocabulary.id_of(word)
        ):
            continue
        if word == form and capitalised > _MOSTLY_A_NAME * occurrences:
            word = next(filter(vocabulary.id_of, (form.title(), form.upper())), form)
        elif word != form and 0 < occurrences >= capitalised / _MOSTLY_A_NAME:
            word = form
        cost += _FIRST_LETTER * (form[0] != typed[0])
        scores[word] = math.log1p(occurrences) - _COST_WEIGHT * cost
    least = max(scores.values(), default=0) - _WORST_GAP
    ranked = sorted((w for w in scores if scores[w] > least), key=lambda w: (-scores[w], w))
    decent = (w for w in ranked if not any(map(vocabulary.is_offensive, {w, w.lower()})))
    return list(islice(decent, n))


def _with_like_letters(vocabulary: Vocabulary, typed: str) -> Iterator[str]:
    """The words of about the same length and letters that begin with one of its first two."""
    letters = sorted(set(typed))
    shared = " + ".join(["(instr(word, ?) > 0)"] * len(letters))
    select = (
        "SELECT word FROM words WHERE word >= ? AND word < ? || char(1114111) "
        f"AND length(word) BETWEEN ? AND ? AND {shared} >= ?"
    )
    lengths = max(2, len(typed) - _MOST_LETTERS), len(typed) + _MOST_LETTERS
    fewest = max(1, len(letters) - (_MOST_LETTERS if len(typed) > 2 * _MOST_LETTERS else 1))
    for first in {typed[0], typed[0].upper(), typed[1]}:
        for (word,) in vocabulary.all(select, first, first, *lengths, *letters, fewest):
            yield word


def _with_another_start(vocabulary: Vocabulary, typed: str) -> Iterator[str]:
    words = (first + rest for first in ascii_lowercase for rest in (typed, typed[1:]))
    return filter(vocabulary.id_of, words)


def _cost(typed: str, word: str, most: float) -> float:
    """A weighted Damerau-Levenshtein distance. It is infinite once it must be over `most`."""
    if len(set(word) - set(typed)) > _MOST_LETTERS:
        return math.inf
    dropping, adding = _gaps(typed), _gaps(word)
    earlier = last = [sum(adding[:j]) for j in range(len(word) + 1)]
    for i, letter in enumerate(typed):
        row = [last[0] + dropping[i]]
        for j, other in enumerate(word):
            changed = last[j] if letter == other else last[j] + _change(letter, other)
            best = min(changed, last[j + 1] + dropping[i], row[j] + adding[j])
            if i and j and letter == word[j - 1] and other == typed[i - 1]:
                best = min(best, earlier[j - 1] + _SLIP)
            row.append(best)
        if min(row) > most and min(last) + _SLIP > most:
            return math.inf
        earlier, last = last, row
    return last[-1]


def _gaps(word: str) -> list[float]:
    """What it costs to add or drop each letter of a word."""
    return [_SLIP if word[i - 1 : i] == letter else 1.0 for i, letter in enumerate(word)]


def _change(letter: str, other: str) -> float:
    if letter in _VOWELS and other in _VOWELS:
        return _SLIP
    if letter.isascii() and other.isascii():
        return 1.0
    bare = {unicodedata.normalize("NFD", each)[0] for each in (letter, other)}
    return _ACCENT if len(bare) == 1 else 1.0
