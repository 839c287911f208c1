"""The table of discoveries that a person checks in a spreadsheet, and then loads as a thesaurus."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from lexdb.exports.discoveries import COLUMNS
from lexdb.records import Discovery


def table(found: Iterable[Discovery]) -> Iterator[tuple[object, ...]]:
    """A header and the rows, with an empty last column in which to mark a pair as wrong."""
    yield (*COLUMNS, "wrong")
    for row in map(attrgetter(*COLUMNS), found):
        yield (*row, "")
