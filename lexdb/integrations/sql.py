"""lexdb's SQL functions, for any SQLite connection."""

import math
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import orjson

from lexdb.api.lexicon import Lexicon
from lexdb.errors import LexdbError, QueryError
from lexdb.storage import database
from lexdb.storage.codes import POS, parse_pos

_RESULTS = 10  # the same default as `Lexicon.substitute` and `Lexicon.describe`
# The last error that a function raised in this thread.
_failure = threading.local()
# The time after which no slow function may start in this thread.
_deadline = threading.local()


def _count(n: Any) -> Any:
    """Read a number of results, which a form field or `lexdb sql -p` gives as text.

    Empty text means the default. Anything that is not a whole number is passed on, for the
    lexicon to refuse.
    """
    if isinstance(n, str) and not n.strip():
        return _RESULTS
    whole = re.fullmatch(r"\s*\+?(\d{1,9})(\.0*)?\s*", str(n))
    return int(whole[1]) if whole else n


def _substitute(lexicon: Lexicon, text: str, word: str, n: object = _RESULTS) -> str:
    return orjson.dumps(lexicon.substitute(text, word, n=_count(n)).substitutes).decode()


def _senses(lexicon: Lexicon, text: str, word: str) -> str:
    return orjson.dumps(lexicon.senses(text, word).senses).decode()


def _describe(lexicon: Lexicon, word: str, n: object = _RESULTS, context: str = "") -> str:
    return orjson.dumps(lexicon.describe(word, n=_count(n), context=context).descriptors).decode()


def _examples(lexicon: Lexicon, text: str, n: object = _RESULTS) -> str:
    return orjson.dumps(lexicon.examples(text, n=_count(n)).examples).decode()


def _dsim(lexicon: Lexicon, first: str, second: str) -> float | None:
    return lexicon.similarity(first, second, concepts=0).dsim


def _esa(lexicon: Lexicon, first: str, second: str) -> float | None:
    return lexicon.similarity(first, second, concepts=0).esa


def _is_offensive(lexicon: Lexicon, word: object) -> bool:
    return isinstance(word, str) and lexicon.is_offensive(word)


def _headword(lexicon: Lexicon, word: object, view: str, pos: str = "") -> str | None:
    typed = " ".join(str(word).split())
    return (lexicon.headword(typed, view, str(pos).strip()) or typed) if typed else None


def _pos_letter(_: Lexicon, name: object) -> str | None:
    if not (typed := str(name).strip()):
        return None
    if (pos := parse_pos(typed)) is None:
        raise QueryError(f"The views have no words tagged {typed}. Use n, v, a or r.")
    return POS[pos]


# Each function's name in SQL, its code, and the numbers of arguments that it may take.
_FUNCTIONS: list[tuple[str, Callable[..., Any], tuple[int, ...]]] = [
    ("substitute", _substitute, (2, 3)),
    ("senses", _senses, (2,)),
    ("describe", _describe, (1, 2, 3)),
    ("examples", _examples, (1, 2)),
    ("dsim", _dsim, (2,)),
    ("esa", _esa, (2,)),
    ("is_offensive", _is_offensive, (1,)),
    ("headword", _headword, (2, 3)),
    ("pos_letter", _pos_letter, (1,)),
]
# A query that uses these on the results of a slow first call should not fail for that.
_QUICK = (_is_offensive, _headword, _pos_letter)
_CALL = re.compile(rf"\b({'|'.join(name for name, _, _ in _FUNCTIONS)})[\s\"`\]]*\(", re.I)


def functions_in(statement: str) -> set[str]:
    """The names of lexdb's functions that a statement seems to call."""
    return {name.lower() for name in _CALL.findall(statement)}


def register(connection: sqlite3.Connection, lexicon: Lexicon | None = None) -> None:
    """Add lexdb's SQL functions to a connection.

    They are `substitute`, `senses`, `describe`, `examples`, `dsim`, `esa`, `is_offensive`,
    `headword` and `pos_letter`. Nothing is opened until one of them is called.

    Args:
        connection: Any SQLite connection.
        lexicon: Where the functions get their answers. By default this is the connection's own
            file if that is a lexdb database, and otherwise whatever `lexdb.open()` gives.

    Example:
        >>> import sqlite3, lexdb
        >>> connection = sqlite3.connect(":memory:")
        >>> lexdb.register(connection)
        >>> connection.execute("SELECT is_offensive('snow')").fetchone()
        (0,)
    """
    file = connection.execute("PRAGMA database_list").fetchone()[2]

    @cache
    def opened() -> Lexicon:
        return lexicon or Lexicon(file if file and database.is_lexdb(Path(file)) else None)

    for name, function, arities in _FUNCTIONS:
        for arity in arities:
            connection.create_function(
                name, arity, partial(_call, function, opened), deterministic=True
            )


def _call(function: Callable[..., Any], opened: Callable[[], Lexicon], *arguments: object) -> Any:
    if None in arguments:
        return None
    try:
        if function not in _QUICK and time.monotonic() > getattr(_deadline, "at", math.inf):
            raise QueryError("The query took too long. Call lexdb's functions on fewer rows.")
        return function(opened(), *arguments)
    except LexdbError as error:
        _failure.error = error
        raise


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Make the functions fail once this block has run for so long.

    SQLite's progress handler counts steps, and a call is one step however long it takes.
    """
    _deadline.at = time.monotonic() + seconds
    try:
        yield
    finally:
        _deadline.at = math.inf


@contextmanager
def named_errors(wording: Callable[[LexdbError], str] = str) -> Iterator[None]:
    """Make an error in this block say why a function failed, which Python's sqlite3 hides."""
    _failure.error = None
    try:
        yield
    except sqlite3.OperationalError as error:
        if _failure.error:
            raise sqlite3.OperationalError(wording(_failure.error)) from error
        raise
    finally:
        _failure.error = None
