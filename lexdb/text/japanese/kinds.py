"""Give each morpheme a letter for its kind and a lemma, so that patterns can find words.

n  a common noun              v  a verb                       h  the honorific お or ご
c  a noun of one kanji        w  a verb that may be auxiliary f  another prefix
k  a noun in katakana         s  する                          x  a suffix that makes a noun
y  a verbal noun              b  できる                        X  one that makes a verbal noun
K  one in katakana            i  an い adjective               z  one that makes a な adjective
q  a noun or な adjective     j  one that may be auxiliary    Z  one that makes an い adjective
t  a noun of time or amount   a  a な adjective                u  one that stays apart: たち
p  a name                     A  one in katakana              H  さん and its kin
P  one in katakana            d  an adverb                    D  the copula
1  a numeral                  m  a mimetic adverb             g  a suffix that makes a verb
-  anything else
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from lexdb.text.japanese.sudachi import Morpheme

# Sudachi normalises these to kanji that people seldom write.
_AS_WRITTEN = dict(
    pair.split(":")
    for pair in """
    為る:する 有る:ある 居る:いる 出来る:できる 成る:なる 無い:ない 遣る:やる 呉れる:くれる
    仕舞う:しまう 御座る:ござる 為さる:なさる 貰う:もらう 迚も:とても 一寸:ちょっと 未だ:まだ
    沢山:たくさん 然う:そう 斯う:こう 可成:かなり 矢張り:やはり 屹度:きっと 丁度:ちょうど
    殆ど:ほとんど 先ず:まず 若し:もし 何故:なぜ 勿論:もちろん 中々:なかなか 奇麗:綺麗
    確り:しっかり 暫く:しばらく 漸く:ようやく 恰も:あたかも 丸で:まるで 態々:わざわざ 直ぐ:すぐ
    宜しく:よろしく 成る程:なるほど 成る可く:なるべく 又:また 偶に:たまに 其々:それぞれ 良く:よく
    嘗て:かつて 軈て:やがて 寧ろ:むしろ 屡々:しばしば 抑:そもそも 如何:いかが 兎に角:とにかく
    未だ未だ:まだまだ 取り敢えず:とりあえず 飽くまで:あくまで 益々:ますます 折角:せっかく
    段々:だんだん 最早:もはや 正に:まさに 目茶:めっちゃ 今一:いまいち 幾ら:いくら
    """.split()  # noqa: SIM905
)
_ADVERBS_AS_WRITTEN = {"略": "ほぼ", "余り": "あまり", "詰まり": "つまり", "大分": "だいぶ"}
_POLITE = re.compile("御(?=飯|馳走|免|無沙汰|褒美)")
_KATAKANA = re.compile("[ァ-ヺー]+")
_KANJI = re.compile("[\u3400-\u9fff]")
_MIMETIC = re.compile(r"(..)\1|.[っん].り|.{1,2}っと")
_ERU = re.compile(".*[えけげせぜてでねべめれ]る")
_TITLES = frozenset(["さん", "様", "ちゃん", "君", "氏", "殿"])
_APART = frozenset(["達", "等", "共", "毎", "同士", "振り", "だらけ", "ずつ", "込み", "以来"])
_NOUNS = {"サ変可能": "y", "サ変形状詞可能": "q", "形状詞可能": "q", "副詞可能": "t"}
_CLASSES = {"動詞": "vw", "形容詞": "ij"}


@dataclass(frozen=True, slots=True, eq=False)  # each is made once, and is quick to hash
class Unit:
    kind: str
    lemma: str
    spelling: str  # the lemma as it is spelled here
    is_potential: bool
    morpheme: Morpheme


def folded(written: str) -> str:
    """A spelling without the differences of width and case."""
    return unicodedata.normalize("NFKC", written).lower()


@lru_cache(300_000)
def unit(morpheme: Morpheme) -> Unit:
    lemma, spelling = folded(morpheme.normalised), folded(morpheme.dictionary_form)
    lemma = _POLITE.sub("ご", _AS_WRITTEN.get(lemma, lemma))
    if morpheme.pos[0] == "副詞":
        lemma = _ADVERBS_AS_WRITTEN.get(lemma, lemma)
    if lemma[:1] == "御" and morpheme.reading[:1] == "オ" and morpheme.reading[:2] != "オン":
        lemma = "お" + lemma[1:]
    if folded(morpheme.surface).isascii() and not lemma.isascii():
        lemma = spelling = folded(morpheme.surface)  # Sudachi would turn "web" into ウェブ
    is_potential = "下一段" in morpheme.pos[4] and _is_potential(spelling, lemma)
    spelling = lemma if is_potential else spelling
    return Unit(_kind(morpheme, lemma), lemma, spelling, is_potential, morpheme)


def _is_potential(spelling: str, lemma: str) -> bool:
    """Whether a verb that ends in -eru, such as 読める, has been given the lemma of another."""
    if not _ERU.fullmatch(spelling) or _ERU.fullmatch(lemma):
        return spelling == lemma[:-1] + "れる"  # 食べれる
    # A lemma such as 出る or 寝る hides its -e in the kanji.
    return lemma[-1] != "る" or spelling[-2] == "れ"


def _kind(morpheme: Morpheme, lemma: str) -> str:
    major, minor = morpheme.pos[:2]
    in_katakana = bool(_KATAKANA.fullmatch(lemma) and _KATAKANA.match(folded(morpheme.surface)))
    if not any(map(str.isalnum, lemma)):
        return "-"
    if major == "名詞" and minor != "助動詞語幹":
        return _noun_kind(morpheme, lemma, in_katakana)
    if major in _CLASSES:
        return {"する": "s", "できる": "b"}.get(lemma, _CLASSES[major][minor == "非自立可能"])
    if major == "形状詞" and minor != "助動詞語幹":
        return "A" if in_katakana else "a"
    if major == "副詞":
        return "m" if _MIMETIC.fullmatch(lemma) else "d"
    if major == "接頭辞":
        return "h" if morpheme.normalised == "御" else "f"
    if major == "接尾辞":
        return _suffix_kind(morpheme, lemma)
    return "D" if major == "助動詞" and lemma in ("だ", "です") else "-"


def _noun_kind(morpheme: Morpheme, lemma: str, in_katakana: bool) -> str:
    if morpheme.pos[1] == "数詞":
        return "1"
    if morpheme.pos[1] == "固有名詞":
        return "P" if in_katakana else "p"
    kind = "t" if lemma == "こと" else _NOUNS.get(morpheme.pos[2], "n")  # こと joins no other noun
    if in_katakana:
        return {"y": "K", "q": "A"}.get(kind, "k")
    return "c" if kind == "n" and _KANJI.fullmatch(morpheme.surface) else kind


def _suffix_kind(morpheme: Morpheme, lemma: str) -> str:
    _, minor, use = morpheme.pos[:3]
    if minor != "名詞的":
        return {"形状詞的": "z", "形容詞的": "Z", "動詞的": "g"}.get(minor, "-")
    if lemma in _TITLES:
        return "H"
    if lemma in _APART or use in ("副詞可能", "助数詞"):
        return "u"
    return "X" if use == "サ変可能" else "x"
