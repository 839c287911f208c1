"""Store what a source says of single senses in `meanings` and `clues`."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.corpus.documents import batches
from lexdb.loaders.readers.synonyms.groups import Group, Meaning
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.senses import clues
from lexdb.storage.codes import ANY_POS, SCALE
from lexdb.storage.labels import Label
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.support.arrays import Array
from lexdb.text.passages import Passage

# These were set by eye.
_NEAR_WORDS = 6  # the content words on each side that are counted, within the sentence
_CHARACTERS_AT_ONCE = 500_000
_TRANSLATED_WORDS = 20

_BY_PROMINENCE = (Clue.DEFINING, Clue.OPENING, Clue.EQUIVALENT)
_MARKS = {
    Label.OFFENSIVE: Mark.OFFENSIVE,
    Label.DEROGATORY: Mark.OFFENSIVE,
    Label.OBSOLETE: Mark.ARCHAIC,
    **{Label[name]: Mark[name] for name in Mark.__members__ if name.endswith(("IVE", "ABLE"))},
}


class MeaningWriter:
    """Gathers one source's meanings, and the clues to each. A meaning is known by its place."""

    def __init__(self, writer: Writer, source: int) -> None:
        self._writer, self._source, self._language = writer, source, writer.language
        self.tags = 0  # how many sense tags have been counted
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
        self._counts[meaning, int(clue), word] += count

    def passages(self, texts: Iterable[str]) -> Iterator[Passage]:
        for some in batches(texts, len, _CHARACTERS_AT_ONCE):
            analysed = self._language.analyse_tokens(self._language.tokenise(some))
            yield from (Passage(sentence, 0) for sentence in analysed.split(len(some)))

    def count_uses(
        self, passage: Passage, uses: Iterable[tuple[int, range, int]], kind: Clue
    ) -> None:
        """Count the clues of some uses, each given as its meaning, tokens and part of speech."""
        content, sentences = clues.content_words(passage), passage.sentence.sentences.tolist()
        places = list(content)
        for meaning, tokens, pos in uses:
            head = clues.head_of(tokens, pos)
            before, after = (bisect_left(places, at) for at in (tokens.start, tokens.stop))
            near = places[max(before - _NEAR_WORDS, 0) : before] + places[after:][:_NEAR_WORDS]
            arcs = clues.arcs(self._language, passage, tokens, head, pos)
            found = [
                (kind.value, ""),
                *clues.surroundings(passage, tokens, head),
                *((Clue.ARC + link, word) for link, word, _ in arcs),
                *((Clue.NEAR.value, content[i]) for i in near if sentences[i] == sentences[head]),
            ]
            self._counts.update((meaning, *clue) for clue in found)

    def count_examples(self, examples: Sequence[tuple[str, int, dict[str, int]]]) -> None:
        """Each example comes with a part of speech, and the meaning of each word it may show."""
        passages = self.passages(text for text, _, _ in examples)
        for passage, (_, pos, meanings) in zip(passages, examples, strict=True):
            uses = (
                (meaning, tokens, pos)
                for word, meaning in meanings.items()
                if (tokens := _find(passage, self._language.form(word).split(" ")))
            )
            self.count_uses(passage, islice(uses, 1), Clue.CITED)

    def count_tagged(self, texts: Iterable[TaggedText]) -> Iterator[Passage]:
        """Count each sense tag, and yield the analysis of each text."""
        for some in batches(texts, lambda text: len(text.text), _CHARACTERS_AT_ONCE):
            for passage, text in zip(self.passages(t.text for t in some), some, strict=True):
                uses = [
                    (self.keyed(word, tag.pos, rest), tokens, tag.pos)
                    for tag in text.tags
                    if (tokens := passage.overlapping(tag.start, tag.end))
                    for word, rest in map(split_key, tag.keys)
                ]
                is_cited = text.is_example or bool(text.defines)
                self.count_uses(passage, uses, Clue.CITED if is_cited else Clue.TAGGED)
                self.tags += len(text.tags)
                yield passage

    def entries(self) -> list[tuple[int, int, str]]:
        """The word, part of speech and key of each meaning."""
        return [(word, pos, key or "") for word, pos, key, _, _ in self._rows]

    def columns(self) -> list[Array]:
        """The meaning, clue, word and count of each clue, in that order."""
        meanings, kinds = (np.fromiter((k[i] for k in self._counts), np.int64) for i in (0, 1))
        words = self._writer.ids.numbers(key[2] for key in self._counts)
        order, counts = (
            np.lexsort((words, kinds, meanings)),
            np.array([*self._counts.values()], int),
        )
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


def _find(passage: Passage, words: Sequence[str]) -> range | None:
    """The tokens of a word or a phrase in an example, in any inflection."""
    sentence, phrase = passage.sentence, " ".join(words)
    for i in range(len(passage.forms)):
        own = passage.forms[i : i + len(words)]
        if len(own) == len(words) and all(
            word == form or word in sentence.token(at).lemmas
            for at, (word, form) in enumerate(zip(words, own, strict=True), i)
        ):
            return range(i, i + len(words))
        if sentence.lemma(i) == phrase:
            return range(i, i + 1)
    return None


def split_key(key: str) -> tuple[str, str]:
    """A sense key's lemma, and the rest of it, which is what `meanings.key` stores."""
    lemma, mark, rest = key.rpartition("%")
    return lemma.replace("_", " "), mark + rest


def store_tagged(writer: Writer, source: int, texts: Iterable[TaggedText]) -> int:
    """Store the counts of a sense-tagged text, and return the number of its tags."""
    meanings = MeaningWriter(writer, source)
    deque(meanings.count_tagged(texts), 0)
    meanings.store()
    return meanings.tags


class ListedMeanings:
    """The meanings in one dictionary, gathered while its synonyms are being stored."""

    def __init__(self) -> None:
        self._groups: list[Group] = []

    def noting(self, groups: Iterable[Group]) -> Iterator[Group]:
        for group in groups:
            if group.meanings and group.pos != ANY_POS:
                self._groups.append(group)
            yield group

    def store(self, writer: Writer, source: int, words: Container[str] | None) -> int:
        """Store the meanings of some words, or of all. Returns how many there are."""
        meanings = MeaningWriter(writer, source)
        examples: list[tuple[str, int, dict[str, int]]] = []
        is_translated = source in writer.source_weights("dictionary")
        for group in self._groups:
            word = group.words[0]
            for listed in group.meanings if words is None or word in words else ():
                meaning = meanings.add(
                    word, group.pos, None, _marks(writer, listed), listed.gloss or None
                )
                meanings.count(meaning, Clue.LISTED)
                for clue in _stated(writer, listed, is_translated):
                    meanings.count(meaning, *clue)
                examples += ((text, group.pos, {word: meaning}) for text in listed.examples)
        meanings.count_examples(examples)
        return meanings.store()


def _marks(writer: Writer, listed: Meaning) -> int:
    marks = listed.is_marginal * Mark.MARGINAL | bool(listed.topics) * Mark.TECHNICAL
    about = " ".join([*listed.topics, listed.gloss]).lower()
    marks |= any(name in about for name in writer.language.digital_subjects) * Mark.DIGITAL
    for label, firmness in listed.labels.items():
        marks |= _MARKS[label] * (firmness == 1)
    return marks


def _stated(
    writer: Writer, listed: Meaning, is_translated: bool
) -> Iterator[tuple[Clue, str, int]]:
    """The clues in a meaning's definition, labels and synonyms."""
    defining = writer.language.defining_words
    asides = " ".join([*listed.topics, listed.gloss]).lower().replace("(", " ").replace(")", " ")
    for word, prominence in (dict.fromkeys(defining(asides), 0) | defining(listed.gloss)).items():
        yield _BY_PROMINENCE[prominence], word, 1
    ranked = sorted(listed.synonyms.items(), key=lambda item: -item[1])
    if is_translated:
        for word, weight in ranked[:_TRANSLATED_WORDS]:
            yield Clue.TRANSLATED, word, max(round(weight * SCALE), 1)
    else:
        yield from ((Clue.SUBSTITUTE, word, max(round(count), 1)) for word, count in ranked)
