"""Fit the weights of description to feature norms."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.database.writer import writing
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description.borrowing import Lender
from lexdb.loaders.derive.description.ranker import Ranker
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.store import store_ranked
from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.loaders.derive.description.weights import SETTING, starting_weights
from lexdb.loaders.refreshing import has_starter
from lexdb.loaders.training import feature_norms
from lexdb.loaders.training.fitting import Example, fit_softmax
from lexdb.storage.figures import read_figures
from lexdb.support.progress import progress
from lexdb.support.weights import Weights, WeightsByPos

# All of these were set by eye.
_PENALTY = 1.5  # on the squared weights
_OF_FIRST = 0.2  # how much it counts besides that the first descriptor is a good one
_ROUNDS = 2  # the pools, and the descriptors borrowed from similar words, depend on the weights
# The least that a fit may give a signal. Norms of concrete nouns alone would undervalue the frames,
# which are most of what a small corpus or a harvest has. They would also let parts crowd out the
# qualities that say what a thing is like.
LEAST_WEIGHTS = {
    "descriptor.adjective": -0.7,
    "frames.class": 0.25,
    "frames.quality": 0.7,
    "frames.likeness": 0.1,
    "frames.instance": -0.4,
    "patterns.is": 0,
    "patterns.class_head": 0,
}
# The same for one language. Norms seldom list a simile, such as 林檎のような頬.
_LEAST_FOR = {"ja": {"descriptor.set_simile": 3}}


def refit_descriptors(db: Path, files: Sequence[Path], every: bool = False) -> WeightsByPos:
    """Fit to half of each file of norms, or to `every` concept, and rank the descriptors afresh."""
    norms: feature_norms.Norms = {}
    for read in map(feature_norms.read_norms, files):
        norms |= read if every else feature_norms.halves(read)["fitted"]
    with writing(db) as writer:
        corpora, figures = CorpusCounts(writer), read_figures(writer.db)
        if figures is None or has_starter(writer):
            raise InputError("Fit descriptors on a full database: the starter lacks the counts.")
        ranker = Ranker(Topics(WordRoles(writer, corpora, figures)), starting_weights(writer))
        with progress("Fitting"):
            for _ in range(_ROUNDS):
                ranker.weights = _fitted(ranker, list(examples(ranker, norms)))
        writer.set(SETTING, json.dumps(ranker.weights))
        store_ranked(writer, ranker)
    return ranker.weights


def _fitted(ranker: Ranker, found: Sequence[tuple[Sort, Example]]) -> WeightsByPos:
    """A sort of topic that the norms lack keeps its weights."""
    weights, least = ranker.weights, LEAST_WEIGHTS | _LEAST_FOR.get(ranker.roles.language.code, {})
    by_sort = [_fit([each for own, each in found if own == sort], least) for sort in Sort]
    return {
        name: [by_sort[sort].get(name, weight) for sort, weight in enumerate(weights[name])]
        for name in sorted(weights)
    }


def _fit(found: Sequence[Example], least: Weights) -> Weights:
    scale = len(found) / max(sum(example.importance for example in found), 1e-9)
    scaled = [example._replace(importance=example.importance * scale) for example in found]
    return fit_softmax(scaled, _PENALTY, least, _OF_FIRST)


def topics_of(topics: Topics, norms: feature_norms.Norms) -> dict[int, str]:
    """The likeliest topic of each concept, which may be stored in lower case or as its lemma."""
    ids, shares, found = topics.roles.corpora.ids, topics.shares, {}
    for concept in norms:
        for spelling in (concept, concept[0].lower() + concept[1:], feature_norms.head(concept)):
            word = topics.roles.standard[ids.get(spelling, 0)]
            own = slice(*shares.indptr[word : word + 2])
            if own.stop > own.start:
                found[int(shares.indices[own][shares.data[own].argmax()])] = concept
                break
    return found


def examples(ranker: Ranker, norms: feature_norms.Norms) -> Iterator[tuple[Sort, Example]]:
    """Each concept's pool. A descriptor's merit is the square root of how many people gave it.

    A concept's importance is likewise the square root of all that people gave for it.
    """
    spelled, lender = ranker.roles.corpora.words, Lender(ranker)
    concepts = topics_of(ranker.topics, norms)
    for ids in ranker.blocks(np.array(sorted(concepts), int)):
        rows, others, signals = ranker.pool(ids, lender.lend(ids))
        for i, topic in enumerate(ids.tolist()):
            own, features = slice(*rows.searchsorted([i, i + 1])), norms[concepts[topic]]
            people = [features.get(feature_norms.head(spelled[other]), 0) for other in others[own]]
            values = {name: each[own] for name, each in signals.items()}
            example = Example(values, np.sqrt(people), sum(features.values()) ** 0.5)
            yield Sort(ranker.topics.sorts[topic]), example
