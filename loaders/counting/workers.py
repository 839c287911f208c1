"""Where the map step runs."""

import operator
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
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
_SPARE_ITEMS = 4  # how many wait for a local worker, to keep it busy while results are stored

T = TypeVar("T")
R = TypeVar("R")


def map_sources(
    function: Callable[[Shard], R],
    sources: Iterable[Iterable[Shard]],
    jobs: int | None,
    scheduler: str | None,
) -> Generator[R | None, None, None]:
    """The result of each shard of some sources, with None between one source and the next.

    Results come in the shards' order, so the tables do not depend on who did the work. The same
    workers do every source, so they keep their caches, and go on while the last one is stored.
    """
    shards = islice((shard for source in sources for shard in chain([None], source)), 1, None)
    work = partial(_unless_none, function)
    if scheduler:
        yield from _on_cluster(work, shards, scheduler)
    else:
        yield from map_locally(work, shards, jobs)


def of_next_source(results: Iterator[R | None]) -> Iterator[R]:
    """Take one source's results from those of `map_sources`."""
    while (result := next(results, None)) is not None:
        yield result


def _unless_none(function: Callable[[Shard], R], shard: Shard | None) -> R | None:
    return None if shard is None else function(shard)


def map_locally(function: Callable[[T], R], items: Iterable[T], jobs: int | None) -> Iterator[R]:
    """Map in `jobs` processes, or else in one for each core. A single item needs none."""
    items = iter(items)
    opening = list(islice(items, 2))
    workers = jobs or cores()
    if workers == 1 or len(opening) < 2:
        yield from map(function, chain(opening, items))
    else:
        yield from process_map(function, chain(opening, items), workers, workers + _SPARE_ITEMS)


def _on_cluster(function: Callable[[T], R], shards: Iterable[T], address: str) -> Iterator[R]:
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
