"""The file format of a starter's tables gives back what it was given."""

import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.loaders.starter import packed_numbers
from lexdb.loaders.starter.packed_tables import decode, encode, where

ROWS = 3001


def columns():
    """Each column suits another way of storing it."""
    chance = np.random.default_rng(0)
    word, kind = chance.integers(50_000, size=ROWS), chance.integers(8, size=ROWS)
    return {
        "source": np.arange(ROWS) // 1000,
        "id": chance.permutation(ROWS) * 3,
        "word": word,
        "form": word + chance.integers(-2, 3, ROWS),
        "kind": kind,
        "by_kind": kind * 20 + chance.integers(2, size=ROWS),
        "rounded": chance.choice([-70_000, 5, 1000, 2**30], ROWS),
        "small": chance.geometric(0.3, ROWS),
        "extreme": chance.integers(-(2**31), 2**31, ROWS),
        "vector": chance.integers(-8, 8, (ROWS, 5)),
        "repeated_rows": chance.integers(-1, 2, (ROWS, 3)),
        "title": np.array([f"雪 and\n{n}"[: n % 12] + "x" * (n % 300) for n in word], object),
        "frame": np.array(["Y X", "", "X is Y"], object)[kind % 3],
        "mixed": np.array([1, 1.5, None, "a"], object)[kind % 4],
    }


@pytest.mark.parametrize("rows", [0, 1, 2, ROWS])
def test_every_sort_of_column_comes_back(rows):
    table = where(columns(), np.arange(rows))
    found = decode(encode(table, 2))
    wanted = where(table, np.lexsort([table["id"], table["source"]]))
    assert [(n, c.tolist()) for n, c in found.items()] == [
        (n, c.tolist()) for n, c in wanted.items()
    ]


def test_the_order_of_the_rows_does_not_change_the_bytes():
    assert encode(where(columns(), np.arange(ROWS)[::-1]), 2) == encode(columns(), 2)


def test_a_column_that_follows_from_another_takes_little_room():
    table = {name: columns()[name] for name in ("id", "word")}
    assert len(encode(table | {"next": table["word"] + 1}, 1)) < len(encode(table, 1)) + 200


def test_a_damaged_file_is_refused():
    packed = bytearray(encode(columns(), 2))
    packed[len(packed) // 2] ^= 1
    with pytest.raises(lzma.LZMAError):
        decode(bytes(packed))


EDGES = st.sampled_from([0, 14, 15, 16, 127, 128, 32_639, 32_640, 2**31 - 1, -(2**31)])


@given(st.lists(st.tuples(EDGES | st.integers(-300, 70_000), st.integers(1, 60))))
def test_numbers_come_back(runs):
    values = [value for value, times in runs for _ in range(times)]
    streams = iter(packed_numbers.write(np.array(values, int)))
    assert packed_numbers.read(streams).tolist() == values
    assert next(streams, None) is None
