"""Answer many queries in groups, so that each NumPy call serves many of them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

_GROUP = 512  # set by timing a batch; a larger group gains little, and takes more memory


def in_groups(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while group := list(islice(rest, _GROUP)):
        yield group
