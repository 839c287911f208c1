"""What a signal is, and a list of those that have been declared."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, get_type_hints

from lexdb.support.arrays import Array

Function = TypeVar("Function", bound=Callable[[Any], Any])


class Signal(NamedTuple):
    name: str  # its group, a dot, and its own name
    says: str  # what a high value means, for `--explain`
    needs: type  # the class of its function's one argument
    compute: Callable[[Any], Any]  # it returns None where the signal does not apply

    @property
    def group(self) -> str:
        return self.name.partition(".")[0]


class Signals:
    """The declared signals, in the order of their declaration."""

    def __init__(self) -> None:
        self.by_name: dict[str, Signal] = {}
        self._by_need: dict[type, list[Signal]] = {}

    def declare(self, name: str, says: str) -> Callable[[Function], Function]:
        """Make a function a signal. The annotation of its argument says what it needs."""

        def add(function: Function) -> Function:
            if name in self.by_name:
                raise ValueError(f"Two signals are named {name!r}.")
            needs = next(iter(get_type_hints(function).values()))
            self.by_name[name] = declared = Signal(name, says, needs, function)
            self._by_need.setdefault(needs, []).append(declared)
            return function

        return add

    def compute(self, given: object) -> dict[str, Any]:
        """The values of each signal that needs an object of this class, and applies to it."""
        return self.compute_each([given])[0]

    def compute_each(self, givens: Sequence[object]) -> list[dict[str, Any]]:
        """The same for several objects of one class."""
        found: list[tuple[object, dict[str, Array]]] = [(given, {}) for given in givens]
        for name, _, _, compute in self._by_need.get(type(givens[0]), ()) if givens else ():
            for given, values in found:
                if (value := compute(given)) is not None:
                    values[name] = value
        return [values for _, values in found]
