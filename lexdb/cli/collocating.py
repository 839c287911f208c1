"""The command that lists a word's collocates."""

from itertools import groupby
from typing import Annotated

import typer
from typer import Argument, Option

import lexdb
from lexdb.cli import options as shared
from lexdb.cli import output
from lexdb.records import Collocations

app = typer.Typer()

_COLUMNS = ("relation", "collocate", "frequency", "score")
_OVERVIEW = "collocates (frequency, score)"


@app.command()
def collocations(
    word: Annotated[str, Argument(help="A noun, verb, adjective or adverb.")],
    pos: shared.Pos = None,
    relation: Annotated[
        str | None,
        Option(
            help="What the collocate is to the word: object, object_of, subject, subject_of, "
            "modifier, modifies, and, predicate, compound, adverb, a preposition, and others."
        ),
    ] = None,
    n: Annotated[int, Option("-n", help="How many to give in each relation.")] = 10,
    offensive: shared.Offensive = False,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """List a word's typical objects, subjects, modifiers and so on, strongest first.

    Example: lexdb collocations tea --relation modifier
    """
    form = output.chosen(json, nl, csv, tsv)
    result = lexdb.open(db, lang).collocations(word, pos, relation, n=n, offensive=offensive)
    rows: list[output.Row] = list(map(output.row_of, result.collocations))
    whose = ("lemma", "pos") if any(row["lemma"] != result.word for row in rows) else ("pos",)
    columns: tuple[str, ...]
    if form != "table":
        columns = (*_COLUMNS, "pos", "lemma", "collocate_pos")
    elif relation is None:
        rows, columns = _overview(result), (*whose, "relation", _OVERVIEW)
    else:
        columns = (*whose, *_COLUMNS)
    output.emit(form, result, rows, columns, title=result.word, note=result.note)


def _overview(result: Collocations) -> list[output.Row]:
    """One row for each relation, since a common word has dozens of them."""
    return [
        {
            "lemma": lemma,
            "pos": pos,
            "relation": relation,
            _OVERVIEW: [f"{c.collocate} ({c.frequency}, {c.score:.1f})" for c in found],
        }
        for (lemma, pos, relation), found in groupby(
            result.collocations, lambda c: (c.lemma, c.pos, c.relation)
        )
    ]
