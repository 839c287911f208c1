"""Lay graphs out for the `drawing` macro, which turns them into SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from lexdb.records import Descriptor

WIDTH = 640
_HEIGHT = 420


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
    """Area shows the value. A degree may be below zero."""
    low = min(*values, 0)
    return 4 + 12 * math.sqrt((value - low) / ((max(values) - low) or 1))


def _line(tail: Dot, head: Dot, weight: float, top: float, label: str = "") -> Line:
    length = math.dist((tail.x, tail.y), (head.x, head.y))
    dx, dy = (head.x - tail.x) / length, (head.y - tail.y) / length
    start, end = tail.radius + 1, head.radius + 3
    ends = tail.x + dx * start, tail.y + dy * start, head.x - dx * end, head.y - dy * end
    return Line(*ends, math.sqrt(weight / top), f"{tail.label}, {head.label}: {weight:.3g}", label)


def _outwards(across: float, down: float) -> str:
    if abs(across) > 0.2:
        return "right" if across > 0 else "left"
    return "below" if down > 0 else "above"


def query_graph(graph: nx.Graph, ranked: Sequence[str]) -> Drawing:
    """The most central vertices and the strongest edges: more would not be legible."""
    centrality, roles = dict(graph.nodes(data="centrality")), dict(graph.nodes(data="role"))

    def top(role: str, n: int) -> list[str]:
        return sorted((v for v in graph if roles[v] == role), key=lambda v: -centrality[v])[:n]

    context, candidates = top("context", 7), top("candidate", len(ranked))
    ring = candidates + context
    values = [centrality[v] for v in ring]
    dots = {}
    for i, v in enumerate(ring):
        angle = 2 * math.pi * (i - (len(candidates) - 1) / 2) / len(ring)
        across, down = math.cos(angle), math.sin(angle)
        x, y = WIDTH / 2 + 195 * across, _HEIGHT / 2 + 168 * down
        label, radius = v.removesuffix(" (context)"), _radius(centrality[v], values)
        dots[v] = Dot(label, roles[v], x, y, radius, _outwards(across, down))

    edges = list(graph.subgraph(dots).edges(data="weight"))
    in_shares = any("bias" in graph.nodes[v] for v in ring)
    if in_shares:  # a word's edges are shares of its rank, so draw the rank that flows
        edges = [(a, b, w * centrality[a]) for a, b, w in edges]
    edges.sort(key=lambda edge: -edge[2])
    seen: set[str] = set()
    lines = []
    for i, (a, b, weight) in enumerate(edges):
        if i < 1.3 * len(dots) or a not in seen or b not in seen:
            label = f"{weight:.2g}" if i < 5 and not in_shares else ""
            lines.append(_line(dots[a], dots[b], weight, edges[0][2], label))
            seen |= {a, b}
    return Drawing(list(dots.values()), lines, _HEIGHT, graph.is_directed())


def descriptor_map(descriptors: Sequence[Descriptor], cosines: list[list[float]]) -> Drawing:
    """Similar descriptors lie close together. Each takes a cell of a grid, so no labels collide."""
    closeness = np.array(cosines)
    np.fill_diagonal(closeness, 0)
    graph = nx.empty_graph(len(descriptors))
    for a, row in enumerate(closeness):
        graph.add_weighted_edges_from(
            (a, int(b), row[b]) for b in np.argsort(-row)[:2] if row[b] > 0.25
        )
    weights = nx.from_numpy_array(np.maximum(closeness, 0.1) ** 3)
    places = np.array(list(nx.spring_layout(weights, seed=0).values()))
    places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    rows = len(descriptors) // 4 + 2
    cells = np.array(
        [((c + 0.5 + r % 2 / 2) / 5.5, (r + 0.5) / rows) for r in range(rows) for c in range(5)]
    )
    chosen = linear_sum_assignment(((places[:, None] - cells) ** 2).sum(axis=2))[1]
    height, shares = rows * 62, [d.share for d in descriptors]
    dots = [
        Dot(d.descriptor, d.kind, x * WIDTH, y * height - 8, _radius(d.share, shares), "below")
        for d, (x, y) in zip(descriptors, cells[chosen].tolist(), strict=True)
    ]
    lines = [_line(dots[a], dots[b], weight, 2) for a, b, weight in graph.edges(data="weight")]
    return Drawing(dots, lines, height, arrows=False)
