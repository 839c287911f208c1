"""Take paragraphs from a parser, lock what must stay in them, and hand them on in pieces."""

import re
from collections.abc import Iterable, Iterator

from lexdb.text.markup.draft import with_stand_ins
from lexdb.text.markup.embedded import Embedded
from lexdb.text.markup.literals import lock_literals
from lexdb.text.markup.prose import UNSPACED, Piece, Prose
from lexdb.text.markup.quotations import Quotations

_QUOTATION_CHARACTERS = 10_000  # how far past its paragraph a quotation's end is looked for
_WRAP_IN_WORD = re.compile(rf"\n(?<=[{UNSPACED}]\n)(?=[{UNSPACED}])")


class Collector:
    """Holds what carries over from one paragraph to the next: open formulas and quotations."""

    def __init__(self) -> None:
        self._embedded, self._quotations = Embedded(), Quotations()
        self._found: list[Prose] = []

    @property
    def is_in_embedded(self) -> bool:
        return self._embedded.is_open

    def add(self, prose: Prose, *, continues: bool = False) -> None:
        """Take a paragraph, or with `continues` a later part of one.

        Its text has a line feed where a line was wrapped, and a carriage return for a line break
        that the reader sees.
        """
        prose = with_stand_ins(prose, self._embedded.spans(prose.text))
        lock_literals(prose)
        if "\n" in prose.text:
            wraps = _WRAP_IN_WORD.finditer(prose.text)
            prose = with_stand_ins(prose, ((*wrap.span(), "") for wrap in wraps))
        prose.text = prose.text.replace("\n", " ").replace("\r", "\n").rstrip()
        del prose.locked[len(prose.text) :]
        if prose.text:
            self._quotations.lock(prose, continues=continues)
            self._found.append(prose)

    def skip(self, source: str) -> None:
        """Take note of text that is not prose, since a formula may start or end in it."""
        self._embedded.skip(source)

    def skip_heading(self, source: str) -> None:
        self._embedded.spans(source)

    def pieces(self, sources: Iterable[str]) -> Iterator[Piece]:
        """Pair each source with the prose that was added while it was being read."""
        waiting: list[Piece] = []
        size = 0
        for source in sources:
            for prose in self._found:
                prose.source = source
            waiting.append(Piece(source, self._found))
            self._found, size = [], size + len(source)
            if self._quotations.in_doubt and size > _QUOTATION_CHARACTERS:
                self._quotations.give_up()
            if not self._quotations.in_doubt:
                yield from waiting
                waiting, size = [], 0
        yield from waiting
