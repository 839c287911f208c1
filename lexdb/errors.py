"""The errors that lexdb raises on purpose. Each message is one line that names the fix."""

import importlib
from typing import Any


class LexdbError(Exception):
    """The base of every error below."""


class QueryError(LexdbError):
    """A query that cannot be answered as it was asked."""


class DatabaseError(LexdbError):
    """A database that is missing, damaged, foreign, too new, busy or unwritable."""


class InputError(LexdbError):
    """A file or service that a loader or an evaluation cannot read."""


def import_extra(module: str, extra: str) -> Any:
    """Import a module that an optional extra provides, or name the command that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs the '{extra}' extra. In lexdb's source folder, run: "
            f"pip install '.[{extra}]'"
        ) from error
