"""A word in its sentence, and a substitute in its place, as the judge of an edit sees them."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lexdb.records import Substitute
from lexdb.storage.codes import BASE_TAG, Pair
from lexdb.storage.grammar_codes import AND_OF_POS, FIRST_LINK
from lexdb.substitution.blend.scoring import Scored
from lexdb.substitution.rewriting.listed import rarity
from lexdb.substitution.rewriting.words import WordFacts
from lexdb.support.arrays import Array, softmax
from lexdb.text.target import Target

_SMOOTHING = 1.0  # is added to the seen and the expected count of a pair; tuned
_LEAST_CHANCE = 0.02  # of a sense that is worth looking up
_PADDING = 50  # uses that are added to those of each word, so that a rare pair says little


def pmi(seen: Any, expected: Any) -> Any:
    """Pointwise mutual information, smoothed, of two counts or two arrays of them."""
    return np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))


class Bond(NamedTuple):
    """How strongly a word goes with one other word of the sentence."""

    seen: float
    pmi: float
    theirs: float  # how often the other word was seen with any


class Bonds(NamedTuple):
    beside: tuple[Bond, Bond]  # with the token on its left, and with that on its right
    arcs: list[Bond]  # with the other end of each arc


class Losses(NamedTuple):
    """How much less pointwise mutual information a substitute has than the word, or else 0."""

    words: list[float]  # with each content word beside it
    others: list[float]  # with each other token beside it
    arcs: list[float]


class Place:
    """What is the same for each of a target's substitutes."""

    def __init__(self, facts: WordFacts, target: Target, scored: Scored) -> None:
        assert target.pos is not None
        self.facts, self.target, self.scored, self.pos = facts, target, scored, target.pos
        self.row, self.form = scored.shortlist.target, target.passage.forms[target.index]
        self.arcs = scored.sensed.choices.uses.settings.arcs_by_use[scored.sensed.use]
        self.beside_content = [
            bool(side and facts.vocabulary.lemma_of(side[0]))
            for side in (target.left, target.right)
        ]

    @cached_property
    def tokens(self) -> range:
        """Those of its sentence."""
        sentences = self.target.sentence.sentences
        own = sentences.item(self.target.tokens.start)
        return range(*sentences.searchsorted((own, own + 1)).tolist())

    @cached_property
    def senses(self) -> Array:
        """The chance of each of its senses, by rank."""
        sensed = self.scored.sensed
        return sensed.chances[: len(sensed.known)]

    @cached_property
    def synsets(self) -> list[tuple[int, float]]:
        """The synset of each sense that has one, with the chance of that sense."""
        senses = zip(self.scored.sensed.known, self.senses.tolist(), strict=True)
        return [(sense.synset, chance) for sense, chance in senses if sense.synset]

    @cached_property
    def bonds(self) -> Bonds:
        forms, tokens = self.target.passage.forms, self.target.tokens
        ends = (self.facts.vocabulary.id_of(forms[at]) for at in (tokens[0], tokens[-1]))
        return self.bonds_of(self.target.word, *ends)

    def bonds_of(self, word: int, first: int, last: int) -> Bonds:
        """For a lemma that would begin and end with these tokens here."""
        target, facts = self.target, self.facts
        uses = facts.figures.frequency.item(facts.figures.row.item(word), self.pos)
        return Bonds(
            (
                self._beside(target.left, Pair.NEXT, first),
                self._beside(target.right, Pair.PREVIOUS, last),
            ),
            [self._arc(arc.link, arc.word, word, uses) for arc in self.arcs],
        )

    def _beside(self, tokens: list[str], relation: Pair, form: int) -> Bond:
        vocabulary, figures = self.facts.vocabulary, self.facts.figures
        other = vocabulary.id_of(tokens[0] if tokens else vocabulary.language.full_stop)
        seen, theirs = self.facts.together(relation, other, form), figures.occurrences.item(other)
        expected = theirs * figures.occurrences.item(form) / figures.tokens.item()
        return Bond(seen, float(pmi(seen, expected)), theirs)

    def _arc(self, link: int, other: int, word: int, uses: float) -> Bond:
        relation = FIRST_LINK + (link ^ 1)
        seen, theirs = self.facts.together(relation, other, word), self.facts.total(relation, other)
        expected = theirs * uses / self.facts.uses_of_pos[self.pos]
        return Bond(seen, float(pmi(seen, expected)), theirs)

    @cached_property
    def typical(self) -> float:
        """The logarithm of how much the word favours this kind of text."""
        return float(self.corpora @ self.facts.register(self.target.word))

    @cached_property
    def corpora(self) -> Array:
        """How much its sentence is like each corpus, by the words around it. They add up to 1."""
        around, use = self.scored.sensed.choices.uses.settings.around, self.scored.sensed.use
        words = self.facts.figures.word.take(around.rows[use][around.is_word[use]]).tolist()
        total = np.add.reduce([self.facts.register(word) for word in (self.target.word, *words)])
        return softmax(total / math.sqrt(len(words) + 1)) if len(total) else total


class Change:
    """One substitute in a place."""

    def __init__(self, place: Place, at: int) -> None:
        """`at` is the substitute's place in the word's shortlist."""
        self.place, self.at = place, at
        self.word: int = place.scored.shortlist.words.item(at)
        self.facts, self.target, self.pos = place.facts, place.target, place.pos
        self.figures = place.facts.figures
        self.row: int = self.figures.row.item(self.word)

    @cached_property
    def losses(self) -> Losses:
        figures, tag, place = self.figures, self.target.tag, self.place
        tag = tag if figures.first[self.row, tag] else BASE_TAG[self.pos]
        ends = (int(tokens[self.row, tag]) for tokens in (figures.first, figures.last))
        beside, arcs = (
            [max(own.pmi - new.pmi, 0) for own, new in zip(*both, strict=True)]
            for both in zip(place.bonds, place.bonds_of(self.word, *ends), strict=True)
        )
        sides = list(zip(beside, place.beside_content, strict=True))
        words = [loss for loss, is_content in sides if is_content]
        return Losses(words, [loss for loss, is_content in sides if not is_content], arcs)

    @cached_property
    def same_sense(self) -> float:
        """The chance that the word has a sense whose synset has the substitute."""
        theirs = self.facts.synsets(self.word, self.pos)
        return sum(chance for synset, chance in self.place.synsets if synset in theirs)

    @property
    def sibling_sense(self) -> float:
        """The chance that it has a sense that shares only a broader class with the substitute."""
        theirs = self.facts.synsets(self.word, self.pos)
        return sum(
            chance
            for synset, chance in self.place.synsets
            if chance >= _LEAST_CHANCE
            and synset not in theirs
            and self.facts.are_siblings(synset, theirs)
        )

    @cached_property
    def coordination(self) -> float:
        """How often a conjunction joins the two words, in a thousand of their uses."""
        link = FIRST_LINK + 2 * AND_OF_POS[self.pos]
        seen = sum(self.facts.together(link + end, self.target.word, self.word) for end in (0, 1))
        uses = (self.figures.frequency.item(row, self.pos) for row in (self.row, self.place.row))
        return 1000 * seen / math.sqrt(math.prod(own + _PADDING for own in uses))

    @property
    def rarity(self) -> Array:
        frequency = self.figures.frequency
        return rarity(frequency[self.place.row, self.pos], frequency[self.row, self.pos])

    @cached_property
    def register_lost(self) -> float:
        """The logarithm of how much more the word than the substitute favours this kind of text."""
        return self.place.typical - float(self.place.corpora @ self.facts.register(self.word))

    @cached_property
    def sense_fit(self) -> float:
        """The chance that the word has a sense that the substitute stands for."""
        if not self.place.scored.has_senses:
            return 1.0
        chances = self.place.scored.chances[:, self.at]
        return float(self.place.senses @ chances) / float(max(chances.tolist()))


class Worded(NamedTuple):
    """A change, and the text that makes it."""

    change: Change
    substitute: Substitute
