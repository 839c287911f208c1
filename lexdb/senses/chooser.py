"""Weigh a word's senses in its sentence."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.senses.corpus import OwnCorpora
from lexdb.senses.graph import SenseGraph, sense_graph
from lexdb.senses.sentence import SentenceReader, Setting
from lexdb.senses.signals import SIGNALS
from lexdb.senses.use import Use
from lexdb.senses.word import Word
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.storage.profiles import Profile
from lexdb.storage.reader import Reader, cached
from lexdb.support.arrays import Array, softmax
from lexdb.support.weights import WeightsByPos, checked_weights, for_each_pos, weighted_sum
from lexdb.text.passages import Passage
from lexdb.text.vocabulary import Vocabulary

SETTING = "senses"  # where `lexdb fit senses` stores the weights that it fitted
FILE = Path(__file__).with_name("weights.json")
_WORDS_KEPT = 3_500  # each takes about 8 kB
_NO_JUMP = np.zeros(1, np.float32)  # the random jump never lands on the target
_PROFILE = "SELECT senses, seen, ties FROM sense_profiles WHERE lemma = ? AND pos = ?"


def weights_of(reader: Reader) -> WeightsByPos:
    """The weights that were fitted in a database, or else those that lexdb comes with."""
    return checked_weights(reader.setting(SETTING), FILE, SIGNALS.by_name, "senses")


def stored_profile(reader: Reader, lemma: str, pos: int) -> Profile | None:
    """None unless the lemma has several senses in that part of speech."""
    rows = reader.all(_PROFILE, lemma, pos)
    return Profile.decode(*rows[0]) if rows else None


class Choice(NamedTuple):
    """A word's senses in one sentence. Each array has a value for each sense, by its rank."""

    use: Use
    graph: SenseGraph
    signals: dict[str, Array]


class Chooser:
    """`profile_of` gives a lemma's profile in a part of speech, in place of the stored one."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        figures: WordFigures,
        grammar: Grammar,
        weights: WeightsByPos,
        profile_of: Callable[[str, int], Profile | None] | None = None,
    ) -> None:
        self._figures, self._grammar = figures, grammar
        self.weights = for_each_pos(weights)
        self._profile_of = profile_of or partial(stored_profile, vocabulary)
        self.reader = SentenceReader(vocabulary, figures)
        self._own = OwnCorpora(vocabulary, figures)
        self.word = cached(_WORDS_KEPT, self._word)

    def _word(self, lemma: str, pos: int) -> Word | None:
        """None if the lemma has one sense in that part of speech, or none."""
        profile = self._profile_of(lemma, pos)
        return None if profile is None else Word(profile)

    def choose(self, word: Word, passage: Passage, setting: Setting) -> Choice:
        return self.choose_each([(word, passage, setting)])[0]

    def choose_each(self, asked: Sequence[tuple[Word, Passage, Setting]]) -> list[Choice]:
        new = [word for word, _, _ in asked if not word.signals]
        for word, signals in zip(new, SIGNALS.compute_each(new), strict=True):
            word.signals = signals
        uses = [Use(self._figures, self._grammar, word, setting) for word, _, setting in asked]
        vertices = [self._vertices(*each) for each in asked]
        graphs = [sense_graph(*each) for each in vertices]
        own = [SIGNALS.compute(self._own.evidence(*each)) for each in asked]
        signals_of = SIGNALS.compute_each(uses), SIGNALS.compute_each(graphs), own
        return [
            Choice(use, graph, use.word.signals | of_use | of_graph | of_corpora)
            for use, graph, of_use, of_graph, of_corpora in zip(
                uses, graphs, *signals_of, strict=True
            )
        ]

    def _vertices(
        self, word: Word, passage: Passage, setting: Setting
    ) -> tuple[list[Word | None], Array, Array]:
        """The words of a graph with the target first, their ids, and their weights."""
        around, lemma = setting.around, passage.sentence.lemma
        others = [self.word(lemma(token), passage.pos(token)) for token in around.tokens]
        ids = self._figures.word.take([setting.row, *around.rows.tolist()])
        return [word, *others], ids, np.concatenate((_NO_JUMP, around.weights))

    def probabilities(self, choice: Choice) -> Array:
        return softmax(weighted_sum(choice.signals, self.weights[choice.use.setting.pos]))

    def groups(self, choice: Choice) -> dict[str, Array]:
        """The weighted sum of each group of signals."""
        weights, sums = self.weights[choice.use.setting.pos], dict[str, Array]()
        for name, values in choice.signals.items():
            group, weighted = SIGNALS.by_name[name].group, weights[name] * values
            sums[group] = sums[group] + weighted if group in sums else weighted
        return sums
