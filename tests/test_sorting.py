"""The quick sorts give what NumPy's own do."""

import numpy as np
import pytest

from lexdb.support.sorting import numbered, stable_order


@pytest.mark.parametrize("size", [0, 1, 1000])
@pytest.mark.parametrize("step", [1, 2**40, 2**57])
def test_order_and_numbers_are_those_of_numpy(size, step):
    keys = np.random.default_rng(0).integers(0, 60, size) * step
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()
    for ours, theirs in zip(numbered(keys), np.unique(keys, return_inverse=True), strict=True):
        assert ours.tolist() == theirs.tolist()
