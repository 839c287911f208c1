"""The command that lists the terms of the user's corpora."""

import sys
from typing import Annotated, get_args

import typer
from typer import Option

import lexdb
from lexdb.cli import options as shared
from lexdb.cli import output
from lexdb.exports import worksheet
from lexdb.exports.discoveries import COLUMNS, SAFE, WORTH_CHECKING, Kind
from lexdb.records import Discovery
from lexdb.support.spreadsheet import delimited

app = typer.Typer()

_TABLE_ROWS = 50  # set by eye


@app.command()
def discover(
    source: Annotated[str | None, Option(help="Only the corpus of this name.")] = None,
    kind: Annotated[str | None, Option(help=f"One of: {', '.join(get_args(Kind))}.")] = None,
    word: Annotated[str | None, Option(help="Only the terms that have this word.")] = None,
    min_score: Annotated[
        float | None,
        Option(
            help=f"Leave out rows that score less. Default: {WORTH_CHECKING}, but {SAFE} in CSV "
            "and TSV, which can be loaded as a thesaurus."
        ),
    ] = None,
    n: Annotated[
        int | None,
        Option("-n", help=f"How many to give. Default: all, or {_TABLE_ROWS} in a table."),
    ] = None,
    offensive: shared.Offensive = False,
    db: shared.Db = None,
    lang: shared.LangOrEnglish = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """List the terms of your own corpora and their synonyms, with the evidence for each.

    Example: lexdb discover --db my.db --kind abbreviation
    """
    form = output.chosen(json, nl, csv, tsv)
    is_worksheet = form in ("csv", "tsv")
    usual_score = SAFE if is_worksheet else WORTH_CHECKING
    result = lexdb.open(db, lang).discover(
        source,
        kind=kind,
        word=word,
        min_score=usual_score if min_score is None else min_score,
        n=_TABLE_ROWS if n is None and form == "table" else n,
        offensive=offensive,
    )
    found, notes = result.discoveries, [result.note]
    if is_worksheet:
        sys.stdout.write(delimited(worksheet.table(found), form))
        if min_score is None:
            notes.append(
                f"Only rows that score {SAFE} or more are listed, since every pair that is loaded "
                f"back is trusted. To check less sure ones too, add: --min-score {WORTH_CHECKING}"
            )
    elif form == "table":
        _print_table(found)
        if n is None and result.total > len(found):
            notes.append(f"These are {len(found)} of {result.total:,} rows. For more, give -n.")
    else:
        output.emit(form, found if form == "nl" else result, (), ())
    for note in () if form == "json" else filter(None, notes):
        print(note, file=sys.stderr)


def _print_table(found: list[Discovery]) -> None:
    """A terminal is too narrow for three columns of prose, so there they are joined into one."""
    rows = list(map(output.row_of, found))
    columns = list(COLUMNS if len({row.source for row in found}) > 1 else COLUMNS[:-1])
    if sys.stdout.isatty():
        columns = [name for name in columns if name not in ("snippet", "title")]
        for row in rows:
            place = (row["snippet"] and f"“{row['snippet']}”", row["title"] and f"({row['title']})")
            row["evidence"] = " ".join(filter(None, (row["evidence"], *place)))
    output.table(rows, columns)
