"""Read whole columns of integers, which is several times as fast as reading their rows."""

from collections.abc import Iterable

import numpy as np

from lexdb.storage.reader import Reader
from lexdb.support.arrays import Array


def columns(reader: Reader, names: str, select: str, *parameters: object) -> list[Array]:
    """Some named columns of a statement's rows. None of them may have a null."""
    joined = ", ".join(f"group_concat({name})" for name in names.split())
    (row,) = reader.all(f"SELECT {joined} FROM ({select})", *parameters)
    return [np.fromstring(text or "", np.int64, sep=",") for text in row]


def as_json(numbers: Iterable[int]) -> str:
    """An argument for `json_each`."""
    return f"[{','.join(map(str, numbers))}]"
