"""How each candidate sense meets each clue."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexdb.description.clues import Reading
from lexdb.description.reverse.candidates import Bags, Candidates
from lexdb.description.reverse.graph import Graph
from lexdb.description.reverse.wanted import Wanted, Weighted, synsets_of
from lexdb.description.topics import Topics
from lexdb.storage.codes import BASES, NOUN, SCALE
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array, look_up
from lexdb.text.vocabulary import Vocabulary

_INDIRECT = 0.6  # what a synonym or a wordnet's link is worth beside the clue itself; set by eye
# The bases that say something of the word itself, and not only that two words occur together.
_STATING = sum(1 << BASES.index(name) for name in ("frames", "patterns", "wordnet", "dictionary"))


class Index(NamedTuple):
    """What every look-up in one state of a database uses."""

    vocabulary: Vocabulary
    figures: WordFigures
    topics: Topics
    graph: Graph
    frequencies: Array  # of each word in 100M tokens, by id


class Matches:
    """An array of two dimensions has a row for each sense and a column for each clue."""

    def __init__(
        self,
        index: Index,
        reading: Reading,
        clues: list[Wanted],
        candidates: Candidates,
    ) -> None:
        self.vocabulary, self.figures, self.topics, self._graph, self._frequencies = index
        self.reading, self.clues, self.candidates = reading, clues, candidates
        self.senses, self.weights = candidates.senses, clue_weights(clues)
        self.clue_topics = self.topics.of_each([clue.counted for clue in clues])
        self._classes = index.graph.classes(self.senses.synset)
        self._read_bags(candidates.lists, candidates.definitions)
        self.in_class = np.stack([self._under(clue.synsets) for clue in clues], axis=1)
        self.synonym = np.stack([self._among(clue.synsets) for clue in clues], axis=1)
        self.linked = np.stack([self._among(clue.linked) for clue in clues], axis=1)
        indirect = np.maximum.reduce([self.like, self.linked, self.synonym]) * _INDIRECT
        self.met = np.maximum.reduce([self.listed, self.defined, self.in_class, indirect])

    def _read_bags(self, lists: Bags, definitions: list[Bags]) -> None:
        every = [lists, *definitions]
        words, places = np.unique(np.concatenate([b.word for b in every]), return_inverse=True)
        same, like = np.zeros((2, len(words), len(self.clues)), np.float32)
        for i, clue in enumerate(self.clues):
            same[:, i] = _values(dict.fromkeys(clue.same, 1.0), words)
            like[:, i] = _values(clue.like, words)
        close = np.maximum(
            np.maximum(self.topics.of_each(words) @ self.clue_topics.T, 0) ** 2, same
        )
        own = np.split(places, np.cumsum([len(bags.word) for bags in every])[:-1])
        scores, ranks = (fact[:, None].astype(np.float32) for fact in lists.facts[:2])
        self.stated = lists.best(same[own[0]] * (lists.facts[2][:, None] & _STATING > 0))
        self.strength = lists.best(same[own[0]] * np.sqrt(scores / SCALE))
        self.earliness = lists.best(same[own[0]] / np.sqrt(ranks))
        self.listed = (self.earliness > 0).astype(np.float32)
        self.has_list: Array = lists.total(np.ones(len(lists.word))) > 0
        pairs = list(zip(every, own, strict=True))
        self.like = np.maximum.reduce([bags.best(like[at]) for bags, at in pairs])
        self.close_in_list, *defining = (bags.best(close[at]) for bags, at in pairs)
        self.close_in_definition = np.maximum.reduce(defining)
        self.defined = np.maximum.reduce([bags.best(same[at]) for bags, at in pairs[1:]])
        self.opening = np.maximum.reduce(
            [bags.best(same[at] * bags.facts[0][:, None]) for bags, at in pairs[1:]]
        )
        said = np.maximum(close, like * _INDIRECT).max(axis=1)
        self.definition_said: Array = np.maximum.reduce(
            [bags.total(said[at]) / (bags.total(np.ones(len(at))) + 1) for bags, at in pairs[1:]]
        )

    def _among(self, synsets: Weighted) -> Array:
        found: Array = synsets.dense(self._graph.size)[self.senses.synset]
        return found

    def of_words(self, words: list[Weighted]) -> Array:
        """The weight of each sense's word in a set for each clue."""
        same = [(self.senses.word[:, None] == ids) * weights for ids, weights in words]
        return np.stack([each.max(axis=1, initial=0) for each in same], axis=1)

    def _under(self, synsets: Weighted) -> Array:
        places, classes = self._classes
        weights = synsets.dense(self._graph.size)[classes]
        return Weighted(places, weights).dense(len(self.senses.word))

    @cached_property
    def in_head_class(self) -> Array:
        return self._under(synsets_of(self.vocabulary, self.reading.classes, NOUN))

    @cached_property
    def _distinct(self) -> tuple[list[str], Array]:
        words, places = np.unique(self.senses.word, return_inverse=True)
        return [self.candidates.written[word] for word in words.tolist()], places

    def of_spelling(self, value: Callable[[str], float]) -> Array:
        """A function of how its word is written, for each sense."""
        spellings, places = self._distinct
        return np.array(list(map(value, spellings)), np.float32)[places]

    @cached_property
    def counted(self) -> Array:
        """The id under which each sense's word is counted."""
        vocabulary, (spellings, places) = self.vocabulary, self._distinct
        ids = [vocabulary.id_of(vocabulary.form(w)) or vocabulary.id_of(w) for w in spellings]
        return np.array(ids)[places]

    @cached_property
    def nearness(self) -> Array:
        """The log of how much more often than by chance the word is seen near the clue."""
        figures, words, found = self.figures, self.counted, []
        for clue in self.clues:
            seen = look_up(*self.vocabulary.counts.nearby(clue.counted, False), words)
            scales = figures.nearby_scale
            by_chance = scales[figures.row[words]] * scales[figures.row[clue.counted]]
            found.append(np.log1p(seen / (by_chance + 1)))
        return np.stack(found, axis=1)

    @cached_property
    def frequency(self) -> Array:
        """How often the word is seen in 100M tokens: with a capital if it is a name, or without."""
        named = self.figures.named[self.figures.row[self.counted]]
        seen = self._frequencies[self.counted] * np.where(self.is_name, named, 1 - named)
        found: Array = np.maximum(seen, self._frequencies[self.senses.word] * self.is_name)
        return found

    @cached_property
    def is_name(self) -> Array:
        return self.of_spelling(lambda written: written != written.lower())


def clue_weights(clues: list[Wanted]) -> Array:
    """A rare clue counts for more. Several clues count for more than one, but not in proportion."""
    rarities = np.array([clue.rarity for clue in clues], np.float32)
    weights: Array = rarities / rarities.sum() * np.sqrt(len(clues))
    return weights


def _values(known: dict[int, float], words: Array) -> Array:
    keys = sorted(known)
    return look_up(np.array(keys), np.array([known[key] for key in keys], np.float32), words)
