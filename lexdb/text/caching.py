"""Keep what is known of many tokens, at little cost for each."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """The answers of a function. Unlike in `lru_cache`, reading one changes nothing.

    When it has `size` answers it sets them aside, and forgets those that it set aside before.
    """

    def __init__(self, function: Callable[[str], Value], size: int) -> None:
        self._function, self._size = function, size
        self._older: dict[str, Value] = {}

    def __missing__(self, key: str) -> Value:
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
