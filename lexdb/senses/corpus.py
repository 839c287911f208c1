"""Which of a word's senses a user's corpora favour, judged by the words that it is seen near."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexdb.senses.around import rarity
from lexdb.senses.sentence import Setting, Settings
from lexdb.senses.word import Words
from lexdb.storage.codes import NEARBY
from lexdb.storage.figures import WordFigures
from lexdb.storage.profiles import LENGTH
from lexdb.storage.reader import LARGE_ANSWERS, cached
from lexdb.support.arrays import Array, unit
from lexdb.text.passages import Passage
from lexdb.text.vocabulary import Vocabulary

# These were set by reading output, with descriptions of software and with manuals loaded.
_HALF_SURE = 30  # the distinct words that a word has to be seen near for its topic to count half
_LEAST_DOMAIN, _MOST_DOMAIN = -3, 1  # the range within which one word's `domain` figure counts
_SHARPNESS = 3  # a power of a word's rarity, by which it counts
_PRONOUN = 0.15  # what a pronoun counts for, against a rare word
_PADDING = 1  # a sentence is taken to have this many more words that say nothing of its domain
_UNLIKE, _ALIKE = -0.65, -0.1  # the mean figures at which the corpora count for nothing, and fully

_OWN_CORPORA = "SELECT id FROM sources WHERE kind = 'corpus' AND NOT frozen AND weight > 0"


class Topic(NamedTuple):
    """What one word is used about in some corpora."""

    vector: Array  # in the space of `lsa`, at length 1
    sureness: float  # from 0 to 1, by the amount of evidence

    def fits(self, senses: Array) -> Array:
        """Its cosine with each sense: the mean of those with the sense's subject and company."""
        both = senses["subject"].astype(np.float32) + senses["company"]
        return np.asarray(both[:, : len(self.vector)].dot(self.vector) / (2 * LENGTH))


def topic_of(figures: WordFigures, others: Array, amounts: Array) -> Topic:
    """The topic of a word that was seen so many times near each of some distinct other words."""
    rows = figures.row.take(others)
    vectors = figures.vector.take(rows)
    weights = np.sqrt(amounts, dtype=np.float32) * rarity(figures, rows)
    seen = np.count_nonzero(vectors)
    return Topic(unit(weights.dot(figures.topics(vectors))), seen / (seen + _HALF_SURE))


class InCorpora(NamedTuple):
    """Some words' senses, against what the user's corpora use those words about."""

    words: Words
    # For each use that they say something of: its senses, its word's topic there, and how like
    # those corpora its sentence is, from 0 to 1.
    topics: list[tuple[slice, Topic, float]]


class OwnCorpora:
    """The corpora that a user has added to the starter's."""

    def __init__(self, vocabulary: Vocabulary, figures: WordFigures) -> None:
        self._vocabulary, self._figures = vocabulary, figures
        self._sources: Sequence[int] = [source for (source,) in vocabulary.all(_OWN_CORPORA)]
        self._topic = cached(LARGE_ANSWERS, self._read_topic)

    def evidence(self, words: Words, settings: Settings) -> InCorpora | None:
        """None if they say nothing of the words, or the sentences are unlike them."""
        figures, found = self._figures, []
        # Every figure is 0 unless there are both corpora of the user's and others to compare with.
        for use in (
            figures.domain.take(settings.rows).nonzero()[0].tolist() if self._sources else ()
        ):
            passage, _, _, row = settings.asked[use]
            likeness = self._likeness(passage, settings.of(use))
            if likeness and (topic := self._topic(figures.word.item(row))):
                found.append((words.runs.slices[use], topic, likeness))
        return InCorpora(words, found) if found else None

    def _likeness(self, passage: Passage, setting: Setting) -> float:
        """It rests on the mean `domain` figure of the nearby words, and chiefly of the rare ones.

        The target counts only against the corpora, since they may have it in another sense.
        """
        domain, rows = self._figures.domain, setting.around.rows
        weights = rarity(self._figures, rows) ** _SHARPNESS
        total = weights.dot(domain[rows].clip(_LEAST_DOMAIN, _MOST_DOMAIN))
        total += min(domain[setting.row], 0)
        # Who a text speaks of tells a story from a manual, though a pronoun is no content word.
        near = setting.around.tokens
        forms = passage.forms[max(min(near) - 2, 0) : max(near) + 3] if near else []
        total += _PRONOUN * sum(self._pronouns.get(form, 0) for form in sorted(set(forms)))
        mean = float(total / (weights.sum() + _PADDING))
        return min(max((mean - _UNLIKE) / (_ALIKE - _UNLIKE), 0), 1)

    @cached_property
    def _pronouns(self) -> dict[str, float]:
        """The `domain` figure of each pronoun for a person."""
        figures, vocabulary = self._figures, self._vocabulary
        return {
            form: float(figures.domain[figures.row[vocabulary.id_of(form)]])
            for form in vocabulary.language.personal
        }

    def _read_topic(self, word: int) -> Topic | None:
        counts = self._vocabulary.counts
        lists = [
            counts.pair_counts(s, relation, word) for s in self._sources for relation in NEARBY
        ]
        others, places = np.unique(np.concatenate([x.others for x in lists]), return_inverse=True)
        amounts = np.bincount(places, np.concatenate([x.amounts for x in lists]))
        keep = others != word
        return topic_of(self._figures, others[keep], amounts[keep]) if keep.any() else None
