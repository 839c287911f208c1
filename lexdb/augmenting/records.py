"""Cut CSV and TSV into cells as they were written, with their quotes and their spaces.

`csv.reader` is not used, because a row cannot be written again exactly from what it returns.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from lexdb import limits
from lexdb.augmenting.lines import split_ending
from lexdb.loaders.readers.cells import MalformedError

# With "mixed", a quotation mark is an ordinary character in a row that makes sense only that way.
Quoting: TypeAlias = Literal["csv", "none", "mixed"]

_INSIDE = r'[^"]*+(?:""[^"]*+)*+'
_QUOTED = re.compile(rf'( *)"({_INSIDE})"( *)')
_STAYS_OPEN = re.compile(_INSIDE)
_OPENS = re.compile(rf'"{_INSIDE}')


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class Record(NamedTuple):
    number: int  # of the line on which it starts
    cells: list[str]
    ending: str
    delimiter: str
    has_quoting: bool

    @property
    def line(self) -> str:
        return self.delimiter.join(self.cells)

    @property
    def values(self) -> list[str]:
        return [self.value(i) for i in range(len(self.cells))]

    def _quotes(self, column: int) -> re.Match[str] | None:
        return _QUOTED.fullmatch(self.cells[column]) if self.has_quoting else None

    def value(self, column: int) -> str:
        match = self._quotes(column)
        return match[2].replace('""', '"') if match else self.cells[column]

    def cell_like(self, column: int, value: str) -> str:
        """A cell that holds the value, and is quoted as the one in that column is."""
        if match := self._quotes(column):
            return match[1] + quoted(value) + match[3]
        return self.cell(value)

    def cell(self, value: str) -> str:
        """A cell that holds the value, and is quoted only if it has to be."""
        breaks = any(character in value for character in (self.delimiter, "\r", "\n"))
        return quoted(value) if breaks or (self.has_quoting and value[:1] == '"') else value


class _Unclosed(Exception):
    """The text ends inside a quoted cell."""


class Records:
    """The records in some lines. Set `width` to the number of columns once that is known."""

    def __init__(self, lines: Iterable[str], path: Path, delimiter: str, quoting: Quoting) -> None:
        self.width: int | None = None
        self._lines = enumerate(lines, 1)
        self._ahead: deque[tuple[int, str]] = deque()
        self._path, self._delimiter, self._quoting = path, delimiter, quoting
        end = re.escape(delimiter)
        padding = "" if delimiter == " " else " *"
        self._cell = re.compile(rf'{padding}"{_INSIDE}"{padding}(?={end}|\Z)|(?!")[^{end}]*')

    def __iter__(self) -> Iterator[Record]:
        while numbered := self._next_line():
            number, line = numbered
            body, ending = split_ending(line)
            if self._quoting == "none" or (self._quoting == "mixed" and self._is_bare(body)):
                yield Record(number, body.split(self._delimiter), ending, self._delimiter, False)
            else:
                yield self._with_quoting(number, line)

    def _next_line(self) -> tuple[int, str] | None:
        return self._ahead.popleft() if self._ahead else next(self._lines, None)

    def _split(self, body: str) -> list[str] | None:
        """The cells, or None if something follows a closing quote."""
        if '"' not in body:
            return body.split(self._delimiter)
        cells, position = [], 0
        while position <= len(body):
            if not (match := self._cell.match(body, position)):
                if _OPENS.fullmatch(body, position):
                    raise _Unclosed
                return None
            cells.append(match[0])
            position = match.end() + 1
        return cells

    def _fits(self, line: str) -> bool:
        return line.count(self._delimiter) + 1 == self.width

    def _is_bare(self, body: str) -> bool:
        """Whether the line is a whole row only if its quotation marks quote nothing."""
        if not self._fits(body):
            return False
        try:
            return len(self._split(body) or ()) != self.width
        except _Unclosed:
            following = self._following()
            return following is None or (self.width != 1 and self._fits(following))

    def _following(self) -> str | None:
        """The next line that is not blank, which stays to be read."""
        for numbered in self._lines:
            self._ahead.append(numbered)
            if split_ending(numbered[1])[0]:
                return numbered[1]
        return None

    def _with_quoting(self, number: int, text: str) -> Record:
        while True:
            body, ending = split_ending(text)
            try:
                cells = self._split(body)
            except _Unclosed:
                text += self._until_closed(number, len(text))
                continue
            if cells is None:
                raise self._malformed(number, "a quoted cell goes on after its closing quote")
            return Record(number, cells, ending, self._delimiter, True)

    def _until_closed(self, number: int, size: int) -> str:
        """The lines up to the one that closes a quoted cell."""
        lines = []
        while size <= limits.DOCUMENT_CHARACTERS and (numbered := self._next_line()):
            lines.append(line := numbered[1])
            if not _STAYS_OPEN.fullmatch(line):
                return "".join(lines)
            size += len(line)
        raise self._malformed(number, "a quoted cell is never closed")

    def _malformed(self, number: int, cause: str) -> MalformedError:
        hint = ", or give --format tsv-unquoted" if self._delimiter == "\t" else ""
        return MalformedError(f"{self._path}, line {number}: {cause}. Check its quotes{hint}.")
