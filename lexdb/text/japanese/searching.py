"""The Japanese that a search engine's synonyms file must leave out."""

import re

# Kuromoji drops particles, auxiliaries and conjunctions, and may find one in any run of hiragana.
# The standard tokenizer makes a token of each hiragana, and many of those are stop words.
STOPPED_LETTERS = re.compile("[\u3041-\u309f]")
