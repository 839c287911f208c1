"""A linear tagger in two passes. `lexdb fit tagger` makes its weights.

The first pass adds up weights for the features of the five tokens around each one. Each feature
belongs to one token, so a distinct token's weights are added up once, however often it occurs. The
second pass does the same with other weights, and also reads the tags that the first one gave.
"""

import math
import re
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from lexdb.errors import InputError
from lexdb.support.arrays import Array
from lexdb.text.english.classes import BOUNDARY, TAG, classes
from lexdb.text.english.neighbours import nearest_where, next_where, previous_where
from lexdb.text.english.wordlist import UNSEEN, WordList
from lexdb.text.traits import CONTENT, Token

MODEL = Path(__file__).with_name("tagger.npz")
PADDING = 2  # how far the tagger looks to each side
STEPS = 32  # a weight is stored as a whole number of thirty-seconds
PAIR_ROWS = 2**15  # combinations of features are hashed into this many rows of weights
FEATURES = 10  # of each token
SPELLING_FEATURES = 2  # the first of those, which all but name the word
_KINDS = 4093  # a token's kind is hashed into this many
_FOLDED_AT_ONCE = 256  # distinct tokens, so that their weights stay in the processor's cache
_SCORED_AT_ONCE = 4096  # tokens, for the same reason
_ALIGNMENT = 128  # in bytes
_CACHED_FEATURES = 2**14
_LOW_BITS = 14  # the other bits of a hash index a table that is small enough to stay in the cache
_WIDTH = 32  # NumPy copies and compares rows of this many tags faster than rows of `BOUNDARY`
_NO_TAG = -(2**14)  # the score of the columns that fill a row up
_COUNTDOWN = np.arange(BOUNDARY, 0, -1, dtype=np.uint8)[:, None]
_FEW = 256  # in timings, `argmax` was quicker for fewer tokens than this
_RUN = re.compile(r"(.)(?=\1\1)")
_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ123456789", "x" * 26 + "X" * 26 + "0" * 9
)


_NOT_ADVERB = ~classes("ADV NOT")
_VERB = classes("VB VBP VBZ VBD VBN VBG AUX BOUNDARY")
_FINITE = classes("VBP VBZ VBD AUX BOUNDARY SCONJ")
_OUTSIDE_NOUN_PHRASE = ~classes("ADV NOT DET ADJ NN NNS PROPN PRPS NUM POS PRON")

# What each pass combines. k is a token's kind and t its first tag, at an offset. "before" and
# "after" skip adverbs, "verb" is the last verb, and "beyond" is what follows the next noun phrase.
# "finite" says whether the sentence has another finite verb on each side.
_COMBINED = (
    ("k0 k-1", "k0 k1"),
    (
        *("k0 k-1", "k0 k1", "k0 t-1", "k0 t1", "t-1 t0 t1", "t-2 t-1", "t1 t2", "t-2 t-1 t0"),
        *("t0 t1 t2", "k0 t_before t_after", "t0 k_before", "t-1 t0 verb", "k0 t_beyond"),
        *("k0 finite", "t-1 t0 finite"),
    ),
)
_COLUMNS = (
    "k-1 k0 k1",
    "k-1 k0 k1 t-2 t-1 t0 t1 t2 t_before t_after k_before verb t_beyond finite",
)


def _hashing(stage: int) -> tuple[Array, Array]:
    """The columns that each combination adds up, and a factor for each: [term, combination].

    The last column is all ones. The sums overflow, which leaves their low bits as they should be.
    """
    names = [*_COLUMNS[stage].split(), "1"]
    terms = [[*parts.split(), "1"] for parts in _COMBINED[stage]]
    columns = np.zeros((max(map(len, terms)), len(terms)), np.intp)
    factors = np.zeros((*columns.shape, 1), np.uint16)
    for i, parts in enumerate(_COMBINED[stage]):
        for term, name in enumerate(terms[i]):
            columns[term, i] = names.index(name)
            factors[term, i] = zlib.crc32(f"{stage}{parts}{name}".encode()) % PAIR_ROWS
    return columns, factors


_HASHING = [_hashing(stage) for stage in range(2)]


def combinations(kinds: Array, tags: Array | None = None) -> Array:
    """The rows of `pair_weights` for each token but the padding: [combination, token]."""
    size = len(kinds) - 2 * PADDING
    columns = [kinds[i : i + size] for i in range(1, 4)]
    if tags is not None:
        own = slice(PADDING, -PADDING)
        before, after = (found[own] for found in nearest_where(_NOT_ADVERB[tags]))
        verb, beyond = previous_where(_VERB[tags])[own], next_where(_OUTSIDE_NOUN_PHRASE[tags])[own]
        columns += [tags[i : i + size] for i in range(5)]
        columns += tags[before], tags[after], kinds[before]
        columns += np.where(tags == TAG.AUX, kinds, tags)[verb], tags[beyond]
        earlier, later = nearest_where(_FINITE[tags], (tags >= BOUNDARY).view(np.uint8))
        columns.append((earlier + earlier + later)[own])
    chosen, factors = _HASHING[tags is not None]
    terms = np.array([*columns, np.ones(size, np.uint16)], np.uint16).take(chosen, axis=0)
    terms *= factors
    rows: Array = np.add.reduce(terms, 0, np.uint16) & PAIR_ROWS - 1
    return rows


def _hash(feature: str) -> int:
    return zlib.crc32(feature.encode(errors="replace"))


def _kind(name: str) -> int:
    return _hash(name) % _KINDS + BOUNDARY + 1


@lru_cache(_CACHED_FEATURES)
def _shape(letters: str) -> int:
    return _hash("s" + _RUN.sub("", letters)[:6])


@lru_cache(_CACHED_FEATURES)
def _of_use(
    readings: tuple[int, ...] | None, listed: bool, usage: str, case: str, is_word: bool
) -> tuple[int, ...]:
    """The features that do not depend on the spelling, and the kind of a content word."""
    tags = "-" * (not listed) + ("" if readings is None else str(sorted(set(readings))))
    features = (
        f"t{tags}",
        f"n{usage[0]}{case}{listed and bool(readings)}",
        f"a{tags}{usage[1:3]}",
        f"b{usage[1]}{usage[3]}{usage[6]}",
        f"c{usage[2]}{usage[4:6]}",
    )
    hashes = map(zlib.crc32, map(str.encode, features))
    return *hashes, _kind(f"{tags}{case}{usage[0] > '2'}{is_word}")


def describe(known: WordList, token: Token | None) -> list[int]:
    """The hashes of a token's features, and last its kind. None stands for the boundary."""
    if token is None:
        return [zlib.crc32(b"boundary")] + [0] * FEATURES
    form, written = token.form, token.written
    head = entry = known.get(form)
    if entry is None and "-" in form:  # "long-lived" is tagged much as "lived" is
        head = known.get(form.rpartition("-")[2])
    case = "X" if written.isupper() and len(written) > 1 else "Xx" if written[0].isupper() else "x"
    readings, usage = head.tags if head else None, entry.usage if entry else UNSEEN
    spellings = f"w{form}\t4{form[-4:]}\t3{form[-3:]}\t2{form[-2:]}".encode(errors="replace")
    hashes = [
        *map(zlib.crc32, spellings.split(b"\t")),
        _shape(written[:40].translate(_SHAPES)),
        *_of_use(readings, entry is not None, usage, case, written[0].isalpha()),
    ]
    if not token.traits & CONTENT:
        hashes[-1] = _kind(form)
    return hashes


def _best(scores: Array) -> Array:
    """`scores.argmax(axis=1)`, which is slow for many short rows."""
    if len(scores) < _FEW:
        return np.asarray(scores.argmax(axis=1))
    by_tag = scores.T[:BOUNDARY].copy()
    return np.asarray(BOUNDARY - ((by_tag == by_tag.max(axis=0)) * _COUNTDOWN).max(axis=0))


def _aligned(shape: tuple[int, ...]) -> Array:
    """Zeros that begin at the edge of a cache line, so that a row is read in the fewest lines."""
    size = 2 * math.prod(shape)
    room = np.zeros(size + _ALIGNMENT, np.uint8)
    first = -room.ctypes.data % _ALIGNMENT
    return room[first : first + size].view(np.int16).reshape(shape)


class Folded(NamedTuple):
    """What some distinct tokens add to the scores. The boundary comes after the last of them."""

    summed: Array  # [offset, token, pass, tag]
    kinds: Array


class Tagger:
    def __init__(self, known: WordList, features: Array, weights: Array, pair_weights: Array):
        self.known = known
        self.features = features  # the sorted hashes of those that have weights; the first is 0
        self.weights = weights  # [feature, pass, offset, tag]
        self.pair_weights = pair_weights  # [pass, row, tag]

    @cached_property
    def _wide_pair_weights(self) -> Array:
        return np.pad(self.pair_weights, ((0, 0), (0, 0), (0, _WIDTH - BOUNDARY)))

    def save(self, file: BinaryIO) -> None:
        np.savez(
            file,
            lines=np.frombuffer("\n".join(self.known.lines).encode(), np.uint8),
            features=self.features,
            weights=self.weights,
            pair_weights=self.pair_weights,
        )

    @cached_property
    def _first_rows(self) -> Array:
        """For each value of a hash's high bits, the first row that has it or a higher one."""
        shifted = self.features >> _LOW_BITS
        return np.bincount(shifted + 1, minlength=2 ** (32 - _LOW_BITS) + 1).cumsum(dtype=np.int32)

    def _rows(self, hashes: Array) -> Array:
        """The row of `weights` for each hash, or 0. Its high bits alone find most."""
        if len(hashes) < _FEW:
            rows = self.features.searchsorted(hashes)
        else:
            rows = self._first_rows.take(hashes >> _LOW_BITS)
            further = self.features.take(rows, mode="clip") < hashes
            rows[further] = self.features.searchsorted(hashes[further])
        found: Array = rows * (self.features.take(rows, mode="clip") == hashes)
        return found

    def feature_rows(self, distinct: Sequence[Token]) -> tuple[Array, Array]:
        """The rows of `weights` and the kind of each token, and then those of the boundary."""
        hashes = np.array([describe(self.known, token) for token in [*distinct, None]], np.uint32)
        return self._rows(hashes[:, :-1]).astype(np.intp), hashes[:, -1]

    def fold(self, described: Array) -> Folded:
        """From what `describe` gives for some distinct tokens, and then for the boundary."""
        rows, kinds = self._rows(described[:, :-1]), described[:, -1].astype(np.uint16)
        passes, offsets = self.weights.shape[1:3]
        summed = _aligned((offsets, len(rows), passes, _WIDTH))
        summed[0, :, :, BOUNDARY:] = _NO_TAG
        for first in range(0, len(rows), _FOLDED_AT_ONCE):
            some = slice(first, first + _FOLDED_AT_ONCE)
            total = np.add.reduce(self.weights.take(rows[some].T, axis=0), 0, np.int16)
            summed[:, some, :, :BOUNDARY] = total.transpose(2, 0, 1, 3)
        return Folded(summed, kinds)

    def tag(self, folded: Folded, sequence: Array) -> tuple[Array, Array]:
        """The tags of some padded sentences, and the scores of all but the padding at the ends."""
        is_padding, kinds = sequence == len(folded.kinds) - 1, folded.kinds.take(sequence)
        tags = np.full(len(sequence), BOUNDARY)
        own = tags[PADDING:-PADDING]
        scores = np.empty((len(own), _WIDTH), np.int16)
        for stage, pair_weights in enumerate(self._wide_pair_weights):
            pairs = combinations(kinds, tags if stage else None)
            for first in range(0, len(own), _SCORED_AT_ONCE):
                some = slice(first, first + _SCORED_AT_ONCE)
                total = np.add.reduce(pair_weights.take(pairs[:, some], axis=0), 0, np.int16)
                if stage:
                    scores[some] += total
                    total = scores[some]
                else:  # one reading of the tokens' own weights serves both passes
                    both = folded.summed[0].take(sequence[first : first + len(total)], axis=0)
                    for at, table in enumerate(folded.summed[1:], first + 1):
                        both += table.take(sequence[at : at + len(total)], axis=0)
                    total += both[:, 0]
                    scores[some] = both[:, 1]
                own[some] = _best(total)
            tags[is_padding] = BOUNDARY
        return tags, scores[:, :BOUNDARY]


def read_tagger(path: Path) -> Tagger:
    try:
        with path.open("rb") as raw, NpzFile(raw) as file:
            known = WordList(file["lines"].tobytes().decode().split("\n"))
            return Tagger(known, file["features"], file["weights"], file["pair_weights"])
    except (OSError, ValueError, KeyError, BadZipFile) as error:
        raise InputError(
            f"Cannot read a tagger from {path}. Give a file that `lexdb fit tagger` wrote."
        ) from error
