"""What the wordnets, thesauri and dictionaries say, as matrices over the rows of the figures."""

import sqlite3
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import permutations, product

import numpy as np

from lexdb.storage.codes import ADJECTIVE, ADVERB, ANY_POS, SCALE, Link
from lexdb.storage.columns import select
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.support.sparse import Matrix, binary, matrix, normalised, transposed, with_values
from lexdb.text.base import Language

# These were tuned.
_FIRST_SENSE = 2  # being a word's first sense is worth this many tagged occurrences
_FLATTENING = 0.8  # a power of the counts, since a small tagged text overstates the common senses
_BY_PROMINENCE = (0.1, 0.3, 1)  # a defining word inside a clause, opening one, and alone in one
_LEADING = 0.2  # between the first two of those
_WEIGHTS = "SELECT id, weight FROM sources WHERE kind = ?"


def possible_links(
    parts: Array, words: Array, marked: Array, synonyms: Array, pos: int, *, is_terms: bool
) -> Array:
    """Which links between rows may hold in a part of speech. `marked` is the one that each has."""
    own, theirs = parts[words], parts[synonyms]
    fits = theirs[:, pos] | ~theirs.any(axis=1)
    if is_terms:  # the user is believed, even across parts of speech
        fits |= ~(own & theirs).any(axis=1)
    fits &= own[:, pos] | ~own.any(axis=1)
    return np.asarray(((marked == pos) | (marked == ANY_POS) & fits) & (words != synonyms))


class SynonymSources:
    """All spellings of a word share the row of the standard one."""

    def __init__(
        self,
        db: sqlite3.Connection,
        language: Language,
        ids: Mapping[str, int],
        figures: WordFigures,
    ) -> None:
        """`ids` has every word's id, in the order of the ids."""
        self.db, self.figures, self.language, self._ids = db, figures, language, ids
        self.size = len(figures.word)
        self.square = (self.size, self.size)
        self.synsets = db.execute("SELECT coalesce(max(id), 0) + 1 FROM synsets").fetchone()[0]
        words = list(ids)
        self.text = [words[word] for word in figures.word.tolist()]
        variants, standards = select(self.db, "variant_id,word_id", "spellings")
        self.row = figures.row.copy()
        self.row[variants] = figures.row[standards]
        self.lower_case = np.array(
            [language.capitalises_nouns or text == text.lower() for text in self.text]
        )
        self.lower_case[0] = False
        self.spelled = np.array([text.encode() for text in self.text], "S24")
        self.synset_links = cache(self._synset_links)
        self.word_links = cache(self._word_links)
        self._links: dict[int, list[Array]] = {}

    def in_lower_case(self, rows: Array) -> list[int]:
        """The id that each word has without its capitals, or 0."""
        return [self._ids.get(self.language.form(self.text[row]), 0) for row in rows.tolist()]

    @cached_property
    def _senses(self) -> list[Array]:
        """An everyday word is left out of its offensive and archaic senses."""
        words, synsets, *rest, register = select(
            self.db,
            "word_id,synset_id,pos,rank,count,position,register",
            "senses JOIN synsets ON id = synset_id",
        )
        rows = self.row[words]
        by_count = np.argsort(-rest[2], kind="stable")
        once = by_count[np.unique((synsets * self.size + rows)[by_count], return_index=True)[1]]
        once = once[(register[once] == 0) | (self.figures.register[rows[once]] > 0)]
        return [column[once] for column in (rows, synsets, *rest)]

    def senses(self, pos: int) -> Matrix:
        """P(synset | word), from the tagged counts and the senses' order."""
        rows, synsets, parts, rank, count, _ = self._senses
        keep, weights = parts == pos, (count + _FIRST_SENSE / np.maximum(rank, 1)) ** _FLATTENING
        return normalised(
            matrix(rows[keep], synsets[keep], weights[keep], (self.size, self.synsets))
        )

    def members(self, pos: int) -> Matrix:
        """P(word | synset), from the tagged counts and the members' order."""
        rows, synsets, parts, _, count, position = self._senses
        keep, weights = parts == pos, (count + 1 / (position + 1)) ** _FLATTENING
        return normalised(
            matrix(synsets[keep], rows[keep], weights[keep], (self.synsets, self.size))
        )

    def _synset_links(self, relation: Link) -> Matrix:
        ends = select(
            self.db, "synset_id,target_id", f"synset_links WHERE relation = {relation.value}"
        )
        return matrix(ends[0], ends[1], 1, (self.synsets, self.synsets))

    def _word_links(self, relation: Link) -> Matrix:
        words, targets = select(
            self.db, "word_id,target_id", f"word_links WHERE relation = {relation.value}"
        )
        return binary(matrix(self.row[words], self.row[targets], 1, self.square))

    @cached_property
    def definitions(self) -> Matrix:
        """Synsets by the words of their definitions."""
        synsets, words, prominence = select(
            self.db, "synset_id,word_id,prominence", "definition_words"
        )
        weights = np.array(_BY_PROMINENCE)[prominence]
        return matrix(synsets, self.row[words], weights, (self.synsets, self.size))

    @cached_property
    def defined_by(self) -> Matrix:
        """Words by the synsets whose definitions they lead."""
        return transposed(
            with_values(
                self.definitions, self.definitions.data * (self.definitions.data > _LEADING)
            )
        )

    @cached_property
    def series(self) -> Matrix:
        """The pairs that rule each other out, such as "north" and "west"."""
        ids = self._ids
        pairs = [
            (self.row[ids.get(a, 0)], self.row[ids.get(b, 0)])
            for series in self.language.series
            for members in permutations(series, 2)
            for a, b in product(*members)
        ]
        first, second = np.array(pairs, int).reshape(-1, 2).T
        return matrix(first, second, 1, self.square)

    @cached_property
    def adjectives(self) -> Matrix:
        """Adverbs by the adjectives that they derive from, by the wordnet or by rule."""
        parts, ids = self.figures.parts, self._ids
        by_rule = [
            (adverb, row)
            for adverb in np.flatnonzero(parts[:, ADVERB]).tolist()
            for stem in self.language.adjectives_of(self.text[adverb])
            if parts[row := self.row[ids.get(stem, 0)], ADJECTIVE]
        ]
        adverbs, stems = np.array(by_rule, int).reshape(-1, 2).T
        pertains = self.word_links(Link.PERTAINYM).multiply(parts[:, [ADVERB]]).tocsr()
        return binary(matrix(adverbs, stems, 1, self.square) + pertains)

    def links(self, kind: str, pos: int) -> list[Matrix]:
        """The synonym weights that may hold in this part of speech: a matrix for each source."""
        parts = self.figures.parts
        found = []
        for source, weight in self.db.execute(_WEIGHTS, [kind]).fetchall():
            if source not in self._links:
                self._links[source] = select(
                    self.db,
                    "word_id,pos,synonym_id,weight",
                    f"synonym_links WHERE source_id={source}",
                )
            words, marked, synonyms, amounts = self._links[source]
            words, synonyms = self.row[words], self.row[synonyms]
            keep = possible_links(parts, words, marked, synonyms, pos, is_terms=kind == "terms")
            links = matrix(words[keep], synonyms[keep], amounts[keep] / SCALE, self.square)
            found.append(with_values(links, links.data * weight))
        return found

    def total(self, matrices: list[Matrix]) -> Matrix:
        return sum(matrices, matrix(np.zeros(0), np.zeros(0), 0, self.square))
