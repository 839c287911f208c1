"""`lexdb substitute`, and the options that other commands share with it."""

from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Any

import typer
from typer import Option

import lexdb
from lexdb import limits
from lexdb.api.batching import substitute_each
from lexdb.cli import batch as batches
from lexdb.cli import options as shared
from lexdb.cli import output, substitute_tables, targets
from lexdb.errors import QueryError
from lexdb.records import Substitution
from lexdb.substitution.options import Direction, Measure, Method, Options, Spelling

app = typer.Typer()

ByMethod = Annotated[
    Method,
    Option(
        help="blend weighs senses, grammar and context. The others rank a graph of the "
        "candidates, as Sinha and Mihalcea did."
    ),
]
ByGraph = Annotated[Direction, Option(help="Which way that graph's edges point. blend ignores it.")]
BySimilarity = Annotated[
    Measure,
    Option(help="What weighs those edges: shared articles (esa) or shared neighbours (lsa)."),
]
Sources = Annotated[
    str | None, Option(help="Take candidates only from these sources or kinds: wordnet,moby,...")
]
MinSources = Annotated[int, Option(help="Keep a candidate if this many sources agree.")]
BySpelling = Annotated[Spelling, Option(help="auto follows the text, and is us without a clue.")]

_COLUMNS = ("word", "pos", "lemma", "replacement", "start", "end", "score")
_SENSE_SIGNAL = "sense_signal"  # the column of the group of signals `sense`, since the key has that


def _later_columns(options: Options) -> tuple[str, ...]:
    """These come last in CSV and TSV, because programs may read the others by position."""
    by_sense = ("probability",) if options.by_sense else ()
    explained = options.explain and options.method == "blend"
    in_words = (_SENSE_SIGNAL, "clues", "reasons", "objections") if explained else ()
    return ("sense", "label", *by_sense, *in_words)


def _rows(result: Substitution) -> list[output.Row]:
    senses = {s.key: {"probability": s.probability, "clues": s.clues} for s in result.senses or ()}
    return [
        {"word": result.word, "pos": result.pos}
        | (found.signals or {})
        | output.row_of(found)
        | senses.get(found.sense or "", {})
        | {
            _SENSE_SIGNAL: (found.signals or {}).get("sense"),
            "reasons": " ".join(found.reasons or ()),
            "objections": " ".join(found.objections or ()),
        }
        for found in result.substitutes
    ]


def _ask(options: dict[str, Any], lexicon: lexdb.Lexicon, line: dict[str, Any]) -> Substitution:
    arguments = targets.of_line(line, options)
    if line.get("sense") is not None:
        limits.check_text(line["sense"], "sense")
        arguments["sense"] = line["sense"]
    return lexicon.substitute(**arguments)


def _ask_each(
    options: Options, defaults: dict[str, Any], lexicon: lexdb.Lexicon, lines: list[dict[str, Any]]
) -> list[Substitution]:
    if any(line.get("sense") is not None for line in lines):
        return [_ask(asdict(options) | defaults, lexicon, line) for line in lines]
    return substitute_each(lexicon, [targets.of_line(line, defaults) for line in lines], options)


def _print_table(result: Substitution, options: Options) -> None:
    if options.sense is not None:  # The likeliest sense is beside the point once one is chosen.
        keys = {options.sense.strip().lower(), *(found.sense for found in result.substitutes)}
        senses = [s for s in result.senses or () if {s.key, s.key.lower()} & keys]
        result = replace(result, senses=senses)
    if options.explain and options.method == "blend":
        substitute_tables.print_explained(result, options.sense, options.by_sense)
    elif options.by_sense:
        substitute_tables.print_by_sense(result)
    else:
        substitute_tables.print_ranked(result)


def _print_one(result: Substitution, form: output.Format, options: Options) -> None:
    if form == "table":
        if result.substitutes:
            _print_table(result, options)
        output.print_note(form, result.note)
        return
    signals = result.substitutes[0].signals or () if result.substitutes else ()
    columns = [*_COLUMNS, *(name for name in signals if name != "sense"), *_later_columns(options)]
    output.emit(form, result, _rows(result), columns, note=result.note)


def _print_suggestions(results: list[Substitution], form: output.Format, options: Options) -> None:
    answered = [result for result in results if result.substitutes]
    if form == "table" and answered and (options.by_sense or options.explain):
        for place, result in enumerate(answered):
            if place:
                print()
            _print_table(result, options)
        return
    rows: list[output.Row] = []
    columns = (*_COLUMNS, *_later_columns(options))
    if form == "table":
        columns = ("word", "start", "pos", "substitutes")
        rows = [
            output.row_of(r) | {"substitutes": [s.replacement for s in r.substitutes]}
            for r in results
        ]
    elif form in ("csv", "tsv"):
        rows = [row for result in results for row in _rows(result)]
    output.emit(
        form, results, rows, columns, note=None if results else "No word here has substitutes."
    )


@app.command()
def substitute(
    text: targets.Text = None,
    word: targets.Word = None,
    start: targets.Start = None,
    pos: shared.Pos = None,
    lemma: targets.Lemma = None,
    n: shared.Count = 10,
    by_sense: Annotated[
        bool, Option("--by-sense", help="Group them by sense, likeliest first, with -n for each.")
    ] = False,
    sense: Annotated[
        str | None, Option(metavar="KEY", help="The word's sense, as `lexdb senses` lists it.")
    ] = None,
    simpler: Annotated[
        bool, Option("--simpler", help="Rank for a plainer word that still fits.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Say what chose the sense, and what counted for each word.")
    ] = False,
    method: ByMethod = "blend",
    graph: ByGraph = "directed",
    similarity: BySimilarity = "esa",
    sources: Sources = None,
    min_sources: MinSources = 1,
    spelling: BySpelling = "auto",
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
    """Rank the words that could stand for a word in a text, or with no word, for every one.

    Example: lexdb substitute "He was a bright boy." bright
    """
    form = output.chosen(json, nl, csv, tsv)
    checked = Options(
        n,
        method,
        graph,
        similarity,
        sources,
        min_sources,
        spelling,
        offensive,
        explain,
        by_sense=by_sense,
        sense=sense,
        simpler=simpler,
    )
    options = asdict(checked)
    targets.check(text, batch, pos)
    if text is None:
        defaults = {"pos": pos, "lemma": lemma}
        job = batches.Job(
            db,
            lang,
            form,
            partial(_ask, options | defaults),
            _rows,
            _COLUMNS,
            reads_texts=True,
            later_columns=_later_columns(checked),
            ask_each=partial(_ask_each, checked, defaults),
        )
        return batches.run(job, str(batch), jobs)
    if word is None and start is None:
        if options.pop("sense") is not None:
            raise QueryError("--sense is about one word. Give the word too.")
        return _print_suggestions(lexdb.open(db, lang).suggest(text, **options), form, checked)
    result = lexdb.open(db, lang).substitute(
        text, word, start=start, pos=pos, lemma=lemma, **options
    )
    return _print_one(result, form, checked)
