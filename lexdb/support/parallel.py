"""Map a function over a stream on several cores, in order and in bounded memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from lexdb.errors import LexdbError

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    submit: Callable[..., "Future[R]"], function: Callable[[T], R], items: Iterable[T], ahead: int
) -> Iterator[R]:
    """Like `Executor.map`, but at most `ahead` items are read before their results are."""
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(submit(function, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def thread_map(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """For work that is mostly in NumPy, SciPy or lzma, which release the interpreter lock."""
    workers = min(cores(), 4)
    with ThreadPoolExecutor(workers) as pool:
        yield from ordered_map(pool.submit, function, items, workers)


def process_map(
    function: Callable[[T], R], items: Iterable[T], workers: int, ahead: int
) -> Iterator[R]:
    """`ordered_map` in new processes. They are ended at once if the caller stops or fails."""
    with process_pool(workers) as pool:
        # `ordered_map` would cancel futures, which upsets a pool whose workers are then ended.
        futures = (pool.submit(function, item) for item in items)
        try:
            pending = deque(islice(futures, ahead))
            while pending:
                pending.extend(islice(futures, 1))
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise LexdbError("A worker died, perhaps for lack of memory. Try --jobs 1.") from error
        except BaseException:
            for process in list(vars(pool)["_processes"].values()):
                process.terminate()
            raise


def process_pool(workers: int) -> Executor:
    """Workers that leave Ctrl-C to their parent, and end when it does, even by kill -9."""
    import multiprocessing
    import sys
    from concurrent.futures import ProcessPoolExecutor

    # Forking spares the caller's script a `__main__` guard, and the workers their imports.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(workers, context, initializer=_follow_parent)


def _follow_parent() -> None:
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
