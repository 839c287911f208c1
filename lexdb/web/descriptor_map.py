"""Draw a map of descriptors on a grid, in which every other row is shifted by half a cell."""

import math
from collections.abc import Sequence

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from lexdb.records import Descriptor
from lexdb.web.drawing import (
    GAP_AT_LABEL,
    WIDTH,
    Dot,
    Drawing,
    line_between,
    radius_for,
    room_for,
)

# These were set by eye.
_FEWEST_COLUMNS, _MOST_COLUMNS = 2, 5
_CELLS_PER_DOT = 1.4
_ROW_HEIGHT = 44  # without the label
_LINKS_PER_DOT = 2
_LEAST_LINKED_COSINE = 0.25
_FULL_STRENGTH_COSINE = 2  # No cosine reaches this, so the lines stay faint.
_LEAST_SPRING_COSINE = 0.1  # Unrelated descriptors still attract a little, and so stay in view.
_SPRING_POWER = 3
_LEAST_EXTENT = 1e-9  # This avoids dividing by zero.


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
    label_width, label_height = room_for([d.descriptor for d in descriptors])
    cell_width = label_width + GAP_AT_LABEL
    columns = min(max(int(WIDTH / cell_width), _FEWEST_COLUMNS), _MOST_COLUMNS)
    rows = math.ceil(_CELLS_PER_DOT * len(descriptors) / columns)
    cells = np.array(
        [
            ((c + 0.5 + r % 2 / 2) / (columns + 0.5), (r + 0.5) / rows)
            for r in range(rows)
            for c in range(columns)
        ]
    )
    chosen = linear_sum_assignment(((places[:, None] - cells) ** 2).sum(axis=2))[1]
    width, height = max(WIDTH, (columns + 0.5) * cell_width), rows * (_ROW_HEIGHT + label_height)
    shares = [d.share for d in descriptors]
    dots = [
        Dot(
            d.descriptor,
            d.kind,
            x * width,
            y * height - label_height / 2,
            radius_for(d.share, shares),
            "below",
        )
        for d, (x, y) in zip(descriptors, cells[chosen].tolist(), strict=True)
    ]
    lines = [
        line_between(dots[a], dots[b], weight, _FULL_STRENGTH_COSINE)
        for a, b, weight in graph.edges(data="weight")
    ]
    return Drawing(dots, lines, width, height, arrows=False)
