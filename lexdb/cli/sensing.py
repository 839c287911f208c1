"""`lexdb senses`."""

from functools import partial
from typing import Annotated, Any

import typer
from typer import Option

import lexdb
from lexdb.api.batching import senses_each
from lexdb.cli import batch as batches
from lexdb.cli import options as shared
from lexdb.cli import output, targets
from lexdb.errors import QueryError
from lexdb.records import WordSenses

app = typer.Typer()

_COLUMNS = ("word", "lemma", "pos", "start", "end", "key", "probability", "label", "definition")
_SHOWN = ("probability", "label", "key", "clues", "definition")
# A table has the senses that are this likely, and never fewer than the first few. Both are by eye.
_LEAST_SHOWN, _FEWEST_SHOWN = 0.01, 3


def _rows(result: WordSenses) -> list[output.Row]:
    target = {name: getattr(result, name) for name in _COLUMNS[:5]}
    return [target | output.row_of(sense) for sense in result.senses]


def _ask(options: dict[str, Any], lexicon: lexdb.Lexicon, line: dict[str, Any]) -> WordSenses:
    result: WordSenses = lexicon.senses(**targets.of_line(line, options))
    return result


def _ask_each(
    options: dict[str, Any], lexicon: lexdb.Lexicon, lines: list[dict[str, Any]]
) -> list[WordSenses]:
    queries = [targets.of_line(line, options) for line in lines]
    return senses_each(lexicon, queries, options["explain"])


def _print_table(result: WordSenses) -> None:
    rows = _rows(result)
    shown = rows[: max(sum(row["probability"] >= _LEAST_SHOWN for row in rows), _FEWEST_SHOWN)]
    title = targets.title(result.word, result.lemma, result.pos)
    output.emit("table", result, shown, _SHOWN, title=title, bars="probability", note=result.note)
    if hidden := len(rows) - len(shown):
        some = "1 more sense is" if hidden == 1 else f"{hidden} more senses are each"
        print(f"{some} under {_LEAST_SHOWN:.0%}. --json, --csv and --tsv list every sense.")


def _print_text(results: list[WordSenses], form: output.Format, columns: tuple[str, ...]) -> None:
    """A table has each word's likeliest sense, and the other formats have every sense."""
    most = 1 if form == "table" else None
    rows = [row for result in results for row in _rows(result)[:most]]
    columns = ("word", "start", "pos", *_SHOWN) if form == "table" else columns
    note = None if results else "The sources have no senses for any word here."
    output.emit(form, results, rows, columns, note=note)


@app.command()
def senses(
    text: targets.Text = None,
    word: targets.Word = None,
    start: targets.Start = None,
    pos: shared.Pos = None,
    lemma: targets.Lemma = None,
    explain: Annotated[
        bool, Option("--explain", help="Name the words of the text that speak for each sense.")
    ] = False,
    batch: shared.Batch = None,
    jobs: shared.Jobs = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Rank the senses of a word in a text, or with no word, give the likeliest for every one.

    Example: lexdb senses "She paid the check into the bank." bank
    """
    form = output.chosen(json, nl, csv, tsv)
    targets.check(text, batch, pos)
    columns = (*_COLUMNS, "clues") if explain else _COLUMNS
    if text is None:
        options = {"pos": pos, "lemma": lemma, "explain": explain}
        ask, ask_each = partial(_ask, options), partial(_ask_each, options)
        job = batches.Job(db, lang, form, ask, _rows, columns, reads_texts=True, ask_each=ask_each)
        return batches.run(job, str(batch), jobs)
    if word is None and start is None:
        if pos or lemma:
            raise QueryError("--pos and --lemma are about one word. Give the word too.")
        return _print_text(lexdb.open(db, lang).senses(text, explain=explain), form, columns)
    result = lexdb.open(db, lang).senses(
        text, word, start=start, pos=pos, lemma=lemma, explain=explain
    )
    if form == "table":
        return _print_table(result)
    return output.emit(form, result, _rows(result), columns, note=result.note)
