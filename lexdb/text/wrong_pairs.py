"""The pairs of words that the user has marked as not being synonyms."""

from collections.abc import Callable
from functools import cached_property

from lexdb.storage.codes import Link
from lexdb.storage.reader import Reader

_PAIRS = f"""
    SELECT own.word, other.word FROM sources CROSS JOIN word_links
    JOIN words AS own ON own.id = word_id JOIN words AS other ON other.id = target_id
    WHERE source_id = sources.id AND relation = {Link.WRONG.value}
"""
_FORMS = """
    SELECT word FROM words WHERE id IN (
        SELECT form_id FROM forms WHERE word_id = ?1
        UNION SELECT word_id FROM spellings WHERE variant_id = ?1)
"""

Lemmatiser = Callable[[str], list[tuple[str, set[int] | None]]]


class WrongPairs:
    """A pair is wrong in both directions, in any letter case, and in any inflection."""

    def __init__(self, reader: Reader, lemmas: Lemmatiser) -> None:
        self._reader, self._lemmas = reader, lemmas

    @cached_property
    def _others(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for word, other in self._reader.all(_PAIRS):
            found.setdefault(word.lower(), set()).add(other.lower())
        return found

    def _keys(self, term: str) -> set[str]:
        return {lemma.lower() for lemma, _ in self._lemmas(term)}

    def has(self, word: str, other: str) -> bool:
        if not self._others:
            return False
        marked = [self._others[key] for key in self._keys(word) if key in self._others]
        return any(not others.isdisjoint(self._keys(other)) for others in marked)

    def mended_label(self, word: str, label: str) -> str:
        """A sense's label, without the wrong ones among the words that could stand for it."""
        if not self._others:
            return label
        named, colon, collocates = label.partition(": ")
        kept = [other for other in named.split(", ") if not self.has(word, other)]
        return f"{', '.join(kept) or word}{colon}{collocates}"

    def ways_to_write(self, term: str) -> list[str]:
        """A term, and those of its lemmas, inflections and spellings that the database has.

        A wrong pair is stored under each of these, so that SQL can find it by comparing words.
        """
        reader = self._reader

        def in_any_case(words: set[str]) -> set[str]:
            cases = (str, str.lower, str.upper, str.title, str.capitalize)
            return {case(word) for word in words for case in cases if reader.id_of(case(word))}

        lemmas = in_any_case({term, *self._keys(term)})
        numbers = set(map(reader.id_of, lemmas))
        numbers |= {reader.variant[number] for number in numbers if number in reader.variant}
        forms = {form for number in numbers for (form,) in reader.all(_FORMS, number)}
        return sorted({term, *in_any_case({*map(reader.word_of, numbers), *forms})})
