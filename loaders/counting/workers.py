"""Where the map step runs."""

import operator
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from lexdb.errors import LexdbError, import_extra
from lexdb.loaders.readers.corpus.documents import Shard
from lexdb.support.parallel import cores, ordered_map, process_map

# These were all set by eye.
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 60
_SHARDS_PER_THREAD = 2  # how many shards are in flight for each thread of a cluster


R = TypeVar("R")


def map_shards(
    function: Callable[[Shard], R], shards: Iterable[Shard], jobs: int | None, scheduler: str | None
) -> Iterator[R]:
    """Results come in the shards' order, so the tables do not depend on who did the work."""
    if scheduler:
        yield from _on_cluster(function, shards, scheduler)
        return
    shards = iter(shards)
    opening = list(islice(shards, 2))
    workers = jobs or cores()
    if workers == 1 or len(opening) < 2:
        yield from map(function, chain(opening, shards))
        return
    yield from process_map(function, chain(opening, shards), workers, workers + 1)


def _on_cluster(
    function: Callable[[Shard], R], shards: Iterable[Shard], address: str
) -> Iterator[R]:
    """Dask runs a shard again elsewhere if its worker dies, and each result is taken once."""
    distributed = import_extra("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexdbError(f"No Dask scheduler answers at {address}. Check --scheduler.") from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # a shard of a compressed file
        try:
            client.forward_logging("lexdb")  # what a reader says that it skipped
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            ahead = _SHARDS_PER_THREAD * sum(client.nthreads().values())
            # Dask would search a task's arguments for other tasks, so a partial hides them.
            tasks = (partial(function, shard) for shard in shards)
            yield from ordered_map(partial(client.submit, pure=False), operator.call, tasks, ahead)
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            TimeoutError,
            ImportError,
        ) as error:
            raise LexdbError(
                f"The cluster could not count a shard ({type(error).__name__}). "
                "Check that it has workers, each with lexdb and 2 GB."
            ) from error
