"""Draw the graph of one of the paper's methods as a ring of dots, each at its own height."""

import math
from collections.abc import Sequence

import networkx as nx

from lexdb.web.drawing import (
    GAP_AT_LABEL,
    RADIUS_RANGE,
    SMALLEST_RADIUS,
    WIDTH,
    Dot,
    Drawing,
    line_between,
    radius_for,
    room_for,
)

# These were set by eye.
_RING_ROW_HEIGHT = 44
_LEAST_RING_RADIUS = 65
_CONTEXT_WORDS = 7
_CANDIDATES = 20
_EDGES_PER_DOT = 1.3
_LABELLED_EDGES = 5


def _ring(labels: Sequence[str]) -> tuple[list[tuple[float, float, str]], float, float]:
    """A place and a side for each label, clockwise from the top, and the width and height."""
    half = math.ceil(len(labels) / 2)
    beside = SMALLEST_RADIUS + RADIUS_RANGE + 2 * GAP_AT_LABEL
    right, left = (room_for(side)[0] + beside for side in (labels[:half], labels[half:]))
    radius = max(_LEAST_RING_RADIUS, (WIDTH - left - right) / 2)
    height = max(half, 1) * max(_RING_ROW_HEIGHT, room_for(labels)[1] + GAP_AT_LABEL)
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
        v: Dot(label, roles[v], x, y, radius_for(centrality[v], values), side)
        for v, label, (x, y, side) in zip(ring, labels, places, strict=True)
    }

    edges = sorted(graph.subgraph(dots).edges(data="weight"), key=lambda edge: -edge[2])
    seen: set[str] = set()
    lines = []
    for i, (a, b, weight) in enumerate(edges):
        if i < _EDGES_PER_DOT * len(dots) or a not in seen or b not in seen:
            label = f"{weight:.2g}" if i < _LABELLED_EDGES else ""
            lines.append(line_between(dots[a], dots[b], weight, edges[0][2], label))
            seen |= {a, b}
    return Drawing(list(dots.values()), lines, width, height, graph.is_directed())
