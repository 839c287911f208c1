"""Find what a Japanese word means in its definition and in its own spelling."""

import re
from collections.abc import Iterator, Sequence

from lexdb.text.base import Language
from lexdb.text.traits import CONTENT, Token

# The prominences that a word can have in a definition, as `definition_words` stores them.
# A Japanese phrase ends with its head, so the last word of a clause names the class.
_WHOLE_CLAUSE, _ENDS_CLAUSE, _ELSEWHERE = 2, 1, 0

_ASIDE = re.compile(r"（[^）]*）|\([^)]*\)|「[^」]*」|`[^']*'")
_BETWEEN_CLAUSES = re.compile("[;；:：。]")
_DENIALS = ("ない", "無い", "なく", "ず", "ぬ")
_DENIAL_REACH = 2  # a denial applies to a word at most this many tokens before it; set by eye
# These follow the name of the class, as in 果物の総称 and 楽器の一種.
_FILLERS = ("総称", "一種", "一つ", "いずれ", "各種", "特に", "通常", "しばしば", "一般的")
# One kanji can be a word, but a shorter run of kana than this ends a word by chance.
_HEAD = re.compile(r"[\u3400-\u9fff].*|.{3,}")
_SHORT_KATAKANA = re.compile("[ァ-ー]{2,3}")  # a cut this early is inside a loanword: ス|リッパ
_SHORTEST_COMPOUND = 3  # a word of two kanji, such as 生活, is seldom a kind of its second


def defining_words(gloss: str, japanese: Language) -> dict[str, int]:
    """The content lemmas of a definition, each with the greatest prominence that it has there."""
    prominences: dict[str, int] = {}
    for clause in _BETWEEN_CLAUSES.split("".join(_ASIDE.sub("", gloss).split())):
        tokens = [japanese.look_up(token) for token in japanese.tokens(clause)] if clause else []
        lemmas = list(_affirmed(tokens))
        for lemma in lemmas:
            prominences.setdefault(lemma, _ELSEWHERE)
        if lemmas:
            last = _WHOLE_CLAUSE if len(lemmas) == 1 else _ENDS_CLAUSE
            prominences[lemmas[-1]] = max(last, prominences[lemmas[-1]])
    return prominences


def _affirmed(clause: Sequence[Token]) -> Iterator[str]:
    """The content lemmas of a clause, except those that it denies: 飛べない, 葉のない."""
    for i, token in enumerate(clause):
        if token.traits & CONTENT and token.form not in _FILLERS:
            near = clause[i : i + 1 + _DENIAL_REACH]
            if not any(other.written in _DENIALS for other in near):
                yield token.lemmas[0]


def heads(word: str) -> Iterator[str]:
    """A compound ends with its class: 小学校 is a 学校, and ショートケーキ is a ケーキ."""
    if len(word) >= _SHORTEST_COMPOUND:
        for start in range(1, len(word)):
            if _HEAD.fullmatch(word[start:]) and not _SHORT_KATAKANA.fullmatch(word[: start + 1]):
                yield word[start:]
