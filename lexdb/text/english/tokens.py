"""Cut English text into tokens, and give each the spelling under which it is counted."""

import re
import unicodedata

from lexdb.text.english import words

# Soft hyphens, zero-width characters and marks of direction, which are not part of a spelling.
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
LINE_END_HYPHEN = "\u2027"  # stands for a hyphen that ends a line, which may or may not be spelled
_HYPHENS = "\\-\u2010\u2011" + LINE_END_HYPHEN
_PLAIN = str.maketrans("’‘“”\u2010\u2011", '\'"""--', _INVISIBLE)

_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_CLITIC = rf"(?:n['’]t|['’](?:s|re|ve|ll|d|m))(?!{_LETTER})"
_LETTERS = rf"(?:(?!{_CLITIC}){_LETTER})+"
_JOINER = rf"(?:[{_HYPHENS}][{_INVISIBLE}]*|[{_INVISIBLE}]+|(?!{_CLITIC})['’])"
_ABBREVIATIONS = "|".join(sorted(words.ABBREVIATIONS))
TOKEN = re.compile(
    rf"""(?:https?://|www\.)[^\s<>"]*[\w/] | (?<![\w.+-])[\w.+-]{{1,64}}@\w[\w.-]*\w  # an address
    | (?:[a-z]\.){{2,}}(?!\w)                                                 # U.S., e.g.
    | (?<!\w)(?:{_ABBREVIATIONS}|(?-i:[A-HJ-Z]))\.(?!\w)       # Mr., J.
    | \d+(?:[.,:]\d+)+(?!\w)                                                  # 3.5, 1,000, 9:30
    | can(?=not\b) | {_CLITIC} | {_LETTERS}(?:{_JOINER}{_LETTERS})* | \.{{2,}} | -{{2,}} | \S""",
    re.X | re.I,
)
_SIMPLE = re.compile(
    r"""([("“]?)([A-Za-z]{2,}(?:-[A-Za-z]+)*|[0-9]+)(['’]s)?([)"”]?)([.,;:?!]?)([)"”]?)"""
)
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")

# What a reader does not see as words: tags, entities for spaces, where a link leads, and emphasis.
# Every branch begins with a literal character, which lets `re` skip ahead to one of those.
_EMPHASIS = r"""(?: (?<![^\W_].)[*_]{0,2}(?=[\w"“'‘]) | (?<=[^\s*_].)[*_]{0,2}(?![^\W_]) )"""
_MARKUP = re.compile(
    r"""</?[A-Za-z][^<>]{0,300}> | &(?:nbsp|ensp|emsp|thinsp|\#160|\#x[aA]0); | a(?<=&a)mp;
    | \[(?=[^\[\]]{1,300}\]\() | \]\([^()\s]{0,500}\)"""
    rf"| \*{_EMPHASIS} | _{_EMPHASIS}",
    re.X,
)
_MARKUP_SIGNS = "<&*_]"
_BROKEN_WORD = re.compile(r"[-\u00ad\u2010](?<=[^\W\d_].)\r?\n[ \t]*(?=[a-z])")
_BROKEN_ENDS = tuple(hyphen + end for hyphen in "-\u00ad\u2010" for end in ("", "\r"))
_STRAY = re.compile(
    rf"(?<![\w{_HYPHENS}{_INVISIBLE}])[{_INVISIBLE}]+|[{_INVISIBLE}]+(?![\w{_INVISIBLE}])"
)


def readable(text: str) -> str:
    """The text with its markup blanked out, and words joined across lines. No offset changes."""
    if any(sign in text for sign in _MARKUP_SIGNS):
        text = _MARKUP.sub(lambda found: " " * len(found[0]), text)
    if "\n" in text and any(line.endswith(_BROKEN_ENDS) for line in text.split("\n")):
        text = _BROKEN_WORD.sub(lambda found: LINE_END_HYPHEN.ljust(len(found[0]), "\u00ad"), text)
    if not text.isascii() and any(character in text for character in _INVISIBLE):
        text = _STRAY.sub(lambda found: " " * len(found[0]), text)
    return text


def split(piece: str) -> list[str]:
    """Most pieces are a word, or a word with marks around it, and those do without `TOKEN`."""
    if "nnot" not in piece.lower():
        if piece.isalpha():
            return [piece]
        word, mark = piece[:-1], piece[-1]
        if word.isalpha() and (
            mark == ","
            or (
                (mark == "." and word.isascii() and len(word) > 1)
                and word.lower() not in words.ABBREVIATIONS
            )
        ):
            return [word, mark]
        if (found := _SIMPLE.fullmatch(piece)) and found[2].lower() not in words.ABBREVIATIONS:
            return list(filter(None, found.groups()))
    return TOKEN.findall(piece)


def form(written: str) -> str:
    """Lower case, with one token for "a" and "an", one for numbers and one for quotes."""
    lower = written.lower()
    if not lower.isascii():
        lower = unicodedata.normalize("NFC", lower.translate(_PLAIN)) or lower
    if lower == "an":
        return "a"
    return "0" if lower[:1].isdigit() and _NUMBER.fullmatch(lower) else lower


def without_accents(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))
