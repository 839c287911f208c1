"""Japanese arcs. A phrase depends on a later one: the nearest that its ending suits."""

from collections.abc import Iterator, Sequence

from lexdb.storage.grammar_codes import Relation
from lexdb.text.japanese.particles import PARTICLES
from lexdb.text.japanese.phrases import Phrase

Arc = tuple[int, int, int]  # the relation, the head and the dependent

_PLACES = {particle: i for i, particle in enumerate(PARTICLES)}
_REACH = 8  # phrases; set by eye
_CONJUNCTIONS = frozenset(["と", "や"])
_CLASSIFYING = frozenset(["という", "などの"])
_TOPICS = frozenset(["は", "も"])


class Clause:
    """The phrases of a sentence or a line, and the predicate that each noun belongs to."""

    def __init__(self, phrases: Sequence[Phrase], kinds: str) -> None:
        """`kinds` has a letter for each token, that of its last morpheme."""
        self.phrases, self._kinds = phrases, kinds
        self.arguments: dict[int, dict[str, Phrase]] = {}  # each predicate's nouns, by particle
        for i, phrase in enumerate(phrases):
            particle = phrase.ending.particle
            if phrase.kind == "N" and particle and (at := self._predicate(i)) is not None:
                self.arguments.setdefault(at, {})[particle] = phrase

    def described(self, i: int) -> Phrase | None:
        """The noun right after a verb or an adjective, which describes it as in 読んだ本."""
        phrase = self.phrases[i]
        if phrase.ending.form != "plain" or phrase.has_comma:
            return None
        return self.next_noun(i)

    def next_noun(self, i: int) -> Phrase | None:
        """The noun that follows a phrase, with nothing but its own adjectives before it."""
        for j in range(i + 1, min(i + _REACH, len(self.phrases))):
            phrase = self.phrases[j]
            if phrase.kind == "N":
                return phrase
            if phrase.kind == "V" or (phrase.kind == "A" and phrase.ending.form == "closed"):
                break
        return None

    def is_time(self, noun: Phrase) -> bool:
        """Whether a noun, such as 今日 or 全部, may stand as an adverb."""
        return self._kinds[noun.head] == "t"

    def _predicate(self, i: int) -> int | None:
        particle = self.phrases[i].ending.particle
        is_topic = particle in _TOPICS or (particle == "と" and self.phrases[i].ending.is_topic)
        if (
            not is_topic
            and particle not in ("が", "を")
            and (particle == "の" or particle not in _PLACES)
        ):
            return None
        if not is_topic and self._conjunct(i):
            return None
        is_near = not self.phrases[i].has_comma
        for j in range(i + 1, min(i + _REACH, len(self.phrases))):
            phrase = self.phrases[j]
            if phrase.kind == "D":
                continue
            if phrase.ending.is_predicate:
                if phrase.kind == "V":
                    is_inner = (particle == "は" or (is_topic and not is_near)) and self.described(
                        j
                    )
                    if not is_inner:
                        return j
                elif phrase.ending.form != "adverbial":
                    if not self.described(j):
                        if particle != "を":
                            return j
                        if phrase.ending.form == "closed":
                            return None
                    elif is_near and particle in ("が", "に", "より") and phrase.kind == "A":
                        return j
            is_near = False
        return None

    def _conjunct(self, i: int) -> Phrase | None:
        """The second noun of 犬と猫. Those of 友達と映画を見る look just the same."""
        phrase, after = self.phrases[i], self.phrases[i + 1 : i + 2]
        if phrase.ending.is_topic or not after or after[0].kind == "V":
            return None
        particle = phrase.ending.particle
        is_list = not particle and phrase.has_comma and not phrase.ending.is_predicate
        if particle not in _CONJUNCTIONS and not is_list:
            return None
        other = self.next_noun(i) if particle == "や" else after[0]
        if not other or other.kind != "N" or self.is_time(other) or self.is_time(phrase):
            return None
        is_last = other.ending.particle in ("など", "などの", "や") or other.has_comma
        return other if not is_list or is_last else None

    def arcs(self) -> Iterator[Arc]:
        for i, phrase in enumerate(self.phrases):
            if phrase.kind == "N":
                yield from self._of_noun(i, phrase)
            elif phrase.kind == "D":
                yield from self._of_adverb(i, phrase)
            else:
                yield from self._of_inflected(i, phrase)
        for i, nouns in self.arguments.items():
            predicate = self.phrases[i]
            if predicate.kind == "V":
                yield from self._with_verb(predicate, nouns)
            elif predicate.kind == "A":
                yield from self._with_adjective(predicate, nouns)

    def _of_noun(self, i: int, phrase: Phrase) -> Iterator[Arc]:
        for at in range(phrase.first, phrase.head):
            if self._kinds[at] not in "t1hfuH" and self._kinds[at + 1] not in "t1hfuH":
                yield Relation.COMPOUND, at + 1, at
        particle = phrase.ending.particle
        if particle.endswith("の") and particle not in _CLASSIFYING:
            place = _PLACES.get(particle[:-1] or "の")
            if place is not None and (noun := self.next_noun(i)):
                yield Relation.NOUN_PREPOSITION + place, noun.head, phrase.head
        elif particle in _CLASSIFYING:
            if noun := self.next_noun(i):
                yield Relation.IS_A, phrase.head, noun.head
        elif other := self._conjunct(i):
            yield Relation.AND, phrase.head, other.head

    def _of_adverb(self, i: int, adverb: Phrase) -> Iterator[Arc]:
        if adverb.ending.is_predicate or adverb.has_comma or adverb.ending.particle == "の":
            return
        for j in range(i + 1, min(i + _REACH // 2, len(self.phrases))):
            phrase = self.phrases[j]
            if phrase.kind == "V":
                yield Relation.ADVERB, phrase.head, adverb.head
            elif phrase.kind == "A" and (j == i + 1 or phrase.ending.form == "closed"):
                yield Relation.DEGREE, phrase.head, adverb.head
            elif not phrase.ending.is_predicate or phrase.kind == "A":
                continue
            return

    def _of_inflected(self, i: int, phrase: Phrase) -> Iterator[Arc]:
        if phrase.ending.is_negated or i + 1 == len(self.phrases):
            return
        following = self.phrases[i + 1]
        if phrase.kind == "V":
            if following.kind == "V" and phrase.ending.particle in ("たり", "だり"):
                yield Relation.AND_VERB, phrase.head, following.head
        elif phrase.ending.form == "linking" and following.kind == "A":
            yield Relation.AND_ADJECTIVE, phrase.head, following.head
        elif (noun := self.described(i)) and "が" not in self.arguments.get(i, ()):
            yield Relation.MODIFIER, noun.head, phrase.head

    def _with_verb(self, verb: Phrase, nouns: dict[str, Phrase]) -> Iterator[Arc]:
        voice = verb.ending.voice
        if voice == "causative":  # its subject and its object are not those of the plain verb
            return
        # A topic may be the object, as in 映画は見る, so it counts only beside another noun.
        subject = nouns.get("が") or (
            nouns.get("は") if len(nouns) > 1 or voice == "passive" else None
        )
        if subject and not self.is_time(subject):
            if voice == "active":
                yield Relation.SUBJECT, verb.head, subject.head
            elif "を" not in nouns and (voice == "passive" or "が" in nouns):
                yield Relation.OBJECT, verb.head, subject.head
        for particle, noun in nouns.items():
            if particle == "を":
                yield Relation.OBJECT, verb.head, noun.head
            elif particle in _PLACES:
                yield Relation.VERB_PREPOSITION + _PLACES[particle], verb.head, noun.head

    def _with_adjective(self, adjective: Phrase, nouns: dict[str, Phrase]) -> Iterator[Arc]:
        subject = nouns.get("が") or nouns.get("は") or nouns.get("も")
        if subject and not adjective.ending.is_negated:
            yield Relation.PREDICATE, subject.head, adjective.head
        for particle, noun in nouns.items():
            if particle in _PLACES:
                yield Relation.ADJECTIVE_PREPOSITION + _PLACES[particle], adjective.head, noun.head
