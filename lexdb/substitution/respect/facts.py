"""What the sources and the language's lists say of a word for people."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from lexdb.storage.codes import ADJECTIVE, NOUN, SCALE, Link
from lexdb.storage.labels import Label
from lexdb.storage.reader import SMALL_ANSWERS, cached
from lexdb.text.vocabulary import Vocabulary

_SENSES = """
    SELECT synset_id FROM senses CROSS JOIN synsets
    WHERE word_id = ? AND id = synset_id AND pos = ? ORDER BY rank, synset_id
"""
_LINKED = "SELECT target_id FROM synset_links WHERE synset_id = ? AND relation = ?"
_MEMBERS = "SELECT word_id FROM senses WHERE synset_id = ?"
_DEROGATORY = f"""
    SELECT max(share) FROM sources CROSS JOIN word_labels
    WHERE source_id = id AND word_id = ? AND pos = ? AND label = {Label.DEROGATORY.value}
"""


class Facts:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        rules = vocabulary.language.usage_rules
        self.lists: Any = rules.PEOPLE if rules else None
        self.senses = cached(SMALL_ANSWERS, self._read_senses)
        self.classes = cached(SMALL_ANSWERS, self._read_classes)
        self._linked = cached(SMALL_ANSWERS, self._read_linked)
        self.derogatory = cached(SMALL_ANSWERS, self._read_derogatory)
        self.is_people = cached(SMALL_ANSWERS, self._usually_means_people)
        self.may_be_people = cached(SMALL_ANSWERS, self._ever_means_people)

    def is_slur(self, word: int) -> bool:
        text = self._vocabulary.word_of(word)
        return not self.lists.SLURS.isdisjoint((text, *text.split()))

    def is_group_word(self, word: int) -> bool:
        text = self._vocabulary.word_of(word)
        lists = self.lists
        return any(
            text in some
            for some in (lists.GROUP_ADJECTIVES, lists.LOOSE_ADJECTIVES, lists.GROUP_NOUNS)
        )

    def _usually_means_people(self, word: int) -> bool:
        return not self.first_classes(word).isdisjoint(self._people)

    def _ever_means_people(self, word: int) -> bool:
        """A noun that no wordnet has may mean anything."""
        senses = self.senses(word, NOUN)
        return not senses or any(not self.classes(s).isdisjoint(self._people) for s in senses)

    def own_terms(self, word: int) -> set[int]:
        rows = self._vocabulary.all(
            "SELECT synonym_id FROM sources CROSS JOIN synonym_links "
            "WHERE kind = 'terms' AND source_id = id AND word_id = ?",
            word,
        )
        return {synonym for (synonym,) in rows}

    def has_other_senses(self, word: int) -> bool:
        return bool(self._vocabulary.one("SELECT 1 FROM senses WHERE word_id = ?", word))

    def _read_derogatory(self, word: int, pos: int) -> float:
        return float(self._vocabulary.one(_DEROGATORY, word, pos) or 0) / SCALE

    def _read_senses(self, word: int, pos: int) -> list[int]:
        return [synset for (synset,) in self._vocabulary.all(_SENSES, word, pos)]

    def _read_linked(self, synset: int, link: Link) -> list[int]:
        return [other for (other,) in self._vocabulary.all(_LINKED, synset, link.value)]

    def with_similar(self, synset: int) -> set[int]:
        return {synset, *self._linked(synset, Link.SIMILAR)}

    def members(self, synsets: Iterable[int]) -> set[int]:
        standard = self._vocabulary.standard
        rows = (row for synset in synsets for row in self._vocabulary.all(_MEMBERS, synset))
        return {standard.get(word, word) for (word,) in rows}

    def _read_classes(self, synset: int) -> frozenset[int]:
        """A synset and all that are above it."""
        found, waiting = {synset}, [synset]
        while waiting:
            above = set(self._linked(waiting.pop(), Link.HYPERNYM)) - found
            found |= above
            waiting += above
        return frozenset(found)

    def first_classes(self, word: int) -> frozenset[int]:
        senses = self.senses(word, NOUN)
        return self.classes(senses[0]) if senses else frozenset()

    def _first_senses(self, words: Iterable[str], pos: int = NOUN) -> frozenset[int]:
        ids = map(self._vocabulary.id_of, words)
        return frozenset(sense for word in ids for sense in self.senses(word, pos)[:1])

    @cached_property
    def persons(self) -> frozenset[int]:
        return self._first_senses(self.lists.PERSONS)

    @cached_property
    def _people(self) -> frozenset[int]:
        return self.persons | self._first_senses(self.lists.COMMUNITIES)

    @cached_property
    def disreputable(self) -> frozenset[int]:
        return self._first_senses(self.lists.DISREPUTABLE)

    @cached_property
    def lowly(self) -> frozenset[int]:
        return self._first_senses(self.lists.LOWLY)

    @cached_property
    def groups(self) -> frozenset[int]:
        return self._first_senses(self.lists.GROUP_NOUNS)

    @cached_property
    def insults(self) -> frozenset[int]:
        return self._first_senses(self.lists.INSULTS, ADJECTIVE)
