"""The words of one corpus that are common enough to compare, with their counts."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product

import numpy as np

from lexdb.senses.corpus import Topic, topic_of
from lexdb.storage import blobs
from lexdb.storage.codes import NEARBY, POS, Pair
from lexdb.storage.columns import select
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar_codes import AND_OF_POS, COMPLEMENTS, FIRST_LINK, FRAME_STRIDE
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells, Matrix, matrix, row_numbers, with_values
from lexdb.text.vocabulary import Vocabulary

# These were set by eye.
_FEWEST_USES = 8
_MOST_WORDS = 8_000  # every two are compared, so this bounds the time that a large corpus takes
_USUAL_PART = 0.7  # the share of a word's uses that one part of speech has to have
_SHORTEST = 3  # letters, in a script that has capitals

_STARTERS = "SELECT id FROM sources WHERE kind = 'corpus' AND frozen"
_ROWS = """
    SELECT word_id, others, amounts FROM pair_counts
    WHERE source_id = ? AND relation = ? AND substr(?, word_id + 1, 1) = x'01'
"""


class CorpusWords:
    """Each array and each matrix has a row for each word, in the order of their ids."""

    def __init__(self, vocabulary: Vocabulary, figures: WordFigures, source: int) -> None:
        self.vocabulary, self.figures, self.source = vocabulary, figures, source
        self.size = len(figures.row)
        lemmas, frames, amounts = self._read(source, Pair.FRAME, figures.row > 0)
        parts, codes = np.divmod(frames, FRAME_STRIDE)
        uses = matrix(lemmas, parts, amounts * (codes < COMPLEMENTS), (self.size, len(POS)))
        common = np.flatnonzero(uses.sum(axis=1) >= _FEWEST_USES)
        uses = uses[common].toarray()
        totals = uses.sum(axis=1)
        usable = np.fromiter(map(self._is_usable, common.tolist()), bool, len(common))
        # A search engine sees only the spelling. It has to occur, and to be mostly this word and
        # not a name or a form of another.
        written = self._occurrences()[common]
        usable &= (written > 0) & (uses.max(axis=1) >= _USUAL_PART * np.maximum(totals, written))
        kept = np.sort(
            np.argsort(-totals * usable, kind="stable")[: min(_MOST_WORDS, usable.sum())]
        )
        self.ids: Array = common[kept]
        self.rows: Array = figures.row[self.ids]
        self.texts = [vocabulary.word_of(word) for word in self.ids.tolist()]
        self.uses: Array = totals[kept]
        self.pos: Array = uses[kept].argmax(axis=1)
        self.senses: Array = figures.senses[self.rows, self.pos]  # how many the wordnets give it
        self.place = np.full(self.size, -1, np.int32)  # by id: its row here, or -1
        self.place[self.ids] = np.arange(len(self.ids))
        self._counts: dict[int, Matrix] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def _is_usable(self, word: int) -> bool:
        """Whether it is a content word that is not meant exactly, as a number or "only" is."""
        text, language = self.vocabulary.word_of(word), self.vocabulary.language
        return (
            language.is_content(text)
            and text not in language.exact
            and not any(map(str.isdigit, text))
            and (len(text) >= _SHORTEST or text == text.upper())
            and not self.figures.register[self.figures.row[word]]
        )

    def _occurrences(self) -> Array:
        """Those of each form, by its id."""
        own = f"word_counts WHERE source_id = {self.source:d}"
        forms, counts = select(self.vocabulary.db, "word_id,occurrences", own)
        return np.bincount(forms, counts, self.size)

    def _read(self, source: int, relation: int, wanted: Array) -> Cells:
        rows = self.vocabulary.all(_ROWS, source, int(relation), wanted.tobytes())
        lengths, others, amounts = blobs.decode_lists("pair_counts", rows)
        return Cells(np.array([row[0] for row in rows], np.int32).repeat(lengths), others, amounts)

    def counts(self, relation: int) -> Matrix:
        """How often each word has each other in one relation, with a column for each id."""
        if relation not in self._counts:
            self._counts[relation] = self._summed([(self.source, relation)])
        return self._counts[relation]

    def coordinated_at_large(self) -> Matrix:
        """How often the starter's corpora join each word to each other by "and" or "or"."""
        return self._summed(
            (source, FIRST_LINK + 2 * relation + side)
            for (source,) in self.vocabulary.all(_STARTERS)
            for relation, side in product(AND_OF_POS, (0, 1))
        )

    def _summed(self, wanted: Iterable[tuple[int, int]]) -> Matrix:
        """The sum of the counts of some pairs of a source and a relation."""
        total, ours = matrix(np.zeros(0), np.zeros(0), 0, (len(self), self.size)), self.place >= 0
        for source, relation in wanted:
            words, others, amounts = self._read(source, relation, ours)
            total += matrix(self.place[words], others, amounts, total.shape)
        return total

    @cached_property
    def nearby(self) -> Matrix:
        """The counts of the other content words that each is seen near."""
        counts: Matrix = sum(map(self.counts, NEARBY))
        return with_values(counts, counts.data * (counts.indices != self.ids[row_numbers(counts)]))

    @cached_property
    def topics(self) -> list[Topic]:
        nearby = self.nearby
        others, amounts = (np.split(a, nearby.indptr[1:-1]) for a in (nearby.indices, nearby.data))
        return [topic_of(self.figures, *own) for own in zip(others, amounts, strict=True)]
