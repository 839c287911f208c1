"""Read a pipe ahead of its reader, to tell a flood of text from a line that awaits its answer."""

import io
import select
from contextlib import suppress
from typing import Any

_PLENTY = 2**16  # bytes; this is more than a piece of text and the quotation that it may open


class Pipe(io.RawIOBase):
    def __init__(self, source: io.BufferedReader) -> None:
        self._source, self._waiting, self._has_ended = source, bytearray(), False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (self._waiting or self._has_ended):
            self._take()
        size = min(len(buffer), len(self._waiting))
        buffer[:size] = self._waiting[:size]
        del self._waiting[:size]
        return size

    def has_plenty(self) -> bool:
        """Whether much more can be read, or else all the rest, without waiting."""
        with suppress(OSError):  # Windows cannot ask a pipe
            while self._lacks() and select.select([self._source], [], [], 0)[0]:
                self._take()
        return not self._lacks()

    def _lacks(self) -> bool:
        return len(self._waiting) < _PLENTY and not self._has_ended

    def _take(self) -> None:
        data = self._source.read1(_PLENTY)
        self._waiting += data
        self._has_ended = not data
