"""Find the prose of HTML, whether it is a whole page or a part of Markdown."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from lexdb.text.markup.collector import Collector
from lexdb.text.markup.draft import Draft
from lexdb.text.markup.html_elements import BLOCKS, PHRASING, OpenElements
from lexdb.text.markup.html_tokens import Tag, Tokenizer
from lexdb.text.markup.lines import PIECE_CHARACTERS, ends_sentence, single_lines

# White space that is more than one space between words, or an entity.
_NOT_AS_WRITTEN = re.compile(
    r"(?P<space>\A[\s\ufeff]++|[^\S ]\s*+|[ ]\s++)"
    r"|&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]{1,31});?"
)
# A later line may close one of these, and so change how the words after it are read.
_UNCLOSED = re.compile(r"\[[^\[\]]*+\Z|\{[^{}]*+\Z|\$[^\s\d$][^$]*+\Z|\\\([^()]*+\Z")


class Page:
    """Gathers text into paragraphs, as the tags between the texts direct."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self.tokenizer, self.elements, self.draft = Tokenizer(), OpenElements(), Draft()
        self.continues = False  # whether the draft's paragraph began in an earlier piece

    def read(self, html: str, start: int) -> None:
        """Read some HTML that stands at `start` in its piece."""
        for token in self.tokenizer.tokens(html):
            if isinstance(token, Tag):
                self.follow(token)
            elif self.elements.hidden:
                self._collector.skip(html[token])
            else:
                self._add(html[token], start + token.start)

    def follow(self, tag: Tag) -> None:
        was_hidden = self.elements.hidden
        self.elements.follow(tag)
        if was_hidden and self.elements.hidden:
            return
        if tag.name in BLOCKS or "-" in tag.name:
            self.end_paragraph()
        elif tag.name == "br":
            self.draft.add_locked("\r")
        elif tag.opens and (self.elements.hidden or tag.name not in PHRASING):
            self.draft.add_locked()

    def end_paragraph(self, *, goes_on: bool = False) -> None:
        if self.draft:
            self._collector.add(self.draft.prose(), continues=self.continues)
            self.draft = Draft()
        self.continues = goes_on

    def _add(self, text: str, start: int) -> None:
        position = 0
        for found in _NOT_AS_WRITTEN.finditer(text):
            if found.start() > position:
                self.draft.add(text[position : found.start()], start + position)
            position = found.end()
            if not found["space"]:
                seen = as_seen(unescape(found[0]))
            elif self.draft.ends_in_space():
                continue
            else:
                seen = "\n" if "\n" in found[0] or "\r" in found[0] else " "
            self.draft.add_for(seen, start + found.start(), start + position)
        if position < len(text):
            self.draft.add(text[position:], start + position)


def as_seen(decoded: str) -> str:
    """Every kind of space that an entity can stand for is read as a plain one."""
    return " " if decoded.isspace() else decoded


def sources(lines: Iterable[str], collector: Collector) -> Iterator[str]:
    """Yield a page in parts, each after its prose has gone to the collector."""
    page = Page(collector)
    held: list[str] = []
    size = next_try = 0
    for line in single_lines(lines):
        page.read(line, size)
        held.append(line)
        size += len(line)
        if page.draft and size <= PIECE_CHARACTERS:
            if size < next_try or not ends_sentence(line):
                continue
            if _UNCLOSED.search(page.draft.prose().text):
                next_try = 2 * size
                continue
        page.end_paragraph(goes_on=page.continues or bool(page.draft))
        yield "".join(held)
        held, size, next_try = [], 0, 0
    if held:
        page.end_paragraph()
        yield "".join(held)
