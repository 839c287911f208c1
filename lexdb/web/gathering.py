"""Answer the requests that are waiting in one call, which is much quicker than a call for each."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

_LARGEST_GROUP = 64  # set by eye, so that one kind of request holds up the others only briefly
_QUIET_TURNS = 4  # of the event loop, which are enough to send a reply and to read a request


class Job(NamedTuple):
    """Requests with equal jobs are answered together, by `answer_each(*shared, queries)`."""

    answer_each: Callable[..., Sequence[Any]]
    shared: tuple[Hashable, ...]

    def outcomes(self, queries: Sequence[Any]) -> list[Any]:
        """Each query's answer or exception. A group that fails is tried again in two halves."""
        try:
            return list(self.answer_each(*self.shared, queries))
        except Exception as error:
            if len(queries) == 1:
                return [error]
        half = len(queries) // 2
        return self.outcomes(queries[:half]) + self.outcomes(queries[half:])


class _Waiting(NamedTuple):
    job: Job
    query: Any
    outcome: asyncio.Future[Any]


class Gatherer:
    """Runs one group at a time, in a thread that no slow request can take.

    It never waits for a group to fill. A group is whatever arrived while the last one was running.
    """

    def __init__(self) -> None:
        self.executor = ThreadPoolExecutor(1, "lexdb-groups")
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def answer(self, job: Job, query: Any) -> Any:
        own = _Waiting(job, query, asyncio.get_running_loop().create_future())
        self._waiting.append(own)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._answer_all())
        if isinstance(outcome := await own.outcome, Exception):
            raise outcome
        return outcome

    async def _answer_all(self) -> None:
        while group := self._next_group():
            try:
                outcomes = await asyncio.get_running_loop().run_in_executor(
                    self.executor, group[0].job.outcomes, [each.query for each in group]
                )
            except RuntimeError as error:  # The server is stopping, and so has its thread.
                outcomes = [error] * len(group)
            for each, outcome in zip(group, outcomes, strict=True):
                if not each.outcome.cancelled():
                    each.outcome.set_result(outcome)
            await self._until_idle()

    async def _until_idle(self) -> None:
        """Let the event loop send the replies and read the requests that have come in.

        That costs nothing, since its work and a group's cannot run at once, and it saves groups.
        """
        quiet = 0
        while quiet < _QUIET_TURNS and (before := len(self._waiting)) < _LARGEST_GROUP:
            await asyncio.sleep(0)
            quiet = 0 if len(self._waiting) > before else quiet + 1

    def _next_group(self) -> list[_Waiting]:
        """Take the request that has waited longest, and the others that have its job."""
        group: list[_Waiting] = []
        waiting, self._waiting = self._waiting, []
        for each in waiting:
            if not each.outcome.cancelled():
                joins = not group or (each.job == group[0].job and len(group) < _LARGEST_GROUP)
                (group if joins else self._waiting).append(each)
        return group
