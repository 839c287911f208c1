"""Weigh a word's described senses by a sentence, which need not have the word in it."""

import math
from typing import NamedTuple

import numpy as np

from lexdb.description.clues import read_clues
from lexdb.description.lists import Listed
from lexdb.description.topics import Topics
from lexdb.errors import QueryError
from lexdb.senses.ranking import SenseRanker
from lexdb.storage.codes import ANY_POS, NOUN
from lexdb.substitution.locating import locate
from lexdb.substitution.reading import analyse
from lexdb.support.arrays import Array, softmax
from lexdb.text.passages import CONTEXT_CHARACTERS
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These are log odds, or factors for them. They were set by reading examples.
_OVERLAP = 0.5  # for each unit of rarity of a word that is one of the sense's descriptors
_CLOSENESS = 7.0  # for the LSA cosine of the sentence with the descriptors
_OTHER_POS = -5.0  # against a sense whose part of speech is not the tagger's
_CAPITAL = 3.0  # for a name, if the word has a capital inside a sentence
_NO_CAPITAL = -2.0  # for a name, if it has none
_OTHER_SPELLING = -0.7  # against a spelling that was not typed, if the sentence does not tell
_LEAST_CHANCE = 0.01


class _Span(NamedTuple):
    start: int
    end: int


def chances_in(ranker: SenseRanker, text: str, word: str, senses: list[Listed]) -> list[float]:
    vocabulary = ranker.vocabulary
    span = _find(vocabulary, text, list(dict.fromkeys([word, *(s.spelling for s in senses)])))
    shares = np.array([sense.share for sense in senses])
    odds = np.array([_OTHER_SPELLING * (s.spelling != senses[0].spelling) for s in senses])
    if span:
        target = analyse(vocabulary, text, *span)
        shares = _chosen_shares(ranker, target, senses, shares)
        odds = _by_form(target, senses, odds)
    odds += np.log(shares + _LEAST_CHANCE) + _by_descriptors(ranker, text, span, senses)
    return [max(chance, 1e-9) for chance in softmax(odds).tolist()]


def _find(vocabulary: Vocabulary, text: str, spellings: list[str]) -> _Span | None:
    """Where the text has the word, as it was typed or else in any inflection."""
    for spelling in spellings:
        try:
            return _Span(*locate(vocabulary, text, spelling, None, None))
        except QueryError:
            continue
    forms = set(map(vocabulary.form, spellings))
    for passage, i in vocabulary.language.passages.tokens(text):
        if not forms.isdisjoint([passage.sentence.lemma(i), *passage.sentence.token(i).lemmas]):
            return _Span(passage.starts[i], passage.ends[i])
    return None


def _chosen_shares(
    ranker: SenseRanker, target: Target, senses: list[Listed], shares: Array
) -> Array:
    """Divide the share of each spelling's wordnet senses among them as `senses` would."""
    shares = shares.copy()
    for spelling, pos in dict.fromkeys((s.spelling, s.pos) for s in senses if s.known):
        own = [
            i for i, s in enumerate(senses) if s.known and (s.spelling, s.pos) == (spelling, pos)
        ]
        if len(own) > 1 and target.tokens:
            ranked = ranker.ranked(target, ranker.sensed([(target, spelling, pos)])[0])
            by_key = {sense.key: sense.probability for sense in ranked}
            chances = np.array([sum(by_key.get(k.key, 0) for k in senses[i].known) for i in own])
            if chances.sum():
                shares[own] = shares[own].sum() * chances / chances.sum()
    return shares


def _by_form(target: Target, senses: list[Listed], unsure: Array) -> Array:
    """The log odds from the word's capital and tag. `unsure` are those if its case says nothing."""
    names = np.array([sense.is_name for sense in senses])
    first, sentences = target.tokens.start, target.sentence.sentences
    begins = not first or not target.tokens or sentences[first - 1] != sentences[first]
    if target.written.islower():
        odds = names * _NO_CAPITAL
    else:
        odds = unsure if begins or target.text.isupper() else names * _CAPITAL
    tagged = target.passage.pos(target.tokens[-1]) if target.tokens else ANY_POS
    pos = NOUN if tagged == ANY_POS or target.pos is None else target.pos
    found: Array = odds + _OTHER_POS * np.array([sense.pos != pos for sense in senses])
    return found


def _by_descriptors(
    ranker: SenseRanker, text: str, span: _Span | None, senses: list[Listed]
) -> Array:
    """The log odds from the words that a sense shares with the text, and from their topics."""
    vocabulary, topics = ranker.vocabulary, Topics(ranker.vocabulary, ranker.figures)
    start, end = span or (0, 0)
    passage = vocabulary.language.passages.around(text, start)
    clues = [
        clue.words + clue.phrases
        for clue in read_clues(vocabulary, text, passage).values()
        if (clue.end <= start or clue.start >= end)
        and (not span or abs(clue.start - start) < CONTEXT_CHARACTERS)
    ]
    rarities = np.array([topics.rarity(words) for words in clues], np.float32)
    topic = topics.of_all([topics.word_with_vector(words) for words in clues], rarities)
    odds = []
    for sense in senses:
        top = max(sense.entries[0].score, 1)
        strengths = {entry.word: math.sqrt(entry.score / top) for entry in sense.entries}
        for part in sense.topic.replace("(", "").replace(")", "").split():
            if part != sense.spelling and (word := vocabulary.id_of(part)):
                strengths[word] = 1
        overlap = rarities @ [max(strengths.get(w, 0) for w in words) for words in clues]
        own = [topics.word_with_vector([word]) for word in strengths]
        closeness = topics.of_all(own, np.array(list(strengths.values()))) @ topic
        odds.append(_OVERLAP * overlap + _CLOSENESS * closeness)
    return np.array(odds)
