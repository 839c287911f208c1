"""Word a Japanese substitute so that it has the form of its target."""

import re
from functools import lru_cache

from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB
from lexdb.text.japanese import conjugation_classes as classes
from lexdb.text.japanese.conjugation import Form, conjugate
from lexdb.text.japanese.conjugation_stems import Kind, Word
from lexdb.text.japanese.sudachi import morphemes
from lexdb.text.target import Repair, Target

_LEMMAS_KEPT = 20_000
_LENGTHENED = re.compile("(?<=ッコ)ウ|ー$|[・ -]")
_LATIN = re.compile("[a-z][a-z-]*")
_LINKED = {"な": Kind.NA, "の": Kind.NO}
_ADVERB_ENDINGS = ("に", "と", "く", "て", "で", "ず", "も")
# An adverb before these stands as a noun does: たくさんの本, ゆっくりだ.
_AFTER_NOUN = ("の", "だ", "です", "でし", "だっ", "な")
# Only a verbal noun can come before these: ご連絡ください.
_AFTER_VERBAL_NOUN = ("ください", "下さい", "いたし", "致し", "いただき", "いただけ", "なさい")
_FORMS_OF_SURU = ("する", "し", "できる")


def fit_in(target: Target, lemma: str, repair: Repair) -> tuple[str, int, int] | None:
    """`repair.marker` is the な, の, と or に that the corpora have after the substitute."""
    if target.form is None:
        return None
    following = target.right[0] if target.right else ""
    if target.pos in (VERB, ADJECTIVE):
        worded = inflected(lemma, target.pos, target.form, repair.marker)
    elif target.pos == ADVERB:
        worded = _in_place_of_adverb(lemma, repair.marker, following)
    else:
        fits = following not in _AFTER_VERBAL_NOUN or classes.is_verbal_noun(lemma)
        worded = _with_capitals(lemma) if fits else None
    return (worded, target.start, target.end) if worded else None


def inflected(lemma: str, pos: int, form: Form, marker: str = "") -> str | None:
    """A verb or an adjective in a form, or None if that cannot be made surely."""
    if not form:
        return lemma
    word = classes.verb(lemma) if pos == VERB else classes.adjective(lemma)
    if word and word.kind in _LINKED.values() and word.text == lemma:
        word = Word(lemma, _LINKED.get(marker, word.kind))
    return conjugate(word, form) if word else None


@lru_cache(_LEMMAS_KEPT)
def clear_spelling(verb: str, usual: str) -> str:
    """A verb's usual spelling, unless its forms would then be misread, as いって is for 言って."""
    pasts = [inflected(spelling, VERB, ("past",)) for spelling in (verb, usual)]
    stems = [[part.normalised for part in morphemes(past)] for past in pasts if past]
    return usual if usual == verb or (len(stems) == 2 and stems[0] == stems[1]) else verb


@lru_cache(_LEMMAS_KEPT)
def sound(word: str) -> str:
    """A word's reading, which 治る shares with 直る, and かっこいい nearly with 格好いい."""
    reading = "".join(part.reading or part.surface for part in morphemes(word))
    return _LENGTHENED.sub("", reading).lower()


def _with_capitals(noun: str) -> str:
    """Lemmas are stored in lower case, but PC and Tシャツ are not written so."""
    return _LATIN.sub(lambda letters: _capitalised(letters[0]), noun)


@lru_cache(_LEMMAS_KEPT)
def _capitalised(letters: str) -> str:
    listed = "".join(part.normalised for part in morphemes(letters))
    return listed if len(letters) > 1 and listed.lower() == letters else letters.capitalize()


def _in_place_of_adverb(lemma: str, marker: str, following: str) -> str | None:
    worded = _adverb(lemma, marker)
    if following in _AFTER_NOUN:
        return lemma if worded and not lemma.endswith((*_ADVERB_ENDINGS, "い")) else None
    if following in _FORMS_OF_SURU and worded and worded.endswith(("に", "く", "て")):
        return None  # 静かにする and 遅くする do not mean what ゆっくりする does
    return worded


@lru_cache(_LEMMAS_KEPT)
def _adverb(lemma: str, marker: str) -> str | None:
    """A lemma with whatever it needs in order to describe a verb."""
    last = (classes.parts_between("彼は", lemma, "歩く") or morphemes(lemma))[-1]
    if lemma.endswith(_ADVERB_ENDINGS):
        return lemma
    word = classes.adjective(lemma)
    # In kana, とうとう is a plain adverb, and only 滔々 needs と.
    if word and word.kind is Kind.TARI and lemma[0] > "ヺ":
        return conjugate(word, ["adverbial"])
    if last.pos[0] in ("副詞", "助詞", "接続詞") or "副詞可能" in last.pos:
        return lemma + marker
    if word and word.kind is not Kind.NO:
        return conjugate(word, ["adverbial"])
    marker = marker or "に" * (last.pos[0] == "形状詞")
    return lemma + marker if marker else None
