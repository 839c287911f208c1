"""Match the letters of an abbreviation to the words of its long form.

Schwartz and Hearst (2003) take the shortest run of words that has the letters in order. Here each
way to match them has a cost and the cheapest is taken, which also says how sure the match is.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from math import inf

# What each departure from plain initials costs. These were set by reading matches.
_NEXT_LETTER = 0.15  # the letter after one that was matched, as the o of "DoD"
_INNER_LETTER = 0.45  # any other letter inside a word, as the N of "DNA"
_SPARE_DIGIT = 0.5  # a digit that the long form lacks, as in "P2P"
_SPARE_WORD = 1.0  # a content word that gives no letter
_SPARE_PART = 0.3  # the same for a later part of a hyphenated word
_SPARE_FUNCTION_WORD = 0.05
_OPENING_FUNCTION_WORD = 0.2
_SLIGHT = 3  # letters; a word so short is taken for a function word, in any language
WORST = 2.0

_LONGEST_SHORT = 10  # characters, as in Schwartz and Hearst
_LEAST_SAVED, _LONGEST_LONG = 3, 150  # letters
_REPEAT = re.compile(r"([A-Z])([2-4])(?=[A-Z])")  # as in "W3C"
_PART = re.compile(r"[^\W\d_]+|\d+")


def letters_of(short: str) -> str:
    return "".join(filter(str.isalnum, short.lower()))


def may_be_short(written: str) -> bool:
    """Whether some text has the shape of an abbreviation, whatever its capitals."""
    return (
        len(written) <= _LONGEST_SHORT
        and len(letters_of(written)) > 1
        and written[0].isalnum()
        and sum(map(str.isalpha, written)) > written.islower()
        and not any(sign in written for sign in " _=:'")
    )


def most_words(short: str) -> int:
    """How many words a long form may have, as in Schwartz and Hearst."""
    letters = len(letters_of(short))
    return min(letters + 5, letters * 2)


def cost(short: str, words: Sequence[str], is_content: Callable[[str], bool]) -> float:
    """That of the cheapest match in which the first and the last word give letters, or infinity."""
    readings = {short, _REPEAT.sub(lambda found: found[1] * int(found[2]), short)}
    return min(_cost(reading, words, is_content) for reading in readings)


def _cost(short: str, words: Sequence[str], is_content: Callable[[str], bool]) -> float:
    letters, rest = letters_of(short), iter("".join(words).lower())
    if not words or not all(letter in rest for letter in letters if not letter.isdigit()):
        return inf
    if words[0][0].lower() != letters[0] and not words[0].lower().startswith("e" + letters[0]):
        return inf
    whole = letters_of("".join(words))
    if sum(letter in whole for letter in letters) == 1:  # one letter fits too many words
        return inf
    if whole.startswith(letters) or not len(letters) + _LEAST_SAVED <= len(whole) <= _LONGEST_LONG:
        return inf
    if any(letters_of(part).startswith(letters) for w in words for part in (w, *w.split("-"))):
        return inf
    parts = [
        (part, _SPARE_PART if i else _cost_of_sparing(word, is_content))
        for word in words
        for i, part in enumerate(_PART.findall(word))
    ]
    last = len(parts) - len(_PART.findall(words[-1]))

    @cache
    def from_part(done: int, index: int) -> float:
        if done == len(letters):
            return _SPARE_PART * (len(parts) - index) if index > last else inf
        best = from_part(done + 1, index) + _SPARE_DIGIT if letters[done].isdigit() else inf
        if index == len(parts):
            return best
        if index:
            best = min(best, parts[index][1] + from_part(done, index + 1))
        return min(best, within(done, index, 0))

    @cache
    def within(done: int, index: int, start: int) -> float:
        """The cost if the next letter is in this part, at `start` or later."""
        part, best = parts[index][0], inf
        for at in range(start, len(part)):
            if part[at].lower() != letters[done]:
                continue
            if at == 0 or (part[at].isupper() and not part.isupper()):
                own = 0.0
            elif start:
                own = _NEXT_LETTER if at == start else _INNER_LETTER
            else:  # the word's first letter is passed over, as in "eXtensible"
                own = _INNER_LETTER if at == 1 else _SPARE_WORD + _INNER_LETTER
            more = within(done + 1, index, at + 1) if done + 1 < len(letters) else inf
            best = min(best, own + min(more, from_part(done + 1, index + 1)))
        return best

    return from_part(0, 0) + _OPENING_FUNCTION_WORD * (
        not is_content(words[0]) and words[0].islower()
    )


def _cost_of_sparing(word: str, is_content: Callable[[str], bool]) -> float:
    is_slight = not is_content(word.lower()) or (len(word) <= _SLIGHT and word.islower())
    return _SPARE_FUNCTION_WORD if is_slight and not word[0].isdigit() else _SPARE_WORD
