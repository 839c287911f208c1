"""Find the clues to words' senses in definitions, examples and tagged text, with no database."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from lexdb.loaders.counting.workers import map_locally
from lexdb.loaders.readers.corpus.documents import batches
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.senses import clues
from lexdb.storage.sense_codes import Clue
from lexdb.text import languages
from lexdb.text.base import Language
from lexdb.text.passages import Passage

# These were set by eye.
_NEAR_WORDS = 6  # the content words on each side that are counted, within the sentence
_CHARACTERS_AT_ONCE = 500_000

T = TypeVar("T")
R = TypeVar("R")


class Example(NamedTuple):
    text: str
    pos: int
    meanings: dict[str, int]  # the meaning of each word that it may show


class Keyed(NamedTuple):
    """A meaning, as tagged text names it."""

    key: str
    pos: int


class ClueFinder:
    """Reads texts in batches, in as many processes as `jobs` allows. Results keep their order."""

    def __init__(self, language: Language, jobs: int | None) -> None:
        self._code, self._jobs = language.code, jobs

    def _map(
        self, function: Callable[[str, list[T]], R], items: Iterable[T], size: Callable[[T], int]
    ) -> Iterator[R]:
        some = batches(items, size, _CHARACTERS_AT_ONCE)
        return map_locally(partial(function, self._code), some, self._jobs)

    def in_definitions(self, glosses: Iterable[str]) -> Iterator[dict[str, int]]:
        """`Language.defining_words` of each gloss."""
        return chain.from_iterable(self._map(_in_definitions, glosses, len))

    def in_examples(self, examples: Iterable[Example]) -> Iterator[Counter[tuple[int, int, str]]]:
        """For each batch, how often each meaning has each clue, with each word."""
        return self._map(_in_examples, examples, lambda example: len(example.text))

    def in_tagged(self, texts: Iterable[TaggedText]) -> Iterator[Counter[tuple[Keyed, int, str]]]:
        """The same for the senses of tagged text."""
        return self._map(_in_tagged, texts, lambda text: len(text.text))


def passages_of(language: Language, texts: Iterable[str]) -> Iterator[Passage]:
    for some in batches(texts, len, _CHARACTERS_AT_ONCE):
        analysed = language.analyse_tokens(language.tokenise(some))
        yield from (Passage(sentence, 0) for sentence in analysed.split(len(some)))


def _in_definitions(code: str, glosses: list[str]) -> list[dict[str, int]]:
    return list(map(cache(languages.language(code).defining_words), glosses))


def _in_examples(code: str, examples: list[Example]) -> Counter[tuple[int, int, str]]:
    language, counts = languages.language(code), Counter[tuple[int, int, str]]()
    passages = passages_of(language, (example.text for example in examples))
    for passage, (_, pos, meanings) in zip(passages, examples, strict=True):
        uses = (
            (meaning, tokens, pos)
            for word, meaning in meanings.items()
            if (tokens := _find(passage, language.form(word).split(" ")))
        )
        counts.update(_clues(language, passage, islice(uses, 1), Clue.CITED))
    return counts


def _in_tagged(code: str, texts: list[TaggedText]) -> Counter[tuple[Keyed, int, str]]:
    language, counts = languages.language(code), Counter[tuple[Keyed, int, str]]()
    for passage, text in zip(passages_of(language, (t.text for t in texts)), texts, strict=True):
        uses = (
            (Keyed(key, tag.pos), tokens, tag.pos)
            for tag in text.tags
            if (tokens := passage.overlapping(tag.start, tag.end))
            for key in tag.keys
        )
        kind = Clue.CITED if text.is_example or text.defines else Clue.TAGGED
        counts.update(_clues(language, passage, uses, kind))
    return counts


def _clues(
    language: Language, passage: Passage, uses: Iterable[tuple[T, range, int]], kind: Clue
) -> Iterator[tuple[T, int, str]]:
    """The clues of some uses, each of which is given as its meaning, tokens and part of speech."""
    content, sentences = clues.content_words(passage), passage.sentence.sentences.tolist()
    places, near_clue = list(content), Clue.NEAR.value
    for meaning, tokens, pos in uses:
        head = clues.head_of(tokens, pos)
        before, after = bisect_left(places, tokens.start), bisect_left(places, tokens.stop)
        near = places[max(before - _NEAR_WORDS, 0) : before] + places[after : after + _NEAR_WORDS]
        yield meaning, kind.value, ""
        for clue, word in clues.surroundings(passage, tokens, head):
            yield meaning, clue, word
        for link, word, _ in clues.arcs(language, passage, tokens, head, pos):
            yield meaning, Clue.ARC + link, word
        for at in near:
            if sentences[at] == sentences[head]:
                yield meaning, near_clue, content[at]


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
