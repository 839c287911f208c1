"""Propose descriptors for some topics, and choose the best by the weights."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description.claims import Claims
from lexdb.loaders.derive.description.labels import kinds
from lexdb.loaders.derive.description.placing import places_of
from lexdb.loaders.derive.description.signals import OF_TOPICS, OF_WORDS, SIGNALS
from lexdb.loaders.derive.description.signals.agreement import Scored
from lexdb.loaders.derive.description.signals.pairs import Proposals
from lexdb.loaders.derive.description.signals.patterns import SORTS
from lexdb.loaders.derive.description.signals.similar import Borrowed
from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.loaders.derive.description.vetoes import Vetoes
from lexdb.storage.codes import KINDS
from lexdb.support.arrays import Array, ranks, top
from lexdb.support.sparse import Matrix, matrix, row_numbers, sample, transposed, with_values
from lexdb.support.weights import WeightsByPos, for_each_pos, weighted_sum

# All of these were set by eye.
_POOL = (160, 130, 130, 60)  # descriptors proposed for a topic of each sort
_GAIN, _BORROWED_GAIN = 10, 100  # a signal is ln(1 + gain * evidence)
_PEAK_PRIOR = 3  # added to a topic's largest count, so that one sighting is not strong evidence
_LEAST_ROUGH_WEIGHT = 0.1  # lets a signal with a negative weight still propose descriptors
_HARVESTED_BONUS = 0.2  # added to the rough score of a pair that was seen in a frame
_OBSCURE = 2.5  # taken from the score of a rare phrase, which only a frame can propose
_CROWDING = 0.2  # taken from that of a class, for each class after the first that is above it
_LEAD = 0.01  # by which the class of a name is put ahead
_RARE_KIND_DIVISOR = 8  # each rare kind may add an eighth to the length of a list
_RARE_KINDS = [KINDS.index(n) for n in ("broader", "instance", "metaphor", "subject", "manner")]
_TOPICS_AT_ONCE = 2000


class Pool(NamedTuple):
    """Parallel arrays, with an entry for each descriptor that is proposed."""

    rows: Array  # indexes into the topics that were asked for
    descriptors: Array
    signals: dict[str, Array]

    def where(self, keep: Array) -> "Pool":
        at = np.flatnonzero(keep)  # for so many arrays, places are several times as fast as a mask
        signals = {name: values.take(at) for name, values in self.signals.items()}
        return Pool(self.rows[at], self.descriptors[at], signals)


class Ranked(NamedTuple):
    pool: Pool  # the descriptors that were kept
    kinds: Array
    shares: Array  # of the topic's score


class Ranker:
    """Holds all the evidence, so that descriptors can be ranked under any weights.

    Its methods take topics that are all of one sort, as `blocks` gives them.
    """

    def __init__(self, topics: Topics, weights: WeightsByPos) -> None:
        self.topics, self.roles, self.weights = topics, topics.roles, weights
        self._of_words: dict[str, Matrix] = {}
        self._of_topics: dict[str, Matrix] = {}
        for evidence, sources in ((self._of_words, OF_WORDS), (self._of_topics, OF_TOPICS)):
            for source in sources:
                evidence |= SIGNALS.compute(source(topics))
        self._totals = _Totals(self._of_words | self._of_topics)
        self._used = transposed(topics.shares)
        self._vetoes = Vetoes(topics, self._used)

    def blocks(self, ids: Array) -> list[Array]:
        """Split some topics into blocks of one sort, which are small enough to rank at once."""
        by_sort = (ids[self.topics.sorts[ids] == sort] for sort in Sort)
        step = _TOPICS_AT_ONCE
        return [own[i : i + step] for own in by_sort for i in range(0, len(own), step)]

    def _evidence(self, ids: Array, sort: Sort, claims: Claims) -> dict[str, Matrix]:
        nothing = np.zeros(len(claims.words), int)  # no word has the id 0
        rows = {
            name: evidence[claims.words if sort in SORTS.get(name, Sort) else nothing]
            for name, evidence in self._of_words.items()
        }
        divided = claims.divided(rows, of_any_pos=rows.keys() - SORTS.keys())
        return divided | {name: evidence[ids] for name, evidence in self._of_topics.items()}

    def pool(self, ids: Array, borrowed: Borrowed | None) -> Pool:
        """Some topics' likeliest descriptors. `borrowed` is what `Lender` gives for them."""
        roles, topics, sort = self.roles, self.topics, Sort(self.topics.sorts[ids[0]])
        claims = Claims(topics, ids, self._used[ids])
        cells = self._evidence(ids, sort, claims)
        nothing = matrix(ids[:0], ids[:0], 0, (len(ids), roles.corpora.size))
        cells |= SIGNALS.compute(borrowed or Borrowed._make([nothing] * len(Borrowed._fields)))
        scaled = {name: _scaled(name, evidence) for name, evidence in cells.items()}
        rough: Matrix = sum(
            values * (max(self.weights[name][sort], 0) + _LEAST_ROUGH_WEIGHT)
            for name, values in scaled.items()
        )
        rough.sort_indices()
        rows, others = row_numbers(rough), rough.indices
        in_frames = cells["frames.seen"] + cells["web.seen"] + cells["frames.instance"]
        sightings = sample(in_frames, rows, others)
        is_sure = sightings > roles.is_large  # one sighting in a large corpus may be a misreading
        keep = roles.usable[others] | is_sure & ~roles.withheld[others]
        keep &= self._vetoes.allows(ids, rows, others)
        rows, others = rows[keep], others[keep]
        keep = top(rows, rough.data[keep] + (sightings[keep] > 0) * _HARVESTED_BONUS, _POOL[sort])
        rows, others = rows[keep], others[keep]

        signals = {name: sample(values, rows, others) for name, values in scaled.items()}
        places = places_of(topics, ids)
        proposals = Proposals(topics, ids, rows, others, cells, self._totals, places, claims)
        signals |= SIGNALS.compute(proposals)
        pool = Pool(rows, others, signals | SIGNALS.compute(Scored(signals)))
        return pool.where(self._vetoes.is_borne_out(ids[rows], others, Scored(signals), sort))

    def best(self, ids: Array, borrowed: Borrowed | None, sizes: Array) -> Ranked:
        """The top of each topic's pool."""
        pool, sort = self.pool(ids, borrowed), Sort(self.topics.sorts[ids[0]])
        scores = weighted_sum(pool.signals, for_each_pos(self.weights)[sort])
        kind = kinds(pool.signals, sort, self.roles.language)
        scores -= _OBSCURE * ~self.roles.usable[pool.descriptors]
        scores[self._vetoes.repeats(pool.rows, pool.descriptors, scores)] = -np.inf
        places = ranks(pool.rows * len(KINDS) + kind, scores)
        scores -= _CROWDING * np.maximum(places - 1, 0) * (kind == KINDS.index("broader"))
        if sort == Sort.NAME:
            _lead_with_class(pool, scores)
        # Each rare kind has a few places, so that asking for it finds something.
        keep = np.isin(kind, _RARE_KINDS) & (places < sizes[pool.rows] // _RARE_KIND_DIVISOR)
        keep = (keep | top(pool.rows, scores, sizes)) & np.isfinite(scores)
        pool, powers = pool.where(keep), np.exp(scores[keep].astype(np.float64))
        return Ranked(pool, kind[keep], powers / np.bincount(pool.rows, powers)[pool.rows])


def _lead_with_class(pool: Pool, scores: Array) -> None:
    """What a name is comes first, so the best of the classes in its article gets the top score."""
    is_class = (pool.signals["article.class"] > 0) & np.isfinite(scores)
    leads = is_class & (ranks(pool.rows, np.where(is_class, scores, -np.inf)) == 0)
    highest = np.full(pool.rows.max(initial=0) + 1, -np.inf)
    np.maximum.at(highest, pool.rows, scores)
    scores[leads] = highest[pool.rows[leads]] + _LEAD


class _Totals(dict[str, Array]):
    """The ln of how much of some evidence each descriptor has, worked out when it is first read."""

    def __init__(self, evidence: Mapping[str, Matrix]) -> None:
        self._evidence = evidence

    def __missing__(self, name: str) -> Array:
        return self.setdefault(name, np.log1p(self._evidence[name].sum(axis=0)))


def _scaled(name: str, evidence: Matrix) -> Matrix:
    """Damp some evidence. Counts are first divided by the largest that their topic has."""
    group = name.partition(".")[0]
    is_count = group not in ("wordnet", "similar")
    peak = np.zeros(evidence.shape[0], np.float32)
    np.maximum.at(peak, rows := row_numbers(evidence), evidence.data)
    gain = _BORROWED_GAIN if group == "similar" else _GAIN
    divisor = peak[rows] + _PEAK_PRIOR if is_count else 1
    return with_values(evidence, np.log1p(evidence.data / divisor * gain))
