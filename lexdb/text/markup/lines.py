"""Lines, and the ones after which a stream may be cut."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass
from io import IOBase

PIECE_CHARACTERS = 20_000  # a longer piece is cut at its next line end, to bound memory
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_SENTENCE_END = re.compile(r"""[.!?:。！？]["'”’)」』）*_]*+(?:</\w++>)*+\Z""")


@dataclass(frozen=True)
class Arriving:
    """The lines of a pipe, and a way to ask whether many more have already been written."""

    lines: Iterable[str]
    has_plenty: Callable[[], bool]

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines)


def single_lines(texts: Iterable[str]) -> Iterator[str]:
    """Divide any text that holds several lines. A text with no line end counts as a line."""
    for text in texts:
        yield from _LINE.findall(text) or ("",)


def is_at_hand(lines: Iterable[str]) -> bool:
    """Whether the next line can be read without waiting for somebody to write it."""
    return isinstance(lines, Sized) or (isinstance(lines, IOBase) and lines.seekable())


def has_plenty(lines: Iterable[str]) -> bool:
    """The same for the whole of the next piece. The answer for a pipe may change."""
    return lines.has_plenty() if isinstance(lines, Arriving) else is_at_hand(lines)


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-40:]))
