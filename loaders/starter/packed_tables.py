"""The file format of a packed table: its columns, one after another, in an xz stream.

The stream opens with a line of JSON that describes the columns. Rows are sorted by their key, and
a key column is stored as the differences between rows that agree in the columns before it. Integers
are split into planes of their first bytes, second bytes and so on, which compress far better.
"""

import json
import lzma
from typing import Any, TypeAlias

import numpy as np

from lexdb.support.arrays import Array

Table: TypeAlias = dict[str, Array]  # columns: integers (one or two dimensions), or objects

# Hash chains pack these nearly random planes within 2% of the default's size, in a third the time.
_FILTERS = [
    {
        "id": lzma.FILTER_LZMA2,
        "pb": 0,
        "dict_size": 2**22,
        "mf": lzma.MF_HC4,
        "depth": 4,
        "nice_len": 32,
    }
]


def where(table: Table, keep: Array) -> Table:
    return {name: column[keep] for name, column in table.items()}


def encode(table: Table, keys: int) -> bytes:
    """The first `keys` columns are the key. The same rows in any order give the same bytes."""
    order = np.lexsort(list(table.values())[:keys][::-1])
    described: list[dict[str, Any]] = []
    streams = []
    same = np.arange(len(order)) > 0
    for i, (name, column) in enumerate(table.items()):
        column = column[order]
        entry: dict[str, Any] = {"name": name, "key": i < keys, "shape": column.shape}
        if column.dtype == object:
            streams.append(
                json.dumps(column.tolist(), ensure_ascii=False, separators=(",", ":")).encode()
            )
        else:
            column = column.astype(np.int32)
            if i < keys:
                steps = np.diff(column, prepend=0)
                column, same = np.where(same, steps, column), same & (steps == 0)
            low = int(column.min(initial=0))
            planes = max(int(column.max(initial=0)) - low, 1).bit_length() + 7 >> 3
            raised = np.ascontiguousarray((column - low).T, "<u4").view(np.uint8).reshape(-1, 4)
            streams.append(raised[:, :planes].T.tobytes())
            entry |= {"low": low, "planes": planes}
        described.append(entry | {"bytes": len(streams[-1])})
    return lzma.compress(
        b"".join([json.dumps(described).encode(), b"\n", *streams]), filters=_FILTERS
    )


def decode(packed: bytes) -> Table:
    data = lzma.decompress(packed)
    offset = data.index(b"\n") + 1
    described = json.loads(data[:offset])
    table = {}
    restarts = np.arange(described[0]["shape"][0]) == 0
    for entry in described:
        stream = memoryview(data)[offset : (offset := offset + entry["bytes"])]
        if "planes" not in entry:
            table[entry["name"]] = np.array(json.loads(bytes(stream)), object)
            continue
        planes = np.frombuffer(stream, np.uint8).reshape(entry["planes"], -1)
        column = planes[0].astype(np.int32)
        for i, plane in enumerate(planes[1:], 1):
            column |= plane.astype(np.int32) << 8 * i
        column = (column + entry["low"]).reshape(entry["shape"][::-1]).T
        if entry["key"]:
            starts, moved = np.flatnonzero(restarts), column != 0
            totals = np.cumsum(column, dtype=np.int32)  # an overflow cancels out below
            column = totals - np.repeat(
                (totals - column)[starts], np.diff(starts, append=len(column))
            )
            restarts |= moved
        table[entry["name"]] = column
    return table
