"""Japanese."""

from lexdb.languages.japanese.language import Japanese

LANGUAGE = Japanese()
