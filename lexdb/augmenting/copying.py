"""Copy a table with its new rows, and count what was done."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import BinaryIO, TypeAlias

from lexdb.augmenting.table import Batch, Table
from lexdb.support.progress import progress
from lexdb.support.spreadsheet import as_text

# For each group of texts in turn, this gives the new versions of each text.
Vary: TypeAlias = Callable[[Iterator[list[str | None]]], Generator[list[list[str]], None, None]]


@dataclass
class Summary:
    read: int = 0
    added: int = 0
    empty: int = 0  # the rows that have no text
    unvaried: int = 0  # the rows that have a text, and got no new row


def copy_with_new_rows(table: Table, out: BinaryIO, vary: Vary, *, show_progress: bool) -> Summary:
    summary, total = Summary(), table.count_rows()
    waiting: deque[Batch] = deque()  # only the texts go to be varied, and the rows wait here

    def texts() -> Iterator[list[str | None]]:
        for batch in table.batches():
            waiting.append(batch)
            yield batch.texts

    with (
        progress("Augmenting", total, shown=show_progress) as show,
        table.writing(out) as write,
        closing(vary(texts())) as results,
    ):
        for versions in results:
            batch, kept = waiting.popleft(), []
            for text, found in zip(batch.texts, versions, strict=True):
                new = [each for each in found if _is_safe(table, text or "", each)]
                kept.append(new)
                summary.added += len(new)
                if not (text and text.strip()):
                    summary.empty += 1
                elif not new:
                    summary.unvaried += 1
            write(batch, kept)
            summary.read += len(kept)
            show(summary.read)
    return summary


def _is_safe(table: Table, original: str, new: str) -> bool:
    """A new text must be writable, and must not be a spreadsheet formula unless its original is."""
    return table.can_hold(new) and (as_text(new) == new or as_text(original) != original)
