"""`lexdb rewrite`."""

import codecs
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, astuple
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Annotated

import typer
from typer import Argument, Option

import lexdb
from lexdb import limits
from lexdb.cli import options as shared
from lexdb.cli import output, substituting
from lexdb.errors import InputError
from lexdb.progress import progress

app = typer.Typer()


def _lines(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """Bytes that are not text in the encoding pass through as they are."""
    text = TextIOWrapper(stream, encoding, "surrogateescape", newline="")
    try:
        while line := text.readline(limits.LINE_CHARACTERS + 1):
            if len(line) > limits.LINE_CHARACTERS:
                raise InputError(
                    f"A line is over the limit of {limits.LINE_CHARACTERS:,} characters."
                )
            if "\0" in line:
                raise UnicodeError
            yield line
    except UnicodeError:
        raise InputError(f"The input is not {encoding} text. Name its --encoding.") from None
    finally:
        if not stream.closed:
            text.detach()


@app.command()
def rewrite(
    file: Annotated[str, Argument(help="A text file; - is standard input.")] = "-",
    rate: Annotated[float, Option(help="The share of its confident edits to make.")] = 0.5,
    seed: Annotated[int, Option(help="The same seed gives the same output.")] = 0,
    variants: Annotated[
        int, Option(min=1, help="Print this many versions, one after another.")
    ] = 1,
    keep: Annotated[list[str] | None, Option(help="Words or phrases to leave alone: a,b c")] = None,
    simpler: Annotated[bool, Option("--simpler", help="Use only commoner words.")] = False,
    threshold: Annotated[float, Option(help="The confidence that an edit needs.")] = 0.6,
    spelling: substituting.BySpelling = "auto",
    edits: Annotated[bool, Option("--edits", help="List the edits, as TSV, instead.")] = False,
    encoding: shared.Encoding = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Replace the words of a text that it is confident of, and leave every other byte alone.

    --json and --nl print each version with its edits; --csv and --tsv print the edits.

    Example: lexdb rewrite draft.txt --simpler --rate 1
    """
    form = output.chosen(json, nl, csv, tsv)
    form = "tsv" if edits and form == "table" else form
    lexicon, encoding = lexdb.open(db, lang), encoding or "utf-8"
    kept = [phrase.strip() for phrases in keep or () for phrase in phrases.split(",")]
    with ExitStack() as stack:
        try:
            encoder = codecs.getincrementalencoder(encoding)("surrogateescape")
            source = sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
        except LookupError:
            raise InputError(f"Unknown encoding {encoding!r}. Check --encoding.") from None
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from error
        if variants > 1:  # each version reads the input again
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(source, copy)
            source = copy
        if form in ("csv", "tsv"):
            print(
                output.delimited(
                    [("variant", "start", "end", "original", "replacement", "confidence")], form
                ),
                end="",
            )
        if not sys.stdout.isatty():
            stack.enter_context(progress("Rewriting"))
        versions = []
        for variant in range(variants):
            if variants > 1:
                source.seek(0)
            parts = lexicon.rewrite_lines(
                _lines(source, encoding),
                rate=rate,
                seed=seed,
                variant=variant,
                keep=kept,
                simpler=simpler,
                threshold=threshold,
                spelling=spelling,
            )
            if form in ("json", "nl"):
                whole = list(parts)
                text = (
                    "".join(part.text for part in whole)
                    .encode(errors="surrogateescape")
                    .decode(errors="replace")
                )
                versions.append(
                    {
                        "variant": variant,
                        "text": text,
                        "edits": [asdict(e) for part in whole for e in part.edits],
                    }
                )
                continue
            last = "\n"
            for part in parts:
                if form == "table":
                    sys.stdout.buffer.write(encoder.encode(last := part.text))
                else:
                    sys.stdout.write(
                        output.delimited(((variant, *astuple(edit)) for edit in part.edits), form)
                    )
                sys.stdout.flush()
            if variants > 1 and not last.endswith(("\n", "\r")):
                sys.stdout.buffer.write(encoder.encode("\n"))
    if form in ("json", "nl"):
        output.emit(form, versions, [], ())
