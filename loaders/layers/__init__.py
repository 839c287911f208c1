"""Merge what a user's sources say into the starter's derived tables, and take it out again.

The starter's sources were pruned, so its derived tables cannot be made again, and making them would
be slow. Each merge derives only what the user's sources change, and writes that over them.
"""
