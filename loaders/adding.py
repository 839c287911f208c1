"""Add sources to a database, in place of any earlier versions of them."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from lexdb.errors import InputError
from lexdb.loaders.counting.shards import count_shard
from lexdb.loaders.counting.workers import map_sources, of_next_source
from lexdb.loaders.database import identity, sources
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.erasing import erase_source
from lexdb.loaders.ingest import concepts, corpus, listed, meanings, synonyms, wordnet
from lexdb.loaders.ingest.wordnet_additions import additions
from lexdb.loaders.readers.corpus import formats
from lexdb.loaders.readers.corpus.documents import Shard
from lexdb.loaders.readers.files import Reading, plain_name
from lexdb.loaders.readers.synonyms.formats import Format
from lexdb.loaders.readers.tagged.formats import read_tagged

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


@dataclass(frozen=True)
class Loaded:
    """What became of one source: it was "added", "replaced" or "unchanged"."""

    name: str
    outcome: str
    size: int = 0
    unit: str = ""


@dataclass(frozen=True)
class Request:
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
class Changes:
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


def add_sources(
    writer: Writer, request: Request, given: list[str], changes: Changes
) -> list[Loaded]:
    """Read and store each source, and note in `changes` what has to be derived again."""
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
    writer: Writer, request: Request, given: str, path: Path, where: str | None, changes: Changes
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


def _counted(writer: Writer, request: Request, new: list[_Source]) -> Generator[Any, None, None]:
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
    writer: Writer, request: Request, source: _Source, counted: Iterator[Any]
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
    writer: Writer, request: Request, source: _Source, counted: Iterator[Any]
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


def _record_details(writer: Writer, source: int, request: Request) -> bool:
    """Store any licence, credit and weight that were given. Returns whether the weight changed."""
    before = sources.description(writer, source)["weight"]
    writer.db.execute(
        """UPDATE sources SET licence = coalesce(?, licence), credit = coalesce(?, credit),
           weight = coalesce(?, weight) WHERE id = ?""",
        [request.licence, request.credit, request.weight, source],
    )
    return request.weight not in (None, before)
