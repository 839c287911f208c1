"""The words that a spelling may find, and how common each one is."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from lexdb.collocations.patterns import Letters
from lexdb.storage.codes import Link
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

# These two were set by eye.
_LEAST_CORPORA = 3  # of a starter's must have a word that no dictionary has
_MOSTLY_A_NAME = 0.6  # of a word's occurrences have a capital inside a sentence

_LISTED = """
    SELECT id, word FROM words WHERE id IN (
        SELECT form_id FROM forms UNION ALL SELECT word_id FROM known_senses
        UNION ALL SELECT word_id FROM senses
        UNION ALL SELECT word_id FROM sources CROSS JOIN synonym_links
        WHERE NOT frozen AND source_id = id
        UNION ALL SELECT synonym_id FROM sources CROSS JOIN synonym_links
        WHERE NOT frozen AND source_id = id)
"""
_USED = f"""
    SELECT id, word FROM words WHERE id IN (
        SELECT word_id FROM word_counts CROSS JOIN sources WHERE id = source_id AND occurrences
        GROUP BY word_id HAVING count(*) >= {_LEAST_CORPORA} OR NOT min(frozen))
"""
_WITH_CAPITALS = "SELECT id, word FROM words WHERE word != lower(word) OR word GLOB '*[^ -~]*'"
_IDS = "SELECT key, words.id FROM json_each(?) CROSS JOIN words ON word = value"
_RESPELT = f"""
    SELECT DISTINCT word_id FROM sources CROSS JOIN word_links
    WHERE source_id = id AND relation = {Link.USUAL_SPELLING.value}
"""
_VARIANTS = "SELECT word_id, word FROM spellings CROSS JOIN words WHERE id = variant_id"

# How often each word or name is seen in 100M tokens, in all its forms, by id.
Fame = Callable[[Vocabulary, WordFigures], Array]


def key_of(vocabulary: Vocabulary, word: str) -> int:
    """The id that a word shares with its spellings in other letter cases."""
    return vocabulary.id_of(word.lower()) or vocabulary.id_of(word)


class Spellings:
    """Some texts to match in any letter case, each of which spells the word with some key."""

    def __init__(self, rows: Sequence[tuple[int, str]]) -> None:
        self.keys = np.array([key for key, _ in rows], np.intp)
        self.texts = [text for _, text in rows]
        self.letters = Letters([text.lower() for text in self.texts])


class WordList:
    """The words of the dictionaries, of the user's corpora, and of several of a starter's."""

    def __init__(self, vocabulary: Vocabulary, fame: Fame) -> None:
        self._vocabulary, self._fame = vocabulary, fame
        figures, last = vocabulary.counts.figures, vocabulary.one("SELECT max(id) FROM words")
        self.size = max(int(last or 0) + 1, len(figures.row) if figures else 0)

    @cached_property
    def _keys(self) -> dict[int, int]:
        """`key_of` each word that has a capital, by id."""
        rows = self._vocabulary.all(_WITH_CAPITALS)
        lowered = {number: lower for number, word in rows if (lower := word.lower()) != word}
        numbers, texts = list(lowered), json.dumps(list(lowered.values()))
        found = {numbers[place]: key for place, key in self._vocabulary.all(_IDS, texts)}
        return {number: found.get(number, number) for number in numbers}

    @cached_property
    def written(self) -> dict[int, str]:
        """How each word is written, by key. It has capitals if it is mostly a name."""
        vocabulary, keys = self._vocabulary, self._keys
        found = {number: word for number, word in vocabulary.all(_USED) if _is_spelt_out(word)}
        found |= (row for row in vocabulary.all(_LISTED) if any(map(str.isalpha, row[1])))
        for number in sorted(keys.keys() & found.keys()):
            key, name = keys[number], found.pop(number)
            is_name = vocabulary.counts.namedness(key) > _MOSTLY_A_NAME
            if key not in found and not vocabulary.language.is_content(name.lower()):
                found[key] = name if is_name or key == number else name.lower()
            elif key not in found or (is_name and found[key].islower()):
                found[key] = name
        return found

    @cached_property
    def is_word(self) -> Array:
        """Whether each id is the key of one of the words."""
        found = np.zeros(self.size, bool)
        found[self.spellings.keys] = True
        return found

    @cached_property
    def spellings(self) -> Spellings:
        """Each word as it is listed and, after those, as people usually write it."""
        vocabulary = self._vocabulary
        usual = [(key, self.shown(key)) for (key,) in vocabulary.all(_RESPELT)]
        usual = [(key, text) for key, text in usual if self.written.get(key, text) != text]
        return Spellings([*self.written.items(), *usual])

    @cached_property
    def readings(self) -> Spellings:
        """The other ways to type a word, such as the kana of a Japanese one."""
        vocabulary = self._vocabulary
        return Spellings(vocabulary.all(_VARIANTS) if vocabulary.language.analyses_entries else [])

    def shown(self, key: int) -> str:
        vocabulary = self._vocabulary
        return vocabulary.as_written(self.written.get(key) or vocabulary.word_of(key))

    @cached_property
    def occurrences(self) -> Array:
        """How often each word is seen, by key. A phrase or a long name counts in all its forms."""
        vocabulary, found = self._vocabulary, np.zeros(self.size, np.float32)
        if figures := vocabulary.counts.figures:
            whole = self._fame(vocabulary, figures) / figures.per_100m
            phrases = vocabulary.all("SELECT id FROM words WHERE instr(word, ' ')")
            numbers = np.array(phrases, np.intp).ravel()
            numbers = numbers[numbers < len(whole)]
            found[: len(whole)] = figures.occurrences
            keys = np.array([self._keys.get(number, number) for number in numbers.tolist()], int)
            np.maximum.at(found, keys, whole[numbers])
            for key, word in self.written.items():  # English counts "an" as "a".
                if (form := vocabulary.language.form(word)) != word.lower() and form.isalpha():
                    found[key] = max(found[key], found[vocabulary.id_of(form)])
        return found


def _is_spelt_out(token: str) -> bool:
    """Whether a token of a corpus is a word rather than a number, a mark or an initial."""
    return token[:1].isalpha() and not token.endswith(".")
