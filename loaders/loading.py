"""Make a database, add sources to it, and take them out."""

import math
import shutil
from collections.abc import Sequence
from pathlib import Path

from lexdb.errors import DatabaseError, InputError
from lexdb.loaders import refreshing
from lexdb.loaders.adding import ADDITIONS, UNITS, Changes, Loaded, Request, add_sources
from lexdb.loaders.database import schema
from lexdb.loaders.database.writer import writing
from lexdb.loaders.erasing import erase_source
from lexdb.loaders.readers.files import Reading
from lexdb.storage import database
from lexdb.text.languages import language

_MAX_WEIGHT = 1000  # set by eye


def init(path: Path | str, *, empty: bool = False, lang: str = "en") -> None:
    """Make a database that sources can be loaded into.

    Args:
        path: The file to make. It must not exist yet.
        empty: Start from nothing, instead of from a copy of the starter.
        lang: The database's language: "en" or "ja", or with `empty` any code, such as "de".

    Example:
        >>> lexdb.loaders.init("new.db", empty=True)
        >>> lexdb.open("new.db").info().sources
        []
    """
    path = Path(path)
    if path.exists() or path.is_symlink():
        raise DatabaseError(f"{path} already exists. Choose another name, or delete it first.")
    if empty:
        with schema.creating(path, language(lang).code):
            return
    from lexdb.loaders.starter.unpack import unpacked_starter  # it imports every step of deriving

    with schema.staged(path) as draft:
        shutil.copyfile(unpacked_starter(lang), draft)


def load(
    db: Path | str,
    kind: str,
    paths: Sequence[Path | str] | Path | str,
    *,
    reading: Reading | None = None,
    name: str | None = None,
    licence: str | None = None,
    credit: str | None = None,
    weight: float | None = None,
    min_count: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    defer: bool = False,
    discover: bool = True,
    relations: Path | str | None = None,
) -> list[Loaded]:
    """Add sources to a database, and bring its rankings up to date.

    The load is one transaction, so an error leaves the database as it was.

    Args:
        db: A database that `init` made.
        kind: "wordnet", "thesaurus", "dictionary", "senses", "corpus" or "concepts".
        paths: Files or folders, each of which becomes one source. "-" is standard input.
        reading: The format, encoding and columns, where the files do not show them.
        name: The name of the one source. It replaces a source of its kind that has this name.
        licence: The sources' terms, which `Lexicon.info` lists.
        credit: Who made the sources.
        weight: What the sources' evidence is multiplied by in `blend`, up to 1000.
        min_count: Drop the word pairs of a corpus that were seen fewer times than this.
        jobs: How many processes read the text. The default is one for each core.
        scheduler: The address of a Dask cluster to count on instead.
        defer: Leave the rankings to a later load, or to `refresh`.
        discover: Look for a corpus's own terms and their synonyms, and keep snippets of them.
        relations: A wordnet in any language, whose relations the loaded wordnet borrows.

    Returns:
        What became of each source.

    Raises:
        InputError: If a source cannot be read, or has nothing of use in it.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("terms.csv").write_text("term,synonym\\nbug,glitch\\n")
        >>> lexdb.loaders.init("mine.db", empty=True)
        >>> lexdb.loaders.load("mine.db", "thesaurus", "terms.csv")
        [Loaded(name='terms', outcome='added', size=2, unit='synonym pairs')]
    """
    given = [str(paths)] if isinstance(paths, str | Path) else list(map(str, paths))
    if kind not in UNITS:
        raise InputError(f"Unknown kind of source {kind!r}. Use one of: {', '.join(UNITS)}.")
    stated = reading.format if reading else None
    if kind == "wordnet" and stated and stated != ADDITIONS and not stated.lower().endswith("lmf"):
        raise InputError(f"Unknown wordnet format {stated!r}. Give --format wn-lmf|{ADDITIONS}.")
    if relations and (kind != "wordnet" or stated == ADDITIONS):
        raise InputError("--relations is only for loading a whole wordnet. Leave it out.")
    if name and len(given) > 1:
        raise InputError("--name names one source. Load one at a time, or load their folder.")
    if weight is not None and not (math.isfinite(weight) and 0 < weight <= _MAX_WEIGHT):
        raise InputError(f"--weight must be above 0 and at most {_MAX_WEIGHT}.")
    request = Request(
        kind,
        reading or Reading(),
        name,
        licence,
        credit,
        weight,
        min_count,
        discover,
        jobs,
        scheduler,
        [path.resolve() for path in map(Path, given) if path.is_file() or path.is_dir()],
        Path(relations).resolve() if relations else None,
    )
    with writing(Path(db)) as writer:
        changes = Changes()
        results = add_sources(writer, request, given, changes)
        if changes.erased:  # even with `defer`, or the rankings would still show the old source
            refreshing.refresh(writer)
        elif defer and changes.kinds:
            refreshing.defer(writer)
        elif not defer and (changes.kinds or database.is_refresh_due(writer.db)):
            refreshing.refresh(writer, changes.kinds.pop() if len(changes.kinds) == 1 else None)
    return results


def unload(db: Path | str, name: str, kind: str | None = None) -> None:
    """Remove a source from a database, with all that was derived from it.

    Args:
        db: The database.
        name: The source's name, as `Lexicon.info` lists it.
        kind: The source's kind, which is needed only if two sources have that name.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("terms.csv").write_text("term,synonym\\nbug,glitch\\n")
        >>> lexdb.loaders.init("mine.db", empty=True)
        >>> _ = lexdb.loaders.load("mine.db", "thesaurus", "terms.csv")
        >>> lexdb.loaders.unload("mine.db", "terms")
        >>> lexdb.open("mine.db").info().sources
        []
    """
    with writing(Path(db)) as writer:
        rows = writer.db.execute(
            "SELECT id, kind, frozen FROM sources WHERE name = ? AND kind = coalesce(?, kind)",
            [name, kind],
        ).fetchall()
        if not rows:
            raise InputError(f"There is no source named {name!r}. List them with: lexdb info")
        if len(rows) > 1:
            raise InputError(f"Say which {name!r}: --kind {' or '.join(row[1] for row in rows)}.")
        source, _, frozen = rows[0]
        if frozen:
            raise InputError(
                f"{name!r} belongs to the starter, which is frozen. Start from: lexdb init --empty"
            )
        erase_source(writer, source)
        refreshing.refresh(writer)


def refresh(db: Path | str, *, lsa: bool = False) -> None:
    """Compute every derived table again. This is needed only after a load with `defer`.

    Args:
        db: The database.
        lsa: Fit the word vectors again too.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("terms.csv").write_text("term,synonym\\nbug,glitch\\n")
        >>> lexdb.loaders.init("mine.db", empty=True)
        >>> _ = lexdb.loaders.load("mine.db", "thesaurus", "terms.csv", defer=True)
        >>> lexdb.loaders.refresh("mine.db")
        >>> lexdb.open("mine.db").substitute("Fix the bug.", "bug").substitutes[0].lemma
        'glitch'
    """
    with writing(Path(db)) as writer:
        refreshing.refresh(writer, refit=lsa)
