"""Print results: a table for people, or JSON, JSON Lines, CSV or TSV."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import orjson

from lexdb.errors import QueryError
from lexdb.support.spreadsheet import delimited

if TYPE_CHECKING:
    from rich.console import Console

Format: TypeAlias = Literal["table", "json", "nl", "csv", "tsv"]
Row: TypeAlias = Mapping[str, Any]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# These are in characters, and were set by eye.
_BAR_WIDTH = 12
_PIPE_WIDTH = 240  # the width of a table that does not go to a terminal


def chosen(json: bool, nl: bool, csv: bool, tsv: bool) -> Format:
    flags: dict[Format, bool] = {"json": json, "nl": nl, "csv": csv, "tsv": tsv}
    given = [name for name, on in flags.items() if on]
    if len(given) > 1:
        raise QueryError("Give only one of --json, --nl, --csv and --tsv.")
    return given[0] if given else "table"


def row_of(record: Any) -> dict[str, Any]:
    """A record's fields. This copies nothing, and so is many times as quick as `asdict`."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def _shown(value: object, decimals: int = 3) -> str:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return "" if value is None else _CONTROL.sub(" ", text)


def _console(width: int | None) -> "Console":
    """`width` is the most to use, even on a wider terminal."""
    from rich.console import Console

    console = Console(
        markup=False,
        highlight=False,
        emoji=False,
        width=None if sys.stdout.isatty() else _PIPE_WIDTH,
    )
    if width:
        console.width = min(console.width, width)
    return console


def lines(texts: Iterable[str], title: str | None = None, width: int | None = None) -> None:
    """Print some lines of prose, wrapped."""
    console = _console(width)
    if title:
        console.print(_shown(title), style="bold")
    for text in texts:
        console.print(_shown(text))


def table(
    rows: Sequence[Row],
    columns: Sequence[str],
    title: str | None = None,
    bars: str | None = None,
    width: int | None = None,
    decimals: int = 3,
) -> None:
    """Print a table, without its empty columns. `bars` names a column to draw as bars too."""
    from rich.table import Table
    from rich.text import Text

    lines((), title, width)
    columns = [name for name in columns if any(row.get(name) not in (None, "", []) for row in rows)]
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for name in columns:
        numeric = any(isinstance(row.get(name), int | float) for row in rows)
        grid.add_column(Text(_shown(name)), justify="right" if numeric else "left", overflow="fold")
        if name == bars:
            grid.add_column(style="cyan", no_wrap=True)
    top = max((row.get(bars, 0) for row in rows), default=0) if bars else 0
    for row in rows:
        cells = [_shown(row.get(name), decimals) for name in columns]
        if bars and bars in columns:
            eighths = round(8 * _BAR_WIDTH * max(row.get(bars, 0), 0) / top) if top > 0 else 0
            cells.insert(
                columns.index(bars) + 1, "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()
            )
        grid.add_row(*map(Text, cells))
    if rows:
        _console(width).print(grid)


def emit(
    form: Format,
    result: object,
    rows: Sequence[Row],
    columns: Sequence[str],
    *,
    title: str | None = None,
    bars: str | None = None,
    note: str | None = None,
    decimals: int = 3,
) -> None:
    """JSON forms print `result`, and the others `rows`. A note goes to standard error."""
    if form == "json":
        print(orjson.dumps(result, option=orjson.OPT_INDENT_2).decode())
    elif form == "nl":
        for item in result if isinstance(result, list) else [result]:
            print(orjson.dumps(item).decode())
    elif form == "table":
        table(rows, columns, title if rows else None, bars, decimals=decimals)
    else:
        sys.stdout.write(
            delimited([columns, *([row.get(c) for c in columns] for row in rows)], form)
        )
    print_note(form, note)


def print_note(form: Format, note: str | None) -> None:
    """JSON has the note in it. With any other format, it goes to standard error."""
    if note and form not in ("json", "nl"):
        print(note, file=sys.stderr)
