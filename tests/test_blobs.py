"""The layout of the lists in blobs."""

import numpy as np
import pytest

from lexdb.storage import blobs


@pytest.mark.parametrize(
    ("largest", "width"), [(255, 1), (256, 2), (65_535, 2), (65_536, 4), (2**31 - 1, 4)]
)
def test_a_row_of_counts_is_as_narrow_as_its_largest_allows(largest, width):
    others, counts = np.array([3, 9, 70_000, 5, 6]), np.array([1, largest, 2, 7, 300])
    encoded = blobs.encode_lists("pair_counts", others, counts, np.array([0, 3, 4, 5]))
    assert [len(blob) for blob in encoded[1]] == [3 * width, 1, 2]
    found = blobs.decode_lists("pair_counts", list(zip(*encoded, strict=True)))
    assert found.lengths == [3, 1, 1]
    assert (found.others.tolist(), found.amounts.tolist()) == (others.tolist(), counts.tolist())
    assert found.amounts.dtype == np.int32


def test_small_counts_in_four_bytes_are_read_as_format_1_wrote_them():
    row = [np.array(values, "<i4").tobytes() for values in ([4, 8], [1, 2])]
    assert blobs.decode_lists("pair_counts", [row]).amounts.tolist() == [1, 2]


def test_no_rows_are_an_empty_list():
    assert [len(part) for part in blobs.decode_lists("pair_counts", [])] == [0, 0, 0]
