"""Merge every source's senses into one inventory, and work out a profile of each sense."""
