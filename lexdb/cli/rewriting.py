"""`lexdb rewrite`."""

import codecs
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import astuple
from functools import partial
from typing import Annotated, TypeAlias

import typer
from typer import Argument, Option

import lexdb
from lexdb.cli import options as shared
from lexdb.cli import output, substituting
from lexdb.errors import InputError
from lexdb.records import Rewriting
from lexdb.substitution.options import THRESHOLD
from lexdb.support.progress import progress
from lexdb.support.spreadsheet import delimited
from lexdb.text.markup.formats import Format

app = typer.Typer()

Versions: TypeAlias = Iterable[Iterable[Rewriting]]


@app.command()
def rewrite(
    file: Annotated[
        str, Argument(help="A text, Markdown or HTML file; - is standard input.")
    ] = "-",
    rate: shared.Rate = 0.5,
    seed: shared.Seed = 0,
    variants: Annotated[
        int, Option(min=1, help="Print this many versions, one after another.")
    ] = 1,
    keep: shared.Keep = None,
    simpler: shared.Simpler = False,
    threshold: shared.Threshold = THRESHOLD,
    spelling: substituting.BySpelling = "auto",
    edits: Annotated[bool, Option("--edits", help="List the edits, as TSV, instead.")] = False,
    format: Annotated[
        Format | None, Option(help="How to read it. Default: by its name, or its first lines.")
    ] = None,
    encoding: shared.Encoding = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Replace the words of a text that it is confident of, and leave every other byte alone.

    Only prose is edited: not code, formulas, headings or quotations. For a table, see `augment`.

    --json and --nl print each version with its edits; --csv and --tsv print the edits.

    Example: lexdb rewrite draft.txt --simpler --rate 1
    """
    from lexdb.cli import prose_input

    form = output.chosen(json, nl, csv, tsv)
    form = "tsv" if edits and form == "table" else form
    rewritten = partial(
        lexdb.open(db, lang).rewrite_lines,
        rate=rate,
        seed=seed,
        keep=shared.kept_phrases(keep),
        simpler=simpler,
        threshold=threshold,
        spelling=spelling,
    )
    encoding = encoding or "utf-8"
    with ExitStack() as stack:
        source = stack.enter_context(
            prose_input.opened(file, encoding, format, reread=variants > 1)
        )
        if not sys.stdout.isatty():
            stack.enter_context(progress("Rewriting"))
        versions = (
            rewritten(source.lines(), variant=variant, format=source.format)
            for variant in range(variants)
        )
        if form == "table":
            try:
                _print_text(versions, encoding, end_lines=variants > 1)
            except UnicodeEncodeError as error:
                raise InputError(
                    f"An edit needs {error.object[error.start]!r}, which {encoding} lacks. "
                    "Convert the input to UTF-8."
                ) from None
        elif form in ("csv", "tsv"):
            _print_edits(versions, form)
        else:
            output.emit(form, [_record(*version) for version in enumerate(versions)], [], ())


def _print_text(versions: Versions, encoding: str, *, end_lines: bool) -> None:
    encoder = codecs.getincrementalencoder(encoding)()
    for parts in versions:
        last = "\n"
        for part in parts:
            sys.stdout.buffer.write(encoder.encode(last := part.text))
            sys.stdout.flush()
        if end_lines and not last.endswith(("\n", "\r")):
            sys.stdout.buffer.write(encoder.encode("\n"))


def _print_edits(versions: Versions, form: output.Format) -> None:
    header = ("variant", "start", "end", "original", "replacement", "confidence")
    sys.stdout.write(delimited([header], form))
    for variant, parts in enumerate(versions):
        for part in parts:
            rows = ((variant, *astuple(edit)) for edit in part.edits)
            sys.stdout.write(delimited(rows, form))
            sys.stdout.flush()


def _record(variant: int, parts: Iterable[Rewriting]) -> dict[str, object]:
    whole = list(parts)
    text = "".join(part.text for part in whole)
    return {
        "variant": variant,
        "text": text,
        "edits": [output.row_of(edit) for part in whole for edit in part.edits],
    }
