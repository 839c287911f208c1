"""Put the commands together, and turn errors into one line each."""

import atexit
import gc
import io
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from lexdb.cli import (
    augmenting,
    collocating,
    describing,
    discovering,
    editing,
    evaluating,
    fitting,
    loading,
    rewriting,
    sensing,
    sharing,
    substituting,
    words,
)
from lexdb.errors import LexdbError

_MODULES = (
    substituting,
    sensing,
    rewriting,
    augmenting,
    describing,
    words,
    collocating,
    discovering,
    sharing,
    editing,
    loading,
    evaluating,
    fitting,
)
# Queries and loads make many objects and almost no cycles, so the collector should seldom run.
_GC_THRESHOLDS = (200_000, 50, 1000)  # set by eye
_KILLED_BY_SIGNAL = 128  # shells report this plus the signal's number as the exit status


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"lexdb {version('lexdb')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def application(wanted: str | None = None) -> typer.Typer:
    """The command line. If a command is `wanted`, only the commands of its module are added.

    Typer inspects every command that it is given, which would slow down each start.
    """
    app = typer.Typer(
        help="Which word could stand here? What is this thing like? Answers from one SQLite file.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_options)
    owners = [
        m
        for m in _MODULES
        if any(c.callback and c.callback.__name__ == wanted for c in m.app.registered_commands)
    ]
    for module in owners or _MODULES:
        _summarise(module.app)
        app.add_typer(module.app)
    return app


def _summarise(app: typer.Typer) -> None:
    """List each command with its whole first sentence, which Typer would cut to fit one line."""
    for command in app.registered_commands:
        command.short_help = (command.callback.__doc__ or "").partition("\n")[0]
    for group in app.registered_groups:
        if group.typer_instance:
            _summarise(group.typer_instance)


def main() -> None:
    wanted = sys.argv[1] if len(sys.argv) > 1 else None
    if wanted in ("substitute", "senses", "rewrite", "augment", "similarity", "serve", "lsp"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # their matrices are tiny
    # Exiting on SIGTERM closes files properly. `sql` keeps the default, because a Python handler
    # could not run while SQLite was busy with a query that never ends.
    if wanted != "sql":
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_KILLED_BY_SIGNAL + number))
    gc.set_threshold(*_GC_THRESHOLDS)
    atexit.register(gc.freeze)  # or the collector would walk the full caches on the way out
    if sys.stdin is None:  # the caller has closed it
        sys.stdin = Path(os.devnull).open()  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        try:
            application(wanted)(prog_name="lexdb")
        finally:
            sys.stdout.flush()
    except LexdbError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: Out of memory. Try --jobs 1, or a smaller input.")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nothing left to flush
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {error}")
