"""Turn a list of integers into streams of bytes that xz compresses well, and back.

A list is written in one of several forms, and most forms hand shorter or simpler lists on to be
written in turn. The first stream of each list names its form, so reading needs no other guide.
"""

import lzma
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from lexdb.support.arrays import Array

Streams = Iterator[Array]  # of bytes

_BYTES, _NIBBLES, _SPARSE, _RANKS, _SIGNED = range(5)
_SMALL = 128  # a number below this takes one byte, and a larger one takes two or more
_FULL_NIBBLE = 15  # it stands for itself or more, and a further list says how much more
_SAMPLE_PARTS, _SAMPLE_PART = 8, 2**14  # forms are compared on this much of a long list
# Hash chains pack these nearly random bytes as well as xz's default does, and far sooner.
FILTER = {
    "id": lzma.FILTER_LZMA2,
    "lc": 4,
    "pb": 0,
    "dict_size": 2**22,
    "mf": lzma.MF_HC4,
    "depth": 4,
    "nice_len": 273,
}


def sample(values: Array) -> Array:
    """Some evenly spread stretches of a list, or all of a short one."""
    if len(values) <= _SAMPLE_PARTS * _SAMPLE_PART:
        return values
    return np.concatenate([part[:_SAMPLE_PART] for part in np.array_split(values, _SAMPLE_PARTS)])


def size(streams: Sequence[Array]) -> int:
    """About how many bytes the streams take once they are compressed."""
    filters = [FILTER | {"dict_size": 2**18}]
    return sum(len(lzma.compress(s.tobytes(), lzma.FORMAT_RAW, filters=filters)) for s in streams)


def _bytes(values: Array) -> Array:
    return values.astype(np.uint8)


def _as_bytes(values: Array) -> list[Array]:
    """A large number's first byte gives its high bits, and a second stream has its low byte."""
    large = values >= _SMALL
    high = np.where(large, _SMALL + (values - _SMALL >> 8), values)
    more = high[high >= 255] - 255
    own = [np.array([_BYTES], np.uint8), _bytes(np.minimum(high, 255))]
    return [*own, _bytes(values[large] - _SMALL), *(_as_bytes(more) if len(more) else [])]


def _as_nibbles(values: Array) -> list[Array]:
    """Two small numbers share a byte."""
    odd = len(values) % 2
    halves = _bytes(np.minimum(np.pad(values, (0, odd)), _FULL_NIBBLE))
    more = _as_bytes(values[values >= _FULL_NIBBLE] - _FULL_NIBBLE)
    return [np.array([_NIBBLES, odd], np.uint8), halves[::2] << 4 | halves[1::2], *more]


def _as_sparse(values: Array) -> list[Array]:
    """The length of each run of zeros, and the numbers between the runs."""
    at = np.flatnonzero(values)
    runs = np.diff(at, prepend=-1, append=len(values)) - 1
    return [np.array([_SPARSE], np.uint8), *_as_bytes(runs), *_as_bytes(values[at] - 1)]


def _plain(values: Array) -> list[Array]:
    """Numbers that are not negative, in whichever form is smallest."""
    some = sample(values)
    forms: list[Callable[[Array], list[Array]]] = [_as_bytes]
    if 2 * np.count_nonzero(some < _FULL_NIBBLE) > len(some):
        forms.append(_as_nibbles)
    if 4 * np.count_nonzero(some) < len(some):
        forms.append(_as_sparse)
    return (min(forms, key=lambda form: size(form(some))) if forms[1:] else _as_bytes)(values)


def _as_they_are(values: Array) -> list[Array]:
    if values.min(initial=0) >= 0:
        return _plain(values)
    return [np.array([_SIGNED], np.uint8), *_plain(values << 1 ^ values >> 63)]


def ranked(values: Array) -> tuple[Array, Array]:
    """Where each distinct value first is, with the commonest first, and each value's rank."""
    _, firsts, places, counts = np.unique(
        values, return_index=True, return_inverse=True, return_counts=True
    )
    # Values that are about as common stay in order, so that the list of them compresses.
    order = np.argsort(-np.frexp(counts)[1], kind="stable")
    return firsts[order], np.argsort(order)[places]


def write(values: Array) -> list[Array]:
    """Integers are written as they are, or as their ranks if that is smaller."""
    values = values.astype(np.int64)
    firsts, ranks = ranked(values)
    steps = _as_they_are(np.diff(values[firsts], prepend=0))
    some = sample(values)
    saved = size(_as_they_are(some)) - size(_plain(sample(ranks)))
    if saved * len(values) <= size(steps) * len(some):
        return _as_they_are(values)
    return [np.array([_RANKS], np.uint8), *steps, *_plain(ranks)]


def _room_for(values: Array) -> type[np.signedinteger[Any]]:
    """The narrower type that holds some numbers, even after a little is added to them."""
    return np.int32 if np.abs(values).max(initial=0) < 2**30 else np.int64


def read(streams: Streams) -> Array:
    """The next list that `write` wrote."""
    form, *odd = next(streams).tolist()
    values: Array
    if form == _BYTES:
        first, low = next(streams), next(streams)
        large = np.flatnonzero(first >= _SMALL)
        high = first[large].astype(np.int64) - _SMALL
        if len(full := np.flatnonzero(high == 255 - _SMALL)):
            high[full] += read(streams)
        high = (high << 8) + low + _SMALL
        values = first.astype(_room_for(high))
        values[large] = high
    elif form == _NIBBLES:
        both, more = next(streams), read(streams)
        halves = np.column_stack([both >> 4, both & 15]).ravel()[: 2 * len(both) - odd[0]]
        values = halves.astype(more.dtype)
        values[np.flatnonzero(halves == _FULL_NIBBLE)] = more + _FULL_NIBBLE
    elif form == _SPARSE:
        at, between = np.cumsum(read(streams) + 1, dtype=np.int64) - 1, read(streams)
        values = np.zeros(at[-1], between.dtype)
        values[at[:-1]] = between + 1
    elif form == _RANKS:
        distinct = np.cumsum(read(streams), dtype=np.int64)
        values = distinct.astype(_room_for(distinct)).take(read(streams))
    else:
        folded = read(streams)
        values = folded >> 1 ^ -(folded & 1)
    return values
