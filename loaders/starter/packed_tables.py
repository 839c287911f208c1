"""The file format of a packed table: its columns, one after another, in xz streams.

The file opens with a line of JSON that describes the columns and gives the length of each stream.
Rows are sorted by their key, and a key column is stored as the differences between rows that agree
in the columns before it. A column may be grouped by an earlier one that says much about it, since
like values compress better side by side.
"""

import json
import lzma
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

import numpy as np

from lexdb.loaders.starter import packed_numbers as numbers
from lexdb.support.arrays import Array

Table: TypeAlias = dict[str, Array]  # columns: integers (one or two dimensions), or objects
Entry: TypeAlias = dict[str, Any]  # how a column is stored

_TEXT_FILTER = {"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}
_REPEATS = 8  # texts or rows that occur this often on average are stored once, and numbered
_SHORT = 2000  # fewer bytes than this are not worth the heading of an xz stream
_WORTHWHILE = 0.98  # grouping takes time to undo, so it has to shrink a column to this share


def where(table: Table, keep: Array) -> Table:
    return {name: column[keep] for name, column in table.items()}


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _grouping(by: Array | None, restarts: Array | None) -> Array:
    """The order that groups rows by a column, and parts a key's differences from its restarts."""
    groups = np.uint8(0) if by is None else np.minimum(by, 127).astype(np.uint8)
    return np.argsort(groups if restarts is None else 2 * groups + restarts, kind="stable")


def _write_integers(
    values: Array, earlier: Table, restarts: Array | None
) -> tuple[Entry, list[Array]]:
    """Try a sample as it is, as differences from each earlier column, and grouped by each."""

    def arranged(way: Entry, rows: Any) -> Array:
        found: Array = values[rows]
        if "less" in way:
            return np.asarray(found - earlier[way["less"]][rows])
        if "by" in way:
            by = None if way["by"] is None else earlier[way["by"]][rows]
            return found[_grouping(by, None if restarts is None else restarts[rows])]
        return found

    def cost(way: Entry) -> float:
        return numbers.size(numbers.write(arranged(way, some))) * (1 if way else _WORTHWHILE)

    some = numbers.sample(np.arange(len(values)))
    varied = [name for name, column in earlier.items() if len(np.unique(column[some])) > 1]
    ways: list[Entry] = [{}, *({"by": name} for name in varied)]
    ways += [{"less": name} for name in varied] if restarts is None else [{"by": None}]
    best: Entry = {}
    if 4 * np.count_nonzero(values) >= len(values):  # a column of mostly zeros is small anyway
        best = min(ways, key=cost)
    return best, numbers.write(arranged(best, slice(None)))


def _read_integers(
    entry: Entry, streams: numbers.Streams, earlier: Table, restarts: Array | None
) -> Array:
    values = numbers.read(streams).astype(np.int32, copy=False)
    if "less" in entry:
        values += earlier[entry["less"]]
    if "by" in entry:
        values[_grouping(earlier.get(entry["by"]), restarts)] = values.copy()
    return values


def _write_rows(rows: Array) -> tuple[Entry, list[Array]]:
    """A column of two dimensions."""
    whole = np.ascontiguousarray(rows, np.int32).view(f"V{4 * rows.shape[1]}").ravel()
    firsts, ranks = numbers.ranked(whole)
    if repeats := len(firsts) * _REPEATS < len(rows):
        rows = rows[firsts]
    streams = numbers.write(rows.T.ravel()) + (numbers.write(ranks) if repeats else [])
    return {"width": rows.shape[1], "repeats": repeats}, streams


def _shared_letters(first: str, second: str) -> int:
    unlike = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def _write_objects(values: list[Any]) -> tuple[Entry, list[Array | bytes]]:
    """A text is stored without the letters with which the one before it also begins."""
    if not all(isinstance(value, str) for value in values):
        return {"objects": "any"}, [_json(values)]
    places = {text: i for i, text in enumerate(dict.fromkeys(values))}
    if len(places) * _REPEATS < len(values):
        ranks = numbers.write(np.array([places[text] for text in values]))
        return {"objects": "any", "repeats": True}, [_json(list(places)), *ranks]
    shared = [_shared_letters(*pair) for pair in pairwise(["", *values])]
    ends = [text[length:] for text, length in zip(values, shared, strict=True)]
    return {"objects": "ends"}, [_json(ends), *numbers.write(np.array(shared, int))]


def _read_objects(entry: Entry, streams: numbers.Streams) -> Array:
    values = json.loads(next(streams).tobytes())
    if entry["objects"] == "ends":
        text, shared = "", numbers.read(streams).tolist()
        values = [text := text[:length] + end for length, end in zip(shared, values, strict=True)]
    return np.array(values, object)


def _compressed(streams: list[Array | bytes]) -> Iterator[bytes]:
    """A long stream ends an xz stream, so that the next does not start with its statistics."""
    waiting = b""
    for i, stream in enumerate(streams, 1):
        is_text = isinstance(stream, bytes)
        waiting += stream if isinstance(stream, bytes) else stream.tobytes()
        if len(waiting) > _SHORT or i == len(streams):
            settings = _TEXT_FILTER if is_text else numbers.FILTER
            yield lzma.compress(waiting, check=lzma.CHECK_CRC32, filters=[settings])
            waiting = b""


def encode(table: Table, keys: int) -> bytes:
    """The first `keys` columns are the key. The same rows in any order give the same bytes."""
    order = np.lexsort(list(table.values())[:keys][::-1])
    described: dict[str, Entry] = {}
    streams: list[Array | bytes] = []
    earlier: Table = {}
    restarts = np.arange(len(order)) == 0
    for i, (name, column) in enumerate(where(table, order).items()):
        own: list[Any]
        if column.dtype == object:
            entry, own = _write_objects(column.tolist())
        elif column.ndim > 1:
            entry, own = _write_rows(column.astype(np.int32))
        else:
            column = column.astype(np.int32)
            if i < keys:
                steps = np.diff(column, prepend=0)
                entry, own = _write_integers(np.where(restarts, column, steps), earlier, restarts)
                restarts |= steps != 0
            else:
                entry, own = _write_integers(column, earlier, None)
            earlier[name] = column
        described[name] = entry | {"key": i < keys}
        streams += own
    header = _json([len(order), described, [len(stream) for stream in streams]]) + b"\n"
    return b"".join(_compressed([header, *streams]))


def decode(packed: bytes) -> Table:
    data = lzma.decompress(packed)
    offset = data.index(b"\n") + 1
    rows, described, lengths = json.loads(data[:offset])
    if offset + sum(lengths) != len(data):  # Python skips a damaged xz stream that follows another
        raise lzma.LZMAError("A packed table is damaged.")
    bounds = pairwise(accumulate(lengths, initial=offset))
    streams = (np.frombuffer(data, np.uint8)[start:end] for start, end in bounds)
    table: Table = {}
    restarts = np.arange(rows) == 0
    for name, entry in described.items():
        if "objects" in entry:
            column = _read_objects(entry, streams)
        elif "width" in entry:
            column = (
                numbers.read(streams).astype(np.int32, copy=False).reshape(entry["width"], -1).T
            )
        else:
            column = _read_integers(entry, streams, table, restarts if entry["key"] else None)
        if entry.get("repeats"):
            column = column.take(numbers.read(streams), axis=0)
        if entry["key"]:
            starts, moved = np.flatnonzero(restarts), column != 0
            totals = np.cumsum(column, dtype=np.int32)  # an overflow cancels out below
            column = totals - np.repeat(
                totals[starts] - column[starts], np.diff(starts, append=rows)
            )
            restarts |= moved
        table[name] = column
    return table
