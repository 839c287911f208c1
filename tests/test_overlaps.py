"""The overlaps of many sets, against Python's own intersection."""

import numpy as np
import pytest

from lexdb.similarity.overlaps import overlaps


@pytest.mark.parametrize("count", [0, 1, 32, 75])
def test_overlaps_are_the_sizes_of_intersections(count):
    random = np.random.default_rng(count)
    ids = random.choice(np.arange(1000, 100_000, dtype=np.int32), 600, replace=False)
    sets = [np.sort(random.permutation(ids)[: random.integers(4) ** 5]) for _ in range(count)]
    members = [set(own.tolist()) for own in sets]
    assert overlaps(sets).tolist() == [[len(a & b) for b in members] for a in members]


def test_an_overlap_may_be_too_large_for_16_bits():
    every = np.arange(5, 140_005, dtype=np.int32)
    assert overlaps([every[::2], every]).tolist() == [[70_000, 70_000], [70_000, 140_000]]
