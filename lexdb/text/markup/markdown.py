"""Cut a stream of Markdown into pieces that can be parsed one at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from lexdb.text.markup.collector import Collector
from lexdb.text.markup.lines import PIECE_CHARACTERS, ends_sentence, is_at_hand, single_lines
from lexdb.text.markup.prose import Prose

if TYPE_CHECKING:
    from lexdb.text.markup.markdown_text import Document

_FRONT_MATTER_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
_FRONT_MATTER_CHARACTERS = 1_000_000  # a rule with no second one this near is only a rule
# Lines that start with a letter and have none of these characters are a paragraph of bare text.
_BARE = re.compile(
    r"((?:[^\W\d_][^\n\r\0\xa0`*_~\[\]<&\\${|]*+(?:(?<! )\n|(?=\r?\n?\Z)))++)(?:\r?\n)*+"
)
# This makes the line above it a heading, or the head of a table.
_UNDERLINE = re.compile(r"\s*+(?:=++|[-:|][-:| \t]*+)\s*+")


def sources(lines: Iterable[str], collector: Collector) -> Iterator[str]:
    """Yield the text in parts, each after its prose has gone to the collector."""
    front, body = front_matter(single_lines(lines))
    if front:
        yield front
    yield from body_sources(body, Reader(collector), look=is_at_hand(lines))


def body_sources(lines: Iterator[str], reader: "Reader", *, look: bool) -> Iterator[str]:
    """The same for single lines below any front matter. With `look`, it reads one line ahead."""
    held: list[str] = []
    size = next_try = 0
    for line, following in _with_following(lines, look=look):
        held.append(line)
        size += len(line) or 1
        if size <= PIECE_CHARACTERS:
            is_blank = not line.strip(" \t\r\n")
            may_cut = is_blank or (ends_sentence(line) and not _UNDERLINE.fullmatch(following))
            # After a failure, the wait doubles, so that no line is parsed more than a few times.
            if not may_cut or (size < next_try and not (is_blank and held[-2].strip())):
                continue
        if reader.read(held, force=size > PIECE_CHARACTERS):
            yield "".join(held)
            held, size, next_try = [], 0, 0
        else:
            next_try = 2 * size
    if held:
        reader.read(held, force=True)
        yield "".join(held)


class Reader:
    """Takes bare text as it is, since most short texts are bare, and has the rest parsed."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._document: Document | None = None
        self._in_paragraph = False

    def is_closed(self, *, before_margin: bool) -> bool:
        """Whether a new reader could take over. A line at the margin ends any list."""
        document = self._document
        return not self._collector.is_in_embedded and (
            not document or document.is_at_top or (before_margin and not document.is_in_literal)
        )

    def read(self, lines: list[str], *, force: bool) -> bool:
        if (not self._document or self._document.is_at_top) and self._read_bare(lines):
            return True
        if not self._document:
            from lexdb.text.markup.markdown_text import Document

            self._document = Document(self._collector)
        if not self._document.read(lines, continues=self._in_paragraph, force=force):
            return False
        self._in_paragraph = self._document.in_paragraph
        return True

    def _read_bare(self, lines: list[str]) -> bool:
        source = "".join(lines)
        if source.strip("\r\n"):
            bare = _BARE.fullmatch(source)
            if not bare or source.count("\n") < len(lines) - 1:
                return False
            size = len(text := bare[1])
            prose = Prose(text, bytearray(size), range(size), range(1, size + 1))
            self._collector.add(prose, continues=self._in_paragraph)
        self._in_paragraph = bool(lines[-1].strip("\r\n"))
        return True


def front_matter(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The YAML or TOML at the top of a text, if there is any, and the lines after it."""
    held: list[str] = []
    ends: tuple[str, ...] = ()
    size = 0
    for line in lines:
        held.append(line)
        size += len(line) or 1
        mark = line.removeprefix("\ufeff").rstrip()
        if mark in ends:
            return "".join(held), lines
        ends = ends or _FRONT_MATTER_ENDS.get(mark, ())
        if (mark and not ends) or size > _FRONT_MATTER_CHARACTERS:
            break
    return "", chain(held, lines)


def _with_following(lines: Iterator[str], *, look: bool) -> Iterator[tuple[str, str]]:
    return pairwise(chain(lines, [""])) if look else ((line, "") for line in lines)
