"""The `lexdb` command."""

from lexdb.cli.app import main

__all__ = ["main"]
