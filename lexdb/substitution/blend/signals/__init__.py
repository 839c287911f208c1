"""The signals of `blend`, with a module for each group. Importing a module declares its signals."""

from importlib import import_module

from lexdb.substitution.blend.signal import DECLARED as SIGNALS

# Signals are added up in this order, which decides the last digit of a score.
_MODULES = (
    "sense wordnet thesaurus dictionary related overlap "
    "similarity frequency domain inflection neighbours grammar company topic"
)
_IMPORTED = {name: import_module(f"{__name__}.{name}") for name in _MODULES.split()}
import_module(f"{__name__}.affinity")  # these count only by way of the group `sense`
# What a positive and a negative sum of each group say of a candidate, for `--explain`.
GROUPS: dict[str, str] = {name: module.SUMMARY for name, module in _IMPORTED.items()}
AGAINST: dict[str, str] = {name: module.AGAINST for name, module in _IMPORTED.items()}

__all__ = ["AGAINST", "GROUPS", "SIGNALS"]
