"""Which terms can stand in a rule that Lucene reads.

Lucene passes each term of a rule through the analyzer. It rejects the whole file if a term vanishes
or has a gap, as it does where a stop word was. It accepts "C++", but as a rule for "c".
"""

import re
import unicodedata

from lexdb.text.base import Language

# As in Unicode's word boundaries, which the standard tokenizer follows: "node.js" and "802.11" are
# one token each, and "TCP/IP" is two.
_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(rf"\w+(?:(?:(?<={_LETTER})[.:'’](?={_LETTER})|(?<=\d)[.,](?=\d))\w+)*")
_POSSESSIVE = re.compile("['’]s$")
# Between two letters a mark only divides them. At the edge of a word, it was a part of the name.
_LOSES_A_MARK = re.compile(r"[+#]|(?:^| )[^\w(]|(?:[^\w.)'’]|(?<!\w)\.)(?: |$)")


def tokens(term: str) -> tuple[str, ...]:
    """What a term comes down to in an index. Two terms with the same tokens are the same."""
    lower = term.lower()
    return tuple(lower[slice(*found.span())] for found in _TOKEN.finditer(_marks_as_letters(lower)))


def is_searchable(language: Language, term: str) -> bool:
    """Whether a term is neither a number nor a stop word, and the analyzer leaves it whole."""
    found = [_POSSESSIVE.sub("", token) for token in tokens(term)]
    return (
        any(letter.isalpha() and not letter.isnumeric() for letter in term)
        and all(any(map(str.isalnum, token)) for token in found)
        and not _LOSES_A_MARK.search(_marks_as_letters(term))
        and language.stop_words.isdisjoint(found)
        and not language.grammar_words.issuperset(found)
        and not (language.stopped_letters and language.stopped_letters.search(term))
    )


def suits_every_analyzer(language: Language, term: str) -> bool:
    """Whether a term is searchable even by an analyzer that gives compounds whole and in parts."""
    may_split = language.split_terms and language.split_terms.search(term)
    return not may_split and is_searchable(language, term)


def _marks_as_letters(term: str) -> str:
    """The tokenizer keeps a combining mark in its word, but Python's patterns do not."""
    if term.isascii():
        return term
    return "".join("ª" if unicodedata.category(c).startswith("M") else c for c in term)
