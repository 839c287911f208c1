"""The commands that hand the database to other tools."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexdb
from lexdb.api.exporting import MYTHES_MIN_SCORE, MYTHES_SYNONYMS
from lexdb.cli import options as shared
from lexdb.cli import output, substituting, targets
from lexdb.errors import QueryError
from lexdb.storage.outputs import writing_output

app = typer.Typer()
export = typer.Typer(help="Write synonyms or a graph for another program.", no_args_is_help=True)
app.add_typer(export, name="export")

Target = Annotated[Path | None, Option("--output", "-o", help="Default: standard output.")]
PerWord = Annotated[int, Option("-n", help="The most synonyms for each part of speech.")]
MinScore = Annotated[float, Option(help="Leave out synonyms that score less.")]


def _opened(db: Path | None, lang: str | None, path: Path | None) -> lexdb.Lexicon:
    lexicon = lexdb.open(db, lang)
    if path:
        lexicon.check_output(path)
    return lexicon


def _write(text: str, path: Path | None) -> None:
    if path:
        with writing_output(path) as file:
            file.write(text.encode())
    else:
        sys.stdout.write(text)


@app.command()
def sql(
    statement: Annotated[str, Argument(help="One SELECT.")],
    parameters: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="A value for :NAME.")
    ] = None,
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
    nl: shared.Nl = False,
    csv: shared.Csv = False,
    tsv: shared.Tsv = False,
) -> None:
    """Run read-only SQL, with lexdb's functions.

    They are substitute(), senses(), describe(), examples(), dsim(), esa(), is_offensive(),
    headword() and pos_letter().

    Example: lexdb sql "SELECT * FROM synonym_rankings WHERE word = :w" -p w=bright
    """
    from lexdb.integrations.read_only import query

    form = output.chosen(json, nl, csv, tsv)
    if any("=" not in parameter for parameter in parameters or ()):
        raise QueryError("Give each parameter as NAME=VALUE.")
    lexicon = lexdb.open(db, lang)
    if note := lexicon.info().note:
        print(note, file=sys.stderr)
    names, found = query(lexicon, statement, dict(p.split("=", 1) for p in parameters or ()))
    columns = [f"{name}_{i + 1}" if name in names[:i] else name for i, name in enumerate(names)]
    rows = [
        {
            name: value.hex() if isinstance(value, bytes) else value
            for name, value in zip(columns, row, strict=True)
        }
        for row in found
    ]
    output.emit(form, rows, rows, columns)


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, help="The port on 127.0.0.1.")] = 8001,
    db: shared.Db = None,
    lang: shared.LangOrEnglish = None,
) -> None:
    """Browse the database in Datasette, read-only, on this machine only.

    Example: lexdb serve --port 8001
    """
    from lexdb.web.server import serve

    serve(db, lang, port)


@export.command()
def solr(
    path: Target = None,
    n: Annotated[
        int | None,
        Option(
            "-n", help="The most synonyms for each word. Default: 3 general ones, and all yours."
        ),
    ] = None,
    min_score: Annotated[
        float | None,
        Option(help="Leave out synonyms that score less. Default: 0.7 if discovered, else 0.15."),
    ] = None,
    wide: Annotated[
        bool, Option("--wide", help="Add every word's best general synonyms. Many are unsafe.")
    ] = False,
    verbatim: Annotated[
        bool, Option("--verbatim", help="Keep numbers, stop words and terms such as C++.")
    ] = False,
    db: shared.Db = None,
    lang: shared.LangOrEnglish = None,
) -> None:
    """Write a synonyms file for Solr or Elasticsearch.

    It has your own terms and those of your corpora. With no corpus of yours, it has the general
    synonyms that are safe in any text.

    Example: lexdb export solr -o synonyms.txt
    """
    lexicon = _opened(db, lang, path)
    _write(lexicon.export_solr(n=n, min_score=min_score, wide=wide, verbatim=verbatim), path)


@export.command()
def mythes(
    path: Annotated[Path, Argument(help="The .dat file. Its .idx goes beside it.")],
    n: PerWord = MYTHES_SYNONYMS,
    min_score: MinScore = MYTHES_MIN_SCORE,
    db: shared.Db = None,
    lang: shared.LangOrEnglish = None,
) -> None:
    """Write a thesaurus for LibreOffice.

    Example: lexdb export mythes th_en_US.dat
    """
    lexdb.open(db, lang).export_mythes(path, n=n, min_score=min_score)


@export.command()
def graphml(
    text: Annotated[str, Argument(help="A sentence.")],
    word: targets.Word = None,
    path: Target = None,
    start: targets.Start = None,
    pos: shared.Pos = None,
    method: substituting.ByMethod = "blend",
    graph: substituting.ByGraph = "directed",
    similarity: substituting.BySimilarity = "esa",
    sources: substituting.Sources = None,
    min_sources: substituting.MinSources = 1,
    offensive: shared.Offensive = False,
    db: shared.Db = None,
    lang: shared.Lang = None,
) -> None:
    """Write the graph that a substitution query ranks.

    Example: lexdb export graphml "He was a bright boy." bright -o bright.graphml
    """
    import networkx

    found = _opened(db, lang, path).graph(
        text,
        word,
        start=start,
        pos=pos,
        method=method,
        graph=graph,
        similarity=similarity,
        sources=sources,
        min_sources=min_sources,
        offensive=offensive,
    )
    _write("".join(f"{line}\n" for line in networkx.generate_graphml(found)), path)
