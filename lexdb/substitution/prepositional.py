"""Choose between the two readings of a verb with a preposition.

"Looked after" is an idiom in "looked after the children", but not in "looked after the ship as it
sailed". The weights were fitted to whether SemCor tags such a pair as one word.
"""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lexdb.storage.codes import VERB
from lexdb.storage.grammar_codes import Complement
from lexdb.substitution import idioms
from lexdb.substitution.fitting import frames
from lexdb.substitution.options import Options
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.usage import WITH_PREPOSITION
from lexdb.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from lexdb.substitution.substituter import Substituter

_BIAS, _PRIOR = 1.1, 0.97  # in log odds that the idiom is meant
_SCORES = 1.0  # raised from the fitted 0.66, since a surer substitute is also more often right
_UNSEEN, _LEAST_SCORE = 0.5, 0.01  # these are added to counts and to scores, which may be 0
_RARE = 0.01  # the share of a verb's uses that have a preposition which no frame names
# A word that can be a particle, such as "in" or "on", more often says where. Its idiom is right
# nine times in ten once the first substitute has this score.
_SURE_OF_PARTICLE = 0.25


class _Rival(NamedTuple):
    idiom: Target
    prior: float  # the log of its tagged uses, over those that the verb has with the preposition
    needed: float  # the least score of its first substitute

    def wins(self, plain: float, own: float) -> bool:
        """The scores are those of the first substitutes for the verb alone and for the idiom."""
        lead = math.log((own + _LEAST_SCORE) / (plain + _LEAST_SCORE))
        return own >= self.needed and _BIAS + _PRIOR * self.prior + _SCORES * lead > 0


def likelier_readings(
    vocabulary: Vocabulary, targets: list[Target], substituter: "Callable[[], Substituter]"
) -> list[Target]:
    """The targets, with an idiom in place of each verb that is likelier to be part of one."""
    rivals = {at: own for at, verb in enumerate(targets) if (own := _rival(vocabulary, verb))}
    if not rivals:
        return targets
    both = [reading for at, own in rivals.items() for reading in (targets[at], own.idiom)]
    results = substituter().substitute_each(both, Options(n=1))
    best = [sum(found.score for found in result.substitutes) for result in results]
    scored = zip(rivals.items(), best[::2], best[1::2], strict=True)
    idiomatic = {at: own.idiom for (at, own), *scores in scored if own.wins(*scores)}
    return [idiomatic.get(at, target) for at, target in enumerate(targets)]


def _rival(vocabulary: Vocabulary, verb: Target) -> _Rival | None:
    """The verb's reading as an idiom, if it may have one."""
    if verb.pos != VERB or not verb.may_grow or verb.refusal or len(verb.tokens) != 1:
        return None
    first, second = [*verb.passage.tags[verb.index + 1 : verb.index + 3], None, None][:2]
    if first != WordClass.ADP or second == WordClass.ADP:
        return None
    phrase, tokens = f"{verb.lemma} {verb.right[0]}", range(verb.index, verb.index + 2)
    if not (idioms.is_listed(vocabulary, phrase, VERB) and idioms.is_plain(verb, tokens)):
        return None
    if (share := _share(vocabulary, verb)) is None:
        return None
    seen, alone = (idioms.tagged(vocabulary, own or "", VERB) or 0 for own in (phrase, verb.lemma))
    prior = math.log((seen + _UNSEEN) / (alone * share + _UNSEEN))
    is_place = verb.marker is not None and verb.right[0] in vocabulary.language.particles
    idiom = idioms.read_idiom(vocabulary, verb, tokens, VERB, phrase)
    return _Rival(idiom, prior, _SURE_OF_PARTICLE * is_place)


def _share(vocabulary: Vocabulary, verb: Target) -> float | None:
    """The share of the verb's uses that have its preposition, or None if its reading is settled."""
    usage, prepositions = vocabulary.verb_usage(verb.word), vocabulary.language.prepositions
    is_governed = verb.complement in WITH_PREPOSITION and verb.marker == verb.index + 1
    if not (usage and (is_governed or verb.complement == Complement.NOTHING)):
        return None
    if verb.right[0] not in prepositions:
        return _RARE
    # The verb's own substitutes allow for a preposition that it selects, as "depend" does "on".
    frame = Complement.PREPOSITION + prepositions.index(verb.right[0])
    return None if is_governed and frames.selects(usage, VERB, frame) else usage.shares[frame]
