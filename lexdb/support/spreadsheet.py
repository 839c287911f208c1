"""Keep text from running as a formula when a CSV file is opened in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"(?!-[\d.]+(?:e[+-]?\d+)?\Z)(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_CELL = re.compile(r'"([^"]*+(?:""[^"]*+)*+)"|[^,\r\n]+')


def as_text(cell: str) -> str:
    """Text that starts like a formula gets an apostrophe. A negative number is left alone."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return as_text(value) if isinstance(value, str) else value


def delimited(rows: Iterable[Iterable[object]], form: str) -> str:
    """Rows as "csv" or "tsv", with no cell that a spreadsheet would run."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if form == "tsv" else ",", lineterminator="\n")
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def rows_as_text(rows: str) -> str:
    """Apply `as_text` to every cell of some whole rows of CSV.

    `csv.reader` is not used, because its limit on a cell's size is shared by the whole process.
    """
    return _CELL.sub(
        lambda cell: as_text(cell[0]) if cell[1] is None else f'"{as_text(cell[1])}"', rows
    )
