"""Which candidates would be demeaning, given the care that the target needs."""

from collections.abc import Callable
from functools import partial

from lexdb.storage.codes import ADJECTIVE, NOUN, Tag
from lexdb.storage.reader import LARGE_ANSWERS, cached
from lexdb.substitution.respect.facts import Facts
from lexdb.substitution.respect.targets import Care, Targets
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_OFTEN_DEROGATORY = 0.34  # a share of a word's senses; set by eye


class Respect:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._facts = vocabulary, Facts(vocabulary)
        self._targets = Targets(vocabulary, self._facts)
        self._verdicts = cached(LARGE_ANSWERS, self._new_verdicts)

    def judge(self, target: Target) -> Callable[[int], bool] | None:
        """A test of whether a word would be demeaning in the target's place, if any could be."""
        care = self._targets.care(target)
        return None if care is None else self._verdicts(target.word, care).__getitem__

    def _new_verdicts(self, target: int, care: Care) -> "_Verdicts":
        if care is Care.GROUP_ADJECTIVE:
            return _Verdicts(partial(self._strays, self._close_synonyms(target)))
        if care is Care.GROUP_NOUN:
            return _Verdicts(
                partial(self._demeans_group, self._facts.lowly - self._facts.first_classes(target))
            )
        if care is Care.OTHER_ADJECTIVE:
            return _Verdicts(partial(self._names_another_group, target))
        if care is Care.PARTICIPLE:
            return _Verdicts(self._names_no_group)
        return _Verdicts(partial(self._slights, NOUN if care is Care.PERSON else ADJECTIVE))

    def _names_another_group(self, target: int, word: int) -> bool:
        """A bright student is not a gay one, but a sightless one is blind."""
        if self._vocabulary.word_of(word) not in self._facts.lists.GROUP_ADJECTIVES:
            return False
        return target not in self._close_synonyms(word) and word not in self._facts.own_terms(
            target
        )

    def _names_no_group(self, verb: int) -> bool:
        participle = self._vocabulary.language.inflect(self._vocabulary.word_of(verb), Tag.VBN)
        return participle not in self._facts.lists.GROUP_ADJECTIVES

    def _slights(self, pos: int, word: int) -> bool:
        if self._facts.is_slur(word) or self._vocabulary.word_of(word) in self._facts.lists.INSULTS:
            return True
        if self._facts.is_group_word(word):  # it may be abused, but it is the proper word
            return False
        if pos == ADJECTIVE:
            heads = (self._facts.with_similar(sense) for sense in self._facts.senses(word, pos)[:1])
            if any(not self._facts.insults.isdisjoint(some) for some in heads):
                return True
        return bool(self._facts.derogatory(word, pos) >= _OFTEN_DEROGATORY)

    def _demeans_group(self, lowly: frozenset[int], word: int) -> bool:
        if self._slights(NOUN, word):
            return True
        if self._vocabulary.word_of(word) in self._facts.lists.GROUP_NOUNS:
            return False
        if not self._facts.senses(word, NOUN):  # a user's own term need not be in any wordnet
            return bool(self._facts.derogatory(word, NOUN)) or self._facts.has_other_senses(word)
        synonyms = self._facts.members(self._facts.senses(word, NOUN)[:1])
        return (
            not self._facts.is_people(word)
            or not self._facts.first_classes(word).isdisjoint(self._facts.disreputable | lowly)
            or self._facts.derogatory(word, NOUN) > 0
            or not self._facts.lists.SLURS.isdisjoint(map(self._vocabulary.word_of, synonyms))
        )

    def _strays(self, close: set[int], word: int) -> bool:
        if word not in close or self._slights(ADJECTIVE, word):
            return True
        return not self._facts.is_group_word(word) and self._facts.derogatory(word, ADJECTIVE) > 0

    def _close_synonyms(self, target: int) -> set[int]:
        """The words that name the same group as an adjective does.

        The group's senses are those that are, or are next to, a sense of another word for a group.
        A word beside one of them is close if it names a group too, or has no meaning but that.
        """
        close = self._facts.own_terms(target)
        senses = self._facts.senses(target, ADJECTIVE)
        for sense in senses:
            near = self._facts.with_similar(sense)
            members = self._facts.members(near) - {target}
            if proper := set(filter(self._facts.is_group_word, members)):
                only_near = (
                    w for w in members if near.issuperset(self._facts.senses(w, ADJECTIVE))
                )
                close |= proper | set(only_near)
        return close


class _Verdicts(dict[int, bool]):
    """Whether each word is withheld, worked out when it is first looked up."""

    def __init__(self, judge: Callable[[int], bool]) -> None:
        self._judge = judge

    def __missing__(self, word: int) -> bool:
        self[word] = verdict = self._judge(word)
        return verdict
