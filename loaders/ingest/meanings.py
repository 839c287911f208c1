"""Store what a source says of single senses in `meanings` and `clues`."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cache
from operator import itemgetter

import numpy as np

from lexdb.loaders.counting.uses import ClueFinder, Example, Keyed
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.synonyms.groups import Group, Meaning
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.storage.codes import ANY_POS, SCALE
from lexdb.storage.labels import Label
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.support.arrays import Array

_TRANSLATED_WORDS = 20  # set by eye

_BY_PROMINENCE = (Clue.DEFINING, Clue.OPENING, Clue.EQUIVALENT)
_MARKS = {
    Label.OFFENSIVE: Mark.OFFENSIVE,
    Label.DEROGATORY: Mark.OFFENSIVE,
    Label.OBSOLETE: Mark.ARCHAIC,
    **{Label[name]: Mark[name] for name in Mark.__members__ if name.endswith(("IVE", "ABLE"))},
}


class MeaningWriter:
    """Gathers one source's meanings, and the clues to each. A meaning is known by its place."""

    def __init__(self, writer: Writer, source: int, jobs: int | None = 1) -> None:
        self._writer, self._source = writer, source
        self.finder = ClueFinder(writer.language, jobs)
        self._rows: list[tuple[int, int, str | None, int, str | None]] = []
        self._keyed: dict[tuple[str, str], int] = {}
        self._counts = Counter[tuple[int, int, str]]()

    def add(
        self, word: str, pos: int, key: str | None = None, marks: int = 0, gloss: str | None = None
    ) -> int:
        self._rows.append((self._writer.ids[word], pos, key, int(marks), gloss))
        return len(self._rows) - 1

    def keyed(self, word: str, pos: int, key: str) -> int:
        """The one meaning that a word has under a key."""
        if (word, key) not in self._keyed:
            self._keyed[word, key] = self.add(word, pos, key)
        return self._keyed[word, key]

    def count(self, meaning: int, clue: int, word: str = "", count: int = 1) -> None:
        key = meaning, int(clue), word
        self._counts[key] = self._counts.get(key, 0) + count

    def count_examples(self, examples: Iterable[Example]) -> None:
        for counts in self.finder.in_examples(examples):
            self._counts.update(counts)

    def count_tagged(self, texts: Iterable[TaggedText]) -> int:
        """Count the clues of each sense tag. Returns the number of tags."""
        sizes = []

        def noted(text: TaggedText) -> TaggedText:
            sizes.append(len(text.tags))
            return text

        @cache
        def meaning_of(sense: Keyed) -> int:
            word, rest = split_key(sense.key)
            return self.keyed(word, sense.pos, rest)

        for counts in self.finder.in_tagged(map(noted, texts)):
            for (sense, clue, word), count in counts.items():
                self.count(meaning_of(sense), clue, word, count)
        return sum(sizes)

    def entries(self) -> list[tuple[int, int, str]]:
        """The word, part of speech and key of each meaning."""
        return [(word, pos, key or "") for word, pos, key, _, _ in self._rows]

    def columns(self) -> list[Array]:
        """The meaning, clue, word and count of each clue, in that order."""
        meanings, kinds = (np.fromiter(map(itemgetter(i), self._counts), np.int64) for i in (0, 1))
        words = self._writer.ids.numbers(map(itemgetter(2), self._counts))
        counts = np.fromiter(self._counts.values(), np.int64)
        order = np.lexsort((words, kinds, meanings))
        return [column[order] for column in (meanings, kinds, words, counts)]

    def store(self) -> int:
        """Write everything, and return the number of meanings."""
        if not self._rows:
            return 0
        db, first = self._writer.db, self._writer.next_id("meanings")
        names = ("word_id", "pos", "key", "marks", "gloss")
        columns = dict(zip(names, zip(*self._rows, strict=True), strict=True))
        numbers = first + np.arange(len(self._rows))
        tables.insert(db, "meanings", id=numbers, source_id=self._source, **columns)
        meanings, kinds, words, counts = self.columns()
        tables.insert(
            db, "clues", meaning_id=numbers[meanings], clue=kinds, word_id=words, count=counts
        )
        return len(self._rows)


def split_key(key: str) -> tuple[str, str]:
    """A sense key's lemma, and the rest of it, which is what `meanings.key` stores."""
    lemma, mark, rest = key.rpartition("%")
    return lemma.replace("_", " "), mark + rest


def store_tagged(writer: Writer, source: int, texts: Iterable[TaggedText], jobs: int | None) -> int:
    """Store the counts of a sense-tagged text, and return the number of its tags."""
    meanings = MeaningWriter(writer, source, jobs)
    tags = meanings.count_tagged(texts)
    meanings.store()
    return tags


class ListedMeanings:
    """The meanings in one dictionary, gathered while its synonyms are being stored."""

    def __init__(self) -> None:
        self._groups: list[Group] = []

    def noting(self, groups: Iterable[Group]) -> Iterator[Group]:
        for group in groups:
            if group.meanings and group.pos != ANY_POS:
                self._groups.append(group)
            yield group

    def store(
        self, writer: Writer, source: int, words: Container[str] | None, jobs: int | None
    ) -> int:
        """Store the meanings of some words, or of all. Returns how many there are."""
        meanings, examples = MeaningWriter(writer, source, jobs), list[Example]()
        is_translated = source in writer.source_weights("dictionary")
        wanted = [
            (group.words[0], group.pos, listed)
            for group in self._groups
            if words is None or group.words[0] in words
            for listed in group.meanings
        ]
        # Each meaning is read twice: with its labels and asides, and then as its gloss alone.
        found = meanings.finder.in_definitions(
            text
            for _, _, listed in wanted
            for text in (_about(listed).replace("(", " ").replace(")", " "), listed.gloss)
        )
        for (word, pos, listed), mentioned, defining in zip(wanted, found, found, strict=True):
            meaning = meanings.add(word, pos, None, _marks(writer, listed), listed.gloss or None)
            meanings.count(meaning, Clue.LISTED)
            for other, prominence in (dict.fromkeys(mentioned, 0) | defining).items():
                meanings.count(meaning, _BY_PROMINENCE[prominence], other)
            for clue in _of_synonyms(listed, is_translated):
                meanings.count(meaning, *clue)
            examples += (Example(text, pos, {word: meaning}) for text in listed.examples)
        meanings.count_examples(examples)
        return meanings.store()


def _about(listed: Meaning) -> str:
    return " ".join([*listed.topics, listed.gloss]).lower()


def _marks(writer: Writer, listed: Meaning) -> int:
    marks = listed.is_marginal * Mark.MARGINAL | bool(listed.topics) * Mark.TECHNICAL
    marks |= any(map(_about(listed).__contains__, writer.language.digital_subjects)) * Mark.DIGITAL
    for label, firmness in listed.labels.items():
        marks |= _MARKS[label] * (firmness == 1)
    return marks


def _of_synonyms(listed: Meaning, is_translated: bool) -> Iterator[tuple[Clue, str, int]]:
    ranked = sorted(listed.synonyms.items(), key=lambda item: -item[1])
    if is_translated:
        for word, weight in ranked[:_TRANSLATED_WORDS]:
            yield Clue.TRANSLATED, word, max(round(weight * SCALE), 1)
    else:
        yield from ((Clue.SUBSTITUTE, word, max(round(count), 1)) for word, count in ranked)
