"""Weigh words' senses in their sentences."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from lexdb.senses.corpus import OwnCorpora
from lexdb.senses.graph import SenseGraphs, Tied
from lexdb.senses.sentence import SentenceReader, Settings
from lexdb.senses.signals import SIGNALS
from lexdb.senses.use import Uses
from lexdb.senses.word import ONE_SENSE, Words
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import Grammar
from lexdb.storage.profiles import Profile
from lexdb.storage.reader import Reader
from lexdb.support.arrays import Array
from lexdb.support.batched import Batched
from lexdb.support.runs import Runs
from lexdb.support.weights import WeightsByPos, checked_weights, weighted_by_pos
from lexdb.text.vocabulary import Vocabulary

SETTING = "senses"  # where `lexdb fit senses` stores the weights that it fitted
FILE = Path(__file__).with_name("weights.json")
_PROFILES_KEPT = 1_000  # each takes about 8 kB
_TIES_KEPT = 8_000  # each takes about 1.5 kB
_PROFILE = "SELECT senses, seen, ties FROM sense_profiles WHERE lemma = ? AND pos = ?"

Entry: TypeAlias = tuple[str, int]  # a lemma and its part of speech
NO_ENTRY: Entry = ("", 0)  # for a word that is known to have only one sense, or none


def weights_of(reader: Reader) -> WeightsByPos:
    """The weights that were fitted in a database, or else those that lexdb comes with."""
    return checked_weights(reader.setting(SETTING), FILE, SIGNALS.by_name, "senses")


def stored_profile(reader: Reader, lemma: str, pos: int) -> Profile | None:
    """None unless the lemma has several senses in that part of speech."""
    rows = reader.all(_PROFILE, lemma, pos)
    return Profile.decode(*rows[0]) if rows else None


class Choices(NamedTuple):
    """The senses of some uses of words. Each use has a run of them, in the order of their ranks."""

    uses: Uses
    graphs: SenseGraphs
    signals: dict[str, Array]

    def chances(self, weights: WeightsByPos) -> Array:
        runs = self.uses.runs
        return runs.softmax(weighted_by_pos(self.signals, weights, runs, self.uses.settings.pos))

    def signals_of(self, use: int) -> dict[str, Array]:
        own = self.uses.runs.slices[use]
        return {name: values[own] for name, values in self.signals.items()}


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
        self._figures, self._grammar, self.weights = figures, grammar, weights
        self._profile_of = profile_of or partial(stored_profile, vocabulary)
        self._of_targets = Batched(_PROFILES_KEPT, self._read_profiles)
        self._tied = Batched(_TIES_KEPT, self._read_ties)
        self.reader = SentenceReader(vocabulary, figures)
        self._own = OwnCorpora(vocabulary, figures)

    def _read_profiles(self, entries: list[Entry]) -> list[Profile]:
        kept = self._of_targets.kept
        return [kept.get(entry) or self._profile_of(*entry) or ONE_SENSE for entry in entries]

    def _read_ties(self, entries: list[Entry]) -> list[Tied]:
        words = Words(self._read_profiles(entries))
        shares = words.tagged_shares()
        return [
            Tied(shares[own], profile.ties)
            for own, profile in zip(words.runs.slices, words.profiles, strict=True)
        ]

    def choose(self, entries: Sequence[Entry], settings: Settings) -> Choices:
        words = Words(self._of_targets(entries))
        uses = Uses(self._figures, self._grammar, words, settings)
        graphs = self._graphs(entries, settings)
        signals: dict[str, Array] = {}
        for given in (words, uses, graphs, self._own.evidence(words, settings)):
            signals |= SIGNALS.compute(given)
        return Choices(uses, graphs, signals)

    def _graphs(self, entries: Sequence[Entry], settings: Settings) -> SenseGraphs:
        around, count = settings.around, len(entries)
        # The target comes before the columns of the words around it.
        is_word = np.column_stack((np.ones(count, bool), around.is_word))
        places, rows, weights = (
            np.column_stack(columns)[is_word]
            for columns in (
                (np.arange(count) + len(around.entries), around.places),
                (settings.rows, around.rows),
                (np.zeros(count, np.float32), around.weights),  # the jump never lands on a target
            )
        )
        every, distinct = [*around.entries, *entries], dict[Entry, int]()
        words = np.array([distinct.setdefault(every[i], len(distinct)) for i in places.tolist()])
        ids, uses = self._figures.word.take(rows), Runs(is_word.sum(axis=1))
        return SenseGraphs(uses, self._tied(list(distinct)), words, ids, weights)

    def groups(self, choices: Choices, use: int) -> dict[str, Array]:
        """The weighted sum of each group of signals, for the senses of one use."""
        pos, sums = choices.uses.settings.asked[use].pos, dict[str, Array]()
        for name, values in choices.signals_of(use).items():
            group = SIGNALS.by_name[name].group
            sums[group] = sums.get(group, 0) + self.weights[name][pos] * values
        return sums
