"""What every format of table provides, and how its columns are found."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol, TypeAlias

from lexdb.errors import InputError
from lexdb.loaders.readers.cells import find_column

_NAMES_SHOWN = 500  # characters of a list of columns that an error quotes; set by eye


class Batch(NamedTuple):
    """Some rows in their format's own form, and the text of each, or None where it has none."""

    texts: list[str | None]
    rows: Any


# This writes a batch, given the new texts that follow each of its rows.
Write: TypeAlias = Callable[[Batch, list[list[str]]], None]


class Table(Protocol):
    def count_rows(self) -> int | None:
        """Find what faults can be found before any work is done. A pipe has no count."""

    def batches(self) -> Iterator[Batch]: ...

    def can_hold(self, text: str) -> bool:
        """Whether the text can be written in the table's encoding."""

    def writing(self, out: BinaryIO) -> AbstractContextManager[Write]: ...

    def notes(self) -> list[str]:
        """What the user should know about the rows that were read."""


@dataclass(frozen=True)
class Columns:
    text: str  # the column to vary
    mark: str  # the column to add, which says whether a row is new

    def __post_init__(self) -> None:
        if not (self.mark.strip() and self.mark.isprintable()):
            raise InputError("Give --mark-column a name in printable characters.")

    def find_text(self, header: Sequence[str]) -> int | None:
        """The name as it was given is preferred to the name in another letter case."""
        if header.count(self.text) == 1:
            return header.index(self.text)
        return find_column(header, [self.text.strip()])

    def missing(self, header: Sequence[str], place: Path) -> InputError:
        names = ", ".join(map(repr, header))
        shown = names if len(names) <= _NAMES_SHOWN else f"{names[:_NAMES_SHOWN]}..."
        return InputError(
            f"{place} has no column {self.text!r}. Give --text-column one of: {shown or 'none'}."
        )

    def check_mark(self, header: Sequence[str], place: Path | str) -> None:
        if self.mark in map(str.strip, header):
            raise InputError(
                f"{place} already has a column {self.mark!r}. "
                "Give the added column another name with --mark-column."
            )
