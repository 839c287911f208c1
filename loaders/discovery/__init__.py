"""Find the terms of a user's corpora, and their synonyms."""
