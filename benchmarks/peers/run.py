"""What all the comparisons of one run share, and how they report."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.inputs import running_text

BASELINE = "660fc28"  # the commit of the last release
REPOSITORY = Path(__file__).parents[2]


@dataclass
class Run:
    data: Path
    folder: Path  # a temporary one
    scale: float  # the share of each input that is used
    accuracy: bool  # whether to score BERT too, which takes minutes

    def scaled(self, size: int) -> int:
        return max(round(size * self.scale), 1)

    @cached_property
    def targets(self) -> list[dict]:
        return running_text(self.data, 10_000)[: self.scaled(10_000)]

    def saved(self, name: str, records: Iterable[object]) -> Path:
        """A new file of JSON Lines."""
        path = self.folder / name
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    @cached_property
    def _baseline_source(self) -> Path:
        """It is compiled beforehand, as an installed package is."""
        source, archive = self.folder / BASELINE, self.folder / "baseline.tar"
        source.mkdir()
        if subprocess.run(["git", "-C", REPOSITORY, "archive", "-o", archive, BASELINE]).returncode:
            sys.exit(f"The baseline needs commit {BASELINE}. Run: git fetch --unshallow")
        subprocess.run(["tar", "-xf", archive, "-C", source], check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", source], check=True)
        return source

    @property
    def baseline_starters(self) -> Path:
        return self.folder / "baseline-starters"

    @property
    def baseline(self) -> tuple[object, ...]:
        """The command that runs the baseline's `lexdb` on its own starters."""
        source = f"PYTHONPATH={self._baseline_source}"
        return (*on_starters(self.baseline_starters), source, sys.executable, "-P", "-m", "lexdb")


def on_starters(folder: Path) -> tuple[str, ...]:
    """The start of a command that uses the starters in a folder, and no other database."""
    return ("env", "-u", "LEXDB_DB", f"LEXDB_DATA_DIR={folder}")


def script(name: str, variable: str = "") -> tuple[object, ...]:
    """The command for a script here. The environment variable may name another interpreter."""
    return (os.environ.get(variable, sys.executable), "-P", Path(__file__).with_name(name))


def report(work: str, ours: float, theirs: float, unit: str) -> None:
    """A ratio above 1 is in lexdb's favour."""
    print(f"| {work} | {ours:.4g} {unit} | {theirs:.4g} {unit} | {theirs / ours:.2f} |", flush=True)
