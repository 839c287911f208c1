"""Find the prose at any place in a Markdown text that is being edited, without parsing it all.

Only code, HTML and embedded languages can stay open from one block to the next. The text is
therefore divided into sections, at whose ends none of them is open. Most sections are found by a
search, and the rest by the parser. An edit forgets only the sections that it touches.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from lexdb.text.markup import markdown
from lexdb.text.markup.collector import Collector
from lexdb.text.markup.embedded import OPENER_STARTS
from lexdb.text.markup.prose import Prose
from lexdb.text.markup.restarts import line_start, lines_between, restart

# These were set by timing.
_BEHIND, _AHEAD = 600, 1_000  # the least that is read around a place, for a quotation's marks
_STRIDE = 32_000  # the longest plain section
_SEEN = 200  # how far past its end the text may decide where a section ends
_OPENER = re.compile(rf"{OPENER_STARTS}|<(?:!|/?[A-Za-z][\w-]*+(?![:@.]))")
_FENCE = re.compile(r"(?<![^\r\n])(?:(`{3,}+)[^`\r\n]*+|(~{3,}+)[^\r\n]*+)(?![^\r\n])")


class _Kind(Enum):
    PLAIN = auto()  # nothing opens in it, so that reading can start at any of its blocks
    STRIDE = auto()  # the same, but it ends only because it is long
    CODE = auto()  # a fenced block at the margin
    PARSED = auto()  # anything else, which has to be read from its start


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        # The size and kind of the section that starts at each offset, if one does start there.
        # Those that a new fence has hidden are kept, since it will probably soon be closed.
        self._sections: dict[int, tuple[int, _Kind]] = {}

    def edit(self, text: str, start: int, end: int) -> None:
        """Take the new text, in which something has replaced the old one's `start` to `end`."""
        shift, self.text = len(text) - len(self.text), text
        self._sections = {
            at if at < start else at + shift: section
            for at, section in self._sections.items()
            if at + section[0] + _SEEN < start or (at > end and section[1] is not _Kind.STRIDE)
        }

    def prose(self, start: int, end: int) -> Iterator[tuple[int, Prose]]:
        """The prose of the pieces that touch a span, each with the offset of its `source`."""
        offset = self.start_before(max(start - _BEHIND, 0))
        if offset > end:
            return
        collector = Collector()
        lines = lines_between(self.text, offset, end + _AHEAD)
        sources = markdown.body_sources(lines, markdown.Reader(collector), look=True)
        for piece in collector.pieces(sources):
            if offset + len(piece.source) >= start:
                yield from ((offset, prose) for prose in piece.prose)
            offset += len(piece.source)
            if offset > end:
                return

    def start_before(self, at: int) -> int:
        """Where to start reading, so as to find all the prose from `at` on."""
        text, sections, at = self.text, self._sections, min(at, len(self.text))
        start = len(markdown.front_matter(lines_between(text, 0, len(text)))[0])
        while start < at:
            if not (section := sections.get(start) or self._section(start, at)):
                break
            size, kind = sections[start] = section
            if start + size > at and kind is not _Kind.CODE:
                return start if kind is _Kind.PARSED else restart(text, at, start)
            start += size
        return start

    def _section(self, start: int, limit: int) -> tuple[int, _Kind] | None:
        """The section at `start`, or None if it would have to be parsed beyond `limit`."""
        text = self.text
        if fence := _FENCE.match(text, start):
            return _fence_end(text, fence) - start, _Kind.CODE
        opener = _OPENER.search(text, start, start + _STRIDE)
        if opener and _FENCE.match(text, opener.start()):
            return opener.start() - start, _Kind.PLAIN
        if not opener and start + _STRIDE >= len(text):
            return len(text) - start, _Kind.PLAIN
        stop = opener.start() if opener else start + _STRIDE - _SEEN
        if (end := restart(text, stop, start)) > start:
            return end - start, _Kind.PLAIN if opener else _Kind.STRIDE
        reader = markdown.Reader(Collector())
        for source in markdown.body_sources(lines_between(text, start, limit), reader, look=True):
            end += len(source)
            if end > limit:
                break
            if end > stop and reader.is_closed(before_margin=not text[end : end + 1].isspace()):
                return end - start, _Kind.PARSED
        return None


def _fence_end(text: str, fence: re.Match[str]) -> int:
    for closer in _closer(fence[1] or fence[2]).finditer(text, fence.end()):
        at = closer.start()
        if text[line_start(text, at, at - 4) : at] in ("", " ", "  ", "   "):
            return closer.end()
    return len(text)


@lru_cache(16)
def _closer(mark: str) -> re.Pattern[str]:
    return re.compile(rf"{mark}{mark[0]}*+[ \t]*+(?:\r\n?|\n|\Z)")
