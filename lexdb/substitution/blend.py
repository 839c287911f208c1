"""`blend`: a weighted sum of named signals over each word's shortlist of candidates."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from lexdb.arrays import Array, softmax
from lexdb.store import Layout, Store
from lexdb.substitution import signals
from lexdb.substitution.sense_graph import SenseGraph
from lexdb.substitution.target import Target

Weights: TypeAlias = Mapping[str, float]

# A candidate's `amounts`: the weighted sum of each of these groups of signals, in quarters; then
# the numbers of its two closest senses; then the strengths of those ties.
EVIDENCE = ("wordnet", "thesaurus", "dictionary", "related", "overlap")
EVIDENCE_STEPS = 4
COLUMNS = len(EVIDENCE) + 4
CONTEXT_BIAS = 0.3  # the share of the walk's random jumps that land on context words


def weights_of(setting: str | None) -> Weights:
    """The weights that a database was built with, or else those that lexdb comes with."""
    found: Weights = json.loads(setting or (Path(__file__).parent / "weights.json").read_bytes())
    return found


def weighted_sum(named: Mapping[str, Array], weights: Weights) -> Array:
    factors = np.array([weights.get(name, 0) for name in named], np.float32)
    total: Array = factors @ np.array(list(named.values()), np.float32)
    return total


class Shortlist:
    """A word's candidates, and all that is known of them before the sentence is."""

    __slots__ = ("evidence", "forms", "graph", "pos", "prior", "row", "rows", "vectors", "words")

    def __init__(
        self, layout: Layout, weights: Weights, word: int, pos: int, words: Array, amounts: Array
    ) -> None:
        self.pos, self.words = pos, words
        self.row, self.rows = layout.row[word], layout.row[words]
        self.vectors = layout.vector[self.rows]
        self.evidence = amounts[:, : len(EVIDENCE)]
        self.forms = signals.Forms(layout, self.rows, pos)
        self.graph = SenseGraph(amounts[:, -4:-2], amounts[:, -2:], layout.topics(self.vectors))
        stored = self.evidence.sum(axis=1, dtype=np.float32) / EVIDENCE_STEPS
        self.prior = stored + weighted_sum(self.usage(layout), weights)

    def usage(self, layout: Layout) -> dict[str, Array]:
        found = signals.usage_signals(layout, self.row, self.rows, self.pos)
        return found | {"wordnet.sense_ties": self.graph.resting}


class Scored(NamedTuple):
    shortlist: Shortlist
    scores: Array
    in_context: dict[str, Array]  # the signals that depend on the sentence
    context: list[int]  # the rows of the context words
    context_bias: Array
    candidate_bias: Array


def score(
    store: Store, layout: Layout, weights: Weights, target: Target, shortlist: Shortlist
) -> Scored:
    rows, importance = signals.context_words(store, target)
    context = layout.topics(layout.vector[rows])
    context_bias = np.array(importance, np.float32)
    named = signals.neighbour_signals(store, target, shortlist.forms)
    if rows:
        own = layout.topics(layout.vector[shortlist.row])
        named |= signals.topic_signals(layout.topics(shortlist.vectors), own, context, context_bias)
        context_bias *= CONTEXT_BIAS / (1 - CONTEXT_BIAS) / sum(importance)
    fit = weighted_sum(named, weights)
    # The walk starts from the candidates that the sentence favours, so the fit counts twice.
    candidate_bias = softmax(shortlist.prior + 2 * fit)
    walk = named["centrality.context"] = shortlist.graph.centrality(
        context, context_bias, candidate_bias
    )
    scores = shortlist.prior + fit + weights.get("centrality.context", 0) * walk
    return Scored(shortlist, scores, named, rows, context_bias, candidate_bias)


def explain(layout: Layout, weights: Weights, scored: Scored) -> dict[str, Array]:
    """What each group of signals adds to each candidate, against the shortlist's average."""
    groups = dict(zip(EVIDENCE, scored.shortlist.evidence.T / EVIDENCE_STEPS, strict=True))
    for name, values in (scored.shortlist.usage(layout) | scored.in_context).items():
        group = name.partition(".")[0]
        groups[group] = groups.get(group, 0) + weights.get(name, 0) * values
    return {name: values - values.mean() for name, values in groups.items()}
