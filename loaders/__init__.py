"""Sources -> tables. This package is the only code that writes a database."""

from lexdb.loaders.load import Loaded, init, load, refresh, unload
from lexdb.loaders.readers.files import Reading

__all__ = ["Loaded", "Reading", "init", "load", "refresh", "unload"]
