"""Open a file or a pipe as a table of the right format."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from lexdb.augmenting import delimited
from lexdb.augmenting.json_lines import JsonLinesTable
from lexdb.augmenting.parquet import ParquetTable
from lexdb.augmenting.table import Columns, Table
from lexdb.errors import InputError
from lexdb.loaders.readers.corpus import formats
from lexdb.loaders.readers.files import Reading, plain_name, seekable

FORMATS = (*delimited.FORMATS, "jsonl", "parquet")
_GIVE_FORMAT = f"Give --format {'|'.join(FORMATS)}."


def format_by_name(path: Path) -> str | None:
    suffix = plain_name(path).suffix
    return next((name for name in FORMATS if suffix in formats.FORMATS[name].suffixes), None)


def with_format(file: str, reading: Reading) -> Reading:
    """Settle the format. A pipe can be read only once, so it is not looked into."""
    path = Path(file)
    if file != "-" and path.is_dir():
        raise InputError(f"{file} is a folder. Name one table at a time.")
    if file != "-" and not path.exists():
        raise InputError(f"There is no file {file}. Check the path.")
    if reading.format:
        if reading.format not in FORMATS:
            raise InputError(f"Unknown format {reading.format!r}. {_GIVE_FORMAT}")
        return reading
    if file == "-" or not path.is_file():
        raise InputError(f"Name a file, or say what kind of table is piped in. {_GIVE_FORMAT}")
    if (found := formats.format_of(path, reading)) not in FORMATS:
        raise InputError(
            f"{file} is not named as a table. {_GIVE_FORMAT} For prose, use: lexdb rewrite"
        )
    return replace(reading, format=found)


@contextmanager
def opened_table(
    file: str, reading: Reading, columns: Columns, variants: int, *, has_header: bool
) -> Iterator[Table]:
    """`file` is - for standard input, and `reading` has its format."""
    if reading.format not in delimited.FORMATS and (reading.delimiter or not has_header):
        raise InputError("--delimiter and --no-header are for CSV and TSV. Leave them out.")
    with ExitStack() as stack:
        path = Path("Standard input" if file == "-" else file)
        pipe: IO[bytes] | None = None
        if file == "-":
            pipe = sys.stdin.buffer
        elif not path.is_file():
            pipe = stack.enter_context(path.open("rb"))
        if reading.format == "parquet":
            whole = stack.enter_context(_copied(pipe) if pipe else seekable(path))
            yield ParquetTable(whole, path, columns, variants)
        elif reading.format == "jsonl":
            yield JsonLinesTable(path, pipe, reading, columns)
        else:
            yield delimited.DelimitedTable(path, pipe, reading, columns, has_header=has_header)


@contextmanager
def _copied(pipe: IO[bytes]) -> Iterator[Path]:
    """Parquet is read from its end, so a pipe is copied to a file."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "table"
        with copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy
