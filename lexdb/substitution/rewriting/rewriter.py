"""Substitution over a whole text."""

import math
import random
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import takewhile

from lexdb.errors import QueryError
from lexdb.limits import check_choice
from lexdb.records import Edit, Rewriting, Substitute
from lexdb.substitution.options import THRESHOLD, Options, Spelling
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting import protected
from lexdb.substitution.substituter import Substituter
from lexdb.support.weights import Weights
from lexdb.text.base import Language
from lexdb.text.target import Target

# These were set by reading rewritten text.
_SURE_OF_TAG = 0.8  # how certain a word's lemma and part of speech have to be
_SIMPLER = 1.5  # how many times as common a simpler word is
_SURROGATE = re.compile("[\ud800-\udfff]")  # bytes that were not text, on their way through


@dataclass(frozen=True)
class Rewriter:
    rate: float = 0.5  # of the words that it is confident of
    threshold: float = THRESHOLD
    keep: Collection[str] = ()
    simpler: bool = False
    spelling: Spelling = "auto"

    def __post_init__(self) -> None:
        if not (0 <= self.rate <= 1 and 0 <= self.threshold <= 1):
            raise QueryError("Give --rate and --threshold from 0 to 1.")
        if isinstance(self.keep, str):
            raise QueryError("Give keep as a list of words.")
        check_choice("spelling", self.spelling, Spelling)

    def rewrite(
        self,
        borrow: Callable[[str], AbstractContextManager[Substituter]],
        lines: Iterable[str],
        seed: str,
    ) -> Iterator[Rewriting]:
        """`borrow` lends the substituter for one block. Spelling follows the text read so far."""
        chance, offset, votes = random.Random(seed), 0, 0
        for text, is_prose in protected.blocks(lines):
            edits = []
            if is_prose:
                with borrow(text) as substituter:
                    votes += substituter.speller.votes(text)
                    followed: Spelling = "uk" if votes > 0 else "us"
                    spelling = followed if self.spelling == "auto" else self.spelling
                    edits = list(self.edits(substituter, text, chance, spelling))
            moved = [
                replace(edit, start=edit.start + offset, end=edit.end + offset) for edit in edits
            ]
            yield Rewriting(applied(text, edits), moved)
            offset += len(text)

    def edits(
        self, substituter: Substituter, text: str, chance: random.Random, spelling: Spelling
    ) -> Iterator[Edit]:
        """The edits to one block of prose, in order. No two are neighbours."""
        vocabulary, readable = substituter.vocabulary, _SURROGATE.sub("\ufffd", text)
        untouchable = protected.technical(readable)
        for phrase in filter(str.strip, self.keep):
            pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, phrase.split())) + r"(?!\w)"
            for match in re.finditer(pattern, readable, re.I):
                untouchable[match.start() : match.end()] = b"\1" * len(match[0])
        kept = {vocabulary.form(phrase) for phrase in self.keep}
        options = Options(spelling=spelling)
        free_from = 0
        for start, end in vocabulary.language.passages.content_spans(readable):
            if chance.random() >= self.rate or start < free_from or any(untouchable[start:end]):
                continue
            target = analyse(vocabulary, readable, start, end)
            choices = [] if target.lemma in kept else self.choices(substituter, target, options)
            choices = [
                (s, c)
                for s, c in choices
                if s.start >= free_from and not any(untouchable[s.start : s.end])
            ]
            if choices:
                ((found, confidence),) = chance.choices(choices, [s.score for s, _ in choices])
                yield Edit(
                    found.start,
                    found.end,
                    text[found.start : found.end],
                    found.replacement,
                    confidence,
                )
                free_from = found.end + 2

    def choices(
        self, substituter: Substituter, target: Target, options: Options
    ) -> list[tuple[Substitute, float]]:
        """The substitutes that pass the threshold, each with its confidence."""
        vocabulary = substituter.vocabulary
        if target.refusal or target.certainty < _SURE_OF_TAG:
            return []
        if _in_series(vocabulary.language, target.lemma):
            return []
        offers = (
            (word, s, confidence(s.score, total, substituter.weights[target.pos or 0]))
            for word, s, total in substituter.offers(target, options)
        )
        sure = list(takewhile(lambda offer: offer[2] >= self.threshold, offers))
        if self.simpler:
            own, *theirs = vocabulary.counts.frequency(
                [target.word, *(word for word, _, _ in sure)], target.pos
            )
            sure = [
                offer
                for offer, frequency in zip(sure, theirs, strict=True)
                if frequency > _SIMPLER * own
            ]
        if sure and protected.in_fixed_phrase(
            vocabulary, target.left, vocabulary.form(target.written), target.right
        ):
            return []
        return [(found, value) for _, found, value in sure]


def _in_series(language: Language, lemma: str | None) -> bool:
    """Such a word is meant exactly: "the fourth floor" is not "the next floor"."""
    return any(lemma in member for series in language.series for member in series)


def confidence(score: float, total: float, weights: Weights) -> float:
    """The chance that people would give a substitute, by a fitted logistic curve.

    The best of a poor shortlist has a high score, so the total behind it counts too.
    """
    odds = weights["confidence.bias"] + weights["confidence.total"] * total
    odds += weights["confidence.slope"] * math.log(max(score, 1e-9))
    return round(1 / (1 + math.exp(-odds)), 4)


def applied(text: str, edits: list[Edit]) -> str:
    parts: list[str] = []
    position = 0
    for edit in edits:
        parts += text[position : edit.start], edit.replacement
        position = edit.end
    return "".join(parts) + text[position:]
