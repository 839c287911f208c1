"""The formats of sense-tagged text, and how to tell which one a file is in."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexdb.errors import InputError
from lexdb.loaders.readers.files import Reading, refuse_binary
from lexdb.loaders.readers.tagged import members
from lexdb.loaders.readers.tagged.glosstag import glosstag
from lexdb.loaders.readers.tagged.members import Member
from lexdb.loaders.readers.tagged.raganato import keys_beside, raganato
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.loaders.readers.tagged.semcor import semcor
from lexdb.loaders.readers.tally import Tally

# Each key is what the user gives as --format, and each value names the format's first element.
FORMATS = {"semcor": ("contextfile", "context"), "glosstag": ("wordnet",), "raganato": ("corpus",)}

_FIRST_ELEMENT = re.compile(r"\s*(?:(?:<!--.*?-->|<[?!](?:[^>\[]|\[.*?\])*+>)\s*)*+<(\w+)", re.S)
# These files come with a corpus, so no warning is given when they are passed over.
_ACCOMPANYING = re.compile(r"^(?:readme|licen[cs]e|install|copying)|\.key\b|\.(?:dtd|xsd)$", re.I)


def read_tagged(path: Path, reading: Reading, keys: Path | None = None) -> Iterator[TaggedText]:
    """The texts in a file, a folder or a tar archive, in the order of the files' paths.

    `keys` is the key file of the raganato format, if that is not beside its XML.
    """
    if reading.format and reading.format not in FORMATS:
        raise InputError(
            f"Unknown format of tagged text {reading.format!r}. Give --format {'|'.join(FORMATS)}."
        )
    key_file = members.on_disk(keys, reading.encoding) if keys else None
    tally = Tally(path, "sense tags")
    if path.is_dir():
        yield from _read_all(members.in_folder(path, reading.encoding), reading, key_file, tally)
    elif members.is_archive(path):
        with members.in_archive(path, reading.encoding) as found:
            yield from _read_all(found, reading, key_file, tally)
    else:
        yield from _read_file(path, reading, key_file, tally)
    tally.report_documents(f"Check it, starting at {tally.first_unreadable}.")
    if not tally.used:
        raise InputError(f"{path} has no words tagged with senses. Check it, or its --format.")


def _read_file(
    path: Path, reading: Reading, key_file: Member | None, tally: Tally
) -> Iterator[TaggedText]:
    refuse_binary(path)
    member = members.on_disk(path, reading.encoding)
    next(member.lines(), None)  # A wrong encoding is reported as such, and not as a wrong format.
    name = reading.format or _format_of(member, reading)
    if not name:
        raise InputError(
            f"Cannot tell what {path} is. Give SemCor, WordNet's tagged glosses or the XML of an "
            f"all-words set, or give --format {'|'.join(FORMATS)}."
        )
    if name == "raganato" and not key_file:
        key_file = keys_beside(path, members.in_folder(path.parent, reading.encoding, "*"))
    return _read(name, member, [], key_file, tally)


def _read_all(
    found: Sequence[Member], reading: Reading, key_file: Member | None, tally: Tally
) -> Iterator[TaggedText]:
    """Among many files, a format that the user named chooses which are read."""
    skipped = []
    for member in found:
        name = _format_of(member, reading)
        if name and reading.format in (None, name):
            yield from _read(name, member, found, key_file, tally)
        elif not _ACCOMPANYING.search(member.path.name):
            skipped.append(member.path)
    if skipped:
        logging.getLogger("lexdb").warning(
            f"Skipped {len(skipped):,} of the files in {tally.place}, starting at {skipped[0]}: "
            f"not in the format {reading.format or '|'.join(FORMATS)}."
        )


def _read(
    name: str, member: Member, others: Sequence[Member], key_file: Member | None, tally: Tally
) -> Iterator[TaggedText]:
    if name == "raganato":
        return raganato(member, key_file or keys_beside(member.path, others), tally)
    return semcor(member, tally) if name == "semcor" else glosstag(member, tally)


def _format_of(member: Member, reading: Reading) -> str | None:
    try:
        opening = member.head().decode(reading.encoding or "utf-8", "replace")
    except LookupError:
        raise InputError(f"Unknown encoding {reading.encoding!r}. Check --encoding.") from None
    first = _FIRST_ELEMENT.match(opening.removeprefix("\ufeff"))
    return next((name for name, roots in FORMATS.items() if first and first[1] in roots), None)
