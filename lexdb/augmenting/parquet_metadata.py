"""Add a column to the descriptions of a table that pandas, `datasets` and Spark keep in Parquet."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any


def _pandas(description: Any, mark: str) -> None:
    description["columns"].append(
        {
            "name": mark,
            "field_name": mark,
            "pandas_type": "bool",
            "numpy_type": "bool",
            "metadata": None,
        }
    )
    # pandas would try to turn the new name into a number or a tuple, if the others are such.
    levels = description["column_indexes"]
    if len(levels) > 1 or any(
        level["numpy_type"] not in ("object", "str", "string") for level in levels
    ):
        description["column_indexes"] = []


def _datasets(description: Any, mark: str) -> None:
    description["info"]["features"][mark] = {"dtype": "bool", "_type": "Value"}


def _spark(description: Any, mark: str) -> None:
    description["fields"].append(
        {"name": mark, "type": "boolean", "nullable": True, "metadata": {}}
    )


_WRITERS: dict[bytes, Callable[[Any, str], None]] = {
    b"pandas": _pandas,
    b"huggingface": _datasets,
    b"org.apache.spark.sql.parquet.row.metadata": _spark,
}


def with_mark(metadata: Mapping[bytes, bytes], mark: str) -> dict[bytes, bytes]:
    """The metadata of a table that has one more column. What is not understood is left as it is."""
    result = dict(metadata)
    for key, add in _WRITERS.items():
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            add(description := json.loads(metadata[key]), mark)
            result[key] = json.dumps(description).encode()
    return result
