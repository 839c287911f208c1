"""Prose as a reader sees it, and the way back from it to its source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

# Japanese and Chinese letters, as the inside of a character class. Their words have no spaces.
UNSPACED = "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uff66-\uff9f"
# Letters joined by these characters are never markup, wherever they stand.
_WORDS = re.compile(r"[^\W\d_](?:[ '’・-]?[^\W_]|[\u0300-\u036f])*+")
_INSIDE_WORD = re.compile(rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f]){{2}}")
_WORD = re.compile(r"\S+")
_EMPHASIS = ("*", "_", "~")


@dataclass(slots=True)
class Prose:
    """A paragraph, list item or cell, or some whole sentences of one, without its markup."""

    text: str
    locked: bytearray  # 1 for each character of `text` that must not change
    starts: Sequence[int]  # where each character that is not locked starts in `source`
    ends: Sequence[int]  # and where it ends, since an entity is several characters there
    source: str = ""  # that of the piece

    def placed(self, start: int, end: int, replacement: str) -> tuple[int, int, str] | None:
        """The same edit as one span of the piece's source, and what to put there.

        Markup and line breaks between the words are carried over. The answer is None if the edit
        touches a locked character, or could change anything but text.
        """
        if not 0 <= start < end <= len(self.text) or any(self.locked[start:end]):
            return None
        if any(at and _INSIDE_WORD.match(self.text, at - 1) for at in (start, end)):
            return None
        runs, words = self._runs(start, end), replacement.split(" ")
        if not runs or (runs[0][0], runs[-1][1]) != (start, end):
            return None
        parts, position = [], self.starts[start]
        for first, last in runs:
            # Each run keeps its number of words, except that the last takes all that remain.
            count = len(words) if last == end else len(self.text[first:last].split())
            new, words = " ".join(words[:count]), words[count:]
            if new == self.text[first:last]:
                new = self.source[self.starts[first] : self.ends[last - 1]]
            elif not (_WORDS.fullmatch(new) and self._is_replaceable(first, last)):
                return None
            parts += [self.source[position : self.starts[first]], new]
            position = self.ends[last - 1]
        return self.starts[start], position, "".join(parts)

    def _runs(self, start: int, end: int) -> list[tuple[int, int]]:
        """The span's words, in runs that have nothing but single spaces in them in the source."""
        runs: list[tuple[int, int]] = []
        for word in _WORD.finditer(self.text, start, end):
            first = word.start()
            if runs and self.source[self.ends[runs[-1][1] - 1] : self.starts[first]] == " ":
                first = runs.pop()[0]
            runs.append((first, word.end()))
        return runs

    def _is_replaceable(self, start: int, end: int) -> bool:
        if not _WORDS.fullmatch(self.text, start, end):
            return False
        if any(self.ends[a] != self.starts[b] for a, b in pairwise(range(start, end))):
            return False
        # Whether a mark opens or closes emphasis depends on whether a letter is next to it.
        source, first, last = self.source, self.starts[start], self.ends[end - 1]
        return not (
            (source.endswith(_EMPHASIS, 0, first) and not source[first].isalnum())
            or (source.startswith(_EMPHASIS, last) and not source[last - 1].isalnum())
        )


@dataclass(slots=True)
class Piece:
    """A stretch of the input, and the prose in it, in order."""

    source: str
    prose: list[Prose]
