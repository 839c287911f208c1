"""Answer Datamuse's queries: the words that meet some constraints, and those that finish a text."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from lexdb import limits
from lexdb.collocations.asking import HINTS, Asked, topic_words
from lexdb.collocations.found import NOTHING, Entry, Found, lemmas, listed
from lexdb.collocations.related import RELATIONS, on_topic
from lexdb.collocations.spelt_like import Spelt, beginning_with, spelt_like
from lexdb.collocations.word_facts import Result, with_facts
from lexdb.collocations.word_list import Fame, WordList, key_of
from lexdb.records import Association, Example
from lexdb.storage.codes import Register
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

LookUp = Callable[[str, int], list[Example]]  # the reverse dictionary, with the most words to give

# These five were set by eye.
_SCORE_POWER = 0.5  # Each relation's score is raised to this power before they are averaged.
_PATTERN_WEIGHT = 0.001  # Beside another parameter, being common only breaks ties.
_TOP_SCORE = 1000  # Datamuse's scores are whole numbers.
_DESCRIBED = 100  # the fewest words that the reverse dictionary is asked for
_SORTED_FIRST = 2 * limits.RESULTS  # The other words are sorted only if too many are left out.

_OF_NEIGHBOURS = ("rel_bga", "rel_bgb", "lc", "rc")
_OF_TOKENS = (*_OF_NEIGHBOURS, "rel_trg", "topics")  # What these find may not be a word.
_MAY_FIND_ITSELF = (*_OF_NEIGHBOURS, "sp", "topics")


class Associator:
    """Words are known by their keys, so that "Paris" in a wordnet meets "paris" in a corpus."""

    def __init__(self, vocabulary: Vocabulary, fame: Fame) -> None:
        self._vocabulary = vocabulary
        self._words = WordList(vocabulary, fame)

    def associations(
        self, asked: Asked, n: int, flags: str, echo: str | None, look_up: LookUp
    ) -> list[Association]:
        """The best `n` words that meet every constraint, with the facts that `flags` asks for."""
        echoed = [value for name, value in asked if name == echo][:1]
        results = [Result(Association(word, _TOP_SCORE + 1, ["query"]), word) for word in echoed]
        others = (
            result
            for result in self._meeting(asked, n, look_up)
            if result.found.word.lower() not in map(str.lower, echoed)
        )
        results += islice(others, n - len(results))
        return [with_facts(self._vocabulary, self._words, result, flags) for result in results]

    def completions(self, typed: str, n: int) -> list[Association]:
        """The commonest words that begin with a text, or else with a correction of it."""
        if not typed.strip():
            return []
        spelt = beginning_with(self._vocabulary, self._words, typed)
        scores = np.zeros(self._words.size)
        scores[spelt.found.keys] = spelt.found.scores
        return [result.found for result in islice(self._results(scores, [], spelt), n)]

    def _meeting(self, asked: Asked, n: int, look_up: LookUp) -> Iterator[Result]:
        vocabulary, given = self._vocabulary, dict(asked)
        spelt = spelt_like(vocabulary, self._words, given["sp"]) if "sp" in given else None
        described = limits.RESULTS if len(asked) > 1 else max(n, _DESCRIBED)

        def find(name: str, value: str) -> Found:
            if name == "sp" and spelt:
                return spelt.found
            if name == "topics":
                return on_topic(vocabulary, topic_words(value))
            if name == "ml" and (examples := self._described(value, described, look_up)).entries:
                return examples
            return RELATIONS[name](vocabulary, value)

        found = [find(name, value) for name, value in asked]
        scores = self._scores(asked, found, bool(spelt and spelt.is_pattern))
        for result in self._results(scores, found, spelt):
            if not ("ml" in given and vocabulary.wrong_pairs.has(given["ml"], result.lemma)):
                yield result

    def _described(self, text: str, n: int, look_up: LookUp) -> Found:
        """What a text describes. Nothing for an entry that has synonyms, or for a single word."""
        vocabulary = self._vocabulary
        has_synonyms = "SELECT 1 FROM ranked_synonyms WHERE word_id = ?"
        if vocabulary.one(has_synonyms, lemmas(vocabulary, text)[0]):
            return NOTHING
        text = text.replace("_", " ")
        if sum(len(vocabulary.language.tokens(piece)) for piece in text.split()) < 2:
            return NOTHING
        # The chances are rounded, so the rank keeps the unlikely words in their order and above 0.
        examples = enumerate(look_up(text, n), 1)
        return listed(vocabulary, (Entry(e.word, e.score + 1e-6 / rank) for rank, e in examples))

    def _scores(self, asked: Asked, found: list[Found], has_pattern: bool) -> Array:
        """A score by key, or 0 unless every constraint is met. Hints alone are constraints."""
        vocabulary, size = self._vocabulary, self._words.size
        names = [name for name, _ in asked]
        constraints = [name for name in names if name not in HINTS] or names
        weights = [_PATTERN_WEIGHT if name == "sp" and has_pattern else 1 for name in names]
        scores, is_met = np.zeros(size, np.float32), np.ones(size, bool)
        for name, each, weight in zip(names, found, weights, strict=True):
            scores[each.keys] += each.scores**_SCORE_POWER * (weight / sum(weights))
            if name in constraints:
                has = np.zeros(size, bool)
                has[each.keys] = True
                is_met &= has
        if set(constraints) <= set(_OF_TOKENS):
            is_met &= self._words.is_word
        for name, word in asked:
            if name not in _MAY_FIND_ITSELF:
                own = [word, *map(vocabulary.word_of, filter(None, lemmas(vocabulary, word)))]
                is_met[[key_of(vocabulary, lemma) for lemma in own]] = False
        return scores * is_met

    def _results(self, scores: Array, found: list[Found], spelt: Spelt | None) -> Iterator[Result]:
        """The words that may be shown, best first."""
        vocabulary, seen = self._vocabulary, set[str]()
        figures = vocabulary.counts.figures
        # An archaic word is a poor synonym, but a fair answer to a spelling.
        unwanted = Register.OFFENSIVE.value | (0 if spelt else Register.ARCHAIC.value)
        for key in _best_first(scores):
            entries = [each.entries[key] for each in found if key in each.entries]
            lemma = entries[0].word if entries else vocabulary.word_of(key)
            word = spelt.written(key) if spelt else vocabulary.as_written(lemma)
            is_marked = figures and int(figures.register[figures.row[key]]) & unwanted
            if word in seen or is_marked or not (spelt or word[:1].isalpha()):
                continue
            seen.add(word)
            if not any(map(vocabulary.is_offensive, {word, lemma})):
                pos = next((entry.pos for entry in entries if entry.pos is not None), None)
                score = max(round(_TOP_SCORE * float(scores[key])), 1)
                yield Result(Association(word, score), lemma, pos)


def _best_first(scores: Array) -> Iterator[int]:
    """The places of the positive scores, from the highest score down."""
    keys = np.flatnonzero(scores > 0)
    own = scores[keys]
    least = np.sort(own)[-_SORTED_FIRST] if len(keys) > _SORTED_FIRST else 0
    for part in (own > least, own == least, own < least):
        yield from map(int, keys[part][np.argsort(-own[part], kind="stable")])
