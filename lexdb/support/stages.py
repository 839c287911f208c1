"""Answer many queries in groups, one stage at a time.

A query runs through more code than a processor's caches hold. It is much quicker to take a group
of queries through each stage before the next, which is what the methods named `*_each` do.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

_GROUP = 128  # set by timing a batch; a larger group gains little, and takes more memory


def in_groups(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while group := list(islice(rest, _GROUP)):
        yield group
