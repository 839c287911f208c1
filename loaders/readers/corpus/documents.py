"""What every corpus reader yields, and how documents are dealt into shards."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

# These were all set by eye.
SHARD_CHARACTERS = 16_000_000  # about how much text a worker counts at a time
# The first shards are these shares of that, so that a small corpus is spread over the cores too.
_OPENING_SHARDS = (0.25, 0.25, 0.5, 0.5)
_ITEM_OVERHEAD = 100  # added to the size of each item, so that tiny ones also fill a batch

T = TypeVar("T")


class Document(NamedTuple):
    text: str
    title: str | None = None
    url: str | None = None


# A worker calls a shard to get its documents, so a shard has to be picklable.
Shard: TypeAlias = Callable[[], Iterable[Document]]


def batches(items: Iterable[T], size: Callable[[T], int], most: int = 0) -> Iterator[list[T]]:
    """Group items into lists whose sizes add up to about `most`, or by default to a shard's."""
    batch: list[T] = []
    total, opening = 0, list(_OPENING_SHARDS)
    for item in items:
        batch.append(item)
        total += size(item) + _ITEM_OVERHEAD
        if total >= (most or SHARD_CHARACTERS * (opening[0] if opening else 1)):
            del opening[:1]
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def in_shards(documents: Iterable[Document]) -> Iterator[Shard]:
    """Group documents that have already been read into shards that hold them."""
    for batch in batches(documents, lambda document: len(document.text)):
        yield partial(list, batch)
