"""Time a call on one input after another, and print a row of a table."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

import psutil

HEADER = (
    "| Query | Inputs | First | Median | Slowest | Processor, mean | Again |\n"
    "|---|--:|--:|--:|--:|--:|--:|"
)
_FEWEST_INPUTS = 2


def processor_seconds() -> float:
    """The time that this process and those it started have had, which other load changes less."""
    own = psutil.Process()
    ended = own.cpu_times()
    running = sum(sum(child.cpu_times()[:2]) for child in own.children())
    return time.process_time() + ended.children_user + ended.children_system + running


def milliseconds(call: Callable[[Any], object], given: object) -> float:
    began = time.perf_counter()
    call(given)
    return 1000 * (time.perf_counter() - began)


def print_row(name: str, inputs: int, figures: Iterable[float | None]) -> None:
    cells = ("" if x is None else f"{x:,.{2 if x < 10 else 0}f}" for x in figures)
    print(f"| {name} | {inputs} | {' | '.join(cells)} |", flush=True)


class Timer(NamedTuple):
    seconds: float  # A row takes no new input after this long.
    pattern: str

    def wants(self, name: str) -> bool:
        return bool(re.search(self.pattern, name))

    def rows(
        self, kind: str, calls: Mapping[str, Callable[[Any], object]], inputs: Sequence
    ) -> None:
        for name, call in calls.items():
            if self.wants(f"{kind} {name}"):
                self._row(f"{kind} {name}", call, inputs)

    def _row(self, name: str, call: Callable[[Any], object], inputs: Sequence) -> None:
        first, times, began = milliseconds(call, inputs[0]), [], processor_seconds()
        for given in inputs[1:]:
            times.append(milliseconds(call, given))
            if len(times) >= _FEWEST_INPUTS and sum(times) > 1000 * self.seconds:
                break
        processor = 1000 * (processor_seconds() - began) / len(times)
        again = median(milliseconds(call, given) for given in inputs[1 : 1 + len(times) // 2])
        print_row(name, len(times), (first, median(times), max(times), processor, again))
