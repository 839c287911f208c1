"""Join a corpus's tokens into text that is spaced as people write it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

Span = tuple[int, int]

_SPELLED = {
    "``": '"',
    "''": '"',
    "`": "'",
    "--": "—",
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
}
_JOINS_PREVIOUS = re.compile(r"[.,;:?!%)\]}/]+$|(?:n['’]t|['’](?:s|d|m|ll|re|ve))\b", re.I)
_JOINS_NEXT = frozenset("([{$£€/*")
_TAKES_APOSTROPHE = re.compile(r"\w\w(?:s|in)$")  # as in "boys'" and "goin'"
_QUOTES = frozenset("\"'")


def as_prose(sentences: Iterable[Sequence[str]]) -> tuple[str, list[Span]]:
    """The text, with a blank line between sentences, and where each token is in it."""
    parts: list[str] = []
    spans: list[Span] = []
    end = 0
    for tokens in sentences:
        for place, (space, word) in enumerate(_spaced(tokens)):
            gap = space if place else "\n\n" if parts else ""
            start = end + len(gap)
            end = start + len(word)
            parts += (gap, word)
            spans.append((start, end))
    return "".join(parts), spans


def as_written(token: str) -> str:
    """The token with composed accents, and with a space for each underscore."""
    return " ".join(unicodedata.normalize("NFC", token).replace("_", " ").split())


def _spaced(tokens: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each token of a sentence as it is written, and the space before it."""
    words = [_SPELLED.get(token) or as_written(token) for token in tokens]
    open_quotes: set[str] = set()
    joins_next = False
    for place, word in enumerate(words):
        joined = joins_next
        if word in _QUOTES:
            joins_next = word not in open_quotes and _opens(tokens, place)
            (open_quotes.add if joins_next else open_quotes.discard)(word)
            joined |= not joins_next
        elif word == "-" and place and words[place - 1].isdecimal():
            joined = joins_next = True  # SemCor splits "10-hour" at its hyphen.
        else:
            if word.lower() in ("can", "won") and words[place + 1 : place + 2] == ["n't"]:
                word = word[:-1]  # SemCor gives the "n" of "can't" to both of its tokens.
            joins_next = word in _JOINS_NEXT
            joined |= bool(_JOINS_PREVIOUS.match(word))
        yield "" if joined else " ", word


def _opens(tokens: Sequence[str], place: int) -> bool:
    """Whether a mark begins a quotation. Some corpora write both ends of one alike."""
    mark = tokens[place]
    if mark == "''" or place + 1 == len(tokens) or _JOINS_PREVIOUS.match(tokens[place + 1]):
        return False
    return not (mark == "'" and place and _TAKES_APOSTROPHE.search(tokens[place - 1]))
