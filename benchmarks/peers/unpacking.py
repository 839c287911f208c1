"""The very first query, which unpacks the starter, against the baseline's."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.inputs import timed
from benchmarks.peers.run import BASELINE, Run, on_starters, report

QUERY = ("substitute", "He was a bright boy.", "bright")
_SAMPLE_SECONDS = 0.1


def _resident() -> float:
    """The megabytes of all the processes under this one."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def _measured(command: tuple[object, ...], starters: Path) -> tuple[float, float, float]:
    """Seconds, megabytes on disk, and peak megabytes of memory with those of any workers."""
    shutil.rmtree(starters, ignore_errors=True)
    peak = 0.0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(timed, *command, *QUERY)
        while wait([running], _SAMPLE_SECONDS).not_done:
            peak = max(peak, _resident())
    seconds, largest, _ = running.result()
    size = sum(path.stat().st_size for path in starters.rglob("*") if path.is_file())
    return seconds, size / 2**20, max(peak, largest)


def first_query(run: Run) -> None:
    starters = run.folder / "starters"
    ours = _measured((*on_starters(starters), sys.executable, "-m", "lexdb"), starters)
    shutil.rmtree(starters)
    theirs = _measured(run.baseline, run.baseline_starters)
    works = ("The very first query", "Its files on disk", "Its peak memory")
    for work, own, other, unit in zip(works, ours, theirs, ("s", "MB", "MB"), strict=True):
        report(f"{work}; {BASELINE}", own, other, unit)
