"""Choose the reader for a corpus."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import orjson

from lexdb.errors import InputError
from lexdb.loaders.readers.documents import Document, Shard, batches
from lexdb.loaders.readers.files import Reading, lines


def shards(path: Path, reading: Reading) -> Iterator[Shard]:
    for batch in batches(enumerate(lines(path, reading.encoding), 1), lambda item: len(item[1])):
        yield partial(_parse, path, batch)


def _parse(path: Path, batch: list[tuple[int, str]]) -> Iterator[Document]:
    for number, line in batch:
        if line.strip():
            try:
                record = orjson.loads(line)
                yield Document(record["text"], record.get("title"), record.get("url"))
            except (ValueError, KeyError, TypeError):
                raise InputError(f'{path}, line {number}: expected JSON with a "text".') from None


def files_in(path: Path) -> list[Path]:
    return [path]
