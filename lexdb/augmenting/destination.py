"""Where the new table goes: standard output, or a file that is compressed if its name says so."""

import bz2
import gzip
import lzma
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from lexdb.augmenting.opening import format_by_name
from lexdb.errors import InputError, import_extra
from lexdb.loaders.readers.files import plain_name
from lexdb.storage.outputs import check_output, writing_output

_COMPRESSORS: dict[str, Callable[[BinaryIO], Any]] = {
    # With no name or time in its header, the same table gives the same bytes.
    ".gz": lambda file: gzip.GzipFile("", "wb", fileobj=file, mtime=0),
    ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
    ".xz": lambda file: lzma.open(file, "wb"),  # noqa: SIM115
    ".zst": lambda file: import_extra("zstandard", "formats").open(file, "wb", closefd=False),
}


def check_destination(path: Path | None, file: str, format: str) -> None:
    """Refuse to write over the input `file`, or under the name of another format."""
    source = Path("/dev/stdin" if file == "-" else file)
    if path is None:
        out = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(out.st_mode) and source.exists() and os.path.samestat(out, source.stat()):
            raise InputError("Standard output is the input file. Name another file to write.")
        return
    check_output(path, [source])
    named = format_by_name(path)
    is_renamed = plain_name(path).suffix != plain_name(source).suffix
    if named and is_renamed and not format.startswith(named):
        raise InputError(
            f"{path} is named as {named}, but the output is {format} like the input. Rename it."
        )


@contextmanager
def destination(path: Path | None, format: str) -> Iterator[BinaryIO]:
    with writing_output(path) if path else nullcontext(sys.stdout.buffer) as file:
        if format == "parquet" and file.isatty():
            raise InputError("Parquet cannot be shown in a terminal. Name a file with -o.")
        compress = _COMPRESSORS.get(path.suffix.lower()) if path else None
        with compress(file) if compress else nullcontext(file) as out:
            yield out
