"""Lines, and the ones after which a stream may be cut."""

import re
from collections.abc import Iterable, Iterator, Sized
from io import IOBase

PIECE_CHARACTERS = 20_000  # a longer piece is cut at its next line end, to bound memory
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_SENTENCE_END = re.compile(r"""[.!?:。！？]["'”’)」』）*_]*+(?:</\w++>)*+\Z""")


def single_lines(texts: Iterable[str]) -> Iterator[str]:
    """Divide any text that holds several lines. A text with no line end counts as a line."""
    for text in texts:
        yield from _LINE.findall(text) or ("",)


def is_at_hand(lines: Iterable[str]) -> bool:
    """Whether the next line can be read without waiting for somebody to write it."""
    return isinstance(lines, Sized) or (isinstance(lines, IOBase) and lines.seekable())


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-40:]))
