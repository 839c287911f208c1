"""The classes of Japanese verbs and adjectives, and the stems that a verb's endings follow."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """A class of words that conjugate alike."""

    GODAN = auto()  # 書く
    IKU = auto()  # 行く, 行った
    TOU = auto()  # 問う, 問うた
    ARU = auto()  # ある, ない
    NASARU = auto()  # なさる, なさいます
    ICHIDAN = auto()  # 食べる
    KURERU = auto()  # くれる, くれ
    SURU = auto()  # する, 購入する
    AISURU = auto()  # 愛する, 愛さない
    SASSURU = auto()  # 察する, 察しない, which has no できる
    ZURU = auto()  # 信ずる, 信じない
    KURU = auto()  # 来る
    I = auto()  # 高い  # noqa: E741
    YOI = auto()  # いい, よかった, よさそう
    NAI = auto()  # ない, なさそう
    NA = auto()  # 静かな
    NO = auto()  # 純白の
    ONAJI = auto()  # 同じ, which needs nothing before a noun
    TARI = auto()  # 堂々とした
    STATE = auto()  # a verb that serves as an adjective: 優れた, 優れている
    BEFORE_NOUN = auto()  # 大きな, which has no other form
    MASU = auto()  # a verb with ます
    I_DESU = auto()  # an い adjective with です
    DESU = auto()  # any other adjective with です
    FINISHED = auto()  # nothing more can be added


class Word(NamedTuple):
    """A word in its dictionary form. An adjective that needs だ is without it."""

    text: str
    kind: Kind
    inner: Kind | None = None  # the class of what a STATE or a polite word is made from


class Stems(NamedTuple):
    """What a verb is before each kind of ending. An empty one does not exist."""

    negative: str  # before ない
    classical: str  # before ず
    continuative: str
    polite: str  # before ます
    te: str  # with its て or で
    conditional: str  # before ば
    volitional: str
    imperative: str
    passive: str
    causative: str
    potential: str


# For each ending of a 五段 verb: its rows あ, い, え and お, and its て form.
_ROWS = {
    "う": ("わいえお", "って"),
    "く": ("かきけこ", "いて"),
    "ぐ": ("がぎげご", "いで"),
    "す": ("さしせそ", "して"),
    "つ": ("たちてと", "って"),
    "ぬ": ("なにねの", "んで"),
    "ぶ": ("ばびべぼ", "んで"),
    "む": ("まみめも", "んで"),
    "る": ("らりれろ", "って"),
}
GODAN_ENDINGS = tuple(_ROWS)
# What takes the place of the last two letters, in the order of `Stems`.
_SURU = "し せ し し して すれ しよう しろ される させる できる"
_IRREGULAR = {
    Kind.SURU: _SURU,
    Kind.AISURU: "さ さ し し して すれ そう せ される させる せる",
    Kind.SASSURU: _SURU,
    Kind.ZURU: "じ ぜ じ じ じて ずれ じよう じろ じられる じさせる じられる",
    Kind.KURU: "こ こ き き きて くれ こよう こい こられる こさせる こられる",
}
_ICHIDAN = ("", "", "", "", "て", "れ", "よう", "ろ", "られる", "させる", "られる")
_GODAN = (Kind.GODAN, Kind.IKU, Kind.TOU, Kind.ARU, Kind.NASARU)
VERBS = frozenset([*_GODAN, *_IRREGULAR, Kind.ICHIDAN, Kind.KURERU])


def stems(verb: Word) -> Stems:
    text, kind = verb.text, verb.kind
    if kind in _GODAN:
        return _godan(text, kind)
    if kind in _IRREGULAR:
        endings = _IRREGULAR[kind].split()
        if kind is Kind.KURU and text[-2] != "く":  # its kanji stands for こ, き and く alike
            endings = [text[-2] + ending[1:] for ending in endings]
        found = Stems(*(text[:-2] + ending for ending in endings))
        return found._replace(potential="") if kind is Kind.SASSURU else found
    found = Stems(*(text[:-1] + ending for ending in _ICHIDAN))
    return found._replace(imperative=text[:-1]) if kind is Kind.KURERU else found


def without_short_causative(verb: str) -> str | None:
    """The verb that this would be the short causative of, as 待たす is of 待つ."""
    for ending, (vowels, _) in _ROWS.items():
        if ending != "す" and verb[1:].endswith(vowels[0] + "す"):
            return verb[:-2] + ending
    return None


def _godan(text: str, kind: Kind) -> Stems:
    vowels, te = _ROWS[text[-1]]
    a, i, e, o = (text[:-1] + vowel for vowel in vowels)
    te = text[:-1] + {Kind.IKU: "って", Kind.TOU: "うて"}.get(kind, te)
    if kind is Kind.IKU and text.endswith("ゆく"):
        te = text[:-2] + "いって"
    found = Stems(a, a, i, i, te, e, o + "う", e, a + "れる", a + "せる", e + "る")
    if kind is Kind.NASARU:
        short = text[:-1] + "い"
        return found._replace(polite=short, imperative=short, passive="", potential="")
    if kind is Kind.ARU:
        return found._replace(passive="", causative="", potential="")
    return found
