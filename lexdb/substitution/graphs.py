"""A query's graph, as networkx has it.

A vertex has a `role` (candidate, context or sense) and a `centrality`; an edge has a `weight`.
A sense is named by its key, and also has a `label`.
"""

from collections.abc import Callable, Collection

import networkx as nx
import numpy as np

from lexdb.substitution.options import Options
from lexdb.substitution.paper import ranking as paper
from lexdb.substitution.substituter import Substituter
from lexdb.support.arrays import Array
from lexdb.text.target import Target

_RIVALS = 3  # Set by eye: this many of the likeliest senses are there even with no candidate.


def query_graph(
    substituter: Substituter, target: Target, options: Options, only: Collection[str] | None
) -> nx.Graph:
    graph = nx.Graph() if options.graph == "undirected" else nx.DiGraph()
    if target.refusal is not None or target.pos is None:
        return graph
    vocabulary = substituter.vocabulary
    # A vertex has the standard spelling.
    wanted = {vocabulary.standard.get(word, word) for word in map(vocabulary.id_of, only or ())}

    def is_shown(word: int) -> bool:
        return (only is None or word in wanted) and (
            options.offensive or not vocabulary.is_offensive_for(target.word, word)
        )

    if options.method == "blend":
        _add_blend(graph, substituter, target, options, is_shown)
    elif ranked := substituter.graph(target, options):
        names = list(map(vocabulary.word_of, ranked.words))
        shown = ~ranked.is_candidate | list(map(is_shown, ranked.words))
        _add(graph, names, ranked.is_candidate, ranked.scores, ranked.edges, shown)
    return graph


def _add_blend(
    graph: nx.Graph,
    substituter: Substituter,
    target: Target,
    options: Options,
    is_shown: Callable[[int], bool],
) -> None:
    """Context words point to senses, and each sense to the candidates that stand for it.

    A candidate's centrality is its score, and a sense's is its probability.
    """
    (scored,), scorer = substituter.blended([target], options.sense), substituter.scorer
    if scored is None or scorer is None:
        return
    vocabulary, (known, chances, choices, use) = substituter.vocabulary, scored.sensed
    if options.sense is not None and known:
        chances = np.eye(len(known))[scored.sensed.place_of(options.sense, target)]
    words, scores = scored.shortlist.words, scored.shares
    kept = np.array(list(map(is_shown, words.tolist())), bool)
    if options.sources or options.min_sources > 1:
        kept &= np.isin(words, paper.candidates(vocabulary, target, options))
    senses = scored.senses[kept].tolist()
    rivals = [i for i in np.argsort(-chances, kind="stable")[:_RIVALS].tolist() if chances[i]]
    shown = sorted({*rivals, *senses}) if known else []

    for word, score, i in zip(words[kept].tolist(), scores[kept].tolist(), senses, strict=True):
        graph.add_node(name := vocabulary.word_of(word), role="candidate", centrality=score)
        if known:
            graph.add_edge(known[i].key, name, weight=score)
    for i in shown:
        key, label = known[i].key, known[i].label
        graph.add_node(key, role="sense", centrality=float(chances[i]), label=label)

    context = scorer.figures.word[scored.sensed.setting.around.rows]
    ranks, flows = choices.graphs.flows(use)
    for word in dict.fromkeys(context.tolist()):
        name, uses = vocabulary.word_of(word), context == word
        if name in graph:
            name = f"{name} (context)"
        share, flow = ranks[uses].sum() / (ranks.sum() or 1), flows[uses].sum(axis=0)
        graph.add_node(name, role="context", centrality=float(share))
        graph.add_weighted_edges_from(
            (name, known[i].key, float(flow[i])) for i in shown if flow[i] > 0
        )


def _add(
    graph: nx.Graph,
    names: list[str],
    is_candidate: Array,
    scores: Array,
    edges: Array,
    shown: Array,
) -> None:
    for i in np.flatnonzero(shown).tolist():
        role = "candidate" if is_candidate[i] else "context"
        graph.add_node(names[i], role=role, centrality=float(scores[i]))
    tails, heads = np.nonzero(edges * np.outer(shown, shown))
    weighted = zip(tails.tolist(), heads.tolist(), edges[tails, heads].tolist(), strict=True)
    graph.add_weighted_edges_from((names[a], names[b], weight) for a, b, weight in weighted)
