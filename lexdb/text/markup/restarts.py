"""Find where the reading of Markdown can start, near any place that is not in code or HTML."""

import re
from collections.abc import Iterator

_REACH = 2_000  # how far back a block's start is looked for; it takes a few milliseconds to parse
_PART = 500  # a line that is longer than the reach is read in parts of at least this size
_BREAK = r"(?:\r\n?+|\n)"
_LINE_END = re.compile(_BREAK)
_LAST_BLOCK = re.compile(rf"(?s:.*){_BREAK}[ \t]*+{_BREAK}(?=\S)")
# Failing a block's start, these are the lines to start at, with the best first.
_LINE_STARTS = [re.compile(rf"[.!?。！？]{_BREAK}(?=\S)"), re.compile(rf"{_BREAK}(?=\S)")]
_LAST_SHALLOW_LINE = re.compile(r"(?s:.*)[\r\n](?= {0,3}\S)")
# And these are the places to cut a line at. A letter comes next, which is never a block's mark.
_CUTS = [
    re.compile(rf"(?:{mark})(?=[^\W\d_])") for mark in (r"[.!?] |[。！？]", r"[ 、]", r"(?s:.)")
]
# A heading or indented code would turn into a paragraph after a cut, and so might a quotation.
_SET_APART = re.compile(r" {4}| {0,3}(?:[\t>]|#{1,6}[ \t])")


def line_start(text: str, at: int, floor: int = 0) -> int:
    feed = text.rfind("\n", floor, at) + 1
    return max(feed, text.rfind("\r", max(feed, floor), at) + 1, floor)


def restart(text: str, at: int, floor: int) -> int:
    """A place at or before `at` where a new reader can start. `floor` is an earlier such place."""
    low = max(at - _REACH, floor)
    if block := _LAST_BLOCK.match(text, low, at + 1):
        return block.end()
    if low == floor:
        return floor
    for pattern in _LINE_STARTS:
        if line := pattern.search(text, at - _PART, at + 1):
            return line.end()
    start = line_start(text, at, floor)
    if start < low and not _SET_APART.match(text, start):
        return _cut(text, start, at - _PART, at)
    shallow = _LAST_SHALLOW_LINE.match(text, floor, min(start + 4, at + 1))
    return shallow.end() if shallow else floor


def lines_between(text: str, start: int, end: int) -> Iterator[str]:
    """The lines from `start` to the one that has `end`. A very long line comes in parts."""
    while start < len(text) and start <= end:
        found = _LINE_END.search(text, start, start + _REACH)
        if found or _SET_APART.match(text, start) or start + _REACH >= len(text):
            # The search is made again, since its limit may have divided a CRLF.
            found = _LINE_END.search(text, found.start() if found else start)
            stop = found.end() if found else len(text)
        else:
            stop = _cut(text, start, start + _PART, start + _REACH)
        yield text[start:stop]
        start = stop


def _cut(text: str, start: int, low: int, high: int) -> int:
    """The best place from `low` to `high` to cut the line at `start`, outside any inline code."""
    ticks = text.count("`", start, low)
    for pattern in _CUTS:
        for found in pattern.finditer(text, low, high):
            if (ticks + text.count("`", low, found.end())) % 2 == 0:
                return found.end()
    return next((place.end() for cut in _CUTS if (place := cut.search(text, low, high))), high)
