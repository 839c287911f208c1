"""The paper's equations and the graph of senses, against networkx and figures worked by hand."""

from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest

from lexdb.senses import graph as senses
from lexdb.similarity.relatedness import dsim
from lexdb.storage.profiles import TIE
from lexdb.substitution.paper import centrality
from lexdb.substitution.reading import analyse
from lexdb.support.runs import Runs


def random_edges(seed):
    random = np.random.default_rng(seed)
    size = random.integers(1, 30)
    edges = random.random((size, size)) * (random.random((size, size)) < random.random())
    np.fill_diagonal(edges, 0)
    return edges, random.random(size) + 0.01


def networkx_pagerank(graph, bias=None):
    return nx.pagerank(graph, personalization=bias, tol=1e-13, max_iter=1000)


@pytest.mark.parametrize("seed", range(25))
def test_centralities_equal_networkx(seed):
    edges, bias = random_edges(seed)
    graph = nx.from_numpy_array(edges, create_using=nx.DiGraph)
    assert centrality.pagerank(edges) == pytest.approx(list(networkx_pagerank(graph).values()))
    biased = networkx_pagerank(graph, dict(enumerate(bias)))
    assert centrality.pagerank(edges, bias) == pytest.approx(list(biased.values()))
    degrees = [graph.in_degree(v, "weight") - graph.out_degree(v, "weight") for v in graph]
    assert centrality.degree(edges, is_directed=True) == pytest.approx(degrees)


def test_an_edge_runs_from_the_rarer_word_and_a_tie_from_the_later():
    joint = np.array([[2, 2, 1], [2, 8, 0], [1, 0, 2]])
    edges = centrality.directed(dsim(joint, np.full((3, 3), 0.5)))
    assert edges.tolist() == [[0, 0.5, 0], [0, 0, 0], [0.25, 0, 0]]


@pytest.mark.parametrize("direction", ["directed", "undirected", "reversed"])
@pytest.mark.parametrize("measure", ["esa", "lsa"])
def test_scores_are_the_pagerank_of_the_graph_handed_out(small, direction, measure):
    query = ("The bright student left school.", "bright")
    options = {
        "method": "pagerank",
        "graph": direction,
        "similarity": measure,
        "sources": "wordnet",
    }
    graph = small.graph(*query, **options)
    assert "bright" not in graph
    assert graph.nodes["student"]["role"] == "context"
    ranks, found = networkx_pagerank(graph), small.substitute(*query, **options).substitutes
    assert [s.score for s in found] == pytest.approx([ranks[s.lemma] for s in found], abs=1e-6)
    assert len(found) > 3


def test_edges_are_the_larger_dsim(small):
    graph = small.graph("The bright student left school.", "bright", method="degree")
    assert graph.number_of_edges() > 3
    for a, b, weight in graph.edges(data="weight"):
        pair = small.similarity(a, b)
        assert weight == pytest.approx(pair.dsim, abs=1e-6)
        assert pair.dsim >= pair.dsim_reverse


def three_words():
    """The target (10) and word 20 have two senses each, and word 30 has one.

    The first senses of 10 and 20 are tied to each other's words. The second of 10 is tied to 30.
    """
    words = [
        senses.Tied(np.array(shares, "f4"), np.array(ties, TIE))
        for shares, ties in (
            ([0.5, 0.5], [(20, 0, 0.25), (30, 1, 0.5), (99, 1, 0.5)]),
            ([0.75, 0.25], [(10, 0, 0.25), (30, 1, 0.125)]),
            ([1], []),
        )
    ]
    ids, weights = np.array([10, 20, 30]), np.array([0, 0.6, 0.4])
    graph = senses.SenseGraphs(Runs([3]), words, np.arange(3), ids, weights)
    edges = np.zeros((5, 5))
    edges[graph.tails, graph.heads] = graph.edges
    return SimpleNamespace(edges=edges, bias=graph.bias, received=graph.received)


def test_a_word_points_to_the_senses_that_are_tied_to_it():
    graph = three_words()
    assert graph.bias == pytest.approx([0, 0, 0.45, 0.15, 0.4])
    assert np.argwhere(graph.edges).tolist() == [[0, 2], [1, 2], [2, 0], [3, 0], [4, 1], [4, 3]]
    assert graph.edges[2, 0] > graph.edges[3, 0]  # Only the first of these is tied back.
    assert graph.edges[4, 1] == pytest.approx(4 * graph.edges[4, 3])
    assert graph.edges.sum(axis=1).max() < 1


def test_received_rank_is_the_start_of_the_series_of_personalised_pagerank(monkeypatch):
    edges, bias, received = vars(three_words()).values()
    steps = range(1, senses._STEPS + 1)
    series = sum(bias @ np.linalg.matrix_power(senses.DAMPING * edges, k) for k in steps)
    assert received == pytest.approx(series, abs=1e-6)

    # networkx lets no rank leak, so one more vertex takes what leaks, and keeps it.
    graph = nx.from_numpy_array(edges, create_using=nx.DiGraph)
    graph.add_weighted_edges_from((v, "leak", 1 - row.sum()) for v, row in enumerate(edges))
    graph.add_edge("leak", "leak")
    ranks = nx.pagerank(graph, senses.DAMPING, dict(enumerate(bias)), max_iter=1000, tol=1e-13)
    whole = np.array([ranks[v] for v in range(len(bias))]) / (1 - senses.DAMPING) - bias
    assert (received < whole + 1e-6).all()
    monkeypatch.setattr(senses, "_STEPS", 200)
    assert three_words().received == pytest.approx(whole, abs=1e-5)


def with_role(graph, role):
    return {v: data["centrality"] for v, data in graph.nodes(data=True) if data["role"] == role}


BANK = "She paid the money into her account at the bank.", "bank"


def test_context_points_to_senses_and_senses_to_their_substitutes(starter):
    found = starter.substitute(*BANK).substitutes
    graph = starter.graph(*BANK, only=[s.lemma for s in found])
    roles = dict(graph.nodes(data="role"))
    assert {(roles[a], roles[b]) for a, b in graph.edges} == {
        ("context", "sense"),
        ("sense", "candidate"),
    }
    scores = {s.lemma: s.score for s in found}
    assert with_role(graph, "candidate") == pytest.approx(scores, abs=1e-6)
    for s in found:
        assert list(graph.predecessors(s.lemma)) == [s.sense]
        assert graph.nodes[s.sense]["label"] == s.label
        assert graph.edges[s.sense, s.lemma]["weight"] == pytest.approx(s.score, abs=1e-6)
    chances = {sense.key: sense.probability for sense in starter.senses(*BANK).senses}
    shown = with_role(graph, "sense")
    assert shown == pytest.approx({key: chances[key] for key in shown}, abs=1e-6)
    assert set(shown) == {*list(chances)[:3], *(s.sense for s in found)}


def test_a_context_edge_carries_the_rank_that_the_word_passes_on(starter, monkeypatch):
    monkeypatch.setattr(senses, "_STEPS", 200)  # The series has to settle for the sums to agree.
    graph = starter.graph(*BANK)
    with starter._session() as engine:
        target = analyse(engine.vocabulary, BANK[0], BANK[0].index("bank"), len(BANK[0]) - 1)
        known, _, choices, _ = engine.substituter.blended([target])[0].sensed
    received = {sense.key: choices.graphs.of_targets()[i] for i, sense in enumerate(known)}
    passed = {key: graph.in_degree(key, "weight") for key in with_role(graph, "sense")}
    assert passed == pytest.approx({key: received[key] for key in passed}, abs=1e-5)
    assert sum(passed.values()) > 0.01


def test_the_sentence_moves_rank_between_senses(starter):
    money, river = starter.graph(*BANK), starter.graph("We fished from the river bank.", "bank")
    firm, slope = "bank%1:14:00::", "bank%1:17:01::"
    assert money.in_degree(firm, "weight") > money.in_degree(slope, "weight")
    assert river.in_degree(slope, "weight") > river.in_degree(firm, "weight")
    assert river.nodes[slope]["centrality"] > money.nodes[slope]["centrality"]


def test_a_chosen_sense_has_all_the_probability(starter):
    chances = with_role(starter.graph(*BANK, sense="bank%1:17:01::"), "sense")
    assert {key: chance for key, chance in chances.items() if chance} == {"bank%1:17:01::": 1}


def test_a_context_word_is_one_vertex_however_often_it_occurs(small):
    graph = small.graph("A clever student met a bright student.", "bright")
    context = with_role(graph, "context")
    assert {"student", "clever (context)"} <= set(context)
    assert sum(context.values()) == pytest.approx(1)
    assert graph.nodes["clever"]["role"] == "candidate"


def test_the_graph_has_only_the_candidates_of_the_sources_asked_for(small):
    def candidates(**options):
        return set(with_role(small.graph("A bright boy.", "bright", **options), "candidate"))

    assert candidates(sources="wordnet,moby", min_sources=2) == {"luminous", "clever"}
    assert candidates() > {"luminous", "clever"}


@pytest.mark.parametrize(
    ("sources", "least", "expected"),
    [
        ("wordnet", 1, {"shining", "luminous", "clever", "smart"}),
        ("wordnet,moby", 1, {"shining", "luminous", "clever", "smart", "radiant", "dull"}),
        ("wordnet,moby", 2, {"luminous", "clever"}),
    ],
)
def test_sources_combine(small, sources, least, expected):
    result = small.substitute(
        "A bright boy.", "bright", method="degree", sources=sources, min_sources=least
    )
    assert {s.lemma for s in result.substitutes} == expected
