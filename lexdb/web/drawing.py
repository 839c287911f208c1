"""Lay graphs out for the `picture` macro, which turns them into SVG."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from lexdb.records import Descriptor

# Every constant here was set by eye. Lengths are in the units of the SVG's view box. A drawing is
# about as wide as a phone, and grows only as much as its labels need.
_WIDTH = 380
_SMALLEST_RADIUS = 4
_RADIUS_RANGE = 10
_GAP_AT_TAIL = 1
_GAP_AT_HEAD = 3

_LETTER_WIDTH = 8.4  # a little more than the mean in a wide font, at the size in the stylesheet
_BROAD_LETTERS = "mwMW"
_LETTERS_PER_LINE = 12
_LINE_HEIGHT = 15
_GAP_AT_LABEL = 5

# The graph of one of the paper's methods is a ring of dots, each at its own height on its side.
_RING_ROW_HEIGHT = 44
_LEAST_RING_RADIUS = 65
_CONTEXT_WORDS = 7
_CANDIDATES = 20
_EDGES_PER_DOT = 1.3
_LABELLED_EDGES = 5

# The map of descriptors is a grid, in which every other row is shifted by half a cell.
_FEWEST_COLUMNS, _MOST_COLUMNS = 2, 5
_CELLS_PER_DOT = 1.4
_ROW_HEIGHT = 44  # without the label
_LINKS_PER_DOT = 2
_LEAST_LINKED_COSINE = 0.25
_FULL_STRENGTH_COSINE = 2  # No cosine reaches this, so the lines stay faint.
_LEAST_SPRING_COSINE = 0.1  # Unrelated descriptors still attract a little, and so stay in view.
_SPRING_POWER = 3
_LEAST_EXTENT = 1e-9  # This avoids dividing by zero.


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
        lines, gap = _wrapped(self.label), self.radius + _GAP_AT_LABEL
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


def _room_for(labels: Sequence[str]) -> tuple[float, float]:
    """The width and the height that any of some labels fits in."""

    def width(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.7
        return 1.6 if letter in _BROAD_LETTERS else 1.2 if letter.isupper() else 1

    wrapped = list(map(_wrapped, labels))
    letters = max((sum(map(width, line)) for lines in wrapped for line in lines), default=0)
    return _LETTER_WIDTH * letters, _LINE_HEIGHT * max(map(len, wrapped), default=0)


def _radius(value: float, values: Sequence[float]) -> float:
    """The radius of a dot that grows with `value`, which may be negative, as a degree can be."""
    low = min(*values, 0)
    return _SMALLEST_RADIUS + _RADIUS_RANGE * math.sqrt((value - low) / ((max(values) - low) or 1))


def _line(tail: Dot, head: Dot, weight: float, top: float, label: str = "") -> Line:
    length = math.dist((tail.x, tail.y), (head.x, head.y))
    dx, dy = (head.x - tail.x) / length, (head.y - tail.y) / length
    start, end = tail.radius + _GAP_AT_TAIL, head.radius + _GAP_AT_HEAD
    ends = tail.x + dx * start, tail.y + dy * start, head.x - dx * end, head.y - dy * end
    return Line(*ends, math.sqrt(weight / top), f"{tail.label}, {head.label}: {weight:.3g}", label)


def _ring(labels: Sequence[str]) -> tuple[list[tuple[float, float, str]], float, float]:
    """A place and a side for each label, clockwise from the top, and the width and height."""
    half = math.ceil(len(labels) / 2)
    beside = _SMALLEST_RADIUS + _RADIUS_RANGE + 2 * _GAP_AT_LABEL
    right, left = (_room_for(side)[0] + beside for side in (labels[:half], labels[half:]))
    radius = max(_LEAST_RING_RADIUS, (_WIDTH - left - right) / 2)
    height = max(half, 1) * max(_RING_ROW_HEIGHT, _room_for(labels)[1] + _GAP_AT_LABEL)
    places = []
    for side, sign, count in (("right", 1, half), ("left", -1, len(labels) - half)):
        for i in range(count):
            down = sign * ((2 * i + 1) / count - 1)
            x = left + radius * (1 + sign * math.sqrt(1 - down**2))
            places.append((x, height * (1 + down) / 2, side))
    return places, left + 2 * radius + right, height


def query_graph(graph: nx.Graph, ranked: Sequence[str]) -> Drawing:
    """Draw the most central vertices and the strongest edges. More would not be legible."""
    centrality, roles = dict(graph.nodes(data="centrality")), dict(graph.nodes(data="role"))

    def top(role: str, n: int) -> list[str]:
        return sorted((v for v in graph if roles[v] == role), key=lambda v: -centrality[v])[:n]

    ring = top("candidate", min(len(ranked), _CANDIDATES)) + top("context", _CONTEXT_WORDS)
    labels, values = [v.removesuffix(" (context)") for v in ring], [centrality[v] for v in ring]
    places, width, height = _ring(labels)
    dots = {
        v: Dot(label, roles[v], x, y, _radius(centrality[v], values), side)
        for v, label, (x, y, side) in zip(ring, labels, places, strict=True)
    }

    edges = sorted(graph.subgraph(dots).edges(data="weight"), key=lambda edge: -edge[2])
    seen: set[str] = set()
    lines = []
    for i, (a, b, weight) in enumerate(edges):
        if i < _EDGES_PER_DOT * len(dots) or a not in seen or b not in seen:
            label = f"{weight:.2g}" if i < _LABELLED_EDGES else ""
            lines.append(_line(dots[a], dots[b], weight, edges[0][2], label))
            seen |= {a, b}
    return Drawing(list(dots.values()), lines, width, height, graph.is_directed())


def descriptor_map(descriptors: Sequence[Descriptor], cosines: list[list[float]]) -> Drawing:
    """Similar descriptors lie close together. Each takes a cell of a grid, so no labels collide."""
    closeness = np.array(cosines)
    np.fill_diagonal(closeness, 0)
    graph = nx.empty_graph(len(descriptors))
    for a, row in enumerate(closeness):
        graph.add_weighted_edges_from(
            (a, int(b), row[b])
            for b in np.argsort(-row)[:_LINKS_PER_DOT]
            if row[b] > _LEAST_LINKED_COSINE
        )
    weights = nx.from_numpy_array(np.maximum(closeness, _LEAST_SPRING_COSINE) ** _SPRING_POWER)
    places = np.array(list(nx.spring_layout(weights, seed=0).values()))
    places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), _LEAST_EXTENT)
    label_width, label_height = _room_for([d.descriptor for d in descriptors])
    cell_width = label_width + _GAP_AT_LABEL
    columns = min(max(int(_WIDTH / cell_width), _FEWEST_COLUMNS), _MOST_COLUMNS)
    rows = math.ceil(_CELLS_PER_DOT * len(descriptors) / columns)
    cells = np.array(
        [
            ((c + 0.5 + r % 2 / 2) / (columns + 0.5), (r + 0.5) / rows)
            for r in range(rows)
            for c in range(columns)
        ]
    )
    chosen = linear_sum_assignment(((places[:, None] - cells) ** 2).sum(axis=2))[1]
    width, height = max(_WIDTH, (columns + 0.5) * cell_width), rows * (_ROW_HEIGHT + label_height)
    shares = [d.share for d in descriptors]
    dots = [
        Dot(
            d.descriptor,
            d.kind,
            x * width,
            y * height - label_height / 2,
            _radius(d.share, shares),
            "below",
        )
        for d, (x, y) in zip(descriptors, cells[chosen].tolist(), strict=True)
    ]
    lines = [
        _line(dots[a], dots[b], weight, _FULL_STRENGTH_COSINE)
        for a, b, weight in graph.edges(data="weight")
    ]
    return Drawing(dots, lines, width, height, arrows=False)
