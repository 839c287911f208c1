"""Sources -> tables. This package is the only code that writes a database."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexdb.loaders.readers.files import Reading

if TYPE_CHECKING:
    from lexdb.loaders.adding import Loaded
    from lexdb.loaders.loading import init, load, refresh, unload

__all__ = ["Loaded", "Reading", "init", "load", "refresh", "unload"]


def __getattr__(name: str) -> object:
    """Loading needs SciPy, which a command that only reads a file should not wait for."""
    if name in __all__:
        return getattr(import_module(f"{__name__}.loading"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
