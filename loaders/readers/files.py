"""Open a user's file: decompress it, decode it, and hold it to the limits."""

import bz2
import gzip
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any

from lexdb import limits
from lexdb.errors import InputError
from lexdb.progress import progress

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".dz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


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


def plain_name(path: Path) -> Path:
    """The file's name in lower case, without its compression suffix."""
    name = Path(path.name.lower())
    return Path(name.stem) if name.suffix in _DECOMPRESSORS else name


@contextmanager
def opened(path: Path) -> Iterator[tuple[IO[bytes], Callable[[], None]]]:
    """Yield the file's decompressed bytes, and a function that moves its progress bar."""
    try:
        with path.open("rb") as raw, progress(path.name, path.stat().st_size) as show:
            decompress = _DECOMPRESSORS.get(path.suffix.lower())
            yield decompress(raw) if decompress else raw, lambda: show(raw.tell())
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {reason}. Check the path and the file.") from error


def lines(
    path: Path, encoding: str | None = None, most: int | None = None, newline: str | None = None
) -> Iterator[str]:
    """The lines of a text file, with their ends. `most` limits the characters in the file."""
    encoding = encoding or "utf-8"
    with opened(path) as (stream, advance):
        number = size = 0
        try:
            text = TextIOWrapper(stream, encoding, newline=newline)
            while line := text.readline(limits.LINE_CHARACTERS + 1):
                number += 1
                size += len(line)
                if "\0" in line:
                    raise UnicodeError
                if len(line) > limits.LINE_CHARACTERS:
                    raise over_limit(f"{path}, line {number}", limits.LINE_CHARACTERS)
                if most and size > most:
                    raise over_limit(str(path), most)
                if number % 256 == 0:
                    advance()
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(
                f"{path} is not {encoding} text. Name its encoding, as in --encoding cp1252, "
                "--encoding utf-16 or --encoding cp932."
            ) from None
        except LookupError:
            raise InputError(f"Unknown encoding {encoding!r}. Check --encoding.") from None


def entry_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """The lines of a thesaurus or dictionary, with composed accents and no line ends."""
    for line in lines(path, encoding, limits.DICTIONARY_CHARACTERS):
        yield unicodedata.normalize("NFC", line).rstrip()


def over_limit(what: str, limit: int) -> InputError:
    return InputError(f"{what} is over the limit of {limit:,} characters. Split it.")
