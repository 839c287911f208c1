"""Bilingual dictionaries, in which English words that translate one foreign word are synonyms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.loaders.readers.tally import Tally, tallied
from lexdb.storage.codes import ADJECTIVE, ADVERB, ANY_POS, NOUN, VERB

# Both were set by eye.
_BRACKET_DEPTH = 3
_DILUTION = 0.5  # a pair weighs 1 / n to this power, where a word has n synonyms in the entry


ENGLISH_CHARACTER = re.compile("[A-Za-z0-9]")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_PLACEHOLDER = re.compile(r" (?:sb|sth|somebody|someone|something)$")
_TERM = re.compile(r"[a-z]+(?:[ -][a-z]+){0,2}")
EDICT_LABELS = re.compile(r"^(?:\([^()]*\) )+")
_EDICT_NUMBER = re.compile(r"\(\d+\) ")
_EDICT_UNFIT = re.compile(r"\((?:arch|obs|obsc|vulg|derog|X|ik|iK|oK|ok|io)\)")


def without_asides(text: str) -> str:
    """The text less what is in brackets, which may be nested up to three deep."""
    for _ in range(_BRACKET_DEPTH):
        if not _ASIDE.search(text):
            break
        text = _ASIDE.sub(" ", text)
    return " ".join(text.split())


def round_trips(translations: Sequence[str], pos: int = ANY_POS) -> Iterator[Group]:
    """The English words for one foreign word. The more there are, the less each pair says."""
    if len(translations) < 2:
        return
    by_pos: dict[int, dict[str, None]] = defaultdict(dict)
    for translation in translations:
        term = _PLACEHOLDER.sub("", without_asides(translation))
        infinitive = term.startswith("to ") and pos != ADVERB
        term = term.removeprefix("to ") if infinitive else term
        if _TERM.fullmatch(term):
            by_pos[VERB if infinitive else pos][term] = None
    for found, terms in by_pos.items():
        if len(terms) > 1:
            yield Group(list(terms), list(terms), found, (len(terms) - 1) ** -_DILUTION)


def count_entry(
    tally: Tally, place: str, translations: Sequence[str], groups: Sequence[Group]
) -> None:
    """An entry with no English in it was misread. One with a single translation was not."""
    if groups:
        tally.use()
    elif any(map(ENGLISH_CHARACTER.search, translations)):
        tally.leave_out("without two short, current English translations of one sense")
    else:
        tally.cannot_read(place)


def cedict(path: Path, reading: Reading) -> Iterator[Group]:
    with tallied(path, "entries", "a line such as 買 买 [mai3] /to buy/to purchase/") as tally:
        for number, line in enumerate(entry_lines(path, reading.encoding), 1):
            if line and not line.startswith("#"):
                translations = re.split("[/;]", line.partition("] /")[2])
                groups = list(round_trips(translations))
                count_entry(tally, f"line {number}", translations, groups)
                yield from groups


def edict(path: Path, reading: Reading) -> Iterator[Group]:
    """EDICT repeats an entry for each spelling of the Japanese word. It counts once."""
    seen: set[tuple[str, ...]] = set()
    with tallied(path, "entries", "a line such as 早い [はやい] /fast/quick/") as tally:
        for number, line in enumerate(entry_lines(path, reading.encoding or "euc_jp"), 1):
            fields = line.partition(" /")[2].split("/")
            senses = [sense for sense in _current_senses(fields) if sense[0] not in seen]
            groups: list[Group] = []
            for terms, pos in senses:
                if terms not in seen:
                    seen.add(terms)
                    groups += round_trips(terms, pos)
            if any(fields) and not senses:
                tally.leave_out("repeated, obsolete or vulgar")
            elif line:
                count_entry(tally, f"line {number}", fields, groups)
            yield from groups


def edict_senses(fields: Sequence[str]) -> list[list[str]]:
    """The fields of each sense. The first of them opens with the sense's labels."""
    senses: list[list[str]] = []
    for field in fields:
        if not senses or _EDICT_NUMBER.search(field):
            senses.append([])
        senses[-1].append(field)
    return senses


def _current_senses(fields: Sequence[str]) -> Iterator[tuple[tuple[str, ...], int]]:
    """The glosses and part of speech of each sense that is in polite, current use."""
    for sense in edict_senses(fields):
        if not _EDICT_UNFIT.search(sense[0]):
            labels = EDICT_LABELS.match(sense[0])
            terms = tuple(EDICT_LABELS.sub("", f) for f in sense if f and f != "(P)")
            yield terms, _edict_pos(labels[0] if labels else "")


def _edict_pos(labels: str) -> int:
    """Japanese parts of speech say little of the English glosses, except for these."""
    tags = labels.partition(")")[0].lstrip("(").split(",")
    if tags in (["n"], ["n", "vs"]):
        return NOUN
    if tags in (["adj-i"], ["adj-na"]):
        return ADJECTIVE
    return ANY_POS
