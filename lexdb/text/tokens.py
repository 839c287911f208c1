"""Cut texts into tokens, as arrays of numbers."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.caching import collector_paused
from lexdb.text.pieces import numbering, numbers, split_texts
from lexdb.text.traits import Token

__all__ = ["Places", "Tokens", "numbering", "numbers"]


class Places(NamedTuple):
    """Where each token is. Offsets count characters from the start of the token's own text."""

    texts: Array
    starts: Array
    ends: Array
    line_breaks: Array  # how many come just before it


class Tokens:
    """Texts are split on white space, and only each distinct piece is cut further and looked up.

    `split` cuts a piece into tokens that cover all of it, and `look_up` describes one of those.
    """

    @collector_paused()
    def __init__(
        self,
        texts: Sequence[str],
        split: Callable[[str], list[str]],
        look_up: Callable[[str], Token],
    ) -> None:
        self.texts = texts
        found, distinct = split_texts(texts), numbering()
        self.pieces, self._line_ends = found.sequence, found.line_ends
        self._starts, self._text_starts = found.starts.copy(), found.text_starts
        self.piece_bounds = self._starts.searchsorted(found.text_starts)  # of each text's pieces
        parts = list(map(split, found.distinct))
        self.piece_lengths = np.fromiter(map(len, parts), np.int32)  # of each distinct piece
        self.piece_parts = numbers(distinct, chain.from_iterable(parts))
        self.keys = list(distinct)  # what `split` gave, and `look_up` took
        self.distinct = list(map(look_up, distinct))

    @cached_property
    def traits(self) -> Array:
        return np.array([token.traits for token in self.distinct], np.int32)

    def _layout(self) -> tuple[Array, Array, Array]:
        """Each piece's length and first token, and each token's place in `piece_parts`."""
        lengths = self.piece_lengths.take(self.pieces)
        firsts = np.zeros(len(lengths) + 1, np.intp)
        lengths.cumsum(out=firsts[1:])
        shifts = (self.piece_lengths.cumsum() - self.piece_lengths).take(self.pieces)
        shifts -= firsts[:-1]
        parts = shifts.repeat(lengths)
        parts += np.arange(len(parts))
        return lengths, firsts, parts

    @cached_property
    def sequence(self) -> Array:
        """Every token in order, as its place in `distinct`."""
        return self.piece_parts.take(self._layout()[2])

    @cached_property
    def line_breaks(self) -> Array:
        """How many come just before each token."""
        return self.places().line_breaks

    def places(self) -> Places:
        lengths, firsts, parts = self._layout()
        self.sequence = self.piece_parts.take(parts)
        widths = np.array([len(t.written) for t in self.distinct], np.int32).take(self.piece_parts)
        before = widths.cumsum() - widths
        origins = before.take(self.piece_lengths.cumsum() - self.piece_lengths)
        starts = self._starts.repeat(lengths)
        starts += (before - origins.repeat(self.piece_lengths)).take(parts)
        bounds = firsts.take(self.piece_bounds)
        sizes = bounds[1:] - bounds[:-1]
        starts -= self._text_starts[:-1].repeat(sizes)
        breaks = np.bincount(firsts.take(self._line_ends), minlength=len(starts) + 1)[:-1]
        self.line_breaks = breaks
        texts = np.arange(len(sizes)).repeat(sizes)
        return Places(texts, starts, starts + widths.take(parts), breaks)
