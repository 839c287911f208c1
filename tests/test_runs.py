"""The helpers that let one NumPy call serve many lists, against a loop over those lists."""

import numpy as np
import pytest
from hypothesis import given, strategies

from lexdb.storage.pair_lists import PairLists
from lexdb.support.arrays import softmax
from lexdb.support.batched import Batched
from lexdb.support.runs import Runs

SOME_LISTS = strategies.lists(
    strategies.lists(strategies.integers(-4, 4), min_size=1, max_size=6), min_size=1, max_size=6
)


@given(SOME_LISTS)
def test_each_list_is_combined_by_itself(lists):
    runs, values = Runs(list(map(len, lists))), np.concatenate(lists).astype(float)
    assert [values[own].tolist() for own in runs.slices] == lists
    assert runs.sums(values).tolist() == list(map(sum, lists))
    assert (runs.places_of_greatest(values) - runs.starts).tolist() == list(map(np.argmax, lists))
    expected = np.concatenate([softmax(np.array(own, float)) for own in lists])
    assert runs.softmax(values) == pytest.approx(expected)


def test_lists_are_taken_in_any_order_and_may_be_empty():
    taken, entries = Runs([2, 0, 3]).take(np.array([2, 1, 0, 2]))
    assert taken.owners.tolist() == [0, 0, 0, 2, 2, 3, 3, 3]
    assert entries.tolist() == [2, 3, 4, 0, 1, 2, 3, 4]


def test_short_and_long_lists_of_pairs_give_their_counts():
    chance, ids = np.random.default_rng(0), np.arange(3000, dtype=np.int32)
    distinct = [
        (np.sort(chance.choice(ids, size, replace=False)), chance.integers(1, 256, size, np.uint8))
        for size in (400, 0, 2900, 3, 500)
    ]
    places, runs = np.array([0, 1, 2, 0, 3, 4]), Runs([300, 5, 9, 40, 0, 300])
    words = chance.choice(ids, runs.size)
    lists = PairLists(distinct, places, np.zeros(len(ids), np.float32))
    tables = [dict(zip(*(own.tolist() for own in distinct[i]), strict=True)) for i in places]
    expected = [tables[i].get(word, 0) for i, word in zip(runs.owners, words, strict=True)]
    assert lists.counts(runs, words).tolist() == expected
    assert lists.totals().tolist() == [sum(table.values()) for table in tables]


def test_a_batched_cache_asks_once_for_what_it_lacks_and_keeps_the_latest():
    asked = []
    doubled = Batched(2, lambda keys: asked.append(keys) or [2 * key for key in keys])
    assert doubled([1, 2, 1, 3]) == [2, 4, 2, 6]
    assert doubled([2, 4]) == [4, 8]
    assert doubled([2, 3]) == [4, 6]
    assert asked == [[1, 2, 3], [4], [3]]
