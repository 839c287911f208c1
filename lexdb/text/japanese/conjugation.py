"""Conjugate a Japanese verb or adjective by rule.

A form is a chain of named steps: 買わせられなかった is 買う with "causative", "passive", "negative"
and "past". A step has one meaning in every class, so a chain that was read from one word can be
given to any other. A class that lacks a step cannot take the form.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from lexdb.text.japanese.conjugation_stems import VERBS, Kind, Word, stems

Form = tuple[str, ...]

# These are one string for a verb or an い adjective, and differ for the other adjectives.
PLAIN = "plain"  # 静かだ
ATTRIBUTIVE = "attributive"  # 静かな, 純白の
NOMINAL = "nominal"  # 静かな and 純白な, before ので, のに or んだ
BARE = "bare"  # 静か, before か or らしい
_DICTIONARY_FORMS = (PLAIN, ATTRIBUTIVE, NOMINAL, BARE)

_WORDS_KEPT = 4096
_AFTER_CONTINUATIVE = {
    "たい": Kind.I,
    "たがる": Kind.GODAN,
    "やすい": Kind.I,
    "にくい": Kind.I,
    "づらい": Kind.I,
    "なさい": Kind.FINISHED,
    "ながら": Kind.FINISHED,
    "つつ": Kind.FINISHED,
}
_AFTER_STEM = {"そう": Kind.NA, "すぎる": Kind.ICHIDAN, "過ぎる": Kind.ICHIDAN}
# The auxiliaries that follow て. Each one's step is named with the て.
_AFTER_TE = {
    "いる": Kind.ICHIDAN,
    "る": Kind.ICHIDAN,
    "おる": Kind.GODAN,
    "ある": Kind.ARU,
    "おく": Kind.GODAN,
    "しまう": Kind.GODAN,
    "みる": Kind.ICHIDAN,
    "いく": Kind.IKU,
    "くる": Kind.KURU,
    "あげる": Kind.ICHIDAN,
    "くれる": Kind.KURERU,
    "もらう": Kind.GODAN,
    "いただく": Kind.GODAN,
    "くださる": Kind.NASARU,
    "下さる": Kind.NASARU,
    "ほしい": Kind.I,
}
# Those that merge with て, each with what it is where the て is voiced.
_MERGED_WITH_TE = {"ちゃう": "じゃう", "とく": "どく"}
_BEFORE_U = dict(zip("かがさたなまやらわ", "こごそとのもよろお", strict=True)) | {
    "し": "しゅ",
    "じ": "じゅ",
    "き": "きゅ",
    "い": "ゆ",
}
# The ways to deny an adjective: what an い adjective and any other has before ない.
_DENIALS = {
    "negative": ("く", "では"),
    "short negative": ("く", "で"),
    "spoken negative": ("く", "じゃ"),
    "contrasted negative": ("くは", "では"),
    "inclusive negative": ("くも", "でも"),
}


def conjugate(word: Word, form: Sequence[str]) -> str | None:
    """The word in a form, or None if it has no such form."""
    for step in form:
        if (following := steps(word).get(step)) is None:
            return None
        word = following
    if word.kind is Kind.FINISHED:
        return word.text
    return conjugate(word, [PLAIN])


@lru_cache(_WORDS_KEPT)
def steps(word: Word) -> Mapping[str, Word]:
    """What each step makes of a word. Where two give one string, the likelier comes first."""
    if word.kind in VERBS:
        return _verb(word)
    if word.kind in (Kind.I, Kind.YOI, Kind.NAI):
        return _i_adjective(word)
    if word.kind in (Kind.NA, Kind.NO, Kind.ONAJI):
        return _with_copula(word)
    if word.kind in (Kind.TARI, Kind.STATE):
        return _state(word)
    if word.kind in (Kind.MASU, Kind.DESU, Kind.I_DESU):
        return _polite(word)
    return _finished({ATTRIBUTIVE: word.text} if word.kind is Kind.BEFORE_NOUN else {})


def _finished(texts: Mapping[str, str]) -> dict[str, Word]:
    return {step: Word(text, Kind.FINISHED) for step, text in texts.items()}


def _unchanged(text: str) -> dict[str, Word]:
    return _finished(dict.fromkeys(_DICTIONARY_FORMS, text))


def _past(past: str) -> dict[str, Word]:
    return _finished({"past": past, "たら": past + "ら", "たり": past + "り"})


def _suffixed(stem: str, suffixes: Mapping[str, Kind]) -> dict[str, Word]:
    return {suffix: Word(stem + suffix, kind) for suffix, kind in suffixes.items()}


def _verb(verb: Word) -> dict[str, Word]:
    stem, text, kind = stems(verb), verb.text, verb.kind
    before_te, voiced = stem.te[:-1], stem.te[-1] == "で"
    negative = (text[:-2] if kind is Kind.ARU else stem.negative) + "ない"
    is_suru = text.endswith("する") and kind is not Kind.GODAN
    is_ichidan = stem.imperative == stem.continuative + "ろ"
    endings = {
        "continuative": stem.continuative,
        "te": stem.te,
        "ちゃ": before_te + ("じゃ" if voiced else "ちゃ"),
        "conditional": stem.conditional + "ば",
        "volitional": stem.volitional,
        "imperative": stem.imperative,
        "written imperative": stem.classical + "よ" if is_ichidan else stem.imperative,
        "べき": (text[:-1] if is_suru else text) + "べき",
        "るべき": text + "べき",
        "まい": text + "まい",
    }
    if kind is not Kind.ARU:
        endings["ないで"] = negative + "で"
        endings |= {end: stem.classical + end for end in ("ず", "ずに", "ぬ", "ん", "ねば", "ざる")}
    # お待ちください and 食べ方 are made only from native verbs.
    if not (is_suru or kind is Kind.ZURU):
        endings["in compound"] = stem.continuative
        if len(stem.continuative) > 1:
            endings["honorific"] = stem.continuative
    voices = {"passive": stem.passive, "causative": stem.causative, "potential": stem.potential}
    if text.endswith(("できる", "出来る")):
        voices = {}
    found = {
        **_unchanged(text),
        **_finished(endings),
        **_past(before_te + ("だ" if voiced else "た")),
        **{step: Word(voice, Kind.ICHIDAN) for step, voice in voices.items() if voice},
        "negative": Word(negative, Kind.NAI),
        "polite": Word(stem.polite + "ます", Kind.MASU),
        **_suffixed(stem.continuative, _AFTER_CONTINUATIVE | _AFTER_STEM),
    }
    if kind is not Kind.ARU and not text.endswith(("ている", "でいる")):
        found |= {"て" + name: word for name, word in _suffixed(stem.te, _AFTER_TE).items()}
        for merged, if_voiced in _MERGED_WITH_TE.items():
            found[merged] = Word(before_te + (if_voiced if voiced else merged), Kind.GODAN)
    return found


def _i_adjective(adjective: Word) -> dict[str, Word]:
    text = adjective.text
    stem = text[:-1]
    if adjective.kind is Kind.YOI and text.endswith("いい"):
        stem = text[:-2] + "よ"
    endings = {
        "adverbial": stem + "く",
        "continuative": stem + "く",
        "te": stem + "くて",
        "conditional": stem + "ければ",
        "なら": text + "なら",
        "volitional": text + "だろう",
        "written volitional": stem + "かろう",
        "きゃ": stem + "きゃ",
        "とも": stem + "くとも",
        "classical attributive": stem + "き",
        "before ございます": _before_gozaimasu(stem),
        "さ": stem + "さ",
    }
    found = {
        **_unchanged(text),
        **_finished(endings),
        **_past(stem + "かった"),
        **{step: Word(stem + link + "ない", Kind.NAI) for step, (link, _) in _DENIALS.items()},
        "polite": Word(text + "です", Kind.I_DESU, adjective.kind),
        **_suffixed(stem, _AFTER_STEM),
        "である": adjective,
    }
    # Speech often leaves out the さ of なさそう and なさすぎる.
    short = {"short " + name: word for name, word in _suffixed(stem, _AFTER_STEM).items()}
    if adjective.kind is Kind.NAI:
        return found | _suffixed(stem + "さ", _AFTER_STEM) | short
    if adjective.kind is Kind.YOI:
        found["そう"] = short["short そう"] = Word(stem + "さそう", Kind.NA)
    return found | short


def _before_gozaimasu(stem: str) -> str:
    """ありがたい gives ありがとう, and 嬉しい gives 嬉しゅう."""
    return stem[:-1] + _BEFORE_U.get(stem[-1:], stem[-1:]) + "う"


def _with_copula(adjective: Word) -> dict[str, Word]:
    text, kind = adjective.text, adjective.kind
    endings = {
        PLAIN: "だ",
        ATTRIBUTIVE: {Kind.NA: "な", Kind.NO: "の", Kind.ONAJI: ""}[kind],
        NOMINAL: "な",
        BARE: "",
        "stem": "",
        "te": "で",
        "continuative": "で",
        "で": "で",
        "before ございます": "で",
        "とも": "であっても",
        "adverbial": "ように" if kind is Kind.ONAJI else "に",
        "なら": "なら",
        "conditional": "ならば",
        "volitional": "だろう",
        "written volitional": "であろう",
    }
    if kind is not Kind.ONAJI:
        endings["さ"] = "さ"
    found = {
        **_finished({step: text + ending for step, ending in endings.items()}),
        **_past(text + "だった"),
        **{step: Word(text + link + "ない", Kind.NAI) for step, (_, link) in _DENIALS.items()},
        "polite": Word(text + "です", Kind.DESU),
        "である": Word(text + "である", Kind.ARU),
    }
    if kind is Kind.NA:
        for name, word in _suffixed(text, _AFTER_STEM).items():
            found[name] = found["short " + name] = word
    return found


def _state(adjective: Word) -> dict[str, Word]:
    """A state is in the past before a noun, and has ている as a predicate."""
    is_tari = adjective.kind is Kind.TARI
    text = adjective.text + "とする" if is_tari else adjective.text
    verb = steps(Word(text, adjective.inner or Kind.SURU))
    if "ている" not in verb:
        return {}
    lasting = steps(verb["ている"])
    kept = (*_DICTIONARY_FORMS, "past", "たら", "たり", "te", "conditional", "negative")
    found = {step: lasting[step] for step in kept} | {ATTRIBUTIVE: verb["past"]}
    found |= dict.fromkeys(("short negative", "spoken negative"), lasting["negative"])
    found["polite"] = lasting["polite"]._replace(inner=Kind.STATE)
    found["continuative"] = lasting["te"]
    predicate = verb["ている"].text
    found |= _finished({"なら": predicate + "なら", "volitional": predicate + "だろう"})
    found["である"] = verb["ている"]
    if is_tari:
        found |= _finished({"adverbial": adjective.text + "と", "たる": adjective.text + "たる"})
    return found


def _polite(word: Word) -> dict[str, Word]:
    text, stem = word.text, word.text[:-2]
    if word.kind is Kind.MASU:
        endings = {"te": "まして", "volitional": "ましょう", "imperative": "ませ"}
        if word.inner is Kind.STATE:
            endings["volitional"] = "るでしょう"
        past = _past(stem + "ました")
        denials = dict.fromkeys(("negative", "short negative", "spoken negative"), stem)
    elif word.kind is Kind.DESU:
        endings = {"te": "でして", "volitional": "でしょう"}
        past = _past(stem + "でした")
        denials = {step: stem + link + "あり" for step, (_, link) in _DENIALS.items()}
    else:
        plain = steps(Word(stem, word.inner or Kind.I))
        endings = {"volitional": "でしょう"}
        past = _finished({"past": plain["past"].text + "です"})
        denials = {step: plain[step].text.removesuffix("ない") + "あり" for step in _DENIALS}
    return {
        **_unchanged(text),
        **_finished({step: stem + ending for step, ending in endings.items()}),
        **past,
        **_finished({step: before + "ません" for step, before in denials.items()}),
        **_finished({f"past {step}": f"{before}ませんでした" for step, before in denials.items()}),
    }
