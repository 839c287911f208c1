"""Weights for named signals, as both rankings use them."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from lexdb.errors import DatabaseError
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs

Weights: TypeAlias = Mapping[str, float]


# Weights that differ by part of speech: each name has a number for n, v, a and r.
WeightsByPos: TypeAlias = Mapping[str, Sequence[float]]


def for_each_pos(weights: WeightsByPos) -> list[Weights]:
    return [{name: four[pos] for name, four in weights.items()} for pos in range(4)]


def read_weights(text: str | bytes) -> Mapping[str, Any]:
    weights: Mapping[str, Any] = json.loads(text)
    return weights


def checked_weights(
    stored: str | None, file: Path, names: Collection[str], task: str
) -> Mapping[str, Any]:
    """The weights that a database stores, or else those in lexdb's own file.

    A signal with no weight is an error, and so is a weight with no signal. `task` is the word
    after `lexdb fit` that makes these weights.
    """
    weights = read_weights(stored or file.read_bytes())
    faults = [f"no weight for {name!r}" for name in names if name not in weights]
    faults += [
        f"a weight for {name!r}, which is no signal" for name in weights if name not in names
    ]
    if faults:
        owner, option = ("The database", "") if stored else (file.name, f" --output {file}")
        raise DatabaseError(f"{owner} has {faults[0]}. Run: lexdb fit {task} ...{option}")
    return weights


def weighted_sum(signals: Mapping[str, Array], weights: Weights) -> Array:
    factors = np.array([weights[name] for name in signals], np.float32)
    total: Array = factors @ np.array(list(signals.values()), np.float32)
    return total


def weighted_by_pos(
    signals: Mapping[str, Array], weights: WeightsByPos, runs: Runs, pos: Array
) -> Array:
    """The same, where each run of values has its own part of speech."""
    factors = np.array([weights[name] for name in signals], np.float32).take(pos, axis=1)
    values = np.array(list(signals.values()), np.float32)
    values *= factors.repeat(runs.lengths, axis=1)
    total: Array = values.sum(axis=0)
    return total
