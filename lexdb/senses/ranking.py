"""From a target to its ranked senses, and the words that decided among them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.errors import QueryError
from lexdb.records import RankedSense, WordSenses
from lexdb.senses.chooser import Choice, Chooser, weights_of
from lexdb.senses.known import Known, KnownSenses
from lexdb.senses.sentence import Setting
from lexdb.storage.codes import ANY_POS, NOUN, POS
from lexdb.support.arrays import Array
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These were set by reading examples.
_CLUES = 3  # the most words that are named
_LEAST_CLUE = 0.25  # the log odds that a word has to add
_PRONOUN = 0.1  # its share of what the arcs add, against 1.1 for a noun
_KEYS_SHOWN = 3
# A refusal is worded for `substitute`.
_TO_REPLACE, _TO_RANK = "to replace it all the same", "to see its senses"
# A neighbouring article or pronoun counts too, but a reader would learn nothing from it.
_TELLING_CLASSES = frozenset(
    [
        *range(WordClass.AUX),
        WordClass.ADP,
        WordClass.RP,
        WordClass.SCONJ,
        WordClass.TO,
        WordClass.NUM,
    ]
)


class Sensed(NamedTuple):
    """A target's senses, by their ranks."""

    known: list[Known]
    setting: Setting
    choice: Choice | None  # None unless there are several

    def place_of(self, key: str, target: Target) -> int:
        return place_of(key, self.known, target.lemma, self.setting.pos)


def place_of(key: str, known: list[Known], lemma: str | None, pos: int) -> int:
    """The rank, from 0, of the sense that has a key."""
    keys = [sense.key for sense in known]
    if key.strip().lower() not in (lowered := [own.lower() for own in keys]):
        some = f" Its keys include {', '.join(keys[:_KEYS_SHOWN])}." if keys else ""
        raise QueryError(
            f"{lemma!r} ({POS[pos]}) has no sense {key!r}.{some} List them with: lexdb senses"
        )
    return lowered.index(key.strip().lower())


def _lemma(target: Target, given: str | None) -> str:
    if target.lemma and not any(map(str.isdigit, target.lemma)):
        return target.lemma
    return (given or target.written).replace("_", " ")


class SenseRanker:
    """Needs a database that has figures, as every refreshed one does."""

    def __init__(self, vocabulary: Vocabulary, chooser: Chooser | None = None) -> None:
        figures, grammar = vocabulary.counts.figures, vocabulary.counts.grammar
        assert figures and grammar
        self.vocabulary, self.figures, self.known = vocabulary, figures, KnownSenses(vocabulary)
        self.chooser = chooser or Chooser(vocabulary, figures, grammar, weights_of(vocabulary))

    def sensed(self, target: Target, lemma: str, pos: int) -> Sensed:
        return self.sensed_each([(target, lemma, pos)])[0]

    def sensed_each(self, asked: Sequence[tuple[Target, str, int]]) -> list[Sensed]:
        """Each target comes with its lemma and part of speech."""
        chooser, row_of = self.chooser, self.figures.row.item
        listed = [(*self.known.of(lemma, pos), pos) for _, lemma, pos in asked]
        words = [chooser.word(lemma, pos) if known[1:] else None for lemma, known, pos in listed]
        settings = chooser.reader.setting_each(
            [(target.passage, target.tokens, pos, row_of(target.word)) for target, _, pos in asked]
        )
        uses = zip(words, (target.passage for target, _, _ in asked), settings, strict=True)
        choices = iter(chooser.choose_each([(word, p, s) for word, p, s in uses if word]))
        return [
            Sensed(known, setting, next(choices) if word else None)
            for (_, known, _), word, setting in zip(listed, words, settings, strict=True)
        ]

    def ranked(self, target: Target, sensed: Sensed, explain: bool = False) -> list[RankedSense]:
        """The likeliest first."""
        known, _, choice = sensed
        chances = self.chooser.probabilities(choice) if choice else np.ones(len(known))
        found = [
            RankedSense(sense.key, round(chance, 6), sense.label, sense.definition)
            for sense, chance in zip(known, chances.tolist(), strict=True)
        ]
        for place, sense in enumerate(found) if explain else ():
            sense.clues = self._clues(target, choice, place) if choice else []
        return sorted(found, key=lambda sense: -sense.probability)

    def senses_each(
        self, targets: Sequence[Target], lemma: str | None = None, explain: bool = False
    ) -> list[WordSenses]:
        """`lemma` is the one that the caller gave, if any."""
        asked = [(t, _lemma(t, lemma), NOUN if t.pos is None else t.pos) for t in targets]
        wanted = [i for i, target in enumerate(targets) if self._may_have_senses(target)]
        sensed = zip(wanted, self.sensed_each([asked[i] for i in wanted]), strict=True)
        found = {i: self.ranked(targets[i], each, explain) for i, each in sensed}
        return [self._answer(*each, found.get(i, [])) for i, each in enumerate(asked)]

    def _may_have_senses(self, target: Target) -> bool:
        """A name has senses if a wordnet lists it, though it gets no substitutes."""
        return not target.refusal or target.lemma is None or self._is_name(target)

    def _answer(self, target: Target, lemma: str, pos: int, found: list[RankedSense]) -> WordSenses:
        note = target.refusal and target.refusal.replace(_TO_REPLACE, _TO_RANK)
        if not (found or note):
            note = f"The sources have no senses for {lemma!r}. Add some with: lexdb load wordnet"
        is_read, note = bool(found or target.lemma), None if found else note
        return WordSenses(
            target.written,
            lemma if is_read else None,
            POS[pos] if is_read else None,
            target.start,
            target.end,
            found,
            note,
        )

    def _is_name(self, target: Target) -> bool:
        return target.written[0].isupper() and self.vocabulary.language.is_content(
            self.vocabulary.form(target.written)
        )

    def _clues(self, target: Target, choice: Choice, place: int) -> list[str]:
        """The words that add most to a sense's odds against the word's other senses."""
        use, graph, _ = choice
        around, passage = use.around, target.passage
        rivals = (self.chooser.probabilities(choice) + use.word.shares / 4) * (
            np.arange(len(use.senses)) != place
        )
        lead: Array = np.eye(len(rivals))[place] - rivals / rivals.sum()
        groups = {name: lead @ sums for name, sums in self.chooser.groups(choice).items()}
        credit = dict.fromkeys(around.tokens, 0.0)

        def share_out(group: str, tokens: list[int], claims: Array) -> None:
            claims = np.maximum(claims, 0)
            for token, share in zip(tokens, claims / (claims.sum() + 1e-9), strict=True):
                credit[token] = credit.get(token, 0) + share * groups.get(group, 0)

        cosines = lead @ (use.subject + use.company)[:, :-2]
        share_out("topic", around.tokens, cosines * around.weights * (1 + around.association))
        flows = (graph.bias + graph.received) * (graph.edges[:, : len(lead)] @ lead)
        share_out("graph", around.tokens, np.bincount(graph.words, flows)[1:])
        linked = [arc.token for arc in use.setting.arcs]
        is_word = np.array([passage.pos(token) < ANY_POS for token in linked])
        share_out("arcs", linked, _PRONOUN + is_word)
        for side, token in (("left", target.tokens.start - 1), ("right", target.tokens.stop)):
            name = f"neighbours.{side}"
            if name in choice.signals and passage.tags[token] in _TELLING_CLASSES:
                weight = self.chooser.weights[use.setting.pos][name]
                credit[token] = credit.get(token, 0) + weight * float(lead @ choice.signals[name])
        best = sorted(credit, key=lambda token: -credit[token])[:_CLUES]
        return [
            target.text[passage.starts[token] : passage.ends[token]]
            for token in best
            if credit[token] >= _LEAST_CLUE
        ]
