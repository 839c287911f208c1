"""Fit a Japanese substitute: a verb by its transitivity, and other words by their particle."""

import numpy as np

from lexdb.storage.codes import ADVERB, NOUN, VERB, Pair
from lexdb.substitution.fitting.place import Usages
from lexdb.substitution.fitting.transitivity import keeps_transitivity
from lexdb.support.arrays import look_up
from lexdb.text.japanese.honorifics import adds_deference
from lexdb.text.japanese.refusals import is_grammar
from lexdb.text.target import NO_REPAIR, Repair, Target
from lexdb.text.vocabulary import Vocabulary

# These were set by reading the figures of common words.
_NEEDS_PARTICLE = 0.5  # the share of an adverb's uses with と or に
_TAKES_NI, _COMMON = 0.02, 200  # an adjective with this many uses needs this share with に


def repair(usages: Usages, target: Target, word: int) -> Repair | None:
    """The particle that the word needs, or None if it cannot stand for the target."""
    vocabulary = usages.vocabulary
    lemma = vocabulary.word_of(word)
    if is_grammar(lemma) or adds_deference(target.lemma, lemma):
        return None
    if target.pos == VERB:
        return NO_REPAIR if keeps_transitivity(usages, target, word) else None
    if target.pos == ADVERB:
        marker, share = _commonest(vocabulary, word, ("に", "と"))
        return Repair(marker=marker) if share > _NEEDS_PARTICLE else NO_REPAIR
    if target.pos == NOUN and target.right[:1] != ["の"]:
        return NO_REPAIR
    marker, share = _commonest(vocabulary, word, ("の", "な"))
    if target.pos == NOUN:  # 普通の人 cannot become 平凡の人
        return None if marker == "な" else NO_REPAIR
    if target.form == ("adverbial",) and not lemma.endswith("い"):  # there is no かなりに
        is_common = usages.figures.occurrences[word] >= _COMMON
        if is_common and share_before(vocabulary, word, "に") < _TAKES_NI:
            return None
    return Repair(marker=marker) if share else NO_REPAIR


def share_before(vocabulary: Vocabulary, word: int, token: str) -> float:
    """The share of a word's uses that some token follows."""
    others, counts, total = vocabulary.counts.neighbours(Pair.NEXT, word)
    seen = look_up(others, counts, np.array([vocabulary.id_of(token)], np.int32))
    return float(seen[0]) / max(total, 1)


def _commonest(vocabulary: Vocabulary, word: int, particles: tuple[str, ...]) -> tuple[str, float]:
    """Which of some particles follows a word most, and its share."""
    shares = {particle: share_before(vocabulary, word, particle) for particle in particles}
    return max(shares.items(), key=lambda item: item[1])
