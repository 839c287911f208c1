"""What surrounds some targets, which both their senses and their substitutes are judged by."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexdb.senses import clues
from lexdb.senses.around import Around, Asked, ContentWords, at_length_1
from lexdb.storage.figures import WordFigures
from lexdb.storage.reader import SMALL_ANSWERS, cached
from lexdb.support.arrays import Array
from lexdb.text.passages import Passage
from lexdb.text.traits import CAPITAL
from lexdb.text.vocabulary import Vocabulary

_PASSAGES_KEPT = 4  # set by eye


class Arc(NamedTuple):
    """An arc of a target, and the lemma at its other end."""

    use: int
    link: int  # as the target sees it
    word: int
    row: int
    pos: int
    token: int


class Arcs(NamedTuple):
    """The same for all the arcs, in the order of their uses."""

    use: Array
    link: Array
    word: Array
    row: Array
    pos: Array
    token: Array


class Clues(NamedTuple):
    """Those that `clues.surroundings` gives for each use, with the ids of their words."""

    use: Array
    kind: Array
    word: Array


class Near(NamedTuple):
    """One use's row of `Around`, without the empty columns."""

    columns: Array
    tokens: list[int]
    rows: Array
    weights: Array
    association: Array


class Setting(NamedTuple):
    """One use's part of `Settings`."""

    pos: int
    row: int
    arcs: list[Arc]
    around: Near


class Settings(NamedTuple):
    """Some uses of words. The arrays that stand alone have a value for each use."""

    asked: Sequence[Asked]
    pos: Array
    rows: Array
    capital: Array  # 1 if it has a capital inside a sentence, -1 if it has none, and otherwise 0
    digital: Array  # the greatest cosine that a nearby word has with the words for computing
    clues: Clues
    arcs: Arcs
    arcs_by_use: list[list[Arc]]
    around: Around

    def of(self, use: int) -> Setting:
        around, (_, _, pos, row) = self.around, self.asked[use]
        columns = around.is_word[use].nonzero()[0]
        tables = around.tokens, around.rows, around.weights, around.association
        tokens, *figures = (table[use].take(columns) for table in tables)
        return Setting(pos, row, self.arcs_by_use[use], Near(columns, tokens.tolist(), *figures))


class SentenceReader:
    def __init__(self, vocabulary: Vocabulary, figures: WordFigures) -> None:
        self._vocabulary, self._figures = vocabulary, figures
        self.row_of = cached(SMALL_ANSWERS, self._row_of)
        digital = [
            self.row_of(word) for word in vocabulary.language.digital_subjects if " " not in word
        ]
        self._digital = at_length_1(figures.topics(figures.vector[digital]).sum(axis=0))
        self._words = lru_cache(_PASSAGES_KEPT)(self._read_words)

    def _row_of(self, lemma: str) -> int:
        """A phrasal verb that the database lacks has the row of its first word."""
        vocabulary = self._vocabulary
        word = vocabulary.id_of(lemma) or vocabulary.id_of(lemma.partition(" ")[0])
        return int(self._figures.row.item(vocabulary.standard.get(word, word)))

    def _read_words(self, passage: Passage) -> ContentWords:
        row_of, pos, sentences = self.row_of, passage.pos, passage.sentence.sentences.tolist()
        found = [
            (token, row, sentences[token], (lemma, pos(token)))
            for token, lemma in clues.content_words(passage).items()
            if (row := row_of(lemma))
        ]
        return ContentWords(*zip(*found, strict=True)) if found else ContentWords([], [], [], [])

    def settings(self, asked: Sequence[Asked]) -> Settings:
        """There has to be at least one use."""
        words = {each: self._words(each) for each in dict.fromkeys(use.passage for use in asked)}
        around, id_of = Around(self._vocabulary.counts, asked, words), self._vocabulary.id_of
        seen, arcs = list[int](), list[list[Arc]]()
        for use, (passage, tokens, pos, _) in enumerate(asked):
            if not tokens:
                arcs.append([])
                continue
            head = clues.head_of(tokens, pos)
            for clue, form in clues.surroundings(passage, tokens, head):
                seen += use, clue, id_of(form)
            arcs.append(self._arcs(use, passage, tokens, head, pos))
        joined = np.array([field for own in arcs for arc in own for field in arc], np.intp)
        parts, rows, capital = np.array([(use.pos, use.row, _capital(use)) for use in asked]).T
        return Settings(
            asked,
            parts,
            rows,
            capital,
            (around.topics @ self._digital)[:, :-2].max(axis=1, initial=0),
            Clues(*np.array(seen, np.intp).reshape(-1, len(Clues._fields)).T),
            Arcs(*joined.reshape(-1, len(Arcs._fields)).T),
            arcs,
            around,
        )

    def _arcs(self, use: int, passage: Passage, tokens: range, head: int, pos: int) -> list[Arc]:
        word_of, language = self._figures.word.item, self._vocabulary.language
        return [
            Arc(use, link, word_of(row), row, clues.pos_at_other_end(link), token)
            for link, lemma, token in clues.arcs(language, passage, tokens, head, pos)
            if (row := self.row_of(lemma))
        ]


def _capital(use: Asked) -> int:
    if not use.tokens:
        return 0
    sentence, first = use.passage.sentence, use.tokens[0]
    if not sentence.token(first).traits & CAPITAL:
        return -1
    return int(first > 0 and sentence.sentences[first - 1] == sentence.sentences[first])
