"""The commands that work with descriptors."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import lexdb
from lexdb.cli import batch as batches
from lexdb.cli import options as shared
from lexdb.cli import output
from lexdb.description.scoring import Kind, Method
from lexdb.errors import QueryError
from lexdb.records import DescribedSense, Description, Snippet

app = typer.Typer()

Word = Annotated[str, Argument(help="A word or a name.")]
OfKind = Annotated[Kind | None, Option(help="Only descriptors of this kind.")]
ByMethod = Annotated[
    Method,
    Option(
        help='blend weighs all the evidence, murasaki only comparisons such as "white as snow", '
        "and window only nearby words."
    ),
]
Context = Annotated[str | None, Option(help="A sentence to choose the sense by.")]
Sense = Annotated[str | None, Option(help="The sense to use: its key, its title or its rank.")]
_COLUMNS = ("descriptor", "score", "share", "frequency", "kind", "basis")
_SENSE_COLUMNS = ("sense", "key", "label", "pos", "probability")
_EVIDENCE_COLUMNS = ("descriptor", "expression", "frequency", "source", "title", "snippet", "url")
_BATCH_FIELDS = ("context", "sense", "pos")
_OF_OTHER_SENSES = 6  # the descriptors that the table shows of each; set by eye


def _rows(result: Description | DescribedSense) -> list[output.Row]:
    return [{name: getattr(found, name) for name in _COLUMNS} for found in result.descriptors]


def _sense_row(sense: DescribedSense) -> dict[str, Any]:
    return {"sense": sense.rank} | {name: getattr(sense, name) for name in _SENSE_COLUMNS[1:]}


def _rows_by_sense(result: Description) -> list[output.Row]:
    return [{**row, **_sense_row(sense)} for sense in result.senses for row in _rows(sense)]


def _named(sense: DescribedSense) -> str:
    return sense.lemma if sense.label == sense.lemma else f"{sense.lemma} [{sense.label}]"


def _print_tables(result: Description, in_full: bool) -> None:
    """The first sense in full, and the others in full or else each on a line."""
    shown = result.senses if in_full else result.senses[:1]
    for i, sense in enumerate(shown):
        title = _named(sense)
        if len(result.senses) > 1:
            title += f" (sense {sense.rank}, {sense.pos}, {sense.probability:.0%})"
        print(end="\n" if i else "")
        output.table(_rows(sense), _COLUMNS, title, bars="share")
    if others := result.senses[len(shown) :]:
        print()
        output.lines((), "Other senses")
    for sense in others:
        words = ", ".join(found.descriptor for found in sense.descriptors[:_OF_OTHER_SENSES])
        heading = f"{sense.rank}. {sense.label} ({sense.pos}, {sense.probability:.0%})"
        output.lines([heading, f"   {words}"])
    output.print_note("table", result.note)


def _evidence_rows(result: Description) -> list[output.Row]:
    return [
        asdict(seen)
        | {"descriptor": found.descriptor}
        | {"title": place.title, "url": place.url}
        | ({"snippet": f"{place.before}[{place.text}]{place.after}"} if place.text else {})
        for found in result.descriptors
        for seen in found.evidence or ()
        for place in seen.snippets or [Snippet(None, None, None, None, None)]
    ]


def _ask(options: dict[str, Any], lexicon: lexdb.Lexicon, line: Any) -> Description:
    own = {name: line[name] for name in _BATCH_FIELDS if line.get(name) is not None}
    return lexicon.describe(line.get("word"), **(options | own))


@app.command()
def describe(
    word: Annotated[str | None, Argument(help="A word or a name.")] = None,
    n: shared.Count = 10,
    method: ByMethod = "blend",
    min_frequency: Annotated[int, Option(min=1, help="Drop pairs seen fewer times.")] = 1,
    kind: OfKind = None,
    evidence: Annotated[bool, Option("--evidence", help="Show expressions and snippets.")] = False,
    context: Context = None,
    sense: Sense = None,
    pos: Annotated[str | None, Option(help="Only senses of this part of speech.")] = None,
    by_sense: Annotated[bool, Option("--by-sense", help="Give every sense in full.")] = False,
    offensive: shared.Offensive = False,
    batch: shared.Batch = None,
    jobs: shared.Jobs = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Say what a word or a name is like, one sense at a time.

    A line of --batch has `word`, and may have `context`, `sense` and `pos`.

    Example: lexdb describe snow
    """
    form = output.chosen(json, nl, csv, tsv)
    ask = partial(
        _ask,
        {
            "n": n,
            "method": method,
            "min_frequency": min_frequency,
            "kind": kind,
            "evidence": evidence,
            "offensive": offensive,
            "context": context,
            "sense": sense,
            "pos": pos,
        },
    )
    rows, columns = (_rows_by_sense, _COLUMNS + _SENSE_COLUMNS) if by_sense else (_rows, _COLUMNS)
    if (batch is None) == (word is None):
        raise QueryError("Give a word, or else --batch.")
    if batch is not None:
        batches.run(batches.Job(db, lang, form, ask, rows, columns), batch, jobs)
        return
    result = ask(lexdb.open(db, lang), {"word": word})
    if form == "table":
        _print_tables(result, by_sense)
    elif not evidence:
        output.emit(form, result, rows(result), columns, note=result.note)
    if evidence:
        note = None if form == "table" else result.note
        output.emit(
            form, result, _evidence_rows(result), _EVIDENCE_COLUMNS, title="Evidence", note=note
        )


@app.command()
def compare(
    word1: Word,
    word2: Word,
    n: shared.Count = 10,
    method: ByMethod = "blend",
    kind: OfKind = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Show what two words share, and what sets each apart.

    Example: lexdb compare snow rain
    """
    form = output.chosen(json, nl, csv, tsv)
    result = lexdb.open(db, lang).compare(word1, word2, n=n, method=method, kind=kind)
    sides = (("both", result.shared), (word1, result.only1), (word2, result.only2))
    rows = [{"of": name} | asdict(found) for name, side in sides for found in side]
    senses = [sense for sense in (result.sense1, result.sense2) if sense]
    output.emit(
        form,
        result,
        rows,
        ("of", "descriptor", "share", "kind", "basis", "share1", "share2"),
        title=" and ".join(map(_named, senses)),
        bars="share",
        note=result.note,
    )


@app.command()
def examples(
    descriptors: Annotated[list[str], Argument(help="A description, or separate descriptors.")],
    n: shared.Count = 10,
    offensive: shared.Offensive = False,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Find a word from its description: a reverse dictionary.

    Example: lexdb examples "a person who fixes teeth"
    """
    form = output.chosen(json, nl, csv, tsv)
    result = lexdb.open(db, lang).examples(*descriptors, n=n, offensive=offensive)
    rows = list(map(asdict, result.examples))
    output.emit(
        form, result, rows, ("word", "score", "descriptors"), bars="score", note=result.note
    )


@app.command()
def expand(
    query: Word,
    n: shared.Count = 5,
    kind: Annotated[
        Literal[Kind, "any"],
        Option(help="The kind of descriptor to add. One kind makes better queries than any."),
    ] = "broader",
    method: ByMethod = "blend",
    context: Context = None,
    sense: Sense = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Print search queries, one a line, that pair a word with its top descriptors.

    Example: lexdb expand pansy
    """
    form = output.chosen(json, nl, csv, tsv)
    result = lexdb.open(db, lang).expand(
        query,
        n=n,
        kind=None if kind == "any" else kind,
        method=method,
        context=context,
        sense=sense,
    )
    if form == "table":
        print(*result.queries, sep="\n", end="\n" if result.queries else "")
    rows = [] if form == "table" else [{"query": expanded} for expanded in result.queries]
    output.emit(form, result, rows, ("query",), note=result.note)
