"""`lexdb augment`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import lexdb
from lexdb.api.augmenting import Varier
from lexdb.cli import options as shared
from lexdb.cli import substituting
from lexdb.substitution.options import THRESHOLD

if TYPE_CHECKING:
    from lexdb.augmenting.copying import Summary

app = typer.Typer()

_MANY = 0.25  # if this share of the texts could not be varied, the summary gives advice


@app.command()
def augment(
    text_column: Annotated[str, Option(help="The column to vary.")],
    file: Annotated[
        str, Argument(help="CSV, TSV, JSON Lines or Parquet; - is standard input.")
    ] = "-",
    variants: Annotated[int, Option(min=1, help="The most new rows for each row.")] = 1,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Write here, not to standard output.")
    ] = None,
    mark_column: Annotated[
        str, Option(help="The added column, which is true in new rows.")
    ] = "augmented",
    seed: shared.Seed = 0,
    rate: shared.Rate = 0.5,
    threshold: shared.Threshold = THRESHOLD,
    keep: shared.Keep = None,
    simpler: shared.Simpler = False,
    spelling: substituting.BySpelling = "auto",
    format: Annotated[
        str | None, Option(help="csv, tsv, tsv-unquoted, jsonl or parquet. Default: by the file.")
    ] = None,
    delimiter: Annotated[
        str | None, Option(help="What divides cells. Default: by the header.")
    ] = None,
    no_header: Annotated[
        bool, Option("--no-header", help="There is no header, so columns are 1, 2 and so on.")
    ] = False,
    encoding: shared.Encoding = None,
    jobs: shared.Jobs = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
) -> None:
    """Follow each row of a table with new rows that say its text in other words.

    The output has the input's format and encoding. Every other cell is copied exactly.

    Example: lexdb augment train.csv --text-column text --variants 2 -o more.csv
    """
    from lexdb.augmenting.copying import copy_with_new_rows
    from lexdb.augmenting.destination import check_destination, destination
    from lexdb.augmenting.opening import opened_table, with_format
    from lexdb.augmenting.table import Columns
    from lexdb.loaders import Reading
    from lexdb.substitution.rewriting.rewriter import Rewriter

    output = None if output == Path("-") else output
    reading = with_format(file, Reading(format, encoding, delimiter=delimiter))
    format = str(reading.format)
    lexicon = lexdb.open(db, lang)
    check_destination(output, file, format)
    if output:
        lexicon.check_output(output)
    rewriter = Rewriter(
        rate=rate,
        threshold=threshold,
        keep=shared.kept_phrases(keep),
        simpler=simpler,
        spelling=spelling,
    )
    vary = partial(Varier(lexicon, rewriter, variants, seed).vary_groups, jobs=jobs)
    columns = Columns(text_column, mark_column)
    with (
        opened_table(file, reading, columns, variants, has_header=not no_header) as table,
        destination(output, format) as out,
    ):
        shown = bool(output) or not sys.stdout.isatty()
        summary = copy_with_new_rows(table, out, vary, show_progress=shown)
    sys.stdout.flush()
    advice = _advice(summary, threshold, rate, simpler)
    print(_counts(summary), *table.notes(), *advice, sep="\n", file=sys.stderr)


def _counts(summary: "Summary") -> str:
    rows = "row" if summary.read == 1 else "rows"
    empty = f", and {summary.empty:,} had no text" if summary.empty else ""
    return (
        f"Read {summary.read:,} {rows} and added {summary.added:,}. "
        f"{summary.unvaried:,} could not be varied{empty}."
    )


def _advice(summary: "Summary", threshold: float, rate: float, simpler: bool) -> list[str]:
    texts = summary.read - summary.empty
    if summary.read and not texts:
        return ["Check that --text-column names a column of text."]
    if not texts or summary.unvaried < _MANY * texts:
        return []
    if not rate:
        return ["To vary them, give a --rate above 0."]
    if not threshold:
        return ["Check that --text-column names a column of prose in the database's language."]
    also = ", or leave out --simpler" if simpler else ""
    return [f"To vary more, with less certain edits, give a --threshold below {threshold:g}{also}."]
