"""Mix descriptors from the user's sources into the starter's, by the amount of evidence."""

import numpy as np

from lexdb.loaders.database import sources
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.description.ranker import Ranker
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.store import (
    Descriptors,
    insert_descriptors,
    ranked,
    read_descriptors,
)
from lexdb.loaders.derive.description.topics import Topics
from lexdb.loaders.derive.description.weights import weights_of
from lexdb.loaders.derive.iwf import store_iwf
from lexdb.loaders.layers.described_senses import SenseMerger
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.codes import BASES, SCALE, Pair
from lexdb.storage.columns import among, select
from lexdb.support.arrays import Array

# All of these were set by eye.
_HALF_SURE_OF_TEXT = 20  # the occurrences at which the user's corpora count half of their share
_MOST_SHARE = 0.7  # so that the starter's best descriptors stay in view
_LEAST_SHARE = 0.15  # that they need of a word of the starter's, for it to be ranked again
_OF_ARTICLE = 0.3  # the least share of a word that is the title of one of the user's articles
_MOST_FRAMED = 0.5  # the share of a word's score that its frames can have by themselves
_HALF_SURE_OF_FRAMES = 2  # the sightings at which they have half of that
_HARVESTED = sum(1 << BASES.index(basis) for basis in ("frames", "web"))


class OwnRoles(WordRoles):
    """The words that the user's sources speak of, and how much those count for each."""

    least_closeness = 0.3  # a user's corpus may have few nouns, and none of them close

    def __init__(self, layer: Layer) -> None:
        self._layer, every = layer, layer.joining_forms(CorpusCounts(layer.writer))
        super().__init__(layer.writer, every, layer.figures, layer.corpora)

    def has_ranking(self) -> Array:
        found = np.zeros(self.corpora.size, bool)
        for table in ("ranked_descriptors", "described_senses"):
            found[select(self.db, "word_id", f"{table} WHERE rank = 1")[0]] = True
        return found

    def worth_describing(self, common: Array) -> Array:
        own = self._layer.corpora
        every = np.ones(self.corpora.size, bool)
        mentions = self.corpora.pairs(Pair.MENTION, self.mentioned > 0, every).sum(axis=1)
        share = _MOST_SHARE * np.maximum(own.occurrences, self.mentioned)
        share /= np.maximum(np.maximum(self.corpora.occurrences, mentions), 1)
        seen = np.maximum(own.weighted_occurrences(own.unweighted), self.mentioned)
        self.of_text: Array = share * seen / (seen + _HALF_SURE_OF_TEXT)
        return np.asarray(common & (self.of_text >= _LEAST_SHARE))


def merge_iwf(layer: Layer) -> None:
    if layer.sources("NOT frozen AND kind IN ('corpus', 'web')"):
        store_iwf(layer.writer, CorpusCounts(layer.writer))


def merge_descriptors(layer: Layer) -> None:
    if not layer.sources("NOT frozen AND kind IN ('corpus', 'concepts', 'web')"):
        return
    db, roles = layer.writer.db, OwnRoles(layer)
    topics = Topics(roles)
    own, senses = ranked(Ranker(topics, weights_of(layer.writer)))
    shares = np.zeros(len(roles.of_text))
    np.maximum.at(shares, roles.standard, roles.of_text * (roles.of_text >= _LEAST_SHARE))
    titled = np.append(topics.articles.titles, topics.articles.bases)
    shares[titled] = np.maximum(shares[titled], _OF_ARTICLE)
    merger = SenseMerger(roles, own, senses, shares)
    keys = list(zip(own.words.tolist(), own.senses.tolist(), strict=True))
    share = np.where([key in merger.joined for key in keys], shares[own.words], 1)
    framed = np.maximum(share, _framed(layer, roles)[own.words])
    words, numbers = np.array([merger.targets.get(k, (0, 0)) for k in keys], int).reshape(-1, 2).T
    own = own._replace(words=words, senses=numbers)
    scores = own.scores * np.where(own.bases & _HARVESTED, _of_harvested(own, share, framed), share)
    own = own._replace(scores=scores).where((scores > 0) & (words > 0))

    starter = read_descriptors(db, np.unique(own.words))
    both = Descriptors(*map(np.append, starter, own))
    is_own, lists = np.arange(len(both.words)) >= len(starter.words), both.lists()
    rest = 1 - np.bincount(lists, both.scores * is_own) / SCALE
    db.execute(f"DELETE FROM ranked_descriptors WHERE {among('word_id', np.unique(own.words))}")
    insert_descriptors(db, both._replace(scores=both.scores * np.where(is_own, 1, rest[lists])))
    merger.store()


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
    lists = own.lists()
    total = np.bincount(lists, own.scores * (own.bases & _HARVESTED > 0))[lists] / SCALE
    return np.asarray(share + (framed - share) / np.maximum(total, 1e-6))
