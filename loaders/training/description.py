"""Fit the weights of description to feature norms."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.database.writer import writing
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description.borrowing import borrowed_descriptors
from lexdb.loaders.derive.description.ranker import Ranker
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.store import store_descriptors
from lexdb.loaders.derive.description.weights import SETTING, starting_weights
from lexdb.loaders.refreshing import has_starter
from lexdb.loaders.training import feature_norms
from lexdb.loaders.training.fitting import Example, fit_softmax
from lexdb.storage.figures import read_figures
from lexdb.support.arrays import Array
from lexdb.support.progress import progress
from lexdb.support.weights import Weights

# All of these were set by eye.
_PENALTY = 2.0  # on the squared weights
_ROUNDS = 2  # the descriptors borrowed from similar words depend on the weights
# The least that a fit may give a signal. Norms of concrete nouns alone would undervalue the frames,
# which are most of what a name, a small corpus or a harvest has. They would also let parts crowd
# out the qualities that say what a thing is like.
LEAST_WEIGHTS = {
    "descriptor.adjective": -0.7,
    "frames.class": 0.25,
    "frames.quality": 0.7,
    "frames.likeness": 0.1,
    "frames.instance": -0.4,
    "patterns.is": 0,
    "patterns.class_head": 0,
}
# The same for the further signals. Norms seldom list a simile, such as 林檎のような頬.
LEAST_FURTHER_WEIGHTS = {"descriptor.set_simile": 3}


def refit_descriptors(db: Path, norms_file: Path, every: bool = False) -> Weights:
    """Fit to half of some feature norms, or to `every` one, and rank the descriptors afresh."""
    norms = feature_norms.read_norms(norms_file)
    wanted = norms if every else feature_norms.halves(norms)["fitted"]
    with writing(db) as writer:
        corpora, figures = CorpusCounts(writer), read_figures(writer.db)
        if figures is None or has_starter(writer):
            raise InputError("Fit descriptors on a full database: the starter lacks the counts.")
        ranker = Ranker(WordRoles(writer, corpora, figures), starting_weights(writer))
        concepts = np.unique([writer.ids.get(concept, 0) for concept in wanted])
        concepts = concepts[concepts > 0]
        with progress("Fitting"):
            for _ in range(_ROUNDS):
                examples = list(_examples(ranker, concepts, wanted))
                fitted = fit_softmax(examples, _PENALTY, LEAST_WEIGHTS | LEAST_FURTHER_WEIGHTS)
                ranker.weights = dict(sorted({**ranker.weights, **fitted}.items()))
        writer.set(SETTING, json.dumps(ranker.weights))
        store_descriptors(writer, corpora, figures)
    return ranker.weights


def _examples(ranker: Ranker, concepts: Array, norms: feature_norms.Norms) -> Iterator[Example]:
    """Each concept's pool. A descriptor's merit is the square root of how many people gave it."""
    spelled = ranker.roles.corpora.words
    words, others, signals = ranker.pool(concepts, borrowed_descriptors(ranker, concepts))
    for i, concept in enumerate(concepts.tolist()):
        own = slice(*words.searchsorted([i, i + 1]))
        features = norms[spelled[concept]]
        people = [features.get(feature_norms.head(spelled[other]), 0) for other in others[own]]
        yield Example({name: values[own] for name, values in signals.items()}, np.sqrt(people))
