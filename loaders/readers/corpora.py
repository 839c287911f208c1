"""Choose the reader for each file of a corpus, and deal its documents into shards."""

import logging
import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path

from lexdb.errors import InputError
from lexdb.loaders.readers import archives, plain, records, wiki
from lexdb.loaders.readers.documents import SHARD_CHARACTERS, Document, Shard, batches, in_hand
from lexdb.loaders.readers.files import Reading, is_compressed, lines, plain_name
from lexdb.progress import progress

# Readers that go through a file in one stream, and readers that cut it into shards themselves.
_STREAMS: dict[str, Callable[[Path, Reading], Iterator[Document]]] = {
    "text": plain.text,
    "lines": plain.each_line,
    "html": plain.html,
    "aozora": plain.aozora,
    "csv": records.delimited,
    "tsv": partial(records.delimited, delimiter="\t"),
    "tsv-unquoted": partial(records.delimited, delimiter="\t", quoted=False),
    "sqlite": records.sqlite,
    "warc": archives.warc,
    "zim": archives.zim,
}
_SHARDED: dict[str, Callable[[Path, Reading], Iterator[Shard]]] = {
    "jsonl": records.json_lines,
    "parquet": records.parquet,
    "mediawiki": wiki.dump,
}
_SUFFIXES = {
    "text": ". .txt .text .md .markdown .rst .adoc .tex .org",
    "html": ".html .htm .xhtml",
    "jsonl": ".jsonl .ndjson",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "parquet": ".parquet",
    "warc": ".warc .wet",
    "zim": ".zim",
}
_BY_SUFFIX = {s.rstrip("."): name for name, suffixes in _SUFFIXES.items() for s in suffixes.split()}
_ONLY_BY_NAME = {
    ".json": "jsonl",
    ".xml": "mediawiki",
    ".db": "sqlite",
    ".sqlite": "sqlite",
    ".sqlite3": "sqlite",
}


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
    if reading.format or reading.query:
        return reading.format or "sqlite"
    name = plain_name(path)
    found = _BY_SUFFIX.get(name.suffix) or _ONLY_BY_NAME.get(name.suffix, "text")
    if found != "text":
        return found
    if "aozora" in name.name or "_ruby_" in name.name:
        return "aozora"
    opening = "".join(line[:500] for line in islice(lines(path, reading.encoding), 20)).lstrip()
    if opening.startswith('{"'):
        return "jsonl"
    if "<mediawiki " in opening[:200]:
        return "mediawiki"
    return "aozora" if "【テキスト中に現れる記号について】" in opening else "text"


def shards(path: Path, reading: Reading) -> Iterator[Shard]:
    """Workers read small files themselves, many to a shard."""
    if reading.format and reading.format not in _STREAMS | _SHARDED:
        raise InputError(
            f"Unknown format {reading.format!r}. Give --format {'|'.join(_STREAMS | _SHARDED)}."
        )
    files, skipped = files_in(path, reading)
    if skipped:
        kinds = ", ".join(sorted({file.suffix or file.name for file in skipped})[:10])
        logging.getLogger("lexdb").warning(
            "Skipped %d files (%s). Name a file, or give --format text, to load it.",
            len(skipped),
            kinds,
        )

    def is_small(file: Path) -> bool:
        return file != path and _likely_size(file) < SHARD_CHARACTERS

    with progress(f"Counting {path.name}", len(files) if len(files) > 1 else None) as show:
        done = 0
        for small, run in groupby(files, is_small):
            for batch in batches(run, _likely_size) if small else ([f] for f in run):
                if small:
                    yield partial(_read_files, batch, reading)
                else:
                    yield from _shards_of(batch[0], reading)
                show(done := done + len(batch))


def _likely_size(path: Path) -> int:
    packed = is_compressed(path) or path.suffix.lower() in (".parquet", ".zim")
    return path.stat().st_size * (6 if packed else 1)


def _shards_of(path: Path, reading: Reading) -> Iterator[Shard]:
    name = format_of(path, reading)
    return (
        _SHARDED[name](path, reading)
        if name in _SHARDED
        else in_hand(_STREAMS[name](path, reading))
    )


def _read_files(paths: list[Path], reading: Reading) -> Iterator[Document]:
    return chain.from_iterable(shard() for path in paths for shard in _shards_of(path, reading))
