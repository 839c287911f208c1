"""`examples`: shortlist the words that meet a description, and weigh each of their senses."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path

import numpy as np

from lexdb import limits
from lexdb.description.clues import LIST_SEPARATOR, read_description
from lexdb.description.reverse.candidates import read_candidates
from lexdb.description.reverse.fame import frequencies
from lexdb.description.reverse.graph import Graph
from lexdb.description.reverse.matches import Index, Matches, clue_weights
from lexdb.description.reverse.shortlist import Shortlister
from lexdb.description.reverse.signals import SIGNALS
from lexdb.description.reverse.wanted import wanted_for
from lexdb.description.topics import Topics
from lexdb.records import Example, Examples
from lexdb.storage.sense_codes import Mark
from lexdb.support.arrays import Array, softmax
from lexdb.support.weights import read_weights, weighted_sum
from lexdb.text.base import Language
from lexdb.text.vocabulary import Vocabulary

# These were set by eye.
_SHORTLIST = 120  # the words that are weighed, unless more results than `_USUAL` are asked for
_USUAL = 100
_MET = 0.5  # a clue that is met this well is named in the result

_NOTHING = "No word has these descriptors. Add text with: lexdb load corpus"


def weights_file(language: Language) -> Path:
    """Where the weights of the signals are. benchmarks/reverse.py fits them."""
    return Path(__file__).with_name(language.weights_file)


class Finder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._weights = read_weights(weights_file(vocabulary.language).read_bytes())
        self._prepared: tuple[Index, Shortlister] | None = None
        if figures := vocabulary.counts.figures:
            seen, topics = frequencies(vocabulary, figures), Topics(vocabulary, figures)
            index = Index(vocabulary, figures, topics, Graph(vocabulary), seen)
            self._prepared = index, Shortlister(vocabulary, seen)

    def matches(self, text: str, size: int = _SHORTLIST) -> Matches | None:
        """None if no word meets any clue, or if the database is empty or needs a refresh."""
        if not (self._prepared and text.strip()):
            return None
        vocabulary, (index, shortlister) = self._vocabulary, self._prepared
        reading = read_description(vocabulary, text)
        rarest = sorted(reading.clues, key=lambda c: -index.topics.rarity(c.words + c.phrases))
        kept = sorted(rarest[: limits.DESCRIPTORS])
        said = {word for clue in kept for word in clue.words + clue.phrases}
        clues = [wanted_for(vocabulary, index.graph, index.topics, clue, said) for clue in kept]
        if not (words := clues and shortlister.best(clues, clue_weights(clues), size)):
            return None
        return Matches(index, reading, clues, read_candidates(vocabulary, words))

    def examples(self, descriptors: Sequence[str], n: int, offensive: bool) -> Examples:
        text, starts = as_text(descriptors)
        matches = self.matches(text, _SHORTLIST if n <= _USUAL else n + n // 2)
        if matches is None:
            return Examples(list(descriptors), [], _NOTHING)
        chances = softmax(weighted_sum(SIGNALS.compute(matches), self._weights))
        found = [
            Example(word, round(chance, 6), _met(matches, sense, descriptors, text, starts))
            for word, chance, sense in islice(self._words(matches, chances, offensive), n)
        ]
        return Examples(list(descriptors), found, None if found else _NOTHING)

    def _words(
        self, matches: Matches, chances: Array, offensive: bool
    ) -> Iterator[tuple[str, float, int]]:
        """Each word with its best sense. Of the names that share a list, only the best is given."""
        senses, written = matches.senses, matches.candidates.written
        words, lists = set[int](), set[int]()
        for sense in np.argsort(-chances, kind="stable").tolist():
            word, listed = int(senses.word[sense]), int(senses.listed[sense])
            if word in words or (listed and listed in lists) or not matches.met[sense].any():
                continue
            is_rude = senses.marks[sense] & Mark.OFFENSIVE
            if offensive or not (is_rude or self._vocabulary.is_offensive(written[word])):
                words.add(word)
                lists.add(listed)
                yield written[word], float(chances[sense]), sense


def as_text(descriptors: Sequence[str]) -> tuple[str, list[int]]:
    """One text, and where each descriptor starts in it.

    Single words are read as a phrase, as a shell gives them when there are no quotation marks.
    """
    between = (
        LIST_SEPARATOR if any(" " in descriptor.strip() for descriptor in descriptors) else " "
    )
    lengths = (len(descriptor) + len(between) for descriptor in descriptors[:-1])
    return between.join(descriptors), list(accumulate(lengths, initial=0))


def _met(
    matches: Matches, sense: int, descriptors: Sequence[str], text: str, starts: list[int]
) -> list[str]:
    """The clues that a sense meets. One of several descriptors is named whole if it is all met."""
    clues = list(zip((c.clue for c in matches.clues), matches.met[sense] >= _MET, strict=True))
    found = []
    for descriptor, start in zip(descriptors, starts, strict=True):
        own = [(clue, met) for clue, met in clues if start <= clue.start < start + len(descriptor)]
        parts = [text[clue.start : clue.end] for clue, met in own if met]
        is_whole = len(descriptors) > 1 and len(parts) == len(own) > 1
        found += [descriptor] if is_whole else parts
    return found
