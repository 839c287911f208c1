"""The commands that write a database."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from lexdb.cli import options as shared
from lexdb.cli import output

app = typer.Typer()

Kind = Literal["wordnet", "thesaurus", "dictionary", "senses", "corpus", "concepts"]


@app.command()
def init(
    path: Annotated[Path, Argument(help="The file to make.")],
    empty: Annotated[bool, Option("--empty", help="Start from nothing.")] = False,
    lang: Annotated[str, Option(help="en or ja. With --empty, any code, such as de.")] = "en",
) -> None:
    """Make a database of your own, as a copy of the built-in one.

    Example: lexdb init mine.db
    """
    from lexdb import loaders

    loaders.init(path, empty=empty, lang=lang)


@app.command()
def load(
    kind: Annotated[
        Kind, Argument(help="What the sources are. `senses` is sense-tagged text, such as SemCor.")
    ],
    sources: Annotated[list[str], Argument(help="Files or folders; - is standard input.")],
    db: shared.OwnDb,
    name: Annotated[str | None, Option(help="The source's name. It replaces its namesake.")] = None,
    licence: Annotated[str | None, Option("--licence", "--license", help="Its terms.")] = None,
    credit: Annotated[str | None, Option(help="Who made it.")] = None,
    weight: Annotated[
        float | None, Option(help="How much its evidence counts in the default ranking.")
    ] = None,
    format: Annotated[
        str | None,
        Option(
            help="Its format, if its name does not say: text, csv, solr, semcor and others. For a "
            "wordnet, `additions` keeps only the senses that the loaded wordnets lack."
        ),
    ] = None,
    encoding: shared.Encoding = None,
    text_column: Annotated[str | None, Option(help="The column or key with the text.")] = None,
    title_column: Annotated[str | None, Option(help="The column or key with the title.")] = None,
    columns: Annotated[
        str | None, Option(help="The columns of a thesaurus table's terms and synonyms, as in 1,2.")
    ] = None,
    delimiter: Annotated[str | None, Option(help="What separates a table's cells.")] = None,
    query: Annotated[str | None, Option(help="The SELECT to read from a SQLite file.")] = None,
    min_count: Annotated[int, Option(min=1, help="Drop word pairs seen fewer times.")] = 1,
    jobs: shared.Jobs = None,
    scheduler: Annotated[str | None, Option(help="Count on this Dask cluster.")] = None,
    defer: Annotated[
        bool, Option("--defer", help="Leave the rankings for `refresh`, when more loads follow.")
    ] = False,
    discover: Annotated[
        bool, Option(help="Look for a corpus's own terms, and keep a snippet of each.")
    ] = True,
    relations: Annotated[
        Path | None, Option(help="A wordnet whose relations the loaded wordnet borrows.")
    ] = None,
) -> None:
    """Add sources to a database. All of them land, or none.

    Example: lexdb load corpus docs/ --db mine.db
    """
    from lexdb import loaders

    results = loaders.load(
        db,
        kind,
        sources,
        reading=loaders.Reading(
            format, encoding, text_column, title_column, columns, delimiter, query
        ),
        name=name,
        licence=licence,
        credit=credit,
        weight=weight,
        min_count=min_count,
        jobs=jobs,
        scheduler=scheduler,
        defer=defer,
        discover=discover,
        relations=relations,
    )
    for result in results:
        size = f", {result.size:,} {result.unit}" if result.size else ""
        print(f"{result.name}: {result.outcome}{size}")


@app.command()
def harvest(
    words: Annotated[list[str], Argument(help="The words to find descriptors for.")],
    db: shared.OwnDb,
    mediawiki: Annotated[str | None, Option(metavar="URL", help="A wiki's api.php.")] = None,
    searxng: Annotated[str | None, Option(metavar="URL", help="A SearXNG instance.")] = None,
    budget: Annotated[int, Option(min=1, help="The most requests to make.")] = 200,
    delay: Annotated[float, Option(min=0, help="Seconds between requests.")] = 1.0,
    timeout: Annotated[float, Option(min=0.01, help="Seconds to wait for a reply.")] = 30.0,
    contact: Annotated[str | None, Option(help="Your email or site; Wikimedia needs it.")] = None,
) -> None:
    """Find descriptors with a search service. Run it again to resume.

    Example: lexdb harvest snow --db mine.db --mediawiki https://en.wikipedia.org/w/api.php
    --contact you@example.org
    """
    from lexdb.loaders import web

    counts = web.harvest(
        db,
        words,
        mediawiki=mediawiki,
        searxng=searxng,
        budget=budget,
        delay=delay,
        timeout=timeout,
        contact=contact,
    )
    for word, count in counts.items():
        print(f"{word}: {count} expressions")


@app.command()
def unload(
    name: Annotated[str, Argument(help="A name that `lexdb info` lists.")],
    db: shared.OwnDb,
    kind: Annotated[str | None, Option(help="Its kind, if two sources have the name.")] = None,
) -> None:
    """Remove a source.

    Example: lexdb unload docs --db mine.db
    """
    from lexdb import loaders

    loaders.unload(db, name, kind)


@app.command()
def refresh(
    db: shared.OwnDb,
    lsa: Annotated[
        bool, Option("--lsa", help="Also fit the word vectors (LSA) again, which is slow.")
    ] = False,
) -> None:
    """Compute the rankings and other derived tables that `load --defer` left for later.

    Example: lexdb refresh --db full.db --lsa
    """
    from lexdb import loaders

    loaders.refresh(db, lsa=lsa)


@app.command()
def pack(
    folder: Annotated[Path, Argument(help="Where the packed tables go.")],
    db: Annotated[Path, Option("--db", envvar="LEXDB_DB", help="The full database to read.")],
) -> None:
    """Prune a full database and pack it as a starter, which is a built-in database.

    Example: lexdb pack lexdb/starters/en --db build/en.db
    """
    from lexdb.loaders.starter.pack import pack

    sizes = pack(db, folder)
    sizes["total"] = sum(sizes.values())
    output.table(
        [{"table": name, "MB": size / 1e6} for name, size in sizes.items()], ("table", "MB")
    )
