"""Group Japanese words into phrases: a content word with the particles and auxiliaries after it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lexdb.text.japanese.tokens import Fields, fields

# N is a noun, V a verb, A an adjective, D an adverb, R a pronoun or a number, x an affix, and f a
# particle or an auxiliary. An aside in round brackets is passed over.
_LETTERS = {
    **{"NN": "N", "PROPN": "N", "VB": "V", "ADJ": "A", "ADV": "D", "PRON": "R", "NUM": "R"},
    **{"X": "x", "AUX": "f", "ADP": "f", "SCONJ": "f"},
}
_MARKS = {"(": "(", ")": ")", "、": ",", ",": ",", "」": "]", "』": "]"}
_PHRASE = re.compile(r"((?:x{0,3}[NR])+|[VAD])x*(?:\([^()]{0,40}\))?([f\]]*)(,?)")
_NEGATIONS = frozenset(["ない", "ず", "ぬ", "まい"])
_COPULAS = frozenset(["だ", "です"])
_VOICES = {
    **dict.fromkeys(["れる", "られる"], "passive"),
    **dict.fromkeys(["せる", "させる", "しめる", "す"], "causative"),
    **dict.fromkeys(["たい", "易い", "難い", "辛い", "ある"], "stative"),
}
_FOCUS = re.compile(
    "^(?:など|だけ|のみ|ばかり|くらい|ぐらい)(?=[がをにでとへか])|(?<=[^ど])[はも]$"
)
_SAME_PARTICLES = {
    **dict.fromkeys(["により", "によると", "によれば"], "によって"),
    **{"に対し": "に対して", "に関して": "について", "に関し": "について"},
    **{"による": "によっての", "に対する": "に対しての", "に関する": "についての"},
    **{"における": "においての", "にて": "で", "って": "は", "っていう": "という"},
    **{"といった": "などの", "などといった": "などの", "とか": "や"},
}


class Ending(NamedTuple):
    """What a phrase's particles and auxiliaries say of it."""

    particle: str  # those after a noun, written as one, without a は or も after the first
    is_topic: bool
    is_predicate: bool
    form: str  # "plain", which may describe a noun, "adverbial", "linking" or "closed"
    is_negated: bool
    voice: str  # "active", "passive", "causative", or "stative" where が may mark the object


class Phrase(NamedTuple):
    kind: str  # N, V, A or D
    first: int  # its first token
    head: int
    end: int
    ending: Ending
    has_comma: bool


def phrases(
    keys: Sequence[str], types: Sequence[int], bounds: Sequence[int]
) -> Iterator[list[Phrase]]:
    """The phrases between each two bounds. `types` has each token's place in `keys`."""
    letters = "".join(map(list(map(_letter, keys)).__getitem__, types))
    tokens = list(map(keys.__getitem__, types))
    for start, stop in pairwise(bounds):
        found = []
        for match in _PHRASE.finditer(letters, start, stop):
            (first, after), (tail, end) = match.span(1), match.span(2)
            kind = letters[after - 1].replace("R", "N")
            ending = _ending(tokens[after - 1] if kind in "VA" else "", *tokens[tail:end])
            found.append(Phrase(kind, first, after - 1, match.end(), ending, bool(match[3])))
        yield found


def _letter(key: str) -> str:
    word = fields(key)
    return _LETTERS.get(word.tag) or _MARKS.get(word.lemma, ".")


@lru_cache(100_000)
def _ending(inflected: str, *keys: str) -> Ending:
    """`inflected` is the key of the verb or adjective that the others follow, if there is one."""
    tail = [word for word in map(fields, keys) if word.tag != "PUNCT"]
    lemmas = [word.lemma for word in tail if word.tag == "AUX"]
    written = "".join(word.written for word in tail)
    particle = _FOCUS.sub("", written)
    particle = _SAME_PARTICLES.get(particle, particle)
    is_topic = written.endswith(("は", "って")) and (particle == "は" or written[-1] == "は")
    is_negated = not _NEGATIONS.isdisjoint(lemmas)
    if not inflected:
        if not tail or tail[0].lemma not in _COPULAS or written == "に":
            return Ending(particle, is_topic, False, "closed", False, "active")
        return Ending("", False, True, _form(tail), is_negated, "active")
    head = fields(inflected)
    voice = next((_VOICES[lemma] for lemma in lemmas if lemma in _VOICES), "active")
    if voice == "active" and head.is_potential:
        voice = "stative"
    return Ending(particle, False, True, _form([head, *tail]), is_negated, voice)


def _form(words: Sequence[Fields]) -> str:
    last = words[-1]
    if last.lemma in ("です", "ます") or (last.written == "だ" and last.lemma == "だ"):
        return "closed"
    is_bare = len(words) == 1 and not last.conjugation  # 大きな
    if is_bare or last.conjugation.startswith(("連体形", "終止形")):
        return "plain"
    if words[0].tag == "ADJ" and len(words) <= 2:
        if last.written == "に" or (len(words) == 1 and last.written.endswith("く")):
            return "adverbial"
        if last.written == "の":
            return "plain"
    return "linking" if last.written in ("て", "で", "たり", "だり") else "closed"
