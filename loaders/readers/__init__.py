"""Readers: a file in some format -> documents or groups of synonyms. They know no database."""
