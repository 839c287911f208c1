"""The tables that derive from all sources together."""

from lexdb.loaders.derive.refresh import refresh

__all__ = ["refresh"]
