"""English."""

from lexdb.languages.english.language import English

LANGUAGE = English()
