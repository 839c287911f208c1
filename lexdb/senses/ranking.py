"""From targets to their ranked senses."""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from lexdb.errors import QueryError
from lexdb.records import RankedSense, WordSenses
from lexdb.senses.around import Asked
from lexdb.senses.chooser import NO_ENTRY, Choices, Chooser, weights_of
from lexdb.senses.known import Known, KnownSenses
from lexdb.senses.reasons import telling_tokens
from lexdb.senses.sentence import Setting
from lexdb.storage.codes import NOUN, POS
from lexdb.support.arrays import Array, rounded
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_KEYS_SHOWN = 3  # set by eye
# A refusal is worded for `substitute`.
_TO_REPLACE, _TO_RANK = "to replace it all the same", "to see its senses"


class Sensed(NamedTuple):
    """The senses of one of the targets that were judged together, by their ranks."""

    known: list[Known]
    chances: Array  # a word that has no known sense has one chance all the same
    choices: Choices
    use: int  # its place among the targets

    @property
    def setting(self) -> Setting:
        return self.choices.uses.settings.of(self.use)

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


def _undisputed(known: list[Known], explain: bool) -> list[RankedSense]:
    """The sense of a word that has only one, if it has any."""
    clues: list[str] | None = [] if explain else None
    return [RankedSense(own.key, 1.0, own.label, own.definition, clues=clues) for own in known]


class SenseRanker:
    """Needs a database that has figures, as every refreshed one does."""

    def __init__(self, vocabulary: Vocabulary, chooser: Chooser | None = None) -> None:
        figures, grammar = vocabulary.counts.figures, vocabulary.counts.grammar
        assert figures and grammar
        self.vocabulary, self.figures, self.known = vocabulary, figures, KnownSenses(vocabulary)
        self.chooser = chooser or Chooser(vocabulary, figures, grammar, weights_of(vocabulary))

    def sensed(self, asked: Sequence[tuple[Target, str, int]]) -> list[Sensed]:
        """Each target comes with its lemma and part of speech."""
        if not asked:
            return []
        chooser, row_of = self.chooser, self.figures.row.item
        listed = [(*self.known.of(lemma, pos), pos) for _, lemma, pos in asked]
        choices = chooser.choose(
            [(lemma, pos) if len(known) > 1 else NO_ENTRY for lemma, known, pos in listed],
            chooser.reader.settings(
                [Asked(t.passage, t.tokens, pos, row_of(t.word)) for t, _, pos in asked]
            ),
        )
        chances, slices = choices.chances(chooser.weights), choices.uses.runs.slices
        return [Sensed(own[1], chances[slices[i]], choices, i) for i, own in enumerate(listed)]

    def ranked(self, target: Target, sensed: Sensed, explain: bool = False) -> list[RankedSense]:
        """The likeliest first."""
        known, chances, choices, use = sensed
        if len(known) < 2:
            return _undisputed(known, explain)
        found = [
            RankedSense(sense.key, chance, sense.label, sense.definition)
            for sense, chance in zip(known, rounded(chances), strict=True)
        ]
        if explain:
            text, starts, ends = target.text, target.passage.starts, target.passage.ends
            telling = telling_tokens(self.chooser, choices, use, chances)
            for sense, tokens in zip(found, telling, strict=True):
                sense.clues = [text[starts[token] : ends[token]] for token in tokens]
        found.sort(key=attrgetter("probability"), reverse=True)
        return found

    def senses_each(
        self, targets: Sequence[Target], lemmas: Iterable[str | None], explain: bool = False
    ) -> list[WordSenses]:
        """`lemmas` has the one that the caller gave for each target, if any."""
        given = zip(targets, lemmas, strict=False)
        asked = [(t, _lemma(t, lemma), NOUN if t.pos is None else t.pos) for t, lemma in given]
        known = [
            self.known.of(lemma, pos)[1] if self._may_have_senses(target) else []
            for target, lemma, pos in asked
        ]
        sensed = iter(self.sensed(list(compress(asked, (len(own) > 1 for own in known)))))
        found = (
            self.ranked(target, next(sensed), explain) if own[1:] else _undisputed(own, explain)
            for target, own in zip(targets, known, strict=True)
        )
        return [self._answer(*each, own) for each, own in zip(asked, found, strict=True)]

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
