"""CSV and TSV."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO

from lexdb.augmenting.lines import Row, TextTable
from lexdb.augmenting.records import Quoting, Record, Records
from lexdb.augmenting.table import Columns
from lexdb.errors import InputError
from lexdb.loaders.readers import cells
from lexdb.loaders.readers.files import Reading

FORMATS = ("csv", "tsv", "tsv-unquoted")


def _filled(record: Record) -> int:
    return sum(bool(value.strip()) for value in record.values)


class DelimitedTable(TextTable):
    """Without a header, the columns are called 1, 2 and so on."""

    def __init__(
        self,
        path: Path,
        pipe: IO[bytes] | None,
        reading: Reading,
        columns: Columns,
        *,
        has_header: bool,
    ) -> None:
        super().__init__(path, pipe, reading, columns)
        self._has_header = has_header
        self._short_rows = self._first_short_line = 0

    def parse(self, lines: Iterator[str]) -> Iterator[Row | str]:
        opening = list(islice(lines, cells.OPENING_ROWS))
        first, column = self._first_record(opening)
        records = self._records(chain(opening, lines), first.delimiter)
        width, self._short_rows = len(first.cells), 0
        records.width = None if self._has_header else width
        for record in records:
            if record.number == first.number:
                records.width = width
            if record.number < first.number or not record.line.strip(" "):
                yield record.line + record.ending
            elif record.number == first.number and self._has_header:
                self.columns.check_mark(record.values, self.path)
                yield self._header(record, column)
            else:
                yield self._row(self._whole(record, width), column, width)

    def notes(self) -> list[str]:
        if not self._short_rows:
            return []
        return [
            f"Empty cells were added to the rows that had too few: {self._short_rows:,} in all, "
            f"the first on line {self._first_short_line}."
        ]

    def _records(self, lines: Iterator[str], delimiter: str) -> Records:
        quoting: Quoting = "mixed" if delimiter == "\t" else "csv"
        if self.reading.format == "tsv-unquoted":
            quoting = "none"
        return Records(lines, self.path, delimiter, quoting)

    def _names(self, record: Record) -> list[str]:
        return record.values if self._has_header else [str(i + 1) for i in range(len(record.cells))]

    def _candidates(self, opening: list[str], delimiter: str) -> list[Record]:
        """The rows that could be the first of the table. Any title above it fills fewer cells."""
        found: list[Record] = []
        if not self._has_header and delimiter == "\t":  # there is no width yet to judge quotes by
            records = Records(opening, self.path, delimiter, "none")
        else:
            records = self._records(iter(opening), delimiter)
        with suppress(cells.MalformedError):
            for record in records:
                if _filled(record) > (_filled(found[-1]) if found else 0):
                    found.append(record)
        return found if self._has_header else found[:1]

    def _first_record(self, opening: list[str]) -> tuple[Record, int]:
        """The header, under the delimiter that gives it most columns, and its text column."""
        choices = cells.delimiters(self.reading, "," if self.reading.format == "csv" else "\t")
        if not self._has_header:
            choices = choices[:1]
        candidates = [self._candidates(opening, choice) for choice in choices]
        named = [
            (record, column)
            for record in chain.from_iterable(candidates)
            if (column := self.columns.find_text(self._names(record))) is not None
        ]
        if named:
            return min(named, key=lambda found: (found[0].number, -len(found[0].cells)))
        if not any(map(str.strip, opening)):
            raise InputError(f"{self.path} is empty. Give a table that has a header and rows.")
        firsts = [found[0] for found in candidates if found]
        if not firsts:
            list(self._records(iter(opening), choices[0]))  # this names any fault in the quotes
        widest = max(firsts, key=lambda record: len(record.cells), default=None)
        raise self.columns.missing(self._names(widest) if widest else [], self.path)

    def _header(self, record: Record, column: int) -> str:
        if not self.can_hold(self.columns.mark):
            raise InputError(f"{self.reading.encoding} cannot hold the name of --mark-column.")
        mark = record.cell_like(column, self.columns.mark)
        return record.line + record.delimiter + mark + record.ending

    def _whole(self, record: Record, width: int) -> Record:
        """The record with a cell for every column, so that its mark lands in the added one."""
        if any(record.value(i).strip() for i in range(width, len(record.cells))):
            raise InputError(
                f"{self.path}, line {record.number}: {len(record.cells)} cells, but the "
                f"{'header' if self._has_header else 'first row'} has {width}. "
                f"Quote text that has {record.delimiter!r} in it."
            )
        if len(record.cells) >= width:
            return record
        if not self._short_rows:
            self._first_short_line = record.number
        self._short_rows += 1
        return record._replace(cells=record.cells + [""] * (width - len(record.cells)))

    def _row(self, record: Record, column: int, width: int) -> Row:
        line = record.delimiter.join([*record.cells[:width], "false", *record.cells[width:]])
        return Row(record.value(column), line, partial(_new, record, column, width), record.ending)


def _new(record: Record, column: int, width: int, text: str) -> str:
    copy = [*record.cells[:width], "true", *record.cells[width:]]
    copy[column] = record.cell_like(column, text)
    return record.delimiter.join(copy)
