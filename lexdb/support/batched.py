"""A cache for a function that is quicker when it is given many arguments at once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Batched(Generic[Key, Value]):
    """It keeps the `size` answers that were asked for last."""

    def __init__(self, size: int, function: Callable[[list[Key]], Iterable[Value]]) -> None:
        self._size, self._function = size, function
        self.kept: dict[Key, Value] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        kept, missing = self.kept, []
        for key in dict.fromkeys(keys):
            if key in kept:
                kept[key] = kept.pop(key)
            else:
                missing.append(key)
        if missing:
            kept.update(zip(missing, self._function(missing), strict=True))
        found = [kept[key] for key in keys]
        for key in list(islice(kept, max(len(kept) - self._size, 0))):
            del kept[key]
        return found
