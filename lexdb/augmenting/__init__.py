"""Read a table, and write it again with new rows that differ only in their text."""
