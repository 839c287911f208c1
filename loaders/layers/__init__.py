"""Merge what a user's sources say into the starter's derived tables, and take it out again."""
