"""The dots, lines and labels of a drawing, which the `picture` macro turns into SVG."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

# Every constant here was set by eye. Lengths are in the units of the SVG's view box. A drawing is
# about as wide as a phone, and grows only as much as its labels need.
WIDTH = 380
SMALLEST_RADIUS = 4
RADIUS_RANGE = 10
_GAP_AT_TAIL = 1
_GAP_AT_HEAD = 3

_LETTER_WIDTH = 8.4  # a little more than the mean in a wide font, at the size in the stylesheet
_BROAD_LETTERS = "mwMW"
_LETTERS_PER_LINE = 12
_LINE_HEIGHT = 15
GAP_AT_LABEL = 5


class Dot(NamedTuple):
    label: str
    role: str
    x: float
    y: float
    radius: float
    side: str  # where its label goes: left, right or below

    @property
    def lines(self) -> list[tuple[str, float, float]]:
        """Each line of its label, and where that is anchored relative to the dot."""
        lines, gap = _wrapped(self.label), self.radius + GAP_AT_LABEL
        if self.side == "below":
            x, top = 0.0, gap + _LINE_HEIGHT / 3
        else:
            x, top = gap if self.side == "right" else -gap, _LINE_HEIGHT * (1 - len(lines)) / 2
        return [(line, x, top + i * _LINE_HEIGHT) for i, line in enumerate(lines)]


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    strength: float  # from 0 to 1
    title: str
    label: str = ""


class Drawing(NamedTuple):
    dots: list[Dot]
    lines: list[Line]
    width: float
    height: float
    arrows: bool


def _wrapped(label: str) -> list[str]:
    return textwrap.wrap(label, _LETTERS_PER_LINE, break_long_words=False)


def room_for(labels: Sequence[str]) -> tuple[float, float]:
    """The width and the height that any of some labels fits in."""

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.7
        return 1.6 if letter in _BROAD_LETTERS else 1.2 if letter.isupper() else 1

    wrapped = list(map(_wrapped, labels))
    letters = max((sum(map(width, line)) for lines in wrapped for line in lines), default=0)
    return _LETTER_WIDTH * letters, _LINE_HEIGHT * max(map(len, wrapped), default=0)


def radius_for(value: float, values: Sequence[float]) -> float:
    """The radius of a dot that grows with `value`, which may be negative, as a degree can be."""
    low = min(*values, 0)
    return SMALLEST_RADIUS + RADIUS_RANGE * math.sqrt((value - low) / ((max(values) - low) or 1))


def line_between(tail: Dot, head: Dot, weight: float, top: float, label: str = "") -> Line:
    length = math.dist((tail.x, tail.y), (head.x, head.y))
    dx, dy = (head.x - tail.x) / length, (head.y - tail.y) / length
    start, end = tail.radius + _GAP_AT_TAIL, head.radius + _GAP_AT_HEAD
    ends = tail.x + dx * start, tail.y + dy * start, head.x - dx * end, head.y - dy * end
    return Line(*ends, math.sqrt(weight / top), f"{tail.label}, {head.label}: {weight:.3g}", label)
