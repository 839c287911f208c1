"""Tell how a Japanese word conjugates, from Sudachi's analysis of it."""

from collections.abc import Sequence
from functools import lru_cache

from lexdb.text.japanese.conjugation_stems import GODAN_ENDINGS, Kind, Word
from lexdb.text.japanese.sudachi import Morpheme, morphemes

_LEMMAS_KEPT = 20_000
# The 五段 verbs that are irregular, by how their normalised forms end.
_IRREGULAR = (
    (("行く", "逝く"), Kind.IKU),
    (("問う", "請う", "乞う", "恋う"), Kind.TOU),
    (("有る", "在る"), Kind.ARU),
    (("為さる", "下さる", "仰る", "いらっしゃる", "御座る"), Kind.NASARU),
)


def verb_of(parts: Sequence[Morpheme]) -> Word | None:
    """The dictionary form and the class of the verb that some morphemes are a form of."""
    last = parts[-1]
    text, how = _dictionary_form(parts), last.pos[4]
    if how == "サ行変格":
        return Word(text, _kind_of_suru(parts)) if text.endswith(("する", "ずる")) else None
    if how == "文語サ行変格" and text.endswith("す"):  # as in 公表すべき
        return Word(text + "る", Kind.SURU if last.dictionary_form == "す" else Kind.AISURU)
    if how == "カ行変格":
        return Word(text, Kind.KURU)
    if how.startswith(("上一段", "下一段")) or how == "助動詞-レル":
        return Word(text, Kind.KURERU if last.normalised == "呉れる" else Kind.ICHIDAN)
    if not how.startswith("五段") or not text.endswith(GODAN_ENDINGS):
        return None
    irregular = (kind for endings, kind in _IRREGULAR if last.normalised.endswith(endings))
    return Word(text, next(irregular, Kind.GODAN))


def _kind_of_suru(parts: Sequence[Morpheme]) -> Kind:
    last = parts[-1]
    if last.dictionary_form.endswith("ずる"):
        return Kind.ZURU
    if last.dictionary_form == "する":
        return Kind.SASSURU if len(_dictionary_form(parts)) == 3 else Kind.SURU
    # 愛する borrows forms from 愛す, but 察する, 反する and 要する have no such twin.
    reading = morphemes(last.dictionary_form)[0].reading.removesuffix("スル")
    has_twin = not reading.endswith(("ッ", "ン", "イ", "ウ")) or reading == "アイ"
    return Kind.AISURU if has_twin and len(last.dictionary_form) == 3 else Kind.SASSURU


def adjective_of(parts: Sequence[Morpheme]) -> Word | None:
    """The same for an adjective. One that needs だ is given without it."""
    last, text = parts[-1], _dictionary_form(parts)
    if last.pos[4] in ("形容詞", "助動詞-ナイ", "助動詞-タイ", "助動詞-ラシイ"):
        if last.normalised.endswith("良い"):
            return Word(text, Kind.YOI)
        denies = last.normalised.endswith("無い") or last.normalised == "ない"
        return Word(text, Kind.NAI if denies else Kind.I)
    if last.pos[4] != "*":
        return None
    if last.normalised == "同じ":
        return Word(text, Kind.ONAJI)
    if last.pos[0] == "連体詞":
        return Word(text, Kind.BEFORE_NOUN) if text.endswith(("な", "た", "たる")) else None
    if last.pos[1] == "タリ":
        return Word(text, Kind.TARI)
    if last.pos[0] == "形状詞" or last.pos[1] == "形状詞的" or "形状詞可能" in last.pos[2]:
        return Word(text, Kind.NA)
    return Word(text, Kind.NO) if last.pos[0] in ("名詞", "接尾辞") else None


def _dictionary_form(parts: Sequence[Morpheme]) -> str:
    last = parts[-1]
    ending = last.surface if last.pos[4] == "*" else last.dictionary_form
    return "".join(part.surface for part in parts[:-1]) + ending


def parts_between(before: str, text: str, after: str) -> list[Morpheme]:
    """The morphemes of a text in a context, or none if they run into the context."""
    found, at, end = [], 0, len(before + text)
    for part in morphemes(before + text + after):
        if len(before) <= at < end:
            found.append(part)
        at += len(part.surface)
    return found if "".join(part.surface for part in found) == text else []


@lru_cache(_LEMMAS_KEPT)
def verb(lemma: str) -> Word | None:
    """A lemma as a verb, or None if its class is not sure. A verbal noun is given its する."""
    for before, after in (("", "。"), ("それを", "こと")):
        parts = parts_between(before, lemma, after)
        if parts and (word := verb_of(parts)) and word.text == lemma:
            return word
    noun = lemma.removesuffix("す")  # the classical form of する
    return Word(noun + "する", Kind.SURU) if is_verbal_noun(noun) else None


@lru_cache(_LEMMAS_KEPT)
def is_verbal_noun(lemma: str) -> bool:
    parts = parts_between("", lemma, "する")
    return bool(parts) and parts[-1].pos[2].startswith("サ変")


@lru_cache(_LEMMAS_KEPT)
def adjective(lemma: str) -> Word | None:
    """A lemma as an adjective. It may be a phrase, and may have the ending that precedes a noun."""
    parts = parts_between("", lemma, "な人") if not lemma.endswith(("な", "の", "い")) else []
    if parts and (word := adjective_of(parts)) and word.kind in (Kind.NA, Kind.ONAJI):
        return word
    parts = parts_between("とても", lemma, "。") or morphemes(lemma)
    *first, last = parts
    if lemma.endswith(("な", "の")) and last.pos[0] != "形状詞":
        parts = parts_between("", lemma, "人") or parts
        *first, last = parts
    if first and last.surface in ("な", "だ", "の") and last.pos[4] != "助動詞-タ":
        return Word(lemma[:-1], Kind.NO if last.surface == "の" else Kind.NA)
    # The の of 気持ちのいい marks a subject, which it can do only before a noun.
    if any(part.surface == "の" for part in first) and last.pos[4] != "*":
        return Word(lemma, Kind.BEFORE_NOUN)
    if lemma.endswith("とした") and len(lemma) > len("とした"):
        return Word(lemma.removesuffix("とした"), Kind.TARI)
    if state := verb_of(first if first and last.pos[4] == "助動詞-タ" else parts):
        is_past = last.pos[4] == "助動詞-タ"
        if is_past or state.text == lemma:
            lasts = state.kind is not Kind.ARU and (is_past or not first)
            return (
                Word(state.text, Kind.STATE, state.kind) if lasts else Word(lemma, Kind.BEFORE_NOUN)
            )
    if last.pos[4].startswith("文語") and lemma.endswith(("たる", "なる", "べき", "ざる")):
        return Word(lemma, Kind.BEFORE_NOUN)
    if last.pos[0] == "副詞":
        tari = parts_between("", lemma, "たる人")
        return Word(lemma, Kind.TARI) if tari and tari[-1].pos[1] == "タリ" else None
    word = adjective_of(parts)
    return word if word and word.text == lemma else None
