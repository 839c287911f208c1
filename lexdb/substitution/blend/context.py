"""What a signal needs if it looks at the sentence."""

from typing import NamedTuple

import numpy as np

from lexdb.senses.sentence import Setting
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import TAGS_OF_POS, Pair
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, look_up
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These were tuned.
_SMOOTHING = 0.5  # is added to the seen and the expected count of a pair
_UNRECORDED = 3  # the most that a pair is taken to have been seen, if a starter does not have it

# These compare a sentence with the user's corpora, by the sum of its words' `domain` figures.
# They were set by eye, with Python's documentation loaded beside the starter.
_LEAST_DOMAIN = -3  # one word can count against the user's corpora by no more than this
_MOST_OF_TARGET = 2
_GENERAL_BELOW = -0.2  # for each word, and for three more, so that a short sentence is not judged
_GENERAL_PADDING = 3
_FOREIGN_BELOW = 0.1  # for each word, `foreign` rises from 0 here to 1 at the figure above

_NO_PAIRS = np.zeros(1, np.int32)


class Candidates:
    """A target's candidates, with the tokens that they begin and end with in each inflection."""

    __slots__ = ("ends", "first_tag", "form_shares", "pos", "rates", "rows", "target", "words")

    def __init__(self, figures: WordFigures, target: int, pos: int, words: Array) -> None:
        self.pos, self.words = pos, words
        self.target, self.rows = figures.row[target], figures.row.take(words).astype(np.intp)
        rows, tags = self.rows, TAGS_OF_POS[pos]
        self.first_tag = tags.start
        forms = slice(tags.start, tags.stop)
        ends = [tokens.take(rows, axis=0)[:, forms].T for tokens in (figures.first, figures.last)]
        self.ends = np.array(ends)
        counts = figures.occurrences.take(self.ends)  # [first or last, tag, candidate]
        self.rates = counts / float(figures.tokens)
        shares = (counts[0] + 1) / (figures.frequency.take(rows, axis=0).sum(axis=1) + 1)
        self.form_shares = np.log(shares) * (figures.length[rows] <= 1)


class Neighbour(NamedTuple):
    """The token on one side of the target, against each inflection of each candidate."""

    is_content: bool
    seen: Array  # [tag, candidate]: how often the two stand together
    expected: Array  # the same, by chance


class InSentence:
    """A target's candidates in one sentence."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        figures: WordFigures,
        target: Target,
        setting: Setting,
        candidates: Candidates,
    ) -> None:
        self.vocabulary, self.figures, self.candidates = vocabulary, figures, candidates
        self.around = around = setting.around
        rows = np.array([*around.rows.tolist(), candidates.target], np.intp)
        # The target counts for the corpora only so far, since they may have it in another sense.
        *others, own = np.maximum(figures.domain[rows], _LEAST_DOMAIN).tolist()
        likeness = sum(others) + min(own, _MOST_OF_TARGET)
        likeness /= len(around.rows) + _GENERAL_PADDING
        # Whether the words are unlike the user's corpora, whose pair counts would only be noise.
        self.general = likeness < _GENERAL_BELOW
        # From 0 to 1: they are so unlike them that the target has its everyday sense.
        unlike = (_FOREIGN_BELOW - likeness) / (_FOREIGN_BELOW - _GENERAL_BELOW)
        self.foreign = min(max(unlike, 0), 1) if likeness else 0
        self.tag = target.tag - candidates.first_tag  # among the tags of its part of speech
        self.left = self._neighbour(target.left, Pair.NEXT, 0)
        self.right = self._neighbour(target.right, Pair.PREVIOUS, 1)
        self.pmi = self._nearby_pmi(rows)  # [each context word and then the target, candidate]
        # [word, candidate]: the cosines with each nearby word, then with the near and far topics.
        vectors = figures.lsa.take(figures.vector[candidates.rows], axis=0).astype(np.float32)
        self.cosines: Array = around.topics.dot(vectors.T) / VECTOR_LENGTH

    def _neighbour(self, tokens: list[str], relation: Pair, end: int) -> Neighbour:
        vocabulary = self.vocabulary
        token = tokens[0] if tokens else vocabulary.language.full_stop
        others, amounts, total = vocabulary.counts.neighbours(
            relation, vocabulary.id_of(token), self.general
        )
        seen = look_up(others, amounts, self.candidates.ends[end]).astype(np.float32)
        return Neighbour(bool(vocabulary.lemma_of(token)), seen, self.candidates.rates[end] * total)

    def _nearby_pmi(self, rows: Array) -> Array:
        """Pointwise mutual information, smoothed."""
        words, scale = self.candidates.words, self.figures.nearby_scale
        nearby, nearest, counts = self.vocabulary.counts.nearby, [], []
        # This is `look_up`, with one comparison for all the context words.
        for word in self.figures.word[rows].tolist():
            others, amounts = nearby(word, self.general)
            if not len(others):
                others = amounts = _NO_PAIRS
            places = others.searchsorted(words)
            nearest.append(others.take(places, mode="clip"))
            counts.append(amounts.take(places, mode="clip"))
        seen = np.array(counts, np.float32)
        seen *= np.array(nearest) == words
        expected = scale[rows][:, None] * scale[self.candidates.rows]
        if self.vocabulary.counts.is_pruned:  # a pair that is not stored may still have been seen
            seen += (seen == 0) * expected * _UNRECORDED / (expected + _UNRECORDED)
        pmi: Array = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
        return pmi


class InDomain(NamedTuple):
    """The same, for a signal that corrects what holds in any sentence, and so counts only once."""

    figures: WordFigures
    candidates: Candidates
    foreign: float
