"""A document's text, and the protocol's positions in it.

pygls's own documents divide the whole text into lines at each edit, which is too slow for a long
one. They also end a line at a form feed and the like, where the protocol does not.
"""

import codecs
import re

import numpy as np
from lsprotocol.types import Position, Range

from lexdb.support.arrays import Array

_LINE_END = re.compile(r"\r\n?|\n")
# The codec for each of the protocol's encodings, and how many bytes it has in a unit.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class PositionedText:
    """Converts between offsets in characters, and lines with columns in the editor's units."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._codec, self._unit = _CODECS[encoding]
        self._starts = np.append(0, _line_starts(text, 0, len(text)))
        # The last place that was converted. In a very long line, it is quicker to count from there.
        self._known = (0, 0, 0)  # its line, offset and column

    def replace(self, start: int, end: int, new: str) -> None:
        self.text = text = "".join((self.text[:start], new, self.text[end:]))
        # The edit may join or divide a CRLF at either of its ends.
        low, high = max(start - 1, 0), start + len(new)
        first, last = self._starts.searchsorted([low, end], "right")
        within = _line_starts(text, low, high + 1)
        self._starts = np.concatenate(
            (self._starts[:first], within[within <= high], self._starts[last:] + high - end)
        )
        if self._known[1] >= start:
            self._known = (0, 0, 0)

    def offset(self, position: Position) -> int:
        """A column past the end of its line means that end, and a line past the last the text's."""
        line, column = position.line, position.character
        if line >= len(self._starts):
            return len(self.text)
        start, end = int(self._starts[line]), len(self.text)
        if line + 1 < len(self._starts):
            end = int(self._starts[line + 1])
            end -= 2 if self.text.endswith("\r\n", start, end) else 1
        counted = 0
        if self._known[0] == line and self._known[2] <= column:
            _, start, counted = self._known
        encoded = self._encoded(start, min(start + column - counted, end))
        encoded = encoded[: (column - counted) * self._unit]
        decoder = codecs.getincrementaldecoder(self._codec)("surrogatepass")
        offset = start + len(decoder.decode(encoded))  # it holds back half a character
        units = (len(encoded) - len(decoder.getstate()[0])) // self._unit
        self._known = line, offset, counted + units
        return offset

    def range(self, start: int, end: int) -> Range:
        return Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> Position:
        line = int(self._starts.searchsorted(offset, "right")) - 1
        _, known, column = self._known if self._known[0] == line else (0, self._starts[line], 0)
        units = len(self._encoded(*sorted((known, offset)))) // self._unit
        column += units if offset >= known else -units
        self._known = line, offset, column
        return Position(line, column)

    def _encoded(self, start: int, end: int) -> bytes:
        return self.text[start:end].encode(self._codec, "surrogatepass")


def _line_starts(text: str, start: int, end: int) -> Array:
    return np.fromiter((found.end() for found in _LINE_END.finditer(text, start, end)), np.int64)
