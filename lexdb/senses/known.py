"""Read `known_senses`. This needs no NumPy."""

from typing import NamedTuple

from lexdb.storage.reader import LARGE_ANSWERS, cached
from lexdb.text.vocabulary import Vocabulary

_SENSES = """
    SELECT key, label, definition, synset_id, marks FROM known_senses
    WHERE lemma = ? AND pos = ? ORDER BY rank
"""


class Known(NamedTuple):
    key: str
    label: str
    definition: str | None
    synset: int
    marks: int


class KnownSenses:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.of = cached(LARGE_ANSWERS, self._of)

    def _read(self, lemma: str, pos: int) -> list[Known]:
        mended = self._vocabulary.wrong_pairs.mended_label
        return [
            Known(key, mended(lemma, label), *rest)
            for key, label, *rest in self._vocabulary.all(_SENSES, lemma, pos)
        ]

    def _of(self, lemma: str, pos: int) -> tuple[str, list[Known]]:
        """The lemma whose profile serves for this one, and the senses in the order of that.

        A variant spelling has the senses of the standard one, under its own keys where it has any.
        """
        vocabulary = self._vocabulary
        own, word = (
            self._read(form := vocabulary.language.headword(lemma), pos),
            vocabulary.id_of(lemma),
        )
        if word in vocabulary.standard:
            standard = vocabulary.language.headword(vocabulary.word_of(vocabulary.standard[word]))
            keys = {sense.synset: sense.key for sense in own if sense.synset}
            if theirs := self._read(standard, pos):
                return standard, [s._replace(key=keys.get(s.synset, s.key)) for s in theirs]
        return form, own
