"""Split texts on white space as `str.split` does, with one string for each distinct piece."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np

from lexdb.support.arrays import Array

# No character past the ideographic space is white space.
_WIDE_SPACES = [space for space in map(chr, range(0x80, 0x3001)) if space.isspace()]
_IS_SOLID = bytes(code >= 0x80 or not chr(code).isspace() for code in range(256))
_HALF = 8  # a piece's key is two integers of this many bytes
# What fills up a half that has so many bytes. UTF-8 never has the byte 255.
_FILLING = np.array([2**64 - 256**size for size in range(_HALF + 1)], np.uint64)
_LONG = 255  # the second half of a longer piece's key, which no shorter piece has
_FEW = 2000  # in timings, a dictionary was quicker for fewer pieces than this
_MOST_SLOT_BITS = 18  # so that the hash table stays in the processor's cache
_AT_ONCE = 2**15


def numbering() -> defaultdict[str, int]:
    """A dictionary that numbers its keys as they come, without a call into Python."""
    return defaultdict(count().__next__)


def numbers(known: defaultdict[str, int], keys: Iterable[str]) -> Array:
    return np.fromiter(map(known.__getitem__, keys), np.int32)


class Pieces(NamedTuple):
    """Offsets count characters, as though each text came after a space in one string."""

    distinct: list[str]  # in the order in which they first come
    sequence: Array  # every piece, as its place in `distinct`
    starts: Array
    text_starts: Array  # and last, where one more text would start
    line_ends: Array  # the piece that follows each line break


def split_texts(texts: Sequence[str]) -> Pieces:
    whole = " ".join(["", *texts, " " * 2 * _HALF])
    if not (is_ascii := whole.isascii()):
        for space in _WIDE_SPACES:
            whole = whole.replace(space, " ")
    encoded = whole.encode(errors="surrogatepass")
    data, solid = (
        np.frombuffer(encoded, np.uint8),
        np.frombuffer(encoded.translate(_IS_SOLID), bool),
    )
    edges = (solid[:-1] != solid[1:]).nonzero()[0]
    edges += 1
    line_ends = edges.searchsorted((data == ord("\n")).nonzero()[0], "right") // 2
    offsets = edges
    if not is_ascii:  # every byte of a character but the first has 10 as its highest bits
        later = edges.searchsorted((data.view(np.int8) < -0x40).nonzero()[0], "right")
        offsets = edges - np.bincount(later, minlength=len(edges)).cumsum()
    starts, ends = offsets[::2], offsets[1::2]

    def written(some: Array) -> list[str]:
        return [whole[i:j] for i, j in zip(starts[some].tolist(), ends[some].tolist(), strict=True)]

    if len(starts) < _FEW:
        known = numbering()
        sequence, distinct = numbers(known, whole.split()), list(known)
    else:
        lengths = edges[1::2] - edges[::2]
        low, high = _keys(encoded, edges[::2], lengths)
        long = (lengths > 2 * _HALF).nonzero()[0]
        low[long], high[long] = numbers(numbering(), written(long)), _LONG
        earliest = _earliest(low, high)
        firsts = (earliest == np.arange(len(earliest), dtype=np.int32)).nonzero()[0]
        number = np.empty(len(earliest), np.int32)
        number[firsts] = np.arange(len(firsts))
        sequence, distinct = number.take(earliest), written(firsts)
    text_starts = np.fromiter(accumulate((len(text) + 1 for text in texts), initial=1), np.int64)
    return Pieces(distinct, sequence, starts, text_starts, line_ends)


def _keys(encoded: bytes, starts: Array, lengths: Array) -> tuple[Array, Array]:
    """The first bytes of each piece, as two integers."""
    halves = np.ndarray(len(encoded) - _HALF + 1, "<u8", encoded, strides=(1,))
    low, high = halves[starts], np.full(len(starts), _FILLING[0])
    low |= _FILLING.take(lengths, mode="clip")
    more = (lengths > _HALF).nonzero()[0]
    high[more] = halves[starts[more] + _HALF] | _FILLING.take(lengths[more] - _HALF, mode="clip")
    return low, high


def _earliest(low: Array, high: Array, seed: int = 0) -> Array:
    """Where each key first comes. Those whose slot another key has taken are hashed again."""
    size, bits = len(low), min(len(low).bit_length() + 1, _MOST_SLOT_BITS)
    first, second = np.random.PCG64(seed).random_raw(2) | np.uint64(1)
    owners, found = np.full(2**bits, size, np.int32), np.empty(size, np.int32)
    displaced = np.empty(size, bool)
    for start in range(0, size, _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        slots = (low[some] * first + high[some] * second >> np.uint64(64 - bits)).view(np.int64)
        np.minimum.at(owners, slots, np.arange(start, start + len(slots), dtype=np.int32))
        found[some] = owner = owners.take(slots)
        displaced[some] = (low.take(owner) != low[some]) | (high.take(owner) != high[some])
    if len(rest := displaced.nonzero()[0]):
        found[rest] = rest.take(_earliest(low[rest], high[rest], seed + 1))
    return found
