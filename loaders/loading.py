"""Make a database, add sources to it, and take them out."""

import math
import shutil
import sys
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from lexdb.errors import DatabaseError, InputError
from lexdb.loaders import refreshing
from lexdb.loaders.counting.shards import count_shard
from lexdb.loaders.counting.workers import map_sources, of_next_source
from lexdb.loaders.database import identity, schema, sources
from lexdb.loaders.database.writer import Writer, writing
from lexdb.loaders.erasing import erase_source
from lexdb.loaders.ingest import concepts, corpus, listed, meanings, synonyms, wordnet
from lexdb.loaders.ingest.wordnet_additions import additions
from lexdb.loaders.readers.corpus import formats
from lexdb.loaders.readers.corpus.documents import Shard
from lexdb.loaders.readers.files import Reading, plain_name
from lexdb.loaders.readers.synonyms.formats import Format
from lexdb.loaders.readers.tagged.formats import read_tagged
from lexdb.storage import database
from lexdb.text.languages import language

# The kinds of source, and what the size of each is counted in.
UNITS = {
    "wordnet": "senses",
    "thesaurus": listed.PAIRS,
    "dictionary": listed.PAIRS,
    "senses": "sense tags",
    "corpus": "tokens",
    "concepts": "concept weights",
}
ADDITIONS = "additions"  # the format that keeps only what a wordnet adds to the earlier ones
_MAX_WEIGHT = 1000  # set by eye


@dataclass(frozen=True)
class Loaded:
    """What became of one source: it was "added", "replaced" or "unchanged"."""

    name: str
    outcome: str
    size: int = 0
    unit: str = ""


@dataclass(frozen=True)
class _Request:
    """The arguments of `load` that apply to each of its sources."""

    kind: str
    reading: Reading
    name: str | None
    licence: str | None
    credit: str | None
    weight: float | None
    min_count: int
    discover: bool
    jobs: int | None
    scheduler: str | None
    paths: list[Path]
    relations: Path | None


@dataclass
class _Changes:
    """What a load has done so far, which decides how much has to be derived again."""

    kinds: set[str] = field(default_factory=set)  # of the sources that are new, or reweighted
    erased: bool = False


@dataclass(frozen=True)
class _Source:
    """A source that has its row in `sources`, and is yet to be read."""

    id: int
    name: str
    given: str
    path: Path
    reading: Reading
    groups: Format | None  # how a thesaurus or a dictionary is read
    is_replacement: bool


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
    request = _Request(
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
        changes = _Changes()
        results = _load_sources(writer, request, given, changes)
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


def _load_sources(
    writer: Writer, request: _Request, given: list[str], changes: _Changes
) -> list[Loaded]:
    with ExitStack() as stack:

        def entered(one: str) -> _Source | Loaded:
            path, where = stack.enter_context(_as_file(writer, request.kind, one))
            return _enter_source(writer, request, one, path, where, changes)

        found: Iterable[_Source | Loaded] = map(entered, given)
        counted: Iterator[Any] = iter(())
        if request.kind in ("corpus", "concepts"):  # each is counted while the last is stored
            found = list(found)
            new = [source for source in found if isinstance(source, _Source)]
            counted = stack.enter_context(closing(_counted(writer, request, new)))
        return [
            one if isinstance(one, Loaded) else _store_source(writer, request, one, counted)
            for one in found
        ]


@contextmanager
def _blaming(given: str) -> Iterator[None]:
    """Report an error of the operating system as the failure to load one source."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot load {given}: {error.strerror}. Check its permissions and the free disk space."
        ) from error


@contextmanager
def _as_file(writer: Writer, kind: str, given: str) -> Iterator[tuple[Path, str | None]]:
    """Yield a source as a file or folder that can be read twice, and where it came from."""
    path = Path(given)
    with (
        _blaming(given),
        tempfile.TemporaryDirectory(dir=writer.folder, prefix=".lexdb-") as folder,
    ):
        if path.is_file() or path.is_dir():
            yield path.resolve(), str(path.resolve())
        elif given == "-" or path.exists():  # a pipe: each one is a new source
            copy = Path(folder) / "stdin"
            with copy.open("wb") as file, _pipe(path) as stream:
                shutil.copyfileobj(stream, file)
            try:
                yield copy, None
            except InputError as error:  # the copy's path means nothing to the user
                name = "standard input" if given == "-" else given
                raise InputError(str(error).replace(str(copy), name)) from error
        elif kind == "wordnet" and "/" not in given and ".xml" not in given:
            wordnet.export_installed(given, Path(folder) / "wordnet.xml")
            yield Path(folder) / "wordnet.xml", given
        else:
            raise InputError(f"There is no file or folder {given}. Check the path.")


def _pipe(path: Path) -> BinaryIO:
    return sys.stdin.buffer if str(path) == "-" else path.open("rb")


def _enter_source(
    writer: Writer, request: _Request, given: str, path: Path, where: str | None, changes: _Changes
) -> _Source | Loaded:
    """Give a source its row, in place of any that it replaces, unless it is unchanged."""
    kind, reading = request.kind, replace(request.reading, language=writer.language.code)
    described = {
        "kind": kind,
        "name": plain_name(path).name if path.is_dir() else plain_name(path).stem,
        "licence": "unknown",
        "credit": "",
    }
    groups = None
    if kind == "wordnet":
        described["name"] = "wordnet"
    elif kind in ("thesaurus", "dictionary"):
        groups = synonyms.choose_format(kind, path, reading)
        name = groups.name or described["name"].removeprefix("freedict-")
        described.update(kind=groups.kind, name=name, licence=groups.licence, credit=groups.credit)

    options = (reading, request.min_count) + (() if request.discover else ("no discovery",))
    options += (str(request.relations),) if request.relations else ()
    fingerprint = identity.fingerprint(path, formats.files_in(path, reading)[0], options)
    origin = identity.origin_of(where, path, reading)
    earlier = identity.find_earlier(writer, described["kind"], request.name, origin, fingerprint)
    if earlier and earlier.fingerprint == fingerprint:
        if origin.places:
            writer.db.execute(
                "UPDATE sources SET origin = ? WHERE id = ?",
                [str(earlier.origin.seen_again(origin)), earlier.id],
            )
        if _record_details(writer, earlier.id, request):
            changes.kinds.add(described["kind"])
        return Loaded(earlier.name, "unchanged")
    if earlier:
        described.update(sources.description(writer, earlier.id))
        erase_source(writer, earlier.id)
        changes.erased = True
    else:
        described["name"] = request.name or sources.free_name(
            writer, described["kind"], described["name"]
        )
    source = sources.add_source(writer, origin=str(origin), fingerprint=fingerprint, **described)
    changes.kinds.add(described["kind"])
    return _Source(source, described["name"], given, path, reading, groups, bool(earlier))


def _counted(writer: Writer, request: _Request, new: list[_Source]) -> Generator[Any, None, None]:
    """What `map_sources` gives for some corpora, or for some sets of articles."""

    def shards(source: _Source) -> Iterator[Shard]:
        with _blaming(source.given):
            yield from formats.shards(source.path, source.reading)

    code = writer.language.code
    count: Callable[[Shard], Any] = partial(concepts.weigh_shard, code)
    if request.kind == "corpus":
        count = partial(count_shard, code, sightings=request.discover)
        writer.language.prepare()
    yield from map_sources(count, map(shards, new), request.jobs, request.scheduler)


def _store_source(
    writer: Writer, request: _Request, source: _Source, counted: Iterator[Any]
) -> Loaded:
    with _blaming(source.given):
        size, unit = _store_contents(writer, request, source, counted)
    if not size:
        wanted = UNITS[request.kind]
        raise InputError(
            f"Found no {wanted} in {source.path.name}. Check the file, or its --format."
        )
    _record_details(writer, source.id, request)
    return Loaded(source.name, "replaced" if source.is_replacement else "added", size, unit)


def _store_contents(
    writer: Writer, request: _Request, source: _Source, counted: Iterator[Any]
) -> tuple[int, str]:
    """Returns the source's size, and what that is counted in."""
    kind, jobs, path, reading = request.kind, request.jobs, source.path, source.reading
    if source.groups:
        return listed.store_listed(writer, source.id, source.groups.read(path, reading), jobs)
    if kind == "wordnet" and reading.format == ADDITIONS:
        groups = additions(writer, source.id, path, reading.encoding)
        return listed.store_listed(writer, source.id, groups, jobs)
    if kind == "wordnet":
        beside = [other for other in request.paths if other != path]
        size = wordnet.load_wordnet(
            writer, source.id, path, reading.encoding, beside, request.relations, jobs
        )
    elif kind == "senses":
        size = meanings.store_tagged(writer, source.id, read_tagged(path, reading), jobs)
    elif kind == "corpus":
        size = corpus.store_corpus(writer, source.id, of_next_source(counted), request.min_count)
        if not source.is_replacement:
            sources.weigh_against_starter(writer, source.id)
    else:
        size = concepts.store_concepts(writer, source.id, of_next_source(counted))
    return size, UNITS[kind]


def _record_details(writer: Writer, source: int, request: _Request) -> bool:
    """Store any licence, credit and weight that were given. Returns whether the weight changed."""
    before = sources.description(writer, source)["weight"]
    writer.db.execute(
        """UPDATE sources SET licence = coalesce(?, licence), credit = coalesce(?, credit),
           weight = coalesce(?, weight) WHERE id = ?""",
        [request.licence, request.credit, request.weight, source],
    )
    return request.weight not in (None, before)
