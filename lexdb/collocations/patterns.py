"""Match Datamuse's spelling patterns against many words at once.

There is no backtracking. Each symbol of a pattern costs at most one pass over the letters.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexdb.errors import QueryError
from lexdb.support.arrays import Array

_MOST_PATTERNS = 5  # that commas may join; set by eye
_CLASSES = {"@": "aeiouy", "#": "bcdfghjklmnpqrstvwxz"}
_STAR, _ANY, _GROUP, _COMMA = "*", "?", "//", ","
_WILDCARDS = {_STAR, _ANY, _GROUP, _COMMA, *_CLASSES}
# A symbol is a wildcard, a character, or a character after a backslash, which is never a wildcard.
_SYMBOL = re.compile(r"\\.|//|.", re.DOTALL)


class Pattern(NamedTuple):
    """Each piece is one symbol, or several that may come in any order."""

    pieces: list[list[str]]
    excluded: str = ""  # letters that the word must not have
    allowed: str = ""  # the only letters that it may have, if any are given

    @property
    def shortest(self) -> int:
        return sum(len(piece) for piece in self.pieces if piece != [_STAR])


def literal(text: str) -> Pattern:
    return Pattern([[f"\\{letter}"] for letter in text])


def starting_with(prefix: str) -> Pattern:
    return Pattern([*literal(prefix).pieces, [_STAR]])


def without_wildcards(text: str) -> str | None:
    """The word that a text spells, or None if it is a pattern."""
    symbols = _SYMBOL.findall(text)
    return "".join(symbol[-1] for symbol in symbols) if _WILDCARDS.isdisjoint(symbols) else None


def parse(text: str) -> list[Pattern]:
    """The patterns that a text joins with commas."""
    parts: list[list[str]] = [[]]
    for symbol in _SYMBOL.findall(text):
        if symbol == _COMMA:
            parts.append([])
        elif symbol != " " or parts[-1]:
            parts[-1].append(symbol)
    if len(parts) > _MOST_PATTERNS or not all(parts):
        raise QueryError(f"Give sp at most {_MOST_PATTERNS} patterns, with one comma between two.")
    return [_pattern(symbols) for symbols in parts]


def _pattern(symbols: list[str]) -> Pattern:
    sign = max((i for i, symbol in enumerate(symbols) if not symbol.isalpha()), default=0)
    if letters := "".join(symbols[sign + 1 :]):
        if symbols[sign] == "-":
            return Pattern(_pieces(symbols[:sign] or [_STAR]), excluded=letters)
        if symbols[sign] == "+":
            return Pattern(_pieces(symbols[:sign] or [_STAR]), allowed=letters)
    return Pattern(_pieces(symbols))


def _pieces(symbols: list[str]) -> list[list[str]]:
    pieces: list[list[str]] = []
    in_group = False
    for symbol in symbols:
        if symbol == _GROUP:
            in_group = not in_group
            pieces.append([])
        elif in_group and symbol in _WILDCARDS - {_ANY}:
            raise QueryError(f"Letters after // may include ?, but not {symbol}. End them with //.")
        elif in_group:
            pieces[-1].append(symbol)
        elif symbol != _STAR or pieces[-1:] != [[_STAR]]:
            pieces.append([symbol])
    return [piece for piece in pieces if piece]


class Letters:
    """The code points of some texts, in a matrix for each length with a column for each text."""

    def __init__(self, texts: Sequence[str]) -> None:
        lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        starts = np.cumsum(lengths) - lengths
        points = np.frombuffer("".join(texts).encode("utf-32-le"), "<u4")
        points = points.astype(np.min_scalar_type(points.max(initial=0)))
        self._by_length: list[tuple[Array, Array]] = []
        for length in np.unique(lengths).tolist():
            places = np.flatnonzero(lengths == length)
            self._by_length.append((places, points[starts[places] + np.arange(length)[:, None]]))

    def matching(self, patterns: Sequence[Pattern]) -> Array:
        """The places of the texts that match every pattern."""
        found = [np.zeros(0, np.intp)]
        for places, letters in self._by_length:
            for pattern in patterns:
                columns = _matching(pattern, letters)
                places, letters = places[columns], letters.take(columns, axis=1)
            found.append(places)
        return np.concatenate(found)

    def nearly_beginning(self, prefix: str) -> Array:
        """The places of the texts that begin so but for one mistake after the first letter.

        A mistake is to add, drop or change a letter, or to swap two.
        """
        found, typed = [np.zeros(0, np.intp)], np.array(list(map(ord, prefix)))[:, None]
        for places, letters in self._by_length:
            if len(letters) < max(len(prefix) - 1, 1):
                continue
            columns = np.flatnonzero(letters[0] == ord(prefix[0]))
            start = np.zeros((len(prefix) + 1, len(columns)), np.uint32)
            start[: len(letters)] = letters[: len(prefix) + 1, columns]
            wrong = start[:-1] != typed
            first = wrong.argmax(axis=0)
            rows = np.arange(len(prefix))[:, None]
            changed = wrong.sum(axis=0) <= 1
            dropped = ((start[1:] == typed) | (rows < first)).all(axis=0)
            added = ((start[:-2] == typed[1:]) | (rows[:-1] < first)).all(axis=0)
            crossed = (start[:-2] == typed[1:]) & (start[1:-1] == typed[:-1]) & wrong[:-1]
            swapped = (wrong.sum(axis=0) == 2) & crossed.any(axis=0)
            found.append(places[columns[changed | dropped | added | swapped]])
        return np.concatenate(found)


def _matching(pattern: Pattern, letters: Array) -> Array:
    """The columns that match."""
    spare = len(letters) - pattern.shortest
    if spare < 0 or (spare and [_STAR] not in pattern.pieces):
        return np.zeros(0, np.intp)
    # Row k says whether the pieces so far can match, with their stars taking k letters in all.
    possible = np.zeros((spare + 1, letters.shape[1]), bool)
    possible[0], at = True, 0
    for piece in pattern.pieces:
        if piece == [_STAR]:
            for taken in range(spare):
                possible[taken + 1] |= possible[taken]
            continue
        for fits in _conditions(piece, letters[at : at + spare + len(piece)]):
            possible &= fits
            if not possible.any():
                return np.zeros(0, np.intp)
        at += len(piece)
    columns = np.flatnonzero(possible[spare])
    if pattern.excluded:
        columns = columns[~_among(letters.take(columns, axis=1), pattern.excluded).any(axis=0)]
    if pattern.allowed:
        columns = columns[_among(letters.take(columns, axis=1), pattern.allowed).all(axis=0)]
    return columns


def _conditions(piece: list[str], letters: Array) -> Iterator[Array]:
    """For each symbol of a piece, whether it is there often enough, for each row to start at."""
    starts = len(letters) - len(piece) + 1
    for symbol, times in Counter(_CLASSES.get(s, s[-1]) for s in piece if s != _ANY).items():
        found = _among(letters, symbol).view(np.uint8)
        yield sum((found[i : i + starts] for i in range(1, len(piece))), found[:starts]) >= times


def _among(letters: Array, wanted: str) -> Array:
    found = np.zeros(letters.shape, bool)
    for letter in set(wanted):
        found |= letters == ord(letter)
    return found
