"""What the sources say of a word or of two words, for judging an edit in any sentence."""

import math
from functools import cached_property, partial

import numpy as np

from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import ADJECTIVE, Link, Pair
from lexdb.storage.reader import LARGE_ANSWERS, SMALL_ANSWERS, cached
from lexdb.substitution.blend.scoring import Scorer
from lexdb.support.arrays import Array, look_up
from lexdb.text.vocabulary import Vocabulary

_SYNSETS = """
    SELECT synset_id FROM senses JOIN synsets ON id = synset_id WHERE word_id = ? AND pos = ?
"""
_MATES = f"SELECT word_id FROM senses WHERE synset_id IN ({_SYNSETS})"
_PHRASES = "SELECT word FROM words WHERE word > ?1 || ' ' AND word < ?1 || '!'"
_BROADER = f"""
    SELECT target_id FROM synset_links WHERE synset_id = ? AND relation = {Link.HYPERNYM.value}
"""
_OPPOSITES = f"""
    SELECT target_id FROM sources CROSS JOIN word_links
    WHERE source_id = sources.id AND relation = {Link.ANTONYM.value} AND word_id = ?
"""
_BY_CORPUS = """
    SELECT source_id, occurrences FROM word_counts
    WHERE word_id IN (SELECT ?1 UNION ALL SELECT form_id FROM forms WHERE word_id = ?1)
"""
_CORPORA = "SELECT id, tokens FROM sources WHERE kind = 'corpus' AND tokens > 0"
_NEGATED = f"""
    SELECT word_id, target_id, own.word, other.word FROM sources CROSS JOIN word_links
    JOIN words AS own ON own.id = word_id JOIN words AS other ON other.id = target_id
    WHERE source_id = sources.id AND relation = {Link.ANTONYM.value}
"""
# These were set by eye.
_SMOOTHING = 5  # occurrences that are added to a word's count in each corpus
UNLISTED = -3.0  # the prior sum of a word that is not on a shortlist
_USUAL_GRADING, _PADDING = 0.01, 100  # a word is taken to have this many more uses, of this rate


class WordFacts:
    def __init__(self, vocabulary: Vocabulary, scorer: Scorer) -> None:
        self.vocabulary, self.figures = vocabulary, scorer.figures
        self.shortlists = scorer.stored_shortlists
        self.synsets = cached(LARGE_ANSWERS, partial(self._ids, _SYNSETS))
        self._broader = cached(LARGE_ANSWERS, partial(self._ids, _BROADER))
        self.opposites = cached(LARGE_ANSWERS, partial(self._ids, _OPPOSITES))
        self.register = cached(LARGE_ANSWERS, self._register)
        self.is_own_term = cached(SMALL_ANSWERS, vocabulary.is_own_term)
        self.total = cached(LARGE_ANSWERS, self._total)
        self._second_words = cached(LARGE_ANSWERS, self._read_second_words)
        self.prior = cached(SMALL_ANSWERS, self._prior)

    def _ids(self, query: str, *parameters: int) -> frozenset[int]:
        return frozenset(number for (number,) in self.vocabulary.all(query, *parameters))

    def mates(self, word: int, pos: int) -> frozenset[int]:
        """The words that share a synset with a word."""
        return self._ids(_MATES, word, pos)

    def may_begin_phrase(self, first: str, second: str = "") -> bool:
        """Whether a listed phrase begins with two words, or with what they may be forms of."""
        return not self._second_words(first).isdisjoint(self._with_lemmas(second))

    def _with_lemmas(self, form: str) -> set[str]:
        return {form, *(analysis.lemma for analysis in self.vocabulary.analyses(form))}

    def _read_second_words(self, first: str) -> frozenset[str]:
        found = (self.vocabulary.all(_PHRASES, word) for word in self._with_lemmas(first))
        return frozenset(phrase.split(" ")[1] for rows in found for (phrase,) in rows)

    def are_siblings(self, synset: int, others: frozenset[int]) -> bool:
        """Whether a synset shares a class with some other, and is no class or kind of any."""
        own, theirs = self._broader(synset), frozenset().union(*map(self._broader, others))
        return own.isdisjoint(others) and synset not in theirs and not own.isdisjoint(theirs)

    @cached_property
    def _polar_axis(self) -> Array:
        """The mean difference between the vectors of "kind" and "unkind", and of all such pairs."""
        prefixes, figures = self.vocabulary.language.negating_prefixes, self.figures
        pairs = [
            (word, other)
            for word, other, plain, negated in self.vocabulary.all(_NEGATED)
            if any(negated == prefix + plain for prefix in prefixes)
        ]
        places = figures.syntax_vector[figures.row[np.array(pairs, int).reshape(-1, 2)], ADJECTIVE]
        plain, negated = figures.syntax[places[places.all(axis=1)].T].sum(axis=1, dtype=float)
        return np.asarray((plain - negated) / (np.linalg.norm(plain - negated) + 1e-9))

    def polarity(self, row: int) -> float:
        """From -1 to 1: how much an adjective is used as those of praise are."""
        vector = self.figures.syntax[self.figures.syntax_vector[row, ADJECTIVE]]
        return float(self._polar_axis @ vector) / VECTOR_LENGTH

    def graded(self, word: int) -> float:
        """The logarithm of the share of a word's uses that follow a word such as "very"."""
        vocabulary = self.vocabulary
        seen = self.together(Pair.NEXT, vocabulary.id_of(vocabulary.language.intensifier), word)
        uses = float(self.figures.occurrences[word])
        return math.log((seen + _USUAL_GRADING * _PADDING) / (uses + _PADDING))

    @cached_property
    def uses_of_pos(self) -> list[float]:
        """How many of the corpora's words have each part of speech."""
        return [float(uses) + 1 for uses in self.figures.frequency.sum(axis=0)]

    @cached_property
    def _corpora(self) -> dict[int, float]:
        """The share that each has of all their tokens."""
        sizes = dict(self.vocabulary.all(_CORPORA))
        return {corpus: size / sum(sizes.values()) for corpus, size in sizes.items()}

    def _register(self, word: int) -> Array:
        """For each corpus, the logarithm of how much commoner a word is there than in them all."""
        seen = dict.fromkeys(self._corpora, 0)
        for corpus, count in self.vocabulary.all(_BY_CORPUS, word):
            if corpus in seen:
                seen[corpus] += count
        total = sum(seen.values())
        pairs = zip(seen.values(), self._corpora.values(), strict=True)
        return np.log([(own + _SMOOTHING) / (total * share + _SMOOTHING) for own, share in pairs])

    def _prior(self, word: int, other: int, pos: int) -> float:
        """The sum that `blend` gives one word as a substitute for another, with no sentence."""
        if not (shortlist := self.shortlists([(word, pos)])[0]):
            return UNLISTED
        above = look_up(shortlist.words, shortlist.prior - UNLISTED, np.array([other]))
        return UNLISTED + max(float(above[0]), 0)

    def _total(self, relation: int, word: int) -> float:
        """How often the corpora have a word in a relation with any other."""
        return float(self.vocabulary.counts.neighbours(relation, word)[1].sum())

    def together(self, relation: int, word: int, other: int) -> float:
        """How often the corpora have one word in a relation with another."""
        others, amounts, _ = self.vocabulary.counts.neighbours(relation, word)
        at = int(others.searchsorted(others.dtype.type(other)))
        return float(amounts[at]) if at < len(others) and others.item(at) == other else 0.0
