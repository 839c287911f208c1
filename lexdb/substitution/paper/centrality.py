"""Sinha and Mihalcea's graph and its centralities. `edges[a, b]` is the weight from a to b."""

import numpy as np

from lexdb.support.arrays import Array

DAMPING = 0.85  # the paper's value, from Brin and Page


def directed(similarity: Array) -> Array:
    """One edge for each pair, the way of the larger DSim.

    The words are in alphabetical order, and a tie goes from the later to the earlier.
    """
    later = np.tri(len(similarity), k=-1, dtype=bool)
    wins = (similarity > similarity.T) | (similarity == similarity.T) & later
    return np.where(wins & (similarity > 0), similarity, 0)


def undirected(cosines: Array) -> Array:
    edges: Array = np.maximum(cosines, 0)
    np.fill_diagonal(edges, 0)
    return edges


def degree(edges: Array, *, is_directed: bool) -> Array:
    """Equation 9: the incoming weight, less the outgoing."""
    weight: Array = edges.sum(axis=0) - (edges.sum(axis=1) if is_directed else 0)
    return weight


def pagerank(edges: Array, bias: Array | None = None) -> Array:
    """Equation 11, with a vertex sharing its rank by its outgoing weights, solved exactly.

    A vertex with no outgoing edge jumps as the random jump does. That only scales the solution,
    so it comes down to normalising. No other rank depends on such a vertex, so the linear system
    leaves it out.
    """
    outgoing = edges.sum(axis=1)
    givers = np.flatnonzero(outgoing > 0)
    given = edges[givers] * (DAMPING / outgoing[givers, None])
    jumps = np.ones(len(edges)) if bias is None else bias
    system = np.identity(len(givers)) - given.take(givers, axis=1)
    ranks = jumps + np.linalg.solve(system.T, jumps[givers]) @ given
    shares: Array = ranks / ranks.sum()
    return shares
