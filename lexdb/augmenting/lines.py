"""What the formats that are text share. A row is copied as it was written, but for one cell."""

import codecs
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple

from lexdb.augmenting.table import Batch, Columns, Write
from lexdb.loaders.readers import files
from lexdb.loaders.readers.corpus.documents import batches

BYTE_ORDER_MARK = "\ufeff"

# Both were set by eye.
_BATCH_CHARACTERS = 50_000  # a few hundred short texts
_TEXT_COST = 20  # a character of the text counts as this many of the other cells


class Row(NamedTuple):
    """The lines here have their mark, and no line ending."""

    text: str | None
    line: str
    with_text: Callable[[str], str]  # makes the line of a new row
    ending: str


def split_ending(line: str) -> tuple[str, str]:
    body = line.removesuffix("\n").removesuffix("\r")
    return body, line[len(body) :]


class TextTable(ABC):
    """A table in the file at `path`. If there is a `pipe`, that is read, and `path` is its name."""

    def __init__(
        self, path: Path, pipe: IO[bytes] | None, reading: files.Reading, columns: Columns
    ) -> None:
        self.path, self.reading, self.columns = path, reading, columns
        self._pipe = pipe
        self._encoding = reading.encoding or "utf-8"

    @abstractmethod
    def parse(self, lines: Iterator[str]) -> Iterator[Row | str]:
        """The rows, and as strings whatever else is to be written, such as a header."""

    def notes(self) -> list[str]:
        return []

    def _parts(self) -> Iterator[Row | str]:
        encoding = self.reading.encoding
        if self._pipe:
            lines = files.text_lines(self._pipe, self.path, encoding, newline="", exact=True)
        else:
            lines = files.lines(self.path, encoding, newline="", exact=True)
        first = next(lines, "")
        if first.startswith(BYTE_ORDER_MARK):
            yield BYTE_ORDER_MARK
        usual_ending = split_ending(first)[1] or "\n"
        for part in self.parse(chain([first.removeprefix(BYTE_ORDER_MARK)], lines)):
            if isinstance(part, Row) and not part.ending:
                part = part._replace(ending=usual_ending)
            yield part

    def count_rows(self) -> int | None:
        return None if self._pipe else sum(isinstance(part, Row) for part in self._parts())

    def batches(self) -> Iterator[Batch]:
        for parts in batches(self._parts(), _size, _BATCH_CHARACTERS):
            yield Batch([part.text for part in parts if isinstance(part, Row)], parts)

    def can_hold(self, text: str) -> bool:
        try:
            text.encode(self._encoding)
        except UnicodeError:
            return False
        return True

    @contextmanager
    def writing(self, out: BinaryIO) -> Iterator[Write]:
        encoder = None

        def write(batch: Batch, versions: list[list[str]]) -> None:
            nonlocal encoder
            # Reading is what refuses an unknown encoding, so the encoder is made after it.
            encoder = encoder or codecs.getincrementalencoder(self._encoding)()
            out.write(encoder.encode("".join(_written(batch.rows, iter(versions)))))
            out.flush()

        yield write


def _size(part: Row | str) -> int:
    if isinstance(part, str):
        return len(part)
    return len(part.text or "") + len(part.line) // _TEXT_COST


def _written(parts: list[Row | str], versions: Iterator[list[str]]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, str):
            yield part
        else:
            for line in (part.line, *map(part.with_text, next(versions))):
                yield line + part.ending
