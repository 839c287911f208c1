"""Fit the weights of a softmax ranker."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from lexdb.storage.codes import POS
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs
from lexdb.support.weights import Weights

_LEAST_SPREAD = 1e-6  # a smaller standard deviation is rounding error
_TOLERANCE = 1e-7  # about the precision of the 32-bit scores
_DECIMALS = 4  # of a stored weight; set by eye
_OWN_PART = 0.3  # how freely a part of speech departs from the shared weights; tuned
# These shape the loss on the first member, and were tuned. A list whose first member has far less
# than the hopeless chance of being good hardly counts, and any good member has nearly full credit.
_SHARPNESS, _HOPELESS, _CREDIT_POWER = 3, 0.02, 0.15
_MOST_STEPS = 300


class Example(NamedTuple):
    """One list to rank: each signal's values for its members, and how good each member is."""

    signals: Mapping[str, Array]
    merit: Array
    importance: float = 1.0


def yes_or_no(signals: Mapping[str, float], yes: float, importance: float = 1.0) -> Example:
    """A case for logistic regression, which is a softmax over two members. `yes` is from 0 to 1."""
    pairs = {name: np.array([value, 0]) for name, value in signals.items()}
    return Example(pairs, np.array([yes, 1 - yes], float), importance)


class Objective(Protocol):
    spreads: dict[str, float]  # the standard deviation of the signal behind each of its weights

    def loss(self, weights: Array) -> tuple[float, Array]:
        """Its value and gradient, for weights in the order of `spreads`."""


class Table:
    """The signals of some lists, each centred on its mean. A list that lacks one has 0."""

    def __init__(self, lists: Sequence[Mapping[str, Array]], runs: Runs) -> None:
        names = sorted({name for signals in lists for name in signals})
        self.values = np.zeros((len(names), runs.lengths.sum()), np.float32)
        rows = dict(zip(names, self.values, strict=True))
        for signals, start, length in zip(lists, runs.starts, runs.lengths, strict=True):
            for name, values in signals.items():
                rows[name][start : start + length] = values
        self.values -= self.values.mean(axis=1, keepdims=True)
        self.spreads = dict(zip(names, self.values.std(axis=1).tolist(), strict=True))

    def scores(self, weights: Array) -> Array:
        return np.asarray(weights.astype(np.float32) @ self.values, np.float64)

    def gradient(self, errors: Array) -> Array:
        return np.asarray(self.values @ errors.astype(np.float32))


class Lists:
    """The cross-entropy of a softmax over each example's members, against their shares of merit."""

    def __init__(self, examples: Sequence[Example], of_first: float = 0) -> None:
        """`of_first` is how much of the loss of `errors_of_first` is added to that."""
        self._of_first = of_first
        self.runs = Runs([len(example.merit) for example in examples])
        self.table = Table([example.signals for example in examples], self.runs)
        self.spreads = self.table.spreads
        shares = [e.merit / max(e.merit.sum(), 1e-9) * e.importance for e in examples]
        self._wanted = np.concatenate(shares)
        self._importance = self.runs.each(self._wanted)
        best = self.runs.each(self._wanted, np.maximum)
        self._credit = (self._wanted / np.maximum(best, 1e-12)) ** _CREDIT_POWER

    def errors(self, scores: Array) -> tuple[float, Array]:
        """The loss, and its gradient for each score."""
        shares = self.runs.softmax(scores)
        return -float(
            self._wanted @ np.log(shares + 1e-300)
        ), shares * self._importance - self._wanted

    def errors_of_first(self, scores: Array) -> tuple[float, Array]:
        """The same for another loss: a smooth measure of how seldom the first member is good."""
        shares = self.runs.softmax(_SHARPNESS * scores)
        good = self.runs.each(shares * self._credit) + _HOPELESS
        value = -float((self._importance * np.log(good))[self.runs.starts].sum())
        slopes = self.runs.through_softmax(shares, -self._importance * self._credit / good)
        return value, _SHARPNESS * slopes

    def loss(self, weights: Array) -> tuple[float, Array]:
        value, errors = self.errors(scores := self.table.scores(weights))
        if self._of_first:
            first, slopes = self.errors_of_first(scores)
            value, errors = value + self._of_first * first, errors + self._of_first * slopes
        return value, self.table.gradient(errors)


def minimise(
    objectives: Sequence[Objective | None],
    penalty: float,
    usual: Weights | None = None,
    least: Weights | None = None,
) -> dict[str, list[float]]:
    """Weights for each objective, which stay near shared ones, as those do near `usual` or 0.

    The penalty is on their squares. A signal that never varies is left out of the result.
    """
    from scipy.optimize import minimize

    ours = [(i, objective) for i, objective in enumerate(objectives) if objective]
    names = sorted({name for _, objective in ours for name in objective.spreads})
    spreads = np.array([np.max([o.spreads.get(name, 0) for _, o in ours]) for name in names])
    if not (varied := spreads > _LEAST_SPREAD).any():
        return {}
    steps = varied / np.maximum(spreads, _LEAST_SPREAD)
    centre = np.array([(usual or {}).get(name, 0.0) for name in names])
    places = [np.searchsorted(names, list(objective.spreads)) for _, objective in ours]
    own_part = _OWN_PART * (len(objectives) > 1)

    def weights_at(point: Array) -> Array:
        shared, *own = point.reshape(-1, len(names))
        return np.asarray(centre + steps * (shared + own_part * np.array(own)))

    def loss(point: Array) -> tuple[float, Array]:
        weights, total = weights_at(point), penalty / 2 * float(point @ point)
        slopes = np.zeros(weights.shape)
        for (i, objective), at in zip(ours, places, strict=True):
            value, slopes[i, at] = objective.loss(weights[i, at])
            total += value
        slopes = steps * np.vstack([slopes.sum(axis=0), own_part * slopes])
        return total, slopes.ravel() + penalty * point

    lowest = np.array([(least or {}).get(name, -np.inf) for name in names])
    bounds = [(bound, None) for bound in (lowest - centre) * np.maximum(spreads, _LEAST_SPREAD)]
    bounds += [(0 if name in (least or {}) else None, None) for name in names] * len(objectives)
    found = minimize(
        loss,
        np.zeros(len(bounds)),
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        tol=_TOLERANCE,
        options={"maxiter": _MOST_STEPS, "maxcor": 30},
    )
    fitted = weights_at(found.x).T.round(_DECIMALS).tolist()
    return {name: own for name, own, used in zip(names, fitted, varied, strict=True) if used}


def _lists(examples: Sequence[Example], of_first: float = 0) -> Lists | None:
    usable = [example for example in examples if example.merit.any()]
    return Lists(usable, of_first) if usable else None


def fit_softmax(
    examples: Sequence[Example], penalty: float, least: Weights | None = None, of_first: float = 0
) -> dict[str, float]:
    """One weight for each signal that varies, with any lower bounds in `least`."""
    fitted = minimise([_lists(examples, of_first)], penalty, least=least)
    return {name: weight for name, (weight,) in fitted.items()}


def fit_by_pos(examples: Sequence[tuple[int, Example]], penalty: float) -> dict[str, list[float]]:
    """The same with a weight for each part of speech, which each example comes with."""
    by_pos = ([example for own, example in examples if own == pos] for pos in range(len(POS)))
    return minimise(list(map(_lists, by_pos)), penalty)
