"""Choose the reader for each file of a corpus, and deal its documents into shards.

To add a format, write a function that yields `Document`s, and add an entry to `FORMATS`. If
`readers.signatures` already lists such files as unreadable, name the format in that entry too.
"""

import logging
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.loaders.readers import signatures
from lexdb.loaders.readers.corpus import (
    aozora,
    archives,
    epub,
    markdown,
    pages,
    pdf,
    plain,
    tabular,
    wiki,
    word,
)
from lexdb.loaders.readers.corpus.documents import (
    SHARD_CHARACTERS,
    Document,
    Shard,
    batches,
    in_shards,
)
from lexdb.loaders.readers.files import (
    Reading,
    UnusableError,
    head,
    is_compressed,
    kind_of,
    plain_name,
    refusal,
)
from lexdb.support.progress import progress

ShardReader = Callable[[Path, Reading], Iterator[Shard]]


class Format(NamedTuple):
    """How to read a format, and how to recognise it."""

    shards: ShardReader
    suffixes: tuple[str, ...] = ()
    vague_suffixes: tuple[str, ...] = ()  # a file with one is read if named, but not in a folder
    opening: str | None = None  # a pattern for the start of a file whose suffix does not tell
    is_packed: bool = False  # whether the format compresses its text


def _streamed(read: Callable[[Path, Reading], Iterator[Document]]) -> ShardReader:
    """Adapt a reader that yields a file's documents in one stream, and does not cut shards."""
    return lambda path, reading: in_shards(read(path, reading))


_XML_PROLOG = r"(?:<\?xml[^>]*>|<!--.*?-->|\s)*+"
_LIGHT_MARKUP = (".rst", ".adoc", ".org")

# Each key is what the user gives as --format.
FORMATS = {
    "text": Format(_streamed(plain.text), ("", ".txt", ".text", *_LIGHT_MARKUP)),
    "lines": Format(_streamed(plain.each_line)),
    "html": Format(
        _streamed(pages.html),
        (".html", ".htm", ".xhtml"),
        opening=_XML_PROLOG + r"<(?i:!doctype\s+html|html|head|body)[\s>]",
    ),
    "markdown": Format(
        _streamed(markdown.markdown), (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")
    ),
    "docx": Format(_streamed(word.docx), (".docx",), is_packed=True),
    "epub": Format(_streamed(epub.epub), (".epub",), is_packed=True),
    "pdf": Format(_streamed(pdf.pdf), (".pdf",)),
    "aozora": Format(_streamed(aozora.aozora)),
    "csv": Format(_streamed(tabular.delimited), (".csv",)),
    "tsv": Format(_streamed(partial(tabular.delimited, delimiter="\t")), (".tsv", ".tab")),
    "tsv-unquoted": Format(_streamed(partial(tabular.delimited, delimiter="\t", quoted=False))),
    "sqlite": Format(_streamed(tabular.sqlite), vague_suffixes=(".db", ".sqlite", ".sqlite3")),
    "warc": Format(_streamed(archives.warc), (".warc", ".wet"), opening=r"WARC/\d\.\d+\r?\n"),
    "zim": Format(_streamed(archives.zim), (".zim",), is_packed=True),
    "jsonl": Format(
        tabular.json_lines, (".jsonl", ".ndjson"), vague_suffixes=(".json",), opening=r'\{"'
    ),
    "parquet": Format(tabular.parquet, (".parquet",), is_packed=True),
    "mediawiki": Format(
        wiki.dump, vague_suffixes=(".xml",), opening=_XML_PROLOG + r"<mediawiki[\s>]"
    ),
}
_BY_SUFFIX = {suffix: name for name, entry in FORMATS.items() for suffix in entry.suffixes}
_BY_VAGUE_SUFFIX = {
    suffix: name for name, entry in FORMATS.items() for suffix in entry.vague_suffixes
}
_PACKED = {suffix for suffix, name in _BY_SUFFIX.items() if FORMATS[name].is_packed}

_UTF_16 = (b"\xff\xfe", b"\xfe\xff")  # its byte-order marks
# Both were set by eye.
_LIKELY_EXPANSION = 6  # how many times larger a compressed file is taken to be once unpacked
_SUFFIXES_SHOWN = 10


def files_in(path: Path, reading: Reading) -> tuple[list[Path], list[Path]]:
    """The files to read, and those to skip: in a folder, the ones that do not look like text."""
    if not path.is_dir():
        return [path], []

    def refuse(error: OSError) -> None:
        raise error

    found: tuple[list[Path], list[Path]] = [], []
    for folder, folders, names in os.walk(path, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(folder) / name for name in sorted(names) if not name.startswith(".")):
            known = reading.format or plain_name(file).suffix in _BY_SUFFIX
            if not file.name.endswith(("-wal", "-shm")):
                found[not (known and file.is_file())].append(file)
    return found


def format_of(path: Path, reading: Reading) -> str:
    """The options decide, or else a signature, the suffix or the opening, in that order."""
    if reading.format or reading.query:
        return reading.format or "sqlite"
    suffix = plain_name(path).suffix
    if kind := kind_of(path) or signatures.by_suffix(suffix):
        if not kind.format:
            raise refusal(path, kind)
        return kind.format
    found = _BY_SUFFIX.get(suffix) or _BY_VAGUE_SUFFIX.get(suffix, "text")
    return _format_of_text(path, reading) if found == "text" else found


def _format_of_text(path: Path, reading: Reading) -> str:
    start = head(path)
    try:
        opening = start.decode(reading.encoding or "utf-8", "replace").lstrip("\ufeff \t\r\n")
    except (LookupError, UnicodeError):
        return "text"  # its reader says what is wrong with the encoding
    for name, entry in FORMATS.items():
        if entry.opening and re.match(entry.opening, opening, re.S):
            return name
    if plain_name(path).suffix != ".txt" and (kind := signatures.markup_by_signature(start)):
        raise refusal(path, kind)
    if "\0" in opening and re.search("[\x01-\x08]", opening) and not start.startswith(_UTF_16):
        raise UnusableError(f"{path} is binary data, not text. Convert it to plain text.")
    return "aozora" if aozora.is_aozora(path, reading) else "text"


def shards(path: Path, reading: Reading) -> Iterator[Shard]:
    """The shards of a file or folder. Small files are grouped, and are read by the workers."""
    if reading.format and reading.format not in FORMATS:
        raise InputError(f"Unknown format {reading.format!r}. Give --format {'|'.join(FORMATS)}.")
    files, skipped = files_in(path, reading)
    if skipped:
        kinds = ", ".join(sorted({file.suffix or file.name for file in skipped})[:_SUFFIXES_SHOWN])
        logging.getLogger("lexdb").warning(
            "Skipped %s (%s). Name a file, or give --format text, to load it.",
            f"{len(skipped):,} files" if len(skipped) > 1 else "a file",
            kinds,
        )
    if not reading.format and (
        marked := sum(plain_name(file).suffix in _LIGHT_MARKUP for file in files)
    ):
        logging.getLogger("lexdb").warning(
            "Reading %d reStructuredText, AsciiDoc or Org files as plain text, markup and all.",
            marked,
        )

    def is_small(file: Path) -> bool:
        return file != path and _likely_size(file) < SHARD_CHARACTERS

    with progress(f"Counting {path.name}", len(files) if len(files) > 1 else None) as show:
        done = 0
        for small, run in groupby(files, is_small):
            for batch in batches(run, _likely_size) if small else ([f] for f in run):
                if small:
                    yield partial(_read_files, batch, reading)
                elif batch == [path]:
                    yield from _shards_of(path, reading)
                else:
                    yield from _shards_in_folder(batch[0], reading)
                show(done := done + len(batch))


def _likely_size(path: Path) -> int:
    packed = is_compressed(path) or path.suffix.lower() in _PACKED
    return path.stat().st_size * (_LIKELY_EXPANSION if packed else 1)


def _shards_of(path: Path, reading: Reading) -> Iterator[Shard]:
    return FORMATS[format_of(path, reading)].shards(path, reading)


def _shards_in_folder(path: Path, reading: Reading) -> Iterator[Shard]:
    """A file that is of no use, such as a scanned PDF, does not stop the rest of its folder."""
    try:
        yield from _shards_of(path, reading)
    except UnusableError as error:
        logging.getLogger("lexdb").warning("Skipped a file. %s", error)


def _read_files(paths: list[Path], reading: Reading) -> Iterator[Document]:
    found = (shard for path in paths for shard in _shards_in_folder(path, reading))
    return chain.from_iterable(shard() for shard in found)
