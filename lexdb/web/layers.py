"""Lay the graph of `blend` out in columns: context words, senses and substitutes.

The browser sets the labels as text, in rows of equal height, so they wrap to fit any screen. The
arrows between two columns are placed by percentages of the columns' common height.
"""

import math
from collections import Counter
from typing import NamedTuple

import networkx as nx

# These were set by eye.
_CONTEXT_WORDS = 7
_NAMES_OF_A_SENSE = 2
_ARROWS_PER_WORD = 3  # from one context word
_FAINTEST = 0.02  # An arrow from a context word needs this share of the strongest one's weight.
_ARROWS_APART = 2.0  # in per cent of the height, where several end at one sense


class Box(NamedTuple):
    label: str
    centrality: float
    is_joined: bool  # an arrow starts or ends at it


class Arrow(NamedTuple):
    start: float  # in per cent of the height, from the top
    end: float
    strength: float  # from 0 to 1
    title: str


class Column(NamedTuple):
    role: str
    boxes: list[Box]
    arrows: list[Arrow]  # those that come from the column before it


def _short_labels(labels: dict[str, str]) -> dict[str, str]:
    """The first words of each sense's label, or all of it if those are another sense's too."""
    short = {
        key: ", ".join(label.partition(":")[0].split(", ")[:_NAMES_OF_A_SENSE])
        for key, label in labels.items()
    }
    uses = Counter(short.values())
    return {
        key: name if name and uses[name] == 1 else labels[key] or key for key, name in short.items()
    }


def _context_edges(graph: nx.DiGraph, word: str, least: float) -> list[tuple[str, str, float]]:
    edges = sorted(graph.out_edges(word, data="weight"), key=lambda edge: -edge[2])
    return [edge for edge in edges[:_ARROWS_PER_WORD] if edge[2] >= least]


def _arrows(
    edges: list[tuple[str, str, float]], places: dict[str, float], labels: dict[str, str]
) -> list[Arrow]:
    """Arrows that end at one box are spread out in the order of their tails, so each head shows."""
    top, arrows = max((weight for *_, weight in edges), default=0) or 1, []
    for head in dict.fromkeys(head for _, head, _ in edges):
        into = sorted((edge for edge in edges if edge[1] == head), key=lambda e: places[e[0]])
        for i, (tail, _, weight) in enumerate(into):
            end = places[head] + _ARROWS_APART * (i - (len(into) - 1) / 2)
            title = f"{labels[tail]} → {labels[head]}: {weight:.2g}"
            arrows.append(Arrow(places[tail], end, math.sqrt(weight / top), title))
    return arrows


def sense_layers(graph: nx.DiGraph) -> list[Column]:
    """The columns that have anything in them. There are none if the word has no known sense."""
    centrality = dict(graph.nodes(data="centrality"))
    ranked = sorted(graph, key=lambda v: -centrality[v])
    context, senses, candidates = (
        [v for v in ranked if graph.nodes[v]["role"] == role]
        for role in ("context", "sense", "candidate")
    )
    if not senses:
        return []
    candidates.sort(key=lambda v: senses.index(next(graph.predecessors(v))))
    context = sorted(context, key=lambda v: -graph.out_degree(v, "weight"))[:_CONTEXT_WORDS]
    strongest = max((weight for *_, weight in graph.out_edges(context, data="weight")), default=0)
    edges = {word: _context_edges(graph, word, _FAINTEST * strongest) for word in context}
    # Fewer arrows cross if each word lies in the order of the sense that it favours.
    context.sort(key=lambda v: senses.index(edges[v][0][1]) if edges[v] else len(senses))

    labels = {v: v.removesuffix(" (context)") for v in context + candidates}
    labels |= _short_labels({v: graph.nodes[v]["label"] for v in senses})
    places = {
        v: 100 * (i + 0.5) / len(column)
        for column in (context, senses, candidates)
        for i, v in enumerate(column)
    }
    return [
        Column(
            role,
            [Box(labels[v], centrality[v], bool(edges.get(v, True))) for v in column],
            _arrows(into, places, labels),
        )
        for role, column, into in (
            ("context", context, []),
            ("sense", senses, [edge for word in context for edge in edges[word]]),
            ("candidate", candidates, list(graph.out_edges(senses, data="weight"))),
        )
        if column
    ]
