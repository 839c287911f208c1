"""Read the form of a Japanese verb or adjective in its sentence.

The form is the longest one that the conjugator can make of the word and that the text has, so
whatever can be read can also be written. Forms that are spelled alike are told apart by context.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from lexdb.text.japanese.conjugation import ATTRIBUTIVE, BARE, NOMINAL, PLAIN, Form, steps
from lexdb.text.japanese.conjugation_classes import adjective, adjective_of, verb_of
from lexdb.text.japanese.conjugation_stems import VERBS, Kind, Word, stems
from lexdb.text.japanese.sudachi import Morpheme

_MOST_STEPS = 9
_MOST_MORPHEMES = 16  # after the stem
_WORDS_KEPT = 4096
# The steps change at most this many of a word's last letters, and two in any other class.
_CHANGING = {Kind.FINISHED: 0, Kind.NA: 0, Kind.GODAN: 1, Kind.ICHIDAN: 1, Kind.I_DESU: 4}
_GODAN_OF_POTENTIAL = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))
_WITH_COPULA = (Kind.NA, Kind.NO, Kind.ONAJI)
# What follows a な adjective with no だ, and what follows its な although it is no noun.
_AFTER_BARE = frozenset(
    "か かしら かい らしい みたい さ じゃん じゃ っす ? ？ に のみ より やら".split()  # noqa: SIM905
)
_AFTER_NOMINAL = frozenset("の ん だけ ほど くらい ぐらい ばかり".split())  # noqa: SIM905
_AGENTS = ("に", "から", "と", "よっ", "より")  # these point to a passive


class Reading(NamedTuple):
    word: Word  # as it is spelled here
    form: Form
    stop: int  # the morpheme after its last
    is_potential: bool = False  # `word` is already the potential of its lemma, as 買える is

    @property
    def form_of_lemma(self) -> Form:
        return ("potential", *self.form) if self.is_potential else self.form


def read(parts: Sequence[Morpheme], start: int, stop: int, is_verb: bool) -> Reading | None:
    """The reading of the word whose stem is some morphemes, or None if its form is unknown."""
    stem = parts[start:stop]
    word = verb_of(stem) if is_verb else adjective_of(stem)
    if not (word or is_verb):
        word = adjective("".join(part.surface for part in stem))
    if word is None:
        return None
    surfaces = [part.surface for part in parts[start : stop + _MOST_MORPHEMES]]
    stops = {end: start + i + 1 for i, end in enumerate(accumulate(map(len, surfaces)))}
    found = [
        Reading(word, form, stops[length], is_verb and _is_potential(stem))
        for form, length in _forms(word, "".join(surfaces), ())
        if stops.get(length, 0) >= stop and _may_end(form[-1], parts, stops[length])
    ]
    # The た of 食べたそうだ is the past, unless Sudachi finds たい in it.
    wishes = any(part.normalised == "たい" for part in parts[stop : stop + _MOST_MORPHEMES])
    found = [each for each in found if wishes or "たい" not in each.form]
    if not found:
        return None
    reading = max(found, key=lambda each: (each.stop, -len(each.form)))
    if start and parts[start - 1].normalised == "御" and word.kind is not Kind.SURU:
        is_stem = is_verb and reading.form == ("continuative",)
        return reading._replace(form=("honorific",)) if is_stem else None
    if is_verb:
        return _as_verb(reading, parts[:start], parts[reading.stop :])
    return _as_adjective(reading, parts)


def _forms(word: Word, text: str, form: Form) -> Iterator[tuple[Form, int]]:
    """Each form of a word that a text begins with, and its length."""
    for opening, step, following in _branches(word):
        if text.startswith(opening):
            if following.kind is Kind.FINISHED:
                yield (*form, step), len(opening)
            elif len(form) + 1 < _MOST_STEPS:
                yield from _forms(following, text, (*form, step))


@lru_cache(_WORDS_KEPT)
def _branches(word: Word) -> list[tuple[str, str, Word]]:
    """Each step that changes a word and what it makes, after what all their forms begin with."""
    return [
        (made.text[: len(made.text) - _CHANGING.get(made.kind, 2)], step, made)
        for step, made in steps(word).items()
        if made != word
    ]


def _may_end(step: str, parts: Sequence[Morpheme], stop: int) -> bool:
    """Whether Sudachi agrees, where a step's ending could also begin some other form."""
    last, following = parts[stop - 1], parts[stop : stop + 1]
    if step in ("continuative", "adverbial") and last.pos[5] != "*":
        is_bound = any(part.pos[0] == "助動詞" or part.pos[1] == "接続助詞" for part in following)
        return last.pos[5].startswith("連用形") and not is_bound
    if step == "before ございます":
        return any(part.normalised == "御座る" for part in following)
    if step in ("imperative", "written imperative"):
        return last.pos[5] == "命令形" or last.surface in ("よ", "ろ")
    if step == "ん":
        return last.pos[0] == "助動詞"
    return step not in ("in compound", "honorific")


def _is_potential(stem: Sequence[Morpheme]) -> bool:
    """Sudachi normalises 買える to 買う, and 見れる to 見る."""
    written, lemma = stem[-1].dictionary_form, stem[-1].normalised
    if lemma == "出来る":
        return len(stem) > 1
    if not stem[-1].pos[4].startswith("下一段") or written[-2:] == lemma[-2:]:
        return False
    ending = _GODAN_OF_POTENTIAL.get(written[-2:-1])
    return bool(ending) and lemma.endswith((str(ending), f"{ending}る"))


def _as_verb(reading: Reading, before: Sequence[Morpheme], after: Sequence[Morpheme]) -> Reading:
    first, *rest = reading.form
    if reading.form == ("continuative",) and after and after[0].pos[0] in ("名詞", "接尾辞"):
        is_noun = after[0].pos[4] == "*" and after[0].pos[1] != "形状詞的"
        if is_noun and "in compound" in steps(reading.word):
            return reading._replace(form=("in compound",))
    if first == "passive" and reading.word.kind in VERBS:
        own = stems(reading.word)
        if own.passive == own.potential and _means_ability(rest, before):
            return reading._replace(form=("potential", *rest))
    return reading


def _means_ability(rest: Sequence[str], before: Sequence[Morpheme]) -> bool:
    """Whether 食べられる means "can eat". With an agent, or as an event, it is "is eaten"."""
    clause = takewhile(lambda part: part.pos[1] not in ("句点", "接続助詞"), reversed(before))
    marks = [part.surface for part in clause if part.pos[0] in ("助詞", "動詞")]
    if any(step.startswith(("て", "ちゃ", "たい")) for step in rest):
        return False
    if any(step.endswith(("negative", "ず", "ん")) for step in rest):
        return marks[:2] not in (["も", "に"], ["と"])
    is_event = "past" in rest or "te" in rest or "continuative" in rest
    return not is_event and not any(mark in _AGENTS for mark in marks[:2])


def _as_adjective(reading: Reading, parts: Sequence[Morpheme]) -> Reading:
    """An い adjective has one spelling for several forms of a な adjective, and the reverse."""
    if len(reading.form) > 1:
        return reading
    (step,), stop, kind = reading.form, reading.stop, reading.word.kind
    following = parts[stop] if stop < len(parts) else None
    surface = following.surface if following else ""
    if step == PLAIN and kind not in _WITH_COPULA:
        step = _standing(parts[stop - 1], following)
    elif step in (ATTRIBUTIVE, NOMINAL) and kind is not Kind.ONAJI:
        step = NOMINAL if surface in _AFTER_NOMINAL else ATTRIBUTIVE
    elif step in (BARE, ATTRIBUTIVE) and following and following.pos[1] == "格助詞":
        if surface == "の":
            return reading._replace(form=(ATTRIBUTIVE,), stop=stop + 1)
        step = "stem"
    elif step in (BARE, ATTRIBUTIVE):
        step = _standing(parts[stop - 1], following)
        if step == PLAIN or kind is not Kind.ONAJI:
            is_free = not following or following.pos[0] in ("補助記号", "助動詞", "空白")
            is_free = is_free or step == BARE or parts[stop].pos[1] == "終助詞"
            step = BARE if is_free else "stem"
    elif step == "adverbial" and surface in ("、", "，", ",") and kind not in _WITH_COPULA:
        step = "adverbial" if kind is Kind.TARI else "continuative"
    elif step == "te" and kind in _WITH_COPULA and following:
        step = "で" if following.normalised in ("居る", "御座る", "有る", "いらっしゃる") else step
    return reading._replace(form=(step,))


def _standing(last: Morpheme, following: Morpheme | None) -> str:
    """Which form a な adjective would have in the place of a dictionary form."""
    if following is None:
        return PLAIN
    if following.surface in _AFTER_NOMINAL:
        return NOMINAL
    if {following.surface, following.dictionary_form} & _AFTER_BARE or following.pos[4] in (
        "助動詞-ダ",
        "助動詞-デス",
    ):
        return BARE
    if following.pos[1] == "読点":
        return ATTRIBUTIVE if last.pos[5].startswith("連体形") else PLAIN
    if following.pos[1] == "括弧開":
        return ATTRIBUTIVE
    is_hearsay = following.surface == "そう"
    is_grammar = following.pos[0] in ("助詞", "助動詞", "補助記号", "記号", "空白")
    return PLAIN if is_hearsay or is_grammar else ATTRIBUTIVE
