"""The paper's PageRank, against networkx."""

import time

import networkx as nx
import numpy as np

import lexdb
from benchmarks.peers.run import Run, report
from lexdb.substitution.options import Options
from lexdb.substitution.paper import ranking
from lexdb.substitution.reading import analyse


def pagerank(run: Run) -> None:
    """Both start from the same cosines and joint counts, make the edges, and rank them."""
    targets = run.targets[: run.scaled(100)]
    options, ours, theirs = Options(method="pagerank"), 0.0, 0.0
    with lexdb.open()._session() as engine:
        substituter = engine.substituter
        for target in targets:
            found = substituter.graph(analyse(substituter.vocabulary, **target), options)
            if found is None:
                continue
            cosines, joint = (
                substituter.related.esa(found.words),
                substituter.related.joint_documents(found.words),
            )
            began = time.perf_counter()
            ranks = ranking.rank_vertices(cosines, joint, found.in_context, options)[1]
            ours += time.perf_counter() - began
            began = time.perf_counter()
            graph = nx.from_numpy_array(found.edges, create_using=nx.DiGraph)
            expected = nx.pagerank(graph)
            theirs += time.perf_counter() - began
            np.testing.assert_allclose(ranks, list(expected.values()), atol=1e-3)
    report(
        "The paper's PageRank, a graph; networkx",
        1000 * ours / len(targets),
        1000 * theirs / len(targets),
        "ms",
    )
