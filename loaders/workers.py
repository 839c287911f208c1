"""Where the map step runs."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from typing import TypeVar

from lexdb.errors import LexdbError
from lexdb.loaders.readers.documents import Shard
from lexdb.parallel import cores, ordered_map, process_pool

R = TypeVar("R")


def map_shards(
    function: Callable[[Shard], R], shards: Iterable[Shard], jobs: int | None, scheduler: str | None
) -> Iterator[R]:
    """Results come in the shards' order, so the tables do not depend on who did the work."""
    shards = iter(shards)
    opening = list(islice(shards, 2))
    workers = jobs or cores()
    if workers == 1 or len(opening) < 2:
        yield from map(function, chain(opening, shards))
        return
    try:
        with process_pool(workers) as pool:
            yield from ordered_map(pool.submit, function, chain(opening, shards), workers + 1)
    except BrokenExecutor as error:
        raise LexdbError("A worker died, perhaps for lack of memory. Try --jobs 1.") from error
