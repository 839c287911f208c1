"""The DSim algorithm of Sinha and Mihalcea (2011): candidates, graph, centrality."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from lexdb.errors import QueryError
from lexdb.similarity.relatedness import Relatedness, dsim
from lexdb.storage.codes import ANY_POS
from lexdb.substitution.options import Options
from lexdb.substitution.paper import centrality
from lexdb.support.arrays import Array
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# A random jump is this many times as likely to land on a context word. The paper gives no figure.
CONTEXT_BIAS = 3.0
SYNONYM_KINDS = ("wordnet", "thesaurus", "terms", "dictionary", "distributional")


class Graph(NamedTuple):
    words: list[int]  # in alphabetical order
    is_candidate: Array
    in_context: Array
    edges: Array
    scores: Array


def voters(vocabulary: Vocabulary, names: Sequence[str] | None) -> list[list[int]]:
    """The source ids behind each name. The name of a kind takes all its sources as one."""
    known = [
        row
        for row in vocabulary.all("SELECT id, name, kind FROM sources")
        if row[2] in SYNONYM_KINDS
    ]
    if not names:
        return [[source] for source, _, _ in known]
    found = []
    for name in dict.fromkeys(names):
        found.append([source for source, *labels in known if name in labels])
        if not found[-1]:
            choices = dict.fromkeys(label for row in known for label in row[1:])
            raise QueryError(f"There is no source named {name!r}. Use: {', '.join(choices)}.")
    return found


def candidates(vocabulary: Vocabulary, target: Target, options: Options) -> list[int]:
    """The synonyms that at least `min_sources` of the sources agree on."""
    groups = voters(vocabulary, options.sources)
    if options.min_sources > max(len(groups), 1):
        raise QueryError(f"--min-sources is more than the {len(groups)} sources. Lower it.")
    figures = vocabulary.counts.figures
    if figures is None:
        return []
    spellings = {target.word, vocabulary.variant.get(target.word, target.word)}
    votes: dict[int, int] = {}
    for group in groups:
        offered = {
            vocabulary.standard.get(synonym, synonym)
            for source in group
            for word in spellings
            for synonym, pos in vocabulary.all(
                "SELECT synonym_id, pos FROM synonym_links WHERE source_id = ? AND word_id = ?",
                source,
                word,
            )
            if pos == target.pos or (pos == ANY_POS and figures.can_be(synonym, target.pos))
        }
        for synonym in offered - spellings:
            votes[synonym] = votes.get(synonym, 0) + 1
    word = vocabulary.word_of(target.word)
    return [
        synonym
        for synonym, count in votes.items()
        if count >= options.min_sources
        and not vocabulary.wrong_pairs.has(word, vocabulary.word_of(synonym))
    ]


def rank(
    vocabulary: Vocabulary,
    related: Relatedness,
    target: Target,
    offered: Collection[int],
    options: Options,
) -> Graph:
    lemmas = map(vocabulary.lemma_of, target.left + target.right)
    context = {vocabulary.standard.get(word, word) for word in lemmas} - {0, target.word}
    words = sorted(context.union(offered), key=vocabulary.word_of)
    if len(words) > options.max_vertices:
        raise QueryError(
            f"The graph would have {len(words):,} vertices, over the limit of "
            f"{options.max_vertices:,}. Use fewer --sources, or raise --min-sources."
        )
    cosines = related.lsa(words) if options.similarity == "lsa" else related.esa(words)
    joint = None if options.graph == "undirected" else related.joint_documents(words)
    in_context = np.isin(words, list(context))
    edges, scores = rank_vertices(cosines, joint, in_context, options)
    return Graph(words, np.isin(words, list(offered)), in_context, edges, scores)


def rank_vertices(
    cosines: Array, joint: Array | None, in_context: Array, options: Options
) -> tuple[Array, Array]:
    """The edges, and the centrality of each vertex. The graph is undirected without `joint`."""
    if joint is None:
        edges = centrality.undirected(cosines)
    else:
        edges = centrality.directed(dsim(joint, cosines))
        edges = edges.T if options.graph == "reversed" else edges
    if options.method == "degree":
        return edges, centrality.degree(edges, is_directed=joint is not None)
    bias = np.where(in_context, CONTEXT_BIAS, 1) if options.method == "biased-pagerank" else None
    return edges, centrality.pagerank(edges, bias).round(12)  # so that ties are ties
