"""How `substitute` and `senses` are told which word of a text is meant."""

from typing import Annotated, Any

from typer import Argument, Option

from lexdb.errors import QueryError
from lexdb.storage.codes import parse_pos

Text = Annotated[str | None, Argument(help="A sentence, or a longer text.")]
Word = Annotated[str | None, Argument(help="A word of the text, as it is written there.")]
Start = Annotated[int | None, Option(min=0, help="Where the word starts, in characters from 0.")]
Lemma = Annotated[str | None, Option(help="The word's lemma, if you know it.")]

_KEYS = ("text", "word", "start", "end", "pos", "lemma")


def check(text: str | None, batch: str | None, pos: str | None) -> None:
    """Refuse what would otherwise fail on every line of a batch, or leave nothing to answer."""
    if (batch is None) == (text is None):
        raise QueryError('Give a text and a word, as in "He was bright." bright, or else --batch.')
    if batch is not None:
        parse_pos(pos or "n")


def of_line(line: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """The arguments for a line of a batch. Its own keys come before the command's options."""
    if line.get("word") is None and line.get("start") is None:
        raise QueryError("Give the word, or its start and end.")
    return (
        {"text": None} | defaults | {key: line[key] for key in _KEYS if line.get(key) is not None}
    )


def title(word: str, lemma: str | None, pos: str | None) -> str:
    return f"{word} ({lemma}, {pos})"
