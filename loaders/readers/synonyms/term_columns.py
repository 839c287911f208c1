"""Work out how a table of synonyms is laid out: its delimiter, its header and its columns."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.loaders.readers import cells
from lexdb.loaders.readers.files import Reading, plain_name

Rows = Sequence[tuple[int, list[str]]]
Columns = tuple[int, list[int]]  # the term's column, and its synonyms' columns

# Where a header has several of these names, the earliest in the list is taken.
_TERM_NAMES = ("word", "term", "headword", "lemma", "keyword", "phrase", "from", "source")
_SYNONYM_NAMES = (
    *("synonym", "syn", "substitute", "replacement", "alternative", "alternate"),
    *("alias", "variant", "equivalent", "to", "target"),
)
_QUALIFIERS = frozenset({"main", "preferred", "original", "base", "search", "list", "of"})
_HEADING_CHARACTERS = 100  # how much of a cell is examined as a heading; set by eye
# The further columns of the table that `lexdb discover` writes. The first two are its alone.
_DISCOVERY_NAMES = ("evidence", "snippet", "kind", "score", "title", "wrong")
_ORDINAL = re.compile(r"(?:\d+|(?<=[\W_])[ab])$")


class TableShape(NamedTuple):
    delimiter: str
    header: list[str]  # empty if there is none
    start: int  # the first line that may hold data
    term: int
    synonyms: list[int]
    width: int | None  # the most cells that a row may have

    @property
    def wrong(self) -> int | None:
        """The column in which a mark says that a row's terms are not synonyms."""
        column = cells.find_column(self.header, ["wrong"])
        return None if column in (self.term, *self.synonyms) else column

    @property
    def is_discovered(self) -> bool:
        """Whether enough columns are left to tell that `lexdb discover` wrote the table."""
        names = {cell.casefold() for cell in self.header}
        found = names.intersection(_DISCOVERY_NAMES)
        return "synonym" in names and (len(found) > 1 or not found.isdisjoint(_DISCOVERY_NAMES[:2]))


def is_comment(row: Sequence[str]) -> bool:
    return row[0].startswith("# ") and not header_columns(row)


def has_delimiter(cell: str) -> bool:
    return any(mark in cell for mark in ",;|\t")


def find(path: Path, reading: Reading) -> TableShape:
    given = [name.strip() for name in reading.columns.split(",")] if reading.columns else []
    if len(given) not in (0, 2):
        raise InputError("Give --columns as two names, or two numbers from 1: 1,2")
    numbers = [int(name) - 1 for name in given if name.isdecimal() and int(name)]
    numbered = (numbers[0], numbers[1:]) if len(numbers) == 2 else None
    names = [] if numbered else given

    usual = "\t" if plain_name(path).suffix == ".tsv" else ","
    openings = {
        choice: [row for row in cells.opening(path, reading, choice) if not is_comment(row[1])]
        for choice in cells.delimiters(reading, usual)
    }
    delimiter = max(openings, key=lambda choice: _fit(openings[choice], names))
    rows = openings[delimiter]
    if not any(len(row) > 1 for _, row in rows) and not given:
        raise InputError(
            f"Found no row with a term and its synonym in {path}. Check the file, or give "
            "--delimiter or --format."
        )
    if found := _header(rows, names):
        number, header, columns = found
        shape = TableShape(delimiter, header, number + 1, *(numbered or columns), len(header))
        if shape.is_discovered and not given and _name(header[shape.term]) == "source":
            raise InputError(f"{path} has no column called word. Put it back, or give --columns.")
        return shape

    start = next((number for number, row in rows if len(row) > 1), 0)
    if numbered:
        return TableShape(delimiter, [], start, *numbered, None)
    if names or max((len(row) for _, row in rows), default=0) != 2:
        raise InputError(
            f"Cannot tell which two columns of {path} hold the terms. Name them with --columns, "
            "or give --format solr if each row is a list of synonyms."
        )
    for number, row in rows:
        if _name(row[-1]) == "synonym" and header_columns(row):
            logging.getLogger("lexdb").warning(
                f"Line {number} of {path.name} was read as a pair, like those above it. "
                f"If it is the header, give --columns '{','.join(row)}'."
            )
            break
    return TableShape(delimiter, [], start, 0, [1], 2)


def _fit(rows: Rows, names: Sequence[str]) -> tuple[bool, int, int]:
    """How well a delimiter cut these rows. Synonyms may be a list, but a term seldom is."""
    cut = [row for _, row in rows if len(row) > 1 and "\t" not in "".join(row)]
    return bool(_header(rows, names)), len(cut), sum(not has_delimiter(row[0]) for row in cut)


def _header(rows: Rows, names: Sequence[str]) -> tuple[int, list[str], Columns] | None:
    """The header's line, its cells and its columns. One that the user names may be on any line."""
    for i, (number, row) in enumerate(rows):
        if names:
            term, synonym = (cells.find_column(row, [name]) for name in names)
            if term is not None and synonym is not None:
                return number, row, (term, [synonym])
        elif (columns := header_columns(row)) and _opens_table(rows, i, columns):
            return number, row, columns
    return None


def _opens_table(rows: Rows, i: int, columns: Columns) -> bool:
    """Whether what stands above a row is a title. If it is data, then so is the row."""
    number, header = rows[i]
    above = [row for _, row in rows[:i] if len(row) > 1]
    if not above:
        return True
    if len(header) == 2 and _name(header[columns[1][0]]) != "synonym":
        return False  # "source,target" is as likely to be a pair
    set_apart = number - rows[i - 1][0] > 1 and any(n == number + 1 for n, _ in rows)
    return set_apart or not any(_could_be_data(row, len(header)) for row in above)


def _could_be_data(row: Sequence[str], width: int) -> bool:
    """Whether a row could hold a term and a synonym. "Exported:,2024-05-01" could not."""
    worded = [cell for cell in row if re.search(r"[^\W\d_]", cell) and not cell.endswith(":")]
    return len(row) == width and len(worded) > 1


def header_columns(row: Sequence[str]) -> Columns | None:
    """The columns that a row names, if it reads as a header such as "Terms,Synonyms"."""
    names = [_name(cell) for cell in row]
    term = next((names.index(name) for name in _TERM_NAMES if name in names), None)
    synonym = next((name for name in _SYNONYM_NAMES if name in names), None)
    synonyms = [i for i, name in enumerate(names) if synonym and name == synonym]
    if term is not None and synonyms:
        return term, synonyms
    if names[1:] == ["synonym"]:  # as in "Product,Synonyms"
        return 0, [1]
    alike = synonyms or [
        i for i, name in enumerate(names) if term is not None and name == names[term]
    ]
    if len(alike) > 1 and _ORDINAL.search(row[alike[1]].lower()):  # as in "word1,word2"
        return alike[0], alike[1:]
    return None


def _name(cell: str) -> str | None:
    """The name that a heading comes down to: "Alternative term(s) 2" is "alternative"."""
    known = (*_SYNONYM_NAMES, *_TERM_NAMES)
    spaced = (
        re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:_HEADING_CHARACTERS]).lower().replace("(s)", "")
    )
    words = {
        next((name for name in known if word in (f"{name}s", f"{name}es")), word)
        for word in re.findall(r"[^\W_]+", _ORDINAL.sub("", spaced))
    }
    if not words - _QUALIFIERS <= set(known):
        return None
    return next((name for name in known if name in words), None)
