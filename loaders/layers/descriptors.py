"""Mix descriptors from the user's sources into the starter's, by the amount of evidence."""

import numpy as np

from lexdb.loaders.database import sources
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.store import Descriptors, insert_descriptors, ranked
from lexdb.loaders.derive.description.weights import weights_of
from lexdb.loaders.derive.iwf import store_iwf
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.codes import BASES, SCALE
from lexdb.storage.columns import among, select
from lexdb.support.arrays import Array

# All of these were set by eye.
_HALF_SURE_OF_TEXT = 20  # the occurrences at which the user's corpora count half of their share
_MOST_SHARE = 0.7  # so that the starter's best descriptors stay in view
_LEAST_SHARE = 0.15  # that they need of a word of the starter's, for it to be ranked again
_MOST_FRAMED = 0.5  # the share of a word's score that its frames can have by themselves
_HALF_SURE_OF_FRAMES = 2  # the sightings at which they have half of that
_HARVESTED = sum(1 << BASES.index(basis) for basis in ("frames", "web"))


class OwnRoles(WordRoles):
    """The words that the user's sources speak of, and how much those count for each."""

    least_closeness = 0.3  # a user's corpus may have few nouns, and none of them close

    def __init__(self, layer: Layer) -> None:
        self._layer, db = layer, layer.writer.db
        every = layer.joining_forms(CorpusCounts(layer.writer))
        super().__init__(layer.writer, every, layer.figures, layer.corpora)
        self.settled = np.zeros(self.corpora.size, bool)
        self.settled[select(db, "word_id", "ranked_descriptors WHERE rank = 1")[0]] = True

    def worth_describing(self, common: Array) -> Array:
        own = self._layer.corpora
        seen = own.weighted_occurrences(own.unweighted)
        share = _MOST_SHARE * own.occurrences / np.maximum(self.corpora.occurrences, 1)
        self.of_text: Array = share * seen / (seen + _HALF_SURE_OF_TEXT)
        return np.asarray(common & (self.of_text >= _LEAST_SHARE))


def merge_iwf(layer: Layer) -> None:
    if layer.sources("NOT frozen AND kind IN ('corpus', 'web')"):
        store_iwf(layer.writer, CorpusCounts(layer.writer))


def merge_descriptors(layer: Layer) -> None:
    if not layer.sources("NOT frozen AND kind IN ('corpus', 'concepts', 'web')"):
        return
    db, roles = layer.writer.db, OwnRoles(layer)
    own = ranked(roles, weights_of(layer.writer))
    shares = np.zeros(len(roles.of_text))
    np.maximum.at(shares, roles.standard, roles.of_text * (roles.of_text >= _LEAST_SHARE))
    share = np.where(roles.settled[own.words], shares[own.words], 1)
    framed = np.maximum(share, _framed(layer, roles)[own.words])
    scores = own.scores * np.where(own.bases & _HARVESTED, _of_harvested(own, share, framed), share)
    own = Descriptors(*(column[scores > 0] for column in own._replace(scores=scores)))
    changed = f"ranked_descriptors WHERE {among('word_id', np.unique(own.words))}"
    *columns, rank = select(db, "word_id,descriptor_id,kind,basis,score,rank", changed)
    starter = Descriptors(*columns)
    rest = 1 - np.bincount(own.words, own.scores, len(shares)) / SCALE
    # Packing rounded the scores, and ties keep their order.
    starter = starter._replace(scores=(starter.scores - rank / SCALE) * rest[starter.words])
    db.execute(f"DELETE FROM {changed}")
    insert_descriptors(db, Descriptors(*map(np.append, starter, own)))


def _framed(layer: Layer, roles: WordRoles) -> Array:
    """For each word, the share of its score that the frames of the user's sources earn."""
    own = sources.rows_of("expressions", layer.own)
    words, counts = select(layer.writer.db, "word_id,frequency", f"expressions WHERE {own}")
    seen = np.bincount(roles.standard[words], np.log2(1 + counts), len(roles.standard))
    return np.asarray(_MOST_FRAMED * seen / (seen + _HALF_SURE_OF_FRAMES))


def _of_harvested(own: Descriptors, share: Array, framed: Array) -> Array:
    """The factor for a descriptor that was seen in a frame.

    Where the frames earn more than the text does, those descriptors divide the difference.
    """
    total = np.bincount(own.words, own.scores * (own.bases & _HARVESTED > 0))[own.words] / SCALE
    return np.asarray(share + (framed - share) / np.maximum(total, 1e-6))
