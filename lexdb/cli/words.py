"""The commands that look words up, and those that describe the database."""

import sys
from typing import Annotated, Any

import typer
from typer import Argument, Option

import lexdb
from lexdb.cli import batch as batches
from lexdb.cli import options as shared
from lexdb.cli import output
from lexdb.errors import QueryError
from lexdb.records import Sense, Similarity

app = typer.Typer()

_SCORES = ("word1", "word2", "esa", "lsa", "dsim", "dsim_reverse")


@app.command()
def synonyms(
    word: Annotated[str, Argument(help="A word or a phrase.")],
    pos: shared.Pos = None,
    all_sources: Annotated[bool, Option("--all", help="Add every other source's list.")] = False,
    offensive: shared.Offensive = False,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """List a word's synonyms by sense, commonest first.

    Example: lexdb synonyms bright
    """
    form = output.chosen(json, nl, csv, tsv)
    result = lexdb.open(db, lang).synonyms(word, pos, all_sources=all_sources, offensive=offensive)
    rows = list(map(output.row_of, result.senses))
    columns = ("pos", "source", "count", "synonyms", "related", "gloss", "lemma", "key", "label")
    shown: tuple[str, ...] = columns
    if form == "table":
        rows = [row | _beyond_label(sense) for row, sense in zip(rows, result.senses, strict=True)]
        whose = ("lemma",) if any(sense.lemma != result.word for sense in result.senses) else ()
        others = "more synonyms" if any(sense.label for sense in result.senses) else "synonyms"
        shown = (*whose, "pos", "source", "count", "label", others, "related", "gloss")
    output.emit(form, result, rows, shown, title=result.word, note=result.note)


def _beyond_label(sense: Sense) -> dict[str, list[str]]:
    """The words of a sense that its label does not already show."""
    named = (sense.label or "").partition(": ")[0].split(", ")
    return {
        "more synonyms": [word for word in sense.synonyms if word not in named],
        "related": [word for word in sense.related or () if word not in named],
    }


def _ask_similarity(lexicon: lexdb.Lexicon, line: Any) -> Similarity:
    return lexicon.similarity(line.get("word1"), line.get("word2"))


def _similarity_rows(result: Similarity) -> list[output.Row]:
    return [{name: getattr(result, name) for name in _SCORES}]


@app.command()
def similarity(
    word1: Annotated[str | None, Argument(help="A word.")] = None,
    word2: Annotated[str | None, Argument(help="The word to compare it with.")] = None,
    batch: shared.Batch = None,
    jobs: shared.Jobs = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Score how alike two words are, in both directions, with the concepts that they share.

    Example: lexdb similarity clinton president
    """
    form = output.chosen(json, nl, csv, tsv)
    if batch is not None and word1 is None:
        job = batches.Job(db, lang, form, _ask_similarity, _similarity_rows, _SCORES)
        return batches.run(job, batch, jobs)
    if batch is not None or word1 is None or word2 is None:
        raise QueryError("Give two words, or else --batch.")
    result = lexdb.open(db, lang).similarity(word1, word2)
    output.emit(form, result, _similarity_rows(result), _SCORES, note=result.note)
    if form == "table" and result.concepts:
        print()
        output.table(
            list(map(output.row_of, result.concepts)), ("concept", "weight"), bars="weight"
        )
    return None


@app.command()
def info(
    db: shared.Db = None,
    lang: shared.LangOrEnglish = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """List the database's sources, with their licences.

    Example: lexdb info --lang ja
    """
    form = output.chosen(json, nl, csv, tsv)
    result = lexdb.open(db, lang).info()
    summary = f"{result.path}: {result.language}, format {result.format}, {result.words:,} words"
    output.emit(
        form,
        result,
        list(map(output.row_of, result.sources)),
        ("name", "kind", "licence", "weight", "documents", "tokens", "credit"),
        title=summary,
        note=result.note if result.sources else f"{summary}. Add a source with: lexdb load",
    )
    if result.own_weights and form not in ("json", "nl"):
        print(
            f"This database has its own weights for {' and '.join(result.own_weights)}, which "
            "differ from lexdb's and are used instead. `lexdb fit` or another version stored them.",
            file=sys.stderr,
        )


@app.command()
def path(db: shared.Db = None, lang: shared.LangOrEnglish = None) -> None:
    """Print where the database is, unpacking the built-in one if need be.

    Example: sqlite3 "$(lexdb path)" .tables
    """
    print(lexdb.open(db, lang).path)
