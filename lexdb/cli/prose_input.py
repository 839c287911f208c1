"""Open the input of `rewrite`, and refuse it before anything is printed if it is not prose."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple, cast

from lexdb.cli import prose_kinds
from lexdb.cli.pipes import Pipe
from lexdb.errors import InputError
from lexdb.loaders.readers import files
from lexdb.text.markup.formats import Format
from lexdb.text.markup.lines import Arriving


class Input(NamedTuple):
    format: Format
    lines: Callable[[], Iterable[str]]


@contextmanager
def opened(file: str, encoding: str, format: Format | None, *, reread: bool) -> Iterator[Input]:
    """With `reread`, each call of the input's `lines` starts again, even on a pipe."""
    path = Path("Standard input" if file == "-" else file)
    format = format or _accepted(prose_kinds.by_name(path.name), path)
    with ExitStack() as stack:
        try:
            source = sys.stdin.buffer if file == "-" else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from error
        if source.seekable() or reread:
            # The copy cannot change between being checked and being rewritten.
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
            with copy.open("wb") as target:
                shutil.copyfileobj(source, target)
            yield _stored(copy, path, encoding, format, stack)
        else:
            yield _streamed(source, path, encoding, format)


def _stored(
    copy: Path, path: Path, encoding: str, format: Format | None, stack: ExitStack
) -> Input:
    if files.is_compressed(copy):
        raise InputError(f"{path} is compressed. Decompress it, or pipe it in.")
    if not format and (kind := files.kind_of(copy)):
        raise InputError(f"{path} is {kind.name}. Give `rewrite` plain text, Markdown or HTML.")
    with copy.open("rb") as stream:
        lines = _lines(stream, path, encoding)
        head = prose_kinds.head(lines, may_wait=True)
        for _ in lines:  # a fault anywhere in the file is found now
            pass
    text = stack.enter_context(copy.open(encoding=encoding, newline=""))

    def from_the_start() -> IO[str]:
        text.seek(0)
        return text

    return Input(format or _by_content(head, path), from_the_start)


def _streamed(source: IO[bytes], path: Path, encoding: str, format: Format | None) -> Input:
    pipe = Pipe(cast(BufferedReader, source))
    lines = _lines(BufferedReader(pipe), path, encoding)
    head = [] if format else prose_kinds.head(lines, may_wait=False)
    return Input(
        format or _by_content(head, path), lambda: Arriving(chain(head, lines), pipe.has_plenty)
    )


def _lines(stream: IO[bytes], path: Path, encoding: str) -> Iterator[str]:
    return files.text_lines(stream, path, encoding, newline="", exact=True)


def _by_content(head: list[str], path: Path) -> Format:
    return _accepted(prose_kinds.by_content(head), path) or "markdown"


def _accepted(kind: Format | prose_kinds.Refusal | None, path: Path) -> Format | None:
    if isinstance(kind, prose_kinds.Refusal):
        raise kind.error(str(path))
    return kind
