"""The Japanese that a search engine's synonyms file must leave out."""

import re

# Kuromoji drops particles, auxiliaries and conjunctions, and may find one in any run of hiragana.
# The standard tokenizer makes a token of each hiragana, and many of those are stop words.
# Kuromoji also takes one or two katakana for particles, and some rare letters for punctuation.
STOPPED_LETTERS = re.compile(
    "[\u3041-\u309f〆\U00020000-\U0003ffff]|^々|^[\u30a1-\u30fa]$|^[ナワネヨサゾゼカノヤ]{2}$"
)
# The conjunctions and particles that can be written in kanji alone.
GRAMMAR_WORDS = frozenset([*"又且但尚即則及並否故迄之乃哉", "一方", "他方", "反面", "乃至", "所謂"])
# In its search mode, Kuromoji may give a long compound both whole and in parts, and Lucene rejects
# a term whose tokens overlap. It may also take an opening ノ for the particle.
SPLIT_TERMS = re.compile(r"[\u3400-\u9fff々]{3}|\S{8}|^ノ")
