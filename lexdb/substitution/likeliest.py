"""Choose among the readings of a form, by what the tagger and the nearby words say."""

import math
from functools import lru_cache

from lexdb.storage.codes import POS, POS_OF_TAG, VERB, Tag
from lexdb.storage.reader import LARGE_ANSWERS, Analysis
from lexdb.text.cues import cues
from lexdb.text.english.cue_weights import WEIGHTS
from lexdb.text.sentence import TAG_OF_CLASS, WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_PLAIN = {Tag.JJR: Tag.JJ, Tag.JJS: Tag.JJ, Tag.RBR: Tag.RB, Tag.RBS: Tag.RB}
# The word classes that a token with each `Tag` may have been given.
_CLASSES = [
    [c for c, own in enumerate(TAG_OF_CLASS.tolist()) if own == _PLAIN.get(tag, tag)] for tag in Tag
]
_NOUN, _NAME = WordClass.NN.value, WordClass.PROPN.value
# These were set by eye. Other values score the same on CoInCo dev.
_OWN_TAG = 1.5  # the log odds by which the analyser's final tag leads the tagger's best
_OTHER_LEMMA = -3  # those against a lemma that is not the analyser's
_SHARE_POWER = 0.2  # the tagger has already allowed for most of how common a reading is
_LEAST_SHARE = 1e-6


def likeliest(
    vocabulary: Vocabulary, target: Target, options: list[Analysis]
) -> tuple[Analysis, float]:
    """The likeliest reading here, and the chance that its lemma and part of speech are right.

    Where there is no tagger, that is the commonest reading.
    """
    if len(options) == 1:
        return options[0], 1.0
    if target.index < 0 or target.sentence.scores is None:
        odds = [option.share for option in options]
    else:
        odds = _chances(vocabulary, target, options)
    entries = [(option.word, POS_OF_TAG[option.tag]) for option in options]
    totals = dict.fromkeys(entries, 0.0)
    for entry, value in zip(entries, odds, strict=True):
        totals[entry] += value
    ranks = [(totals[entry], value) for entry, value in zip(entries, odds, strict=True)]
    best = max(ranks)
    return options[ranks.index(best)], best[0] / sum(odds)


def _chances(vocabulary: Vocabulary, target: Target, options: list[Analysis]) -> list[float]:
    """The odds of each reading's part of speech, divided among the readings that have it."""
    parts, odds = parts_of_speech(target, options), dict[Analysis, float]()
    around = cues(vocabulary, target) if len(parts) > 1 else ()
    for part in parts:
        within = part.odds_within()
        of_part = sum([WEIGHTS[name] * amount for name, amount in part.amounts().items()])
        scale = math.exp(of_part + _odds_of_cues(part.pos, around)) / sum(within)
        for reading, value in zip(part.readings, within, strict=True):
            odds[reading] = value * scale
    return [odds[option] for option in options]


def cue_names(pos: int, around: tuple[str, ...]) -> list[str]:
    """The names that some cues have in `WEIGHTS`, as evidence for a part of speech."""
    return [f"{POS[pos]} {cue}" for cue in around]


@lru_cache(LARGE_ANSWERS)
def _odds_of_cues(pos: int, around: tuple[str, ...]) -> float:
    return sum(WEIGHTS.get(name, 0) for name in cue_names(pos, around))


class PartOfSpeech:
    """The readings of a target that have one part of speech."""

    __slots__ = ("_at", "_is_analysers", "_scores", "_target", "pos", "readings")

    def __init__(self, target: Target, pos: int, readings: list[Analysis]) -> None:
        self._target, self.pos, self.readings = target, pos, readings
        self._at = target.head(pos)
        self._scores = _scores(target, self._at)
        self._is_analysers = target.passage.pos(self._at) == pos

    def amounts(self) -> dict[str, float]:
        """The evidence for it that is no cue, by the names that it has in `WEIGHTS`."""
        scores, readings = self._scores, self.readings
        return {
            "tagger": max([scores[c] for own in readings for c in _CLASSES[own.tag]]) - max(scores),
            "analyser": self._is_analysers,
            "share": math.log(max(sum([own.share for own in readings]), _LEAST_SHARE)),
        }

    def odds_within(self) -> list[float]:
        """The odds of each of its readings against the others."""
        if len(self.readings) == 1:
            return [1.0]
        target, scores = self._target, self._scores.copy()
        tag = target.passage.tags[self._at]
        best = scores[_NOUN if tag == _NAME else tag] = max(scores) + _OWN_TAG
        # Between verbs with one form, as "bath" and "bathe" have, the analyser takes the first.
        knows_lemma = self._is_analysers and self.pos != VERB and len(target.tokens) == 1
        return [
            math.exp(
                max([scores[c] for c in _CLASSES[own.tag]])
                - best
                + _OTHER_LEMMA * (knows_lemma and target.sentence.lemma(self._at) != own.lemma)
            )
            * max(own.share, _LEAST_SHARE) ** _SHARE_POWER
            for own in self.readings
        ]


def parts_of_speech(target: Target, options: list[Analysis]) -> list[PartOfSpeech]:
    readings: dict[int, list[Analysis]] = {}
    for option in options:
        readings.setdefault(POS_OF_TAG[option.tag], []).append(option)
    return [PartOfSpeech(target, pos, own) for pos, own in readings.items()]


def _scores(target: Target, at: int) -> list[float]:
    """The tagger's log odds for a token. A name counts as a noun."""
    assert target.sentence.scores is not None
    scores: list[float] = target.sentence.scores[at].tolist()
    own, best = target.passage.tags[at], max(scores)
    if scores[own] < best:  # a rule of grammar mended its tag
        scores[own] = best + _OWN_TAG
    scores[_NOUN] = max(scores[_NOUN], scores[_NAME])
    return scores
