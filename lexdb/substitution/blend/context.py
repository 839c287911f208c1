"""What a signal needs if it looks at the sentence."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lexdb.senses.sentence import Settings
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import BASE_TAG, NEARBY, TAGS_OF_POS, Pair
from lexdb.substitution.blend.shortlist import Candidates
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs, sums_by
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

_FORMS, _BASE_TAG = np.array(list(map(len, TAGS_OF_POS))), np.array(BASE_TAG)


class InDomain:
    """How like the user's corpora each target's sentence is."""

    def __init__(self, settings: Settings, candidates: Candidates) -> None:
        self.candidates, domain, around = candidates, candidates.figures.domain, settings.around
        others = np.maximum(domain.take(around.rows), _LEAST_DOMAIN) * around.is_word
        # The target counts for the corpora only so far, since they may have it in another sense.
        own = np.minimum(
            np.maximum(domain.take(candidates.targets), _LEAST_DOMAIN), _MOST_OF_TARGET
        )
        likeness = (others.sum(axis=1) + own) / (around.is_word.sum(axis=1) + _GENERAL_PADDING)
        # Whether the words are unlike the user's corpora, whose pair counts would only be noise.
        self.general: Array = likeness < _GENERAL_BELOW
        # From 0 to 1: they are so unlike them that the target has its everyday sense.
        unlike = (_FOREIGN_BELOW - likeness) / (_FOREIGN_BELOW - _GENERAL_BELOW)
        self.foreign: Array = np.minimum(np.maximum(unlike, 0), 1) * (likeness != 0)


class Together(NamedTuple):
    """How often each candidate stands beside a token."""

    seen: Array
    expected: Array  # by chance


class Neighbour(NamedTuple):
    """The token on one side of each candidate's target."""

    is_content: Array
    in_any_form: Together
    in_this_form: Together


class InSentence:
    """Some targets' candidates in their sentences. A signal gives a value for each candidate."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        targets: Sequence[Target],
        settings: Settings,
        candidates: Candidates,
        general: Array,
    ) -> None:
        self.vocabulary, self.candidates, self._general = vocabulary, candidates, general
        self.figures = figures = candidates.figures
        self.around, runs, rows = settings.around, candidates.runs, candidates.rows
        # Each candidate has a run of inflections, and `form` is the one that its sentence needs.
        lengths, bases = _FORMS.take(candidates.pos), _BASE_TAG.take(candidates.pos)
        self.forms = Runs(runs.spread(lengths))
        self.form = self.forms.starts + runs.spread([target.tag for target in targets] - bases)
        cells = self.forms.counting_from(rows * figures.first.shape[1] + runs.spread(bases))
        self.first_tokens, last_tokens = figures.first.take(cells), figures.last.take(cells)
        self._by_target = Runs(runs.lengths * lengths)
        self.left = self._neighbour([t.left for t in targets], Pair.NEXT, self.first_tokens)
        self.right = self._neighbour([t.right for t in targets], Pair.PREVIOUS, last_tokens)
        # [candidate, word]: the cosines with each nearby word, then with the near and far topics.
        self.cosines = runs.products(figures.lsa, figures.vector.take(rows), self.around.topics.mT)
        self.cosines *= 1 / VECTOR_LENGTH

    def _neighbour(self, sides: list[list[str]], relation: int, ends: Array) -> Neighbour:
        vocabulary, figures, relations = self.vocabulary, self.figures, repeat((int(relation),))
        tokens = [side[0] if side else vocabulary.language.full_stop for side in sides]
        ids = np.array(list(map(vocabulary.id_of, tokens)))
        seen = vocabulary.counts.lists(relations, ids, self._general).counts(self._by_target, ends)
        rates = self._by_target.spread(figures.occurrences.take(ids) / figures.tokens)
        is_content = np.array(list(map(vocabulary.lemma_of, tokens)), bool)
        expected, forms = figures.occurrences.take(ends) * rates, self.forms
        return Neighbour(
            self.candidates.runs.spread(is_content),
            Together(*(sums_by(forms.owners, own, len(self.form)) for own in (seen, expected))),
            Together(seen.take(self.form), expected.take(self.form)),
        )

    def company(self, uses: Array, rows: Array, weights: Array) -> Array:
        """The weighted sum of each candidate's smoothed PMI with some words of its sentence."""
        candidates, counts, scale = (
            self.candidates,
            self.vocabulary.counts,
            self.figures.nearby_scale,
        )
        pairs, at = candidates.runs.take(uses)
        words, general = self.figures.word.take(rows), self._general.take(uses)
        seen = counts.lists(repeat(NEARBY), words, general).counts(pairs, candidates.words.take(at))
        expected = pairs.spread(scale.take(rows)) * scale.take(candidates.rows).take(at)
        if counts.is_pruned:  # a pair that is not stored may still have been seen
            seen += (seen == 0) * expected * _UNRECORDED / (expected + _UNRECORDED)
        pmi = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
        return sums_by(at, pmi * pairs.spread(weights), candidates.runs.size)
