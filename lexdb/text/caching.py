"""Keep what is known of many tokens or words, at little cost for each."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """The answers of a function. Unlike in `lru_cache`, reading one changes nothing.

    When it has `size` answers it sets them aside, and forgets those that it set aside before.
    """

    __slots__ = ("_function", "_older", "_size")

    def __init__(self, function: Callable[[Key], Value], size: int) -> None:
        self._function, self._size = function, size
        self._older: dict[Key, Value] = {}

    def __missing__(self, key: Key) -> Value:
        older = self._older
        if len(self) >= self._size:
            self._older = self.copy()
            self.clear()
        self[key] = found = older[key] if key in older else self._function(key)
        return found


@contextmanager
def collector_paused() -> Iterator[None]:
    """The garbage collector would walk the caches again and again as they fill, to no purpose."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
