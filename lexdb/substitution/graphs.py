"""A query's graph, as networkx has it.

A vertex has a `role` (candidate, context or sense) and a `centrality`; an edge has a `weight`.
"""

from collections.abc import Collection

import networkx as nx
import numpy as np

from lexdb.substitution.options import Options
from lexdb.substitution.substituter import Substituter
from lexdb.substitution.target import Target


def query_graph(
    substituter: Substituter, target: Target, options: Options, only: Collection[str] | None
) -> nx.Graph:
    graph = nx.Graph() if options.graph == "undirected" else nx.DiGraph()
    if target.refusal is None and target.pos is not None:
        store = substituter.store
        if only is not None:  # vertices have the standard spelling
            only = {
                store.word_of(store.standard.get(word, word)) for word in map(store.id_of, only)
            }
        if options.method == "blend":
            _add_sense_graph(graph, substituter, target)
        else:
            _add_paper_graph(graph, substituter, target, options, only)
        if only is not None:
            roles = list(graph.nodes(data="role"))
            graph.remove_nodes_from(v for v, role in roles if role == "candidate" and v not in only)
    return graph


def _add_paper_graph(
    graph: nx.Graph,
    substituter: Substituter,
    target: Target,
    options: Options,
    only: Collection[str] | None,
) -> None:
    ranked = substituter.graph(target, options)
    if ranked is None:
        return
    names = list(map(substituter.store.word_of, ranked.words))
    for name, offered, score in zip(
        names, ranked.is_candidate, ranked.scores.tolist(), strict=True
    ):
        graph.add_node(name, role="candidate" if offered else "context", centrality=score)
    shown = ~ranked.is_candidate | [only is None or name in only for name in names]
    tails, heads = np.nonzero(ranked.edges * np.outer(shown, shown))
    edges = zip(tails.tolist(), heads.tolist(), ranked.edges[tails, heads].tolist(), strict=True)
    graph.add_weighted_edges_from((names[a], names[b], weight) for a, b, weight in edges)


def _add_sense_graph(graph: nx.Graph, substituter: Substituter, target: Target) -> None:
    """Vertices also have a `bias`: PageRank with it as the personalisation gives `centrality`."""
    scored, store = substituter.blended(target), substituter.store
    if scored is None or store.layout is None:
        return
    layout, senses = store.layout, scored.shortlist.graph
    candidates = list(map(store.word_of, scored.shortlist.words.tolist()))
    context = [store.word_of(word) for word in layout.word[scored.context].tolist()]
    context = [f"{word} (context)" if word in candidates else word for word in context]
    labels = [
        f"{i}: "
        + ", ".join(candidates[j] for j in np.argsort(-edges, kind="stable")[:2] if edges[j])
        for i, edges in enumerate(senses.to_candidates, 1)
    ]
    vectors = layout.topics(layout.vector[scored.context])
    ranks = senses.ranks(vectors, scored.context_bias, scored.candidate_bias)
    total = sum(float(part.sum()) for part in ranks)
    biases = (scored.context_bias, np.zeros(len(labels)), scored.candidate_bias)
    layers = zip(
        ("context", "sense", "candidate"), (context, labels, candidates), ranks, biases, strict=True
    )
    for role, names, rank, bias in layers:
        for name, value, start in zip(names, rank.tolist(), bias.tolist(), strict=True):
            before = graph.nodes.get(name, {"centrality": 0, "bias": 0})
            graph.add_node(
                name,
                role=role,
                centrality=before["centrality"] + value / total,
                bias=before["bias"] + start,
            )
    for tails, heads, weights in (
        (context, labels, senses.from_context(vectors)),
        (labels, candidates, senses.to_candidates),
        (candidates, labels, senses.from_candidates),
    ):
        graph.add_weighted_edges_from(
            (tails[a], heads[b], float(weights[a, b])) for a, b in np.argwhere(weights).tolist()
        )
