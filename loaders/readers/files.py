"""Open a user's file: decompress it, decode it, and hold it to the limits."""

import bz2
import gzip
import lzma
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any

from lexdb import limits
from lexdb.errors import InputError
from lexdb.loaders.readers import signatures
from lexdb.loaders.readers.zstd import open_zstd
from lexdb.support.progress import progress

# These were all set by eye.
_BYTES_PER_LINE = 50  # each line counts as this much more output, since short lines are slow
_FREE_EXPANSION = 2 * 10**8  # bytes that any file may expand to, whatever its size
_PROGRESS_BYTES = 10**6  # a larger file gets a progress bar
_COPY_BYTES = 2**22  # how much is decompressed at a time
_CHECK_CHARACTERS = 2**16  # how much text is read between two checks of the limits

_SIGNATURE_BYTES = 10  # the length of the longest signature below, which is bzip2's

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".dz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": open_zstd,
    ".zstd": open_zstd,
}
_COMPRESSION_SIGNATURES = {
    ".gz": rb"\x1f\x8b\x08",
    ".bz2": rb"BZh[1-9]1AY&SY",
    ".xz": rb"\xfd7zXZ\0",
    ".zst": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
}


class UnusableError(InputError):
    """A whole file is of no use to its reader."""


@dataclass(frozen=True)
class Reading:
    """How to read a source, where its name does not say."""

    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    columns: str | None = None
    delimiter: str | None = None
    query: str | None = None
    language: str = "en"  # a load sets this to its database's


def is_compressed(path: Path) -> bool:
    return _compression(path) is not None


def _compression(path: Path) -> str | None:
    """The first bytes decide, since a pipe has no suffix. Otherwise the suffix does."""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(_SIGNATURE_BYTES)
        for suffix, signature in _COMPRESSION_SIGNATURES.items():
            if re.match(signature, start):
                return suffix
    return path.suffix.lower() if _named_compressed(path) else None


def _named_compressed(path: Path) -> bool:
    return path.suffix.lower() in _DECOMPRESSORS


def plain_name(path: Path) -> Path:
    """The file's name in lower case, without its compression suffix."""
    return Path(_printable(path.stem if _named_compressed(path) else path.name).lower())


def title_of(path: Path) -> str:
    return _printable(Path(path.stem).stem if _named_compressed(path) else path.stem)


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


@contextmanager
def opened(path: Path) -> Iterator[tuple[IO[bytes], Callable[..., None]]]:
    """Yield the file's decompressed bytes, and a function to call now and then while reading.

    The function moves the progress bar, and refuses a compression bomb. Its argument is the number
    of lines read so far.
    """
    try:
        size = path.stat().st_size
        with (
            path.open("rb") as raw,
            progress(path.name, size, shown=size > _PROGRESS_BYTES) as show,
        ):
            compression = _compression(path)
            stream = _DECOMPRESSORS[compression](raw) if compression else raw

            def advance(line_count: int = 0) -> None:
                show(raw.tell())
                output = stream.tell() + _BYTES_PER_LINE * line_count
                if output > limits.EXPANSION * raw.tell() + _FREE_EXPANSION:
                    raise InputError(
                        f"{path} expands to over {limits.EXPANSION} times its size. "
                        "If that is right, decompress it."
                    )

            yield stream, advance
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {reason}. Check the path and the file.") from error


@contextmanager
def seekable(path: Path) -> Iterator[Path]:
    """The file, or a decompressed copy of it, for a library that wants a name."""
    if not is_compressed(path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / plain_name(path)
        with opened(path) as (stream, advance), copy.open("wb") as file:
            while file.write(stream.read(_COPY_BYTES)):
                advance()
        yield copy


def head(path: Path, size: int = signatures.HEAD_BYTES) -> bytes:
    """The first bytes of the file, decompressed."""
    with opened(path) as (stream, _):
        return stream.read(size)


def kind_of(path: Path) -> signatures.Kind | None:
    """What the file's contents show it to be, if that is not plain text."""
    kind = signatures.by_signature(head(path))
    if kind is not signatures.ZIP:
        return kind
    try:
        with seekable(path) as plain, zipfile.ZipFile(plain) as archive:
            return signatures.by_members(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        return signatures.by_suffix(plain_name(path).suffix) or kind


def refusal(path: Path, kind: signatures.Kind) -> UnusableError:
    if kind.format:
        return UnusableError(
            f"{path} is {kind.name}, which lexdb reads only as a corpus or concepts, "
            f"in the format {kind.format}. {kind.advice}"
        )
    return UnusableError(f"{path} is {kind.name}, so lexdb cannot read it. {kind.advice}")


def refuse_binary(path: Path) -> None:
    """Refuse by name a file that no choice of encoding would turn into plain text."""
    if kind := kind_of(path):
        raise refusal(path, kind)


def lines(
    path: Path,
    encoding: str | None = None,
    most: int | None = None,
    newline: str | None = None,
    *,
    exact: bool = False,
) -> Iterator[str]:
    """The lines of a text file, with their ends. `most` limits the characters in the file."""
    refuse_binary(path)
    if not encoding and b"\0" in (start := head(path)):
        raise _has_nul(path, start.partition(b"\0")[0].count(b"\n") + 1)
    with opened(path) as (stream, advance):
        size = checked = 0
        for number, line in enumerate(text_lines(stream, path, encoding, newline, exact=exact)):
            size += len(line)
            if size > checked + _CHECK_CHARACTERS:
                checked = size
                advance(number)
                if most and size > most:
                    raise over_limit(str(path), most)
            yield line


def text_lines(
    stream: IO[bytes],
    path: Path,
    encoding: str | None = None,
    newline: str | None = None,
    first: int = 1,
    *,
    exact: bool = False,
) -> Iterator[str]:
    """The lines of a stream. A byte order mark that starts one is dropped, unless `exact`."""
    encoding, number = encoding or "utf-8", first - 1
    try:
        read = partial(
            TextIOWrapper(stream, encoding, newline=newline).readline, limits.LINE_CHARACTERS + 1
        )
        for number, line in enumerate(iter(read, ""), first):
            if len(line) > limits.LINE_CHARACTERS:
                raise over_limit(f"{path}, line {number},", limits.LINE_CHARACTERS)
            if "\0" in line:
                raise _has_nul(path, number)
            yield line if exact else line.removeprefix("\ufeff")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # a block of many lines is decoded at once
            number += error.object[: error.start].count(b"\n")
        raise InputError(
            f"{path} is not {encoding} text. Name its encoding, as in --encoding cp1252, "
            f"--encoding utf-16 or --encoding cp932. The first fault is on line {number + 1}."
        ) from None
    except LookupError:
        raise InputError(f"Unknown encoding {encoding!r}. Check --encoding.") from None


def _has_nul(path: Path, number: int) -> InputError:
    return InputError(
        f"{path}, line {number}, has a NUL character, so it is not text or is in UTF-16. "
        "Remove it, or give --encoding utf-16."
    )


def xml_lines(path: Path, encoding: str | None, most: int | None = None) -> Iterator[str]:
    """No dump or wordnet declares entities, and a few can expand without bound."""
    for line in lines(path, encoding, most):
        if "<!ENTITY" in line:
            raise InputError(
                f"{path} declares XML entities, which lexdb does not expand. Remove them."
            )
        yield line


def entry_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """The lines of a thesaurus or dictionary, with composed accents and no line ends."""
    for line in lines(path, encoding, limits.DICTIONARY_CHARACTERS):
        yield unicodedata.normalize("NFC", line).rstrip()


def over_limit(what: str, limit: int) -> InputError:
    return InputError(f"{what} is over the limit of {limit:,} characters. Split it.")
