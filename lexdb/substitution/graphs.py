"""A query's graph, as networkx has it.

A vertex has a `role` (candidate, context or sense) and a `centrality`; an edge has a `weight`.
"""

from collections.abc import Collection

import networkx as nx
import numpy as np

from lexdb.substitution.options import Options
from lexdb.substitution.substituter import Substituter
from lexdb.support.arrays import Array
from lexdb.text.target import Target


def query_graph(
    substituter: Substituter, target: Target, options: Options, only: Collection[str] | None
) -> nx.Graph:
    graph = nx.Graph() if options.graph == "undirected" else nx.DiGraph()
    if target.refusal is None and target.pos is not None:
        vocabulary = substituter.vocabulary
        if only is not None:  # vertices have the standard spelling
            only = {
                vocabulary.word_of(vocabulary.standard.get(word, word))
                for word in map(vocabulary.id_of, only)
            }
        if options.method == "blend":
            _add_senses(graph, substituter, target, options, only)
        elif ranked := substituter.graph(target, options):
            names = list(map(vocabulary.word_of, ranked.words))
            _add(graph, names, ranked.is_candidate, ranked.scores, ranked.edges, only)
        if not options.offensive:
            candidates = [name for name, role in graph.nodes(data="role") if role == "candidate"]
            graph.remove_nodes_from(
                name
                for name in candidates
                if vocabulary.is_offensive_for(target.word, vocabulary.id_of(name))
            )
    return graph


def _add_senses(
    graph: nx.Graph,
    substituter: Substituter,
    target: Target,
    options: Options,
    only: Collection[str] | None,
) -> None:
    """A candidate's centrality is its score, and a sense's is its chance in the sentence."""
    scored, vocabulary = substituter.blended(target, options.sense), substituter.vocabulary
    if scored is None or substituter.scorer is None:
        return
    known, setting, choice = scored.sensed
    words = map(vocabulary.word_of, scored.shortlist.candidates.words.tolist())
    scores, senses = substituter.scorer.shares(scored).tolist(), scored.senses().tolist()
    likely = scored.in_sense.likely.tolist() if scored.in_sense else [1.0] * len(known)
    shown = {int(np.argmax(likely))} if known else set()
    for i, name in enumerate(words):
        if only is None or name in only:
            graph.add_node(name, role="candidate", centrality=scores[i])
            if known:
                shown.add(senses[i])
                graph.add_edge(known[senses[i]].key, name, weight=scores[i])
    for rank in shown:
        graph.add_node(
            known[rank].key, role="sense", centrality=likely[rank], label=known[rank].label
        )
    # A context word stands for all its senses, and passes on the rank that they have.
    weights = setting.around.weights.astype(float)
    ranks, flows = weights, np.zeros((len(weights), len(known)))
    if choice:
        owners, edges, bias, received = choice.graph
        by_word = owners == np.arange(1, len(weights) + 1)[:, None]
        ranks, flows = (
            by_word @ (bias + received),
            (by_word * (bias + received)) @ edges[:, : len(known)],
        )
    for word, rank, flow in zip(
        substituter.scorer.figures.word[setting.around.rows].tolist(), ranks, flows, strict=True
    ):
        name = vocabulary.word_of(word)
        if graph.nodes.get(name, {}).get("role") == "candidate":
            name = f"{name} (context)"
        graph.add_node(name, role="context", centrality=float(rank / (ranks.sum() + 1e-9)))
        graph.add_weighted_edges_from(
            (name, known[i].key, float(flow[i])) for i in shown if flow[i] > 0
        )


def _add(
    graph: nx.Graph,
    names: list[str],
    is_candidate: Array,
    scores: Array,
    edges: Array,
    only: Collection[str] | None,
) -> None:
    shown = ~is_candidate | [only is None or name in only for name in names]
    for i in np.flatnonzero(shown).tolist():
        role = "candidate" if is_candidate[i] else "context"
        graph.add_node(names[i], role=role, centrality=float(scores[i]))
    tails, heads = np.nonzero(edges * np.outer(shown, shown))
    weighted = zip(tails.tolist(), heads.tolist(), edges[tails, heads].tolist(), strict=True)
    graph.add_weighted_edges_from((names[a], names[b], weight) for a, b, weight in weighted)
