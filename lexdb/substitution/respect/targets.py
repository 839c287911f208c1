"""Whether a target stands for people or describes them, and so how much care it needs."""

from enum import Enum, auto

import numpy as np

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB, Tag
from lexdb.storage.grammar_codes import Relation
from lexdb.storage.reader import SMALL_ANSWERS, cached
from lexdb.substitution.respect.facts import Facts
from lexdb.text.sentence import Sentence, WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These were set by eye.
_FEW_SENSES = 2  # an adjective with no more than these is hardly used but of its group
_NOUN_REACH = 4  # how many tokens after an adjective its noun is looked for, if no arc says
_SUBJECT_REACH = 10  # how many tokens before it its subject is

_NOUNS = (WordClass.NN, WordClass.NNS, WordClass.PROPN)
_BEFORE_NOUN = (WordClass.ADJ, WordClass.VBN, WordClass.VBG)
_IN_NOUN_PHRASE = (*_NOUNS, *_BEFORE_NOUN, WordClass.DET, WordClass.PRPS, WordClass.NUM)


class Care(Enum):
    """How much is withheld, by what the target is."""

    PERSON = auto()  # any noun for a person: slurs, and words that are often derogatory
    LOOSE_ADJECTIVE = auto()  # the same, and insults
    OTHER_ADJECTIVE = auto()  # any other: a word that would put people in a group
    GROUP_NOUN = auto()  # all but nouns for reputable people that are never derogatory
    GROUP_ADJECTIVE = auto()  # all but the wordnet's close synonyms in the group's own sense
    PARTICIPLE = auto()  # such an adjective that was read as a verb: all but others like it


class Targets:
    def __init__(self, vocabulary: Vocabulary, facts: Facts) -> None:
        self._vocabulary, self._facts = vocabulary, facts
        self._noun_care = cached(SMALL_ANSWERS, self._care_of_noun)

    def care(self, target: Target) -> Care | None:
        if self._facts.lists is None or not target.word:
            return None
        if target.pos == NOUN:
            return self._noun_care(target.word, target.tag == Tag.NNS)
        lists = self._facts.lists
        if target.pos == VERB:
            named = target.tag == Tag.VBN and target.written.lower() in lists.GROUP_ADJECTIVES
            return Care.PARTICIPLE if named and self.describes_people(target) else None
        if target.pos != ADJECTIVE:
            return None
        lemma = self._vocabulary.word_of(target.word)
        if lemma in lists.GROUP_ADJECTIVES or lemma[0].isupper():
            care = self._care_by_noun(target)
            is_figure = not lists.FIGURATIVE_BEFORE.isdisjoint(target.right[:1])
            return Care.LOOSE_ADJECTIVE if care and is_figure else care
        if lemma in lists.LOOSE_ADJECTIVES or lemma in lists.BLUNT_ADJECTIVES:
            return Care.LOOSE_ADJECTIVE if self.describes_people(target) else None
        return Care.OTHER_ADJECTIVE

    def describes_people(self, target: Target) -> bool:
        return self._care_by_noun(target) is Care.GROUP_ADJECTIVE

    def _care_of_noun(self, word: int, is_plural: bool) -> Care | None:
        lemma, classes = self._vocabulary.word_of(word), self._facts.first_classes(word)
        if lemma in self._facts.lists.GROUP_NOUNS or (
            is_plural and lemma in self._facts.lists.GROUP_PLURALS
        ):
            return Care.GROUP_NOUN
        if classes.isdisjoint(self._facts.persons):
            # "The deaf" are people all the same, as "the blinds" are not.
            is_group = lemma in self._facts.lists.GROUP_ADJECTIVES and not is_plural
            return Care.GROUP_NOUN if is_group and self._facts.is_people(word) else None
        if not classes.isdisjoint(self._facts.disreputable):
            return None  # the writer means to disparage
        is_group = lemma in self._facts.lists.GROUP_ADJECTIVES or not classes.isdisjoint(
            self._facts.groups
        )
        return Care.GROUP_NOUN if is_group else Care.PERSON

    def _care_by_noun(self, target: Target) -> Care | None:
        """The care that a group's adjective needs, by what it describes.

        One that describes nothing in sight is taken to describe people, which is the safer error.
        """
        sentence, at = target.sentence, target.index
        described = None if at < 0 else _described(sentence, at)
        if described is None or sentence.tags[described] == WordClass.PROPN:
            return Care.GROUP_ADJECTIVE
        if sentence.tags[described] == WordClass.PRON:
            is_personal = sentence.token(described).form in self._facts.lists.PRONOUNS
            return Care.GROUP_ADJECTIVE if is_personal else None
        noun = sentence.lemma(described)
        word = self._vocabulary.id_of(noun)
        between = map(sentence.lemma, range(at + 1, described))  # as in "a black women's choir"
        if (
            self._facts.is_people(word)
            or noun in self._facts.lists.BELONGINGS
            or self._may_stand_alone(target)
            or (described < at and self._facts.is_people(self._outer_noun(sentence, described)))
            or not self._facts.lists.GROUP_NOUNS.isdisjoint((noun, *between))
        ):
            return Care.GROUP_ADJECTIVE
        return Care.LOOSE_ADJECTIVE if self._facts.may_be_people(word) else None

    def _may_stand_alone(self, target: Target) -> bool:
        """In "the elderly need care", the tagger may take the verb for the adjective's noun."""
        return (
            target.index > 0
            and target.sentence.tags[target.index - 1] == WordClass.DET
            and self._facts.is_people(target.word)
            and len(self._facts.senses(target.word, ADJECTIVE)) <= _FEW_SENSES
        )

    def _outer_noun(self, sentence: Sentence, noun: int) -> int:
        """The id of "student" for the token "room" in "students in the room", or else 0."""
        i = noun - 1
        while i > 0 and sentence.tags[i] in _IN_NOUN_PHRASE:
            i -= 1
        is_inner = i > 0 and sentence.tags[i] == WordClass.ADP and sentence.tags[i - 1] in _NOUNS
        return self._vocabulary.id_of(sentence.lemma(i - 1)) if is_inner else 0


def _described(sentence: Sentence, adjective: int) -> int | None:
    """The token of the noun or pronoun that an adjective describes."""
    relations, heads, dependents = sentence.arcs
    for arc in np.flatnonzero(dependents == adjective).tolist():
        if relations[arc] in (Relation.MODIFIER, Relation.PREDICATE):
            return int(heads[arc])
    tags, own = sentence.tags, sentence.sentences[adjective]
    for i in range(adjective + 1, min(adjective + 1 + _NOUN_REACH, len(sentence))):
        if tags[i] in _NOUNS:
            return i
        if tags[i] not in _BEFORE_NOUN:
            break
    if adjective and tags[adjective - 1] == WordClass.DET:
        return None  # it stands for people by itself: "the disabled"
    for i in range(adjective - 1, max(adjective - 1 - _SUBJECT_REACH, -1), -1):
        if sentence.sentences[i] != own:
            break
        if tags[i] in _NOUNS or tags[i] == WordClass.PRON:
            return i
    return None
