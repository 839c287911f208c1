"""The English words that a search engine's synonyms file must leave out."""

from lexdb.text.english import words

# The words of Lucene's `EnglishAnalyzer.ENGLISH_STOP_WORDS_SET`.
STOP_WORDS = words.listed("""
    a an and are as at be but by for if in into is it no not of on or such that the their then there
    these they this to was will with
""")
# The titles and the stems of "can't" and "won't" are spared, since "MS" and "CA" are also terms.
GRAMMAR_WORDS = words.FUNCTION_WORDS - words.TITLES - words.listed("ca wo")
