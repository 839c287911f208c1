"""What a page can offer when the database has nothing on what was typed."""

import re
from typing import NamedTuple

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.web.arguments import Arguments
from lexdb.web.searching import looks_like_a_name

# These were set by eye. Only this many words are looked up, of a phrase and of a description.
_MOST_PARTS = 6
_MOST_RESPELT = 20
_OUTER_PUNCTUATION = re.compile(r"^[\W_]+|(?<![\W_])[\W_]+$")


class Unknown(NamedTuple):
    """Something that a page has no answer for, and what might be looked up instead."""

    typed: str
    is_known: bool  # other pages have something on it
    is_name: bool
    spellings: list[str]
    parts: list[str]  # those of its words that are known, if it has several


def is_known(lexicon: Lexicon, word: str) -> bool:
    """Concepts do not count if they are only those of its parts, as in a Japanese phrase."""
    return bool(
        _is_listed(lexicon, word)
        or lexicon.collocations(word, n=1).collocations
        or (lexicon.concepts(word, n=1) and len(lexicon.counted_as(word)) == 1)
    )


def unknown(lexicon: Lexicon, typed: str) -> Unknown:
    if is_known(lexicon, typed):
        return Unknown(typed, True, False, [], [])
    spellings = lexicon.near_spellings(_bare(typed) or typed)
    words = max(_words(typed), lexicon.counted_as(typed), key=len)[:_MOST_PARTS]
    parts = [word for word in words if is_known(lexicon, word)] if len(words) > 1 else []
    return Unknown(typed, False, looks_like_a_name(typed), spellings, parts)


def respelt(lexicon: Lexicon, text: str) -> str | None:
    """A description with a near spelling in place of each unknown word, if any has one."""
    words = _words(text)
    mended = [
        word
        if i >= _MOST_RESPELT or len(word) > limits.WORD_CHARACTERS or is_known(lexicon, word)
        else next(iter(lexicon.near_spellings(word, 1)), word)
        for i, word in enumerate(words)
    ]
    return " ".join(mended) if mended != words else None


def without_punctuation(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    """Look "bright," up as "bright". A word that is known as typed, such as "C++", stays."""
    mended, said = dict(arguments), []
    for name in ("word", "other"):
        if name not in arguments:
            continue
        typed = mended[name] = " ".join(arguments[name].split())
        limits.check_text(typed)
        bare = _bare(typed)
        if bare and bare != typed and not _is_listed(lexicon, typed) and is_known(lexicon, bare):
            mended[name] = bare
            said.append(f"“{typed}” was looked up as “{bare}”.")
    return mended, " ".join(said) or None


def _is_listed(lexicon: Lexicon, word: str) -> bool:
    return bool(lexicon.synonyms(word).senses or lexicon.describe(word, n=1).senses)


def _bare(word: str) -> str:
    return _OUTER_PUNCTUATION.sub("", word)


def _words(text: str) -> list[str]:
    return [bare for word in re.split(r"[\s,、]+", text) if (bare := _bare(word))]
