"""`--batch`: JSON Lines in, one answer out for each line, in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

import orjson
import typer

import lexdb
from lexdb import limits
from lexdb.cli import output
from lexdb.cli.pipes import would_wait
from lexdb.errors import InputError, QueryError
from lexdb.support.parallel import cores, process_pool
from lexdb.support.spreadsheet import delimited
from lexdb.support.stages import in_groups

# These were set by eye.
_CHUNK_BYTES = 2**16  # how much input is read at once, and given to one worker
_CHUNKS_BEFORE_WORKERS = 2  # a batch this short is over before workers would have warmed up
_CHUNKS_PER_WORKER = 2  # one to work on and one waiting, so that no worker stands idle


@dataclass(frozen=True)
class Job:
    """All that a worker needs in order to answer lines. Its functions have to be picklable."""

    db: Path | None
    lang: str | None
    form: output.Format
    ask: Callable[[lexdb.Lexicon, dict[str, Any]], Any]
    rows: Callable[[Any], Sequence[output.Row]]
    columns: Sequence[str]
    reads_texts: bool = False  # whether each line has a `text` that will be analysed
    later_columns: Sequence[str] = ()  # those that come after `error`
    # This answers several lines more quickly than `ask`, or raises a `QueryError` if it cannot.
    ask_each: Callable[[lexdb.Lexicon, list[dict[str, Any]]], Sequence[Any]] | None = None

    @property
    def header(self) -> tuple[str, ...]:
        return ("id", *self.columns, "error", *self.later_columns)


@cache
def _lexicon(process: int, db: Path | None, lang: str | None) -> lexdb.Lexicon:
    """Each process opens its own lexicon, since a SQLite connection must not cross a fork."""
    return lexdb.open(db, lang)


def _query(line: bytes) -> dict[str, Any] | QueryError:
    """The object on a line, or what is wrong with the line."""
    if len(line) > limits.BATCH_LINE_BYTES:
        return QueryError(f"The line is over the limit of {limits.BATCH_LINE_BYTES:,} bytes.")
    try:
        query = orjson.loads(line.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        return QueryError(f"Give one JSON object on each line, in UTF-8 ({error.msg}).")
    return query if isinstance(query, dict) else QueryError("Give one JSON object on each line.")


def _answer(job: Job, query: dict[str, Any] | QueryError) -> tuple[dict[str, Any], Any]:
    """Answer one line. Returns its `id` and any `error`, and its result, or None if it is bad."""
    if isinstance(query, QueryError):
        return {"id": None, "error": str(query)}, None
    try:
        result = job.ask(_lexicon(os.getpid(), job.db, job.lang), query)
    except QueryError as error:
        return {"id": query.get("id"), "error": str(error)}, None
    return _head(query), result


def _head(query: dict[str, Any]) -> dict[str, Any]:
    return {"id": query["id"]} if "id" in query else {}


def _answer_each(
    job: Job, queries: list[dict[str, Any] | QueryError]
) -> list[tuple[dict[str, Any], Any]]:
    """Answer some lines together. If any is bad, they are answered one by one."""
    good = [query for query in queries if isinstance(query, dict)]
    if job.ask_each and len(good) == len(queries):
        with suppress(QueryError):
            results = job.ask_each(_lexicon(os.getpid(), job.db, job.lang), good)
            return list(zip(map(_head, good), results, strict=True))
    return [_answer(job, query) for query in queries]


def answer_lines(job: Job, lines: list[bytes]) -> tuple[bytes, bool]:
    """What to print for some lines, and whether any was bad."""
    queries = list(map(_query, lines))
    if job.reads_texts:
        texts = (query.get("text", "") for query in queries if isinstance(query, dict))
        _lexicon(os.getpid(), job.db, job.lang).read_ahead(texts)
    printed, failed = [], False
    for head, result in (each for some in in_groups(queries) for each in _answer_each(job, some)):
        failed |= result is None
        if job.form in ("csv", "tsv"):
            rows = [{**row, **head} for row in (result and job.rows(result)) or [{}]]
            cells = ([row.get(name) for name in job.header] for row in rows)
            printed.append(delimited(cells, job.form).encode())
        else:
            body = output.row_of(result) if result else {}
            printed.append(orjson.dumps(head | body, option=orjson.OPT_APPEND_NEWLINE))
    return b"".join(printed), failed


def _chunks(stream: BufferedReader) -> Iterator[list[bytes]]:
    """The lines that have arrived. An overlong line is cut just past the limit.

    A blank line is held back until another follows, so those that end a file are not errors.
    """
    rest, blanks = b"", 0
    while data := stream.read1(_CHUNK_BYTES):
        *lines, rest = (rest + data).split(b"\n")
        rest = rest[: limits.BATCH_LINE_BYTES + 1]
        arrived = len(lines)
        while lines and not lines[-1].strip():
            lines.pop()
        if lines:
            yield [b""] * blanks + lines
        blanks = arrived - len(lines) + (0 if lines else blanks)
    if rest.strip():
        yield [b""] * blanks + [rest]


def _answers(job: Job, stream: BufferedReader, workers: int) -> Iterator[tuple[bytes, bool]]:
    """Answer the chunks in order. All are answered before waiting for more, to serve a pipe."""
    pending: deque[Future[tuple[bytes, bool]]] = deque()
    with ExitStack() as stack:
        pool = None
        for number, lines in enumerate(_chunks(stream)):
            idle = would_wait(stream)
            if workers == 1 or number < _CHUNKS_BEFORE_WORKERS or (idle and not pending):
                yield answer_lines(job, lines)
                continue
            pool = pool or stack.enter_context(process_pool(workers))
            pending.append(pool.submit(answer_lines, job, lines))
            while len(pending) > (0 if idle else _CHUNKS_PER_WORKER * workers):
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _opened(source: str) -> BufferedReader:
    return cast(BufferedReader, sys.stdin.buffer) if source == "-" else Path(source).open("rb")


def run(job: Job, source: str, jobs: int | None) -> None:
    """Print an answer for each line of `source`, as JSON Lines unless the job has a format."""
    try:
        stream = _opened(source)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}. Check the path.") from error
    _lexicon(os.getpid(), job.db, job.lang)
    out, any_failed, opening = sys.stdout.buffer, False, b"["
    if job.form in ("csv", "tsv"):
        out.write(delimited([job.header], job.form).encode())
    with stream:
        for printed, failed in _answers(job, stream, jobs or cores()):
            any_failed |= failed
            if job.form == "json":
                printed, opening = opening + b"\n" + printed[:-1].replace(b"\n", b",\n"), b","
            out.write(printed)
            out.flush()
    if job.form == "json":
        out.write(b"[]\n" if opening == b"[" else b"\n]\n")
    if any_failed:
        raise typer.Exit(1)
