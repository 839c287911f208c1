"""Which candidates would be demeaning, given the care that the target needs."""

from collections.abc import Callable
from functools import partial

from lexdb.storage.codes import ADJECTIVE, NOUN, Tag
from lexdb.storage.reader import LARGE_ANSWERS, cached
from lexdb.substitution.respect.facts import Facts
from lexdb.substitution.respect.targets import Care, Targets
from lexdb.text.caching import Memo
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_OFTEN_DEROGATORY = 0.34  # a share of a word's senses; set by eye


class Respect:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._facts = vocabulary, Facts(vocabulary)
        self._targets = Targets(vocabulary, self._facts)
        self._verdicts = cached(LARGE_ANSWERS, self._new_verdicts)
        self._close_synonyms = cached(LARGE_ANSWERS, self._read_close_synonyms)

    def judge(self, target: Target) -> Callable[[int], bool] | None:
        """A test of whether a word would be demeaning in the target's place, if any could be."""
        care = self._targets.care(target)
        if care is None:
            return None
        if care is Care.OTHER_ADJECTIVE:
            return partial(self._names_another_group, target)
        is_own = care in (Care.GROUP_ADJECTIVE, Care.GROUP_NOUN)  # the rest suit any target
        return self._verdicts(target.word if is_own else 0, care)

    def _new_verdicts(self, target: int, care: Care) -> Callable[[int], bool]:
        return Memo(self._test(target, care), LARGE_ANSWERS).__getitem__

    def _test(self, target: int, care: Care) -> Callable[[int], bool]:
        if care is Care.GROUP_ADJECTIVE:
            return partial(self._strays, self._close_synonyms(target))
        if care is Care.GROUP_NOUN:
            lowly = self._facts.lowly - self._facts.first_classes(target)
            return partial(self._demeans_group, lowly)
        if care is Care.PARTICIPLE:
            return self._names_no_group
        return partial(self._slights, NOUN if care is Care.PERSON else ADJECTIVE)

    def _names_another_group(self, target: Target, word: int) -> bool:
        """A bright student is not a gay one, but a sightless one is blind."""
        return (
            self._vocabulary.word_of(word) in self._facts.lists.GROUP_ADJECTIVES
            and self._targets.describes_people(target)
            and target.word not in self._close_synonyms(word)
            and word not in self._facts.own_terms(target.word)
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

    def _read_close_synonyms(self, target: int) -> set[int]:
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
