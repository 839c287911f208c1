"""Which candidates are current words that can take their targets' forms and places."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexdb.storage.codes import ADJECTIVE, VERB, Link, Register
from lexdb.storage.grammar_codes import Position
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_OFTEN_BEFORE_NOUN = 0.5  # a share of its uses; set on everyday sentences
_WORD_LINKS = """
    SELECT word_id, target_id FROM sources CROSS JOIN word_links
    WHERE source_id = sources.id AND relation = ?
"""
_SHARED_SENSE = """
    SELECT 1 FROM senses AS own JOIN senses AS other USING (synset_id)
    WHERE own.word_id = ? AND other.word_id = ?
"""


class Suitability:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def of(self, targets: Sequence[Target], runs: Runs, words: Array) -> Array:
        """Each target has a run of words."""
        figures = self._vocabulary.counts.figures
        assert figures
        rows = figures.row.take(words).astype(np.intp)
        tags, pos = runs.spread(np.array([(target.tag, target.pos) for target in targets])).T
        inflects = self._vocabulary.language.can_inflect(
            tags, figures.occurrences.take(figures.first[rows, tags]), figures.frequency[rows, pos]
        )
        suits: Array = figures.register.take(rows) & Register.ARCHAIC.value == 0
        suits &= inflects | (figures.length.take(rows) > 1)
        for target, own in zip(targets, runs.slices, strict=True):
            if target.pos == ADJECTIVE and target.position == Position.ATTRIBUTIVE:
                for word in self._misplaced(target.word, words[own].tolist()):
                    suits[own] &= words[own] != word
            elif target.pos == VERB and (opposite := self._opposite(target)):
                suits[own] &= words[own] != opposite
        return suits

    def _opposite(self, target: Target) -> int:
        """The id of "turn off" for "turn on", but 0 for "fill in", which can mean "fill out"."""
        vocabulary, (verb, _, particle) = self._vocabulary, (target.lemma or "").partition(" ")
        other = vocabulary.language.opposite_particles.get(particle)
        word = vocabulary.id_of(f"{verb} {other}") if other else 0
        return word if word and not vocabulary.one(_SHARED_SENSE, target.word, word) else 0

    def _misplaced(self, target: int, words: list[int]) -> list[int]:
        """Those of some adjectives that cannot stand before a noun, as the target does."""
        never, in_its_sense = self._not_before_noun[0], self._not_before_noun.get(target, set())
        if target in never:
            return []
        listed = never.intersection(words) | in_its_sense.intersection(words)
        return [word for word in listed if not self._is_often_before_noun(word)]

    @cached_property
    def _not_before_noun(self) -> dict[int, set[int]]:
        """By word, the adjectives that cannot precede a noun in its sense. Those at 0 never can."""
        found: dict[int, set[int]] = {0: set()}
        for link in self._vocabulary.all(_WORD_LINKS, Link.NOT_BEFORE_NOUN.value):
            word, meaning = (self._vocabulary.standard.get(number, number) for number in link)
            if word != meaning or link[0] == link[1]:
                found.setdefault(0 if word == meaning else meaning, set()).add(word)
        return found

    def _is_often_before_noun(self, word: int) -> bool:
        """Whether the corpora overrule a wordnet's word that an adjective cannot stand there."""
        usage = self._vocabulary.usage(word, ADJECTIVE)
        return bool(usage.at_least(Position.ATTRIBUTIVE) >= _OFTEN_BEFORE_NOUN)
