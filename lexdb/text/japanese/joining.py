"""Join Sudachi's morphemes into words, and give each word its class and its lemma."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexdb.text.japanese.kinds import Unit, unit
from lexdb.text.japanese.sudachi import morphemes

# The letters are those of `kinds`. Two nouns of several kanji each stay apart, as in 国際連合,
# because nothing tells a fixed compound from a passing one.
_STEM = "(?:[kKAP]{2,8}|c[cnkq]|[nckyKqpP]|[aA](?=[xXc]))"
_PREFIXES = "h?f{0,3}"
_WORD = re.compile(
    rf"""[-Dd]
    |(?P<polite>h[vw](?![vwsbxX]))
    |(?P<number>1+)(?P<counter>[xXuc]*)
    |(?P<verbal>{_PREFIXES}(?:[kKA]{{1,8}}|[yqm]|{_STEM}[xc]{{0,5}}X)[sb]|[ijaqnct]g)
    |h[nckyq]H|cH
    |{_PREFIXES}(?:{_STEM}[xXc]{{0,6}}[zZ]?|[taA][xX]+z?|[aA]z?)
    |[hf]t|h?[vw][xX]+|[ij][xX]+
    |.""",
    re.VERBOSE,
)
_ALWAYS_FORMAL = frozenset(["こと", "事", "為", "筈", "積もり", "侭", "儘"])
_FORMAL_IN_KANA = frozenset(["物", "訳", "所", "方", "時"])
_FORMAL_IF_DESCRIBED = frozenset(["方", "時", "際", "うち", "せい", "とおり", "たび"])
_COMMON_AFTER_NAME = frozenset("人語製風式食酒茶系産")  # 日本人 is a common noun
_ADJECTIVAL = frozenset(["大きな", "小さな", "おかしな", "可笑しな", "同じ"])
# The verbs that make one particle with the particle before them and て: について, によって.
_IN_PARTICLES = {
    "に": frozenset(
        ["つい", "よっ", "より", "よる", "よれ", "おい", "おけ", "とっ", "対し", "関し"]
    )
    | {"対する", "関する"},
    "と": frozenset(["いう", "いっ"]),
}
_HUMBLE = frozenset(
    ["致す", "なさる", "下さる", "頂く"]
)  # these stand for する after a verbal noun
_TAGS = {
    **dict.fromkeys("nckyKqt", "NN"),
    **dict.fromkeys("pP", "PROPN"),
    **dict.fromkeys("vwsb", "VB"),
    **dict.fromkeys("ijaA", "ADJ"),
    **dict.fromkeys("dm", "ADV"),
    **dict.fromkeys("ZDg", "AUX"),
}
_OTHER_TAGS = {
    "助動詞": "AUX",
    "助動詞語幹": "AUX",
    "接続助詞": "SCONJ",
    "準体助詞": "SCONJ",
    "助詞": "ADP",
    "代名詞": "PRON",
    "連体詞": "DET",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "記号": "SYM",
    "補助記号": "PUNCT",
    "空白": "PUNCT",
}
_WORDS_CACHED = 200_000
_CONTENT_TAGS = frozenset(["NN", "PROPN", "VB", "ADJ", "ADV"])


class Joined(NamedTuple):
    written: str
    tag: str  # the name of a `WordClass`
    lemma: str
    spelling: str  # the lemma as it is spelled here
    last: Unit  # its last morpheme, which has its conjugated form

    @property
    def is_content(self) -> bool:
        return self.tag in _CONTENT_TAGS


def words(text: str) -> Iterator[Joined]:
    """The words of a text, which add up to exactly the text."""
    units = tuple(map(unit, morphemes(text)))
    for match in _WORD.finditer("".join([one.kind for one in units])):
        start, end = match.span()
        if match.lastgroup == "counter":
            middle = match.end("number")
            yield _joined(units[start:middle], "NUM")
            if middle < end:
                yield _joined(units[middle:end], "NUM")
        elif end - start == 1:
            yield _single(units[start], _tag(units, start))
        elif match.lastgroup == "polite" and not _is_noun_of_verb(units, end):
            yield from (_single(units[i], _tag(units, i)) for i in range(start, end))
        elif match.lastgroup == "verbal":
            yield _joined(units[start:end], "VB")
        else:
            yield _joined(units[start:end], _compound_tag(units, start, end))


@lru_cache(_WORDS_CACHED)
def _single(one: Unit, tag: str) -> Joined:
    return Joined(one.morpheme.surface, tag, one.lemma, one.spelling, one)


def _is_noun_of_verb(units: Sequence[Unit], end: int) -> bool:
    """Whether お and a verb's stem are a noun, as おすすめ is and お読みになる is not."""
    is_honorific = [one.lemma for one in units[end : end + 2]] == ["に", "なる"]
    return units[end - 1].morpheme.pos[5].startswith("連用形") and not is_honorific


@lru_cache(_WORDS_CACHED)
def _joined(parts: Sequence[Unit], tag: str) -> Joined:
    written, last = "".join([part.morpheme.surface for part in parts]), parts[-1]
    # An honorific is a part of お金 and お母さん, but only a politeness in ご連絡.
    is_fixed = tag == "NN" and (last.kind in "Hvw" or (len(written) == 2 and len(last.lemma) == 1))
    if parts[0].kind == "h" and not is_fixed:
        parts = parts[1:]
    lemma, spelling = zip(*map(_in_compound, parts), strict=True)
    return Joined(written, tag, "".join(lemma), "".join(spelling), last)


def _in_compound(part: Unit) -> tuple[str, str]:
    """What a morpheme adds to the lemma of a longer word, and to its spelling."""
    if part.kind in "sb":
        return "する", "する"
    if part.kind in "vwij":
        return _stem(part), part.morpheme.surface
    if part.kind == "h":
        return ("ご" if part.morpheme.reading == "ゴ" else "お"), part.spelling
    return (part.spelling if part.kind in "HZzg" else part.lemma), part.spelling


def _stem(part: Unit) -> str:
    """The stem in a word such as 話し方 or 美しさ, spelled as its lemma is."""
    surface = part.morpheme.surface
    if part.spelling.startswith(surface):
        return part.lemma.removesuffix(part.spelling.removeprefix(surface))
    return part.lemma[:-1] + surface[-1] if surface[:-1] == part.spelling[:-1] else surface


def _compound_tag(units: Sequence[Unit], start: int, end: int) -> str:
    kinds, last = {one.kind for one in units[start:end]}, units[end - 1]
    if last.kind in "zZa" or (last.kind in "qA" and _is_adjectival(units, end)):
        return "ADJ"
    return "PROPN" if kinds & {"p", "P"} and last.lemma not in _COMMON_AFTER_NAME else "NN"


def _is_adjectival(units: Sequence[Unit], end: int) -> bool:
    """Whether the copula follows, as in 困難な and 困難ではない."""
    after = [one.morpheme.surface for one in units[end : end + 3]]
    if after[:1] == ["で"] and {"ない", "なく", "なかっ", "あり", "ある", "あっ"} & {*after}:
        return True
    return bool(after) and (units[end].kind == "D" or units[end].lemma in ("過ぎる", "そう"))


def _tag(units: Sequence[Unit], i: int) -> str:
    one = units[i]
    tag = _TAGS.get(one.kind)
    if tag is None:
        if one.lemma in _ADJECTIVAL:
            return "ADJ"
        major, minor = one.morpheme.pos[:2]
        if one.kind in "xX" and i and units[i - 1].morpheme.pos[0] == "助詞":
            return "NN"
        return _OTHER_TAGS.get(minor) or _OTHER_TAGS.get(major, "X")
    if one.kind == "q" and _is_adjectival(units, i + 1):
        return "ADJ"
    if one.kind == "A" and one.morpheme.pos[0] == "名詞" and not _is_adjectival(units, i + 1):
        return "NN"
    if tag == "NN":
        if i and units[i - 1].kind == "1" and one.morpheme.pos[2] == "助数詞可能":
            return "NUM"
        return "PRON" if _is_formal(units, i) else tag
    if i and tag in ("VB", "ADJ"):
        return _dependent_tag(units, i) or tag
    return tag


def _is_formal(units: Sequence[Unit], i: int) -> bool:
    """Whether a noun only turns what comes before it into a noun, as in 食べること."""
    one = units[i]
    if one.lemma in _ALWAYS_FORMAL or (one.lemma in _FORMAL_IN_KANA and one.spelling != one.lemma):
        return True
    if one.spelling not in _FORMAL_IF_DESCRIBED or not i:
        return False
    before = units[i - 1].morpheme
    return before.surface == "の" or before.pos[0] in ("動詞", "形容詞", "助動詞", "連体詞")


def _dependent_tag(units: Sequence[Unit], i: int) -> str | None:
    """The class of a verb or an adjective that is only grammar where it stands."""
    one, before = units[i], units[i - 1]
    surface, previous = one.morpheme.surface, before.morpheme.surface
    following = units[i + 1].morpheme.surface if i + 1 < len(units) else ""
    if before.morpheme.pos[1] == "格助詞":
        if surface in _IN_PARTICLES.get(previous, ()) and following not in ("た", "ます", "まし"):
            return "ADP"
        if (previous, surface, following) == ("と", "し", "て"):
            return "ADP"
    if previous == "も" and i > 1 and units[i - 2].lemma == "か" and one.spelling[-2:] == "れる":
        return "AUX" if surface in ("しれ", "知れ") else None
    if one.kind not in "wsbj":
        return None
    if one.kind == "s" and previous in ("たり", "だり"):
        return "AUX"
    if one.lemma == "ござる" and before.morpheme.pos[0] == "感動詞":
        return "AUX"
    if (previous, one.lemma) == ("に", "過ぎる") and following in ("ない", "なかっ", "ず", "ませ"):
        return "AUX"
    is_existence = one.lemma in ("ある", "ない", "ござる")
    if previous in ("は", "も") and i > 1 and (is_existence or one.lemma in ("いる", "行く")):
        before = units[i - 2]
    pos, previous = before.morpheme.pos, before.morpheme.surface
    if pos[1] == "接続助詞":
        if previous in ("て", "で", "ちゃ"):
            return None if one.kind in "sb" else "AUX"
        return "AUX" if previous == "ば" and one.lemma in ("なる", "行く") else None
    if previous in ("で", "じゃ"):
        return (
            "AUX"
            if is_existence
            and (before.kind == "D" or one.lemma != "ある" or before is units[i - 1])
            else None
        )
    if pos[0] == "動詞":
        return "AUX" if pos[5].startswith("連用形") else None
    if pos[5].startswith("連用形"):
        return "AUX" if is_existence else None
    is_bound = before.kind in "ijaAq" and one.lemma == "過ぎる"
    return "AUX" if is_bound or (before.kind in "yK" and one.lemma in _HUMBLE) else None
