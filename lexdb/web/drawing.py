"""Lay graphs out for the `picture` macro, which turns them into SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from lexdb.records import Descriptor

# Every constant here was set by eye. Lengths are in the units of the SVG's view box.
WIDTH = 640
_SMALLEST_RADIUS = 4
_RADIUS_RANGE = 12
_GAP_AT_TAIL = 1
_GAP_AT_HEAD = 3

# The graph of one of the paper's methods is a ring of dots.
_RING_HEIGHT = 420
_RING_RADIUS_ACROSS = 195
_RING_RADIUS_DOWN = 168
_CONTEXT_WORDS = 7
_EDGES_PER_DOT = 1.3
_LABELLED_EDGES = 5
_SIDE_LABEL_COSINE = 0.2  # A dot nearer than this to the ring's vertical axis has no side label.

# The map of descriptors is a grid, in which every other row is shifted by half a cell.
_COLUMNS = 5
_DOTS_PER_ROW = 4
_SPARE_ROWS = 2
_ROW_HEIGHT = 62
_ROOM_FOR_LABEL = 8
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
    side: str  # where its label goes: left, right, above or below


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
    height: float
    arrows: bool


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


def _outwards(across: float, down: float) -> str:
    if abs(across) > _SIDE_LABEL_COSINE:
        return "right" if across > 0 else "left"
    return "below" if down > 0 else "above"


def query_graph(graph: nx.Graph, ranked: Sequence[str]) -> Drawing:
    """Draw the most central vertices and the strongest edges. More would not be legible."""
    centrality, roles = dict(graph.nodes(data="centrality")), dict(graph.nodes(data="role"))

    def top(role: str, n: int) -> list[str]:
        return sorted((v for v in graph if roles[v] == role), key=lambda v: -centrality[v])[:n]

    context, candidates = top("context", _CONTEXT_WORDS), top("candidate", len(ranked))
    ring = candidates + context
    values = [centrality[v] for v in ring]
    dots = {}
    for i, v in enumerate(ring):
        angle = 2 * math.pi * (i - (len(candidates) - 1) / 2) / len(ring)
        across, down = math.cos(angle), math.sin(angle)
        x, y = WIDTH / 2 + _RING_RADIUS_ACROSS * across, _RING_HEIGHT / 2 + _RING_RADIUS_DOWN * down
        label, radius = v.removesuffix(" (context)"), _radius(centrality[v], values)
        dots[v] = Dot(label, roles[v], x, y, radius, _outwards(across, down))

    edges = sorted(graph.subgraph(dots).edges(data="weight"), key=lambda edge: -edge[2])
    seen: set[str] = set()
    lines = []
    for i, (a, b, weight) in enumerate(edges):
        if i < _EDGES_PER_DOT * len(dots) or a not in seen or b not in seen:
            label = f"{weight:.2g}" if i < _LABELLED_EDGES else ""
            lines.append(_line(dots[a], dots[b], weight, edges[0][2], label))
            seen |= {a, b}
    return Drawing(list(dots.values()), lines, _RING_HEIGHT, graph.is_directed())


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
    rows = len(descriptors) // _DOTS_PER_ROW + _SPARE_ROWS
    cells = np.array(
        [
            ((c + 0.5 + r % 2 / 2) / (_COLUMNS + 0.5), (r + 0.5) / rows)
            for r in range(rows)
            for c in range(_COLUMNS)
        ]
    )
    chosen = linear_sum_assignment(((places[:, None] - cells) ** 2).sum(axis=2))[1]
    height, shares = rows * _ROW_HEIGHT, [d.share for d in descriptors]
    dots = [
        Dot(
            d.descriptor,
            d.kind,
            x * WIDTH,
            y * height - _ROOM_FOR_LABEL,
            _radius(d.share, shares),
            "below",
        )
        for d, (x, y) in zip(descriptors, cells[chosen].tolist(), strict=True)
    ]
    lines = [
        _line(dots[a], dots[b], weight, _FULL_STRENGTH_COSINE)
        for a, b, weight in graph.edges(data="weight")
    ]
    return Drawing(dots, lines, height, arrows=False)
