"""The command that serves an editor."""

import sys
from typing import Annotated

import typer
from typer import Option

from lexdb.cli import options as shared

app = typer.Typer()


@app.command()
def lsp(
    repeats: Annotated[
        bool, Option("--repeats", help="Hint at a word that is repeated nearby.")
    ] = False,
    plainer: Annotated[bool, Option("--plainer", help="Hint at a plainer word.")] = False,
    stdio: Annotated[
        bool, Option("--stdio", help="Changes nothing. Some editors always pass it.")
    ] = False,
    db: shared.Db = None,
    lang: shared.Lang = None,
) -> None:
    """Run a language server for plain text, Markdown and commit messages.

    An editor starts it, and speaks to it on standard input and output.

    Example: lexdb lsp --repeats
    """
    from lexdb.lsp.lexicon import EditorLexicon
    from lexdb.lsp.protocol import serve
    from lexdb.lsp.server import Server

    with EditorLexicon(db, lang) as lexicon:
        lexicon.missing_starter("")  # a language that has no starter is refused here
        if sys.stdin.isatty():
            print("This command is for an editor to start. Ctrl-C stops it.", file=sys.stderr)
        serve(Server(lexicon, repeats=repeats, plainer=plainer))
