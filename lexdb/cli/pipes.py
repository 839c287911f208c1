"""Tell a flood of input through a pipe from a line that awaits its answer."""

import io
import os
import select
import stat
from typing import Any

_PLENTY = 2**16  # bytes; this is more than a piece of text and the quotation that it may open


def would_wait(stream: io.BufferedReader) -> bool:
    try:
        return not (
            stat.S_ISREG(os.fstat(stream.fileno()).st_mode) or select.select([stream], [], [], 0)[0]
        )
    except OSError:  # not a stream that can be asked
        return True


class Pipe(io.RawIOBase):
    """It reads ahead of its reader when it is asked how much has arrived."""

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
        while self._lacks() and not would_wait(self._source):
            self._take()
        return not self._lacks()

    def _lacks(self) -> bool:
        return len(self._waiting) < _PLENTY and not self._has_ended

    def _take(self) -> None:
        data = self._source.read1(_PLENTY)
        self._waiting += data
        self._has_ended = not data
