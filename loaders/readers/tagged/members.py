"""The files that a path stands for: itself, or those in a folder or a tar archive."""

import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from lexdb import limits
from lexdb.errors import InputError
from lexdb.loaders.readers import files, signatures


class Member(NamedTuple):
    """A file on disk or in an archive. In an archive, its path serves only to name it."""

    path: Path
    head: Callable[[], bytes]
    lines: Callable[[], Iterator[str]]


def on_disk(path: Path, encoding: str | None) -> Member:
    return Member(path, partial(files.head, path), partial(files.lines, path, encoding))


def in_folder(folder: Path, encoding: str | None, pattern: str = "**/*") -> list[Member]:
    """The files that are not hidden, in the order of their paths."""
    found = (path for path in folder.glob(pattern) if _is_shown(path.relative_to(folder)))
    return [on_disk(path, encoding) for path in sorted(found, key=_order) if path.is_file()]


def is_archive(path: Path) -> bool:
    return files.kind_of(path) is signatures.by_suffix(".tar")


@contextmanager
def in_archive(path: Path, encoding: str | None) -> Iterator[list[Member]]:
    """Yield the archive's files in the order that they would have in a folder."""
    try:
        with files.seekable(path) as plain, tarfile.open(plain, "r:") as archive:
            found = [
                _archived(archive, entry, path / entry.name.lstrip("/"), encoding)
                for entry in archive
                if entry.isfile() and _is_shown(Path(entry.name))
            ]
            yield sorted(found, key=lambda member: _order(member.path))
    except tarfile.TarError as error:
        raise InputError(f"{path} is not a whole tar archive ({error}). Check it.") from error


def _archived(
    archive: tarfile.TarFile, entry: tarfile.TarInfo, path: Path, encoding: str | None
) -> Member:
    def head() -> bytes:
        stream = archive.extractfile(entry)
        return stream.read(signatures.HEAD_BYTES) if stream else b""

    def lines() -> Iterator[str]:
        if stream := archive.extractfile(entry):
            yield from files.text_lines(stream, path, encoding)

    return Member(path, head, lines)


def _is_shown(path: Path) -> bool:
    return not any(part.startswith(".") and part != ".." for part in path.parts)


def _order(path: Path) -> tuple[str, ...]:
    return path.parts


def elements(member: Member, name: str) -> Iterator[Element]:
    """Each XML element of that name. It is emptied when the next is asked for."""
    parser: XMLPullParser[Element] = XMLPullParser()
    size = 0
    try:
        for line in member.lines():
            if "<!ENTITY" in line:
                raise InputError(
                    f"{member.path} declares XML entities, which lexdb does not expand. "
                    "Remove them."
                )
            size += len(line)
            if size > limits.TAGGED_CHARACTERS:
                raise files.over_limit(f"A <{name}> of {member.path}", limits.TAGGED_CHARACTERS)
            parser.feed(line)
            for *_, element in parser.read_events():
                if isinstance(element, Element) and element.tag == name:
                    yield element
                    element.clear()
                    size = 0
        parser.close()
    except ParseError as error:
        raise InputError(
            f"{member.path} is not well-formed XML ({error}). Check that it is whole."
        ) from error
