"""Fit a Japanese substitute: a verb by its transitivity, and other words by their particle."""

import numpy as np

from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB, Pair
from lexdb.storage.grammar_codes import Complement
from lexdb.storage.labels import Label
from lexdb.substitution.fitting.place import Usages
from lexdb.support.arrays import look_up
from lexdb.text.japanese import conjugation_classes
from lexdb.text.target import NO_REPAIR, Repair, Target
from lexdb.text.usage import Usage

# These are shares of a verb's active uses that have を, and were set by reading the figures of
# common verbs. An object is often left unsaid, so a transitive verb may have a low share.
_SELDOM, _OFTEN, _MOSTLY = 0.06, 0.15, 0.4
_LEAST_SEEN = 10
_NEEDS_PARTICLE = 0.5  # the share of an adverb's uses with と or に


def repair(usages: Usages, target: Target, word: int) -> Repair | None:
    """The particle that the word needs, or None if it cannot stand for the target."""
    assert target.pos is not None
    if target.pos == VERB:
        fits = _keeps_class(usages, word) and _keeps_transitivity(usages, target, word)
        return NO_REPAIR if fits else None
    if target.pos == ADJECTIVE:
        marker, count = _commonest(usages, word, ("な", "の"))
        return Repair(marker=marker) if count else NO_REPAIR
    if target.pos == ADVERB:
        marker, count = _commonest(usages, word, ("に", "と"))
        is_needed = count > _NEEDS_PARTICLE * usages.figures.occurrences[word]
        return Repair(marker=marker) if is_needed else NO_REPAIR
    return NO_REPAIR


def _commonest(usages: Usages, word: int, particles: tuple[str, ...]) -> tuple[str, float]:
    """Which of some particles follows a word most, and how often."""
    vocabulary = usages.vocabulary
    ids = np.array([vocabulary.id_of(particle) for particle in particles], np.int32)
    counts = look_up(*vocabulary.counts.neighbours(Pair.NEXT, word)[:2], ids)
    return particles[int(counts.argmax())], float(counts.max())


def _keeps_class(usages: Usages, verb: int) -> bool:
    """In kana, 帰る and 変える are one word to Sudachi, which may then give the wrong class."""
    lemma = usages.vocabulary.word_of(verb)
    found = map(conjugation_classes.verb, (lemma, usages.vocabulary.as_written(lemma)))
    return len({word.kind for word in found if word}) == 1


def _with_object(verb: Usage) -> float | None:
    """The share of its active uses that have を, if it has been seen enough to tell."""
    objects = verb.shares[Complement.OBJECT]
    active = objects + verb.shares[Complement.NOTHING]
    return objects / active if active * verb.seen >= _LEAST_SEEN else None


def is_transitive(verb: Usage) -> bool | None:
    """None if it is both, or if neither the dictionaries nor the corpora say."""
    if verb.is_only(Label.TRANSITIVE, Label.INTRANSITIVE):
        return True
    if verb.is_only(Label.INTRANSITIVE, Label.TRANSITIVE):
        return False
    share = _with_object(verb)
    if share is None or _SELDOM <= share < _OFTEN or verb.labels >> Label.TRANSITIVE & 1:
        return None
    return share >= _OFTEN


def _keeps_transitivity(usages: Usages, target: Target, word: int) -> bool:
    own, verb = usages.of(target.word, VERB), usages.of(word, VERB)
    wanted, found = is_transitive(own), is_transitive(verb)
    form = target.form or ()
    if target.sentence.complements[target.index] == Complement.OBJECT and "causative" not in form:
        # The を of 道を歩く marks a path, which some other intransitive verbs can have too.
        return found is not False or (wanted is False and (_with_object(verb) or 0) >= _SELDOM)
    if wanted is None or found is None:
        return found is not False or form[:1] != ("passive",)
    return wanted == found
