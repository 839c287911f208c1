"""The analyses that queries read. A long text is analysed only around its target."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache

from lexdb.text.sentence import POS_OF_CLASS, Sentence
from lexdb.text.traits import CONTENT

CONTEXT_CHARACTERS = 300  # that a query reads on either side of its target
_POS_OF_CLASS: list[int] = POS_OF_CLASS.tolist()
# These were set by eye.
_STRIDE = 4000  # a long text has a passage for each stretch of this many characters
_MARGIN = 2 * CONTEXT_CHARACTERS  # that is analysed with each stretch, on both of its sides
_PASSAGES_KEPT = 16
_LONGEST_WORD = 50  # in characters


class Passage:
    """A stretch of a text, with its analysis as lists and its offsets those of the whole text."""

    __slots__ = ("_arcs", "ends", "forms", "notes", "sentence", "starts", "tags")

    def __init__(self, sentence: Sentence, offset: int) -> None:
        self.sentence, distinct = sentence, sentence.distinct
        self.starts: list[int] = (sentence.starts + offset).tolist()
        self.ends: list[int] = (sentence.ends + offset).tolist()
        self.tags: list[int] = sentence.tags.tolist()
        self.forms = [distinct[i].form for i in sentence.types.tolist()]
        self.notes: dict[Hashable, object] = {}  # what a language has worked out about its words
        self._arcs: dict[int, list[tuple[int, int, int]]] = {}
        for arc in zip(*(column.tolist() for column in sentence.arcs), strict=True):
            for end in arc[1:]:
                self._arcs.setdefault(end, []).append(arc)

    def pos(self, token: int) -> int:
        return _POS_OF_CLASS[self.tags[token]]

    def arcs_at(self, token: int) -> list[tuple[int, int, int]]:
        """The relation, head and dependent of each arc that has a token at one end."""
        return self._arcs.get(token, [])

    def overlapping(self, start: int, end: int) -> range:
        """The tokens that have any character in a span."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))


class Passages:
    def __init__(self, analyse: Callable[[Sequence[str]], list[Sentence]]) -> None:
        self._analyse = analyse
        self._read = lru_cache(_PASSAGES_KEPT)(self._read_one)
        self._read_ahead: dict[str, Passage] = {}

    def _read_one(self, piece: str, offset: int) -> Passage:
        return Passage(self._analyse([piece])[0], offset)

    def read_ahead(self, texts: Sequence[str], *, besides: bool = False) -> None:
        """Analyse some texts together, and keep the analyses until a call without `besides`."""
        short = [text for text in dict.fromkeys(texts) if len(text) <= _STRIDE]
        found = self._analyse(short) if short else []
        if not besides:
            self._read_ahead = {}
        self._read_ahead |= {text: Passage(own, 0) for text, own in zip(short, found, strict=True)}

    def around(self, text: str, at: int) -> Passage:
        """The passage that has the character at an offset, and its context."""
        if len(text) <= _STRIDE and (found := self._read_ahead.get(text)):
            return found
        stretch = at - at % _STRIDE
        offset = max(stretch - _MARGIN, 0)
        return self._read(text[offset : stretch + _STRIDE + _MARGIN], offset)

    def tokens(self, text: str) -> Iterator[tuple[Passage, int]]:
        """Each token of a text, as its passage and its index there."""
        for stretch in range(0, len(text), _STRIDE):
            passage = self.around(text, stretch)
            bounds = (bisect_left(passage.starts, at) for at in (stretch, stretch + _STRIDE))
            yield from ((passage, i) for i in range(*bounds))

    def content_spans(self, text: str) -> Iterator[tuple[int, int]]:
        for passage, i in self.tokens(text):
            start, end = passage.starts[i], passage.ends[i]
            if passage.sentence.token(i).traits & CONTENT and end - start < _LONGEST_WORD:
                yield start, end
