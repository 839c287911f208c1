"""Japanese comparative expressions: the paper's two frames, and their variants."""

from collections.abc import Callable, Iterator, Sequence

from lexdb.text.base import Frame, Match
from lexdb.text.japanese.tokens import PREFIX, SUFFIX, quality_of
from lexdb.text.traits import (
    CAN_BE_ADJECTIVE,
    CAN_BE_ADVERB,
    CAN_BE_NOUN,
    CAN_BE_VERB,
    CONTENT,
    Token,
)

_BEFORE_NOUN = ("のような", "の様な", "のやうな", "みたいな", "のごとき", "の如き")
_BEFORE_PREDICATE = ("のように", "の様に", "のやうに", "みたいに", "のごとく", "の如く")
FRAMES: Sequence[Frame] = (
    *(Frame(f"X{marker}Y", marker, "noun") for marker in _BEFORE_NOUN),
    *(Frame(f"X{marker}Y", marker, "predicate") for marker in _BEFORE_PREDICATE),
)
PROBE = "輪郭"
EMPTY = frozenset(
    """
    言う 見える 見る 思う 思える 感ずる 感じる できる 行く 来る しまう ない
    やる くれる 置く ござる 致す 依る 因る 考える 知れる 物 事 者 所 為 時 方 訳 筈 様 奴 感じ 気
    通り 具合 場合 次 以下 以上 上記 下記 前述 後述 例 何時 今 今日 現在 程 位 中 上 後 前 一種
    そう こう どう もの こと ところ ため とき わけ はず よう ある いる なる する
    """.split()  # noqa: SIM905
)
_ANCHORS = ("よう", "様", "やう", "みたい", "ごとき", "如き", "ごとく", "如く")
_BY_MARKER = {frame.marker: frame for frame in FRAMES}
_NEGATIONS = ("ない", "なく", "なかっ", "ぬ", "ず", "ませ")
_IN_NOUN = CAN_BE_NOUN | PREFIX | SUFFIX
_LONGEST = 4


def is_anchor(token: Token) -> bool:
    return token.written in _ANCHORS


def open_phrases(frame: Frame, word: str) -> Iterator[str]:
    yield word + frame.marker


def matches(tokens: Sequence[Token], at: int, is_name: Callable[[str], bool]) -> Iterator[Match]:
    """In このような and its kin no noun stands before の, so they never match."""
    start = at - (at > 0 and tokens[at - 1].written == "の")
    for end in (at + 1, at + 2):
        if frame := _BY_MARKER.get("".join(token.written for token in tokens[start:end])):
            break
    else:
        return
    tokens = [t._replace(traits=0) if t.traits & CONTENT and t.form in EMPTY else t for t in tokens]
    first = start
    while first > max(start - _LONGEST, 0) and _continues(tokens, first - 1):
        first -= 1
    if word := _noun(tokens[first:start]):
        for descriptor, last in _descriptors(frame, tokens, end):
            if descriptor != word:
                yield Match(frame.name, word, descriptor, first, last)


def _continues(tokens: Sequence[Token], i: int) -> bool:
    """A dot joins the parts of a name: ランディ・ジョンソン."""
    if tokens[i].written == "・" and 0 < i < len(tokens) - 1:
        return all("ァ" <= tokens[j].written[:1] <= "ヺ" for j in (i - 1, i + 1))
    return bool(tokens[i].traits & _IN_NOUN)


def _noun(tokens: Sequence[Token]) -> str | None:
    kept = [
        t for t in tokens if t.written not in ("お", "御", "ご", "たち", "達", "ら", "さん", "ども")
    ]
    if not any(token.traits & CAN_BE_NOUN for token in kept):
        return None
    if any(token.written == "・" for token in kept):
        return "".join(token.written for token in kept)
    return "".join(token.form for token in kept)


def _descriptors(frame: Frame, tokens: Sequence[Token], i: int) -> Iterator[tuple[str, int]]:
    """林檎のような赤い頬 gives both 赤い and 頬."""
    while i < len(tokens) and (tokens[i].written == "、" or tokens[i].traits & CAN_BE_ADVERB):
        i += 1
    head = i + (i < len(tokens) and bool(tokens[i].traits & PREFIX))
    if head >= len(tokens):
        return
    after = [token.written for token in tokens[head + 1 : head + 4]]
    if frame.descriptor == "predicate":
        verbal_noun = tokens[head].traits & CAN_BE_NOUN and after[:1] in (
            ["し"],
            ["する"],
            ["で"],
            ["だ"],
            ["な"],
            ["に"],
        )
        predicate = tokens[head].traits & (CAN_BE_ADJECTIVE | CAN_BE_VERB) or verbal_noun
        while after[:1] in (["は"], ["も"], ["で"], ["し"], ["じゃ"]):
            del after[0]
        if predicate and not (after and after[0] in _NEGATIONS):
            yield tokens[head].form, head + 1
        return
    if tokens[head].traits & CAN_BE_ADJECTIVE or (
        tokens[head].traits & CONTENT and after[:1] == ["な"]
    ):
        yield tokens[head].form, head + 1
        i = head + 1 + (after[:1] == ["な"])
    end = i
    while end < min(len(tokens), i + _LONGEST) and tokens[end].traits & _IN_NOUN:
        end += 1
    denied = "".join(token.written for token in tokens[end : end + 4]).startswith(
        ("ではな", "じゃな", "ではあり")
    )
    if not denied and (noun := _noun(tokens[i:end])):
        yield quality_of(noun), end
