"""Sight abbreviations in a language without spaces: 国際連合（国連） and 世界保健機関（WHO）."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexdb.loaders.counting.running_text import RunningText, Sighting
from lexdb.text.sentence import WordClass

# These were all set by eye.
_LONGEST_NAME = 8  # tokens
_SHORTEST_LONG = 4  # characters
_MOST_KEPT = 0.7  # the share of a long form's characters that its short form may have

_CAPITALS = re.compile("[A-Z]{2}[A-Z0-9]{0,5}")
_ROMAN_NUMBER = re.compile("[IVX]+")
_LATIN = re.compile("[A-Za-zＡ-Ｚａ-ｚ]")
_FIRST_UNSPACED = "ぁ"  # kana and kanji come after the alphabets
_ENDS_ITEM = frozenset([")", "」", "、", ",", ";"])

_Span = tuple[int, int]  # the first token, and the one after the last


def find_shortenings(text: RunningText) -> Iterator[Sighting]:
    if not text.language.naming.is_unspaced:
        return
    in_name = (text.is_noun | (text.sentence.tags == WordClass.X)).tolist()
    counts, shown = Counter[tuple[str, str]](), dict[tuple[str, str], _Span]()
    ends_item = text.having(_ENDS_ITEM)
    cues = text.having(frozenset(text.language.naming.fillers))
    is_opening = text.having(frozenset("("))
    for at in np.flatnonzero(is_opening & text.fresh & text.follows).tolist():
        first, start = at, at + 1
        while first and in_name[first - 1] and text.follows[first] and at - first <= _LONGEST_NAME:
            first -= 1
        while start < len(cues) and cues[start]:
            start += 1
        end = start
        while end < len(cues) and in_name[end] and end - start <= _LONGEST_NAME:
            end += 1
        is_whole = first < at and start < end < len(cues) and ends_item[end]
        if is_whole and (pair := _pair(text, (first, at), text.phrase(start, end))):
            counts[pair] += 1
            shown.setdefault(pair, (first, end + 1))
    firsts, ends = np.array([*shown.values()], np.int64).reshape(-1, 2).T
    for pair, place in zip(shown, text.snippets(firsts, ends), strict=True):
        yield Sighting("abbreviation", *pair, counts[pair], *place)


def _pair(text: RunningText, before: _Span, inside: str) -> tuple[str, str] | None:
    """The short form and the long one, either of which may be the one in brackets."""
    first, end = before
    outside = text.phrase(first, end)
    for short, long in ((inside, outside), (outside, inside)):
        is_foreign = _CAPITALS.fullmatch(short) and not _ROMAN_NUMBER.fullmatch(short)
        if is_foreign and len(long) >= _SHORTEST_LONG and not _LATIN.search(long):
            return short, long
    # The name may be only the end of its run of nouns, as in 当時国際連合.
    longs = [text.phrase(start, end) for start in range(first, end)]
    pairs = [*((inside, long) for long in longs), (outside, inside)]
    return next((pair for pair in pairs if is_shortened(*pair)), None)


def is_shortened(short: str, long: str) -> bool:
    """Whether a short form is the first character of a long one and some of its later ones."""
    if len(short) < 2 or len(short) > _MOST_KEPT * len(long) or short[0] < _FIRST_UNSPACED:
        return False
    rest = iter(long)
    return short[0] == long[0] and short not in long and all(letter in rest for letter in short)
