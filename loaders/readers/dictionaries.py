"""Bilingual dictionaries. English words that translate one foreign word are a round trip apart."""

import re
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexdb import limits
from lexdb.codes import ADJECTIVE, ADVERB, ANY_POS, NOUN, VERB
from lexdb.errors import InputError
from lexdb.loaders.readers.files import Reading, entry_lines, opened, over_limit
from lexdb.loaders.readers.groups import Group

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
_PLACEHOLDER = re.compile(r" (?:sb|sth|somebody|someone|something)$")
_TERM = re.compile(r"[a-z]+(?:[ -][a-z]+){0,2}")
_EDICT_LABELS = re.compile(r"^(?:\([^()]*\) )+")
_EDICT_UNFIT = re.compile(r"\((?:arch|obs|obsc|vulg|derog|X|ik|iK|oK|ok|io)\)")
_FREEDICT_POS = {"n": NOUN, "v": VERB, "adj": ADJECTIVE, "adv": ADVERB}
_BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def round_trips(translations: Iterable[str], pos: int = ANY_POS) -> Iterator[Group]:
    """The English words for one foreign word. The more there are, the less each pair says."""
    by_pos: dict[int, dict[str, None]] = defaultdict(dict)
    for translation in translations:
        term = _PLACEHOLDER.sub("", " ".join(_ASIDE.sub(" ", translation).split()))
        infinitive = term.startswith("to ") and pos != ADVERB
        term = term.removeprefix("to ") if infinitive else term
        if _TERM.fullmatch(term):
            by_pos[VERB if infinitive else pos][term] = None
    for found, terms in by_pos.items():
        if len(terms) > 1:
            yield Group(list(terms), list(terms), found, (len(terms) - 1) ** -0.5)


def cedict(path: Path, reading: Reading) -> Iterator[Group]:
    for line in entry_lines(path, reading.encoding):
        if not line.startswith("#"):
            yield from round_trips(re.split("[/;]", line.partition("] /")[2]))


def edict(path: Path, reading: Reading) -> Iterator[Group]:
    """EDICT repeats an entry for each spelling of the Japanese word. It counts once."""
    seen: set[tuple[str, ...]] = set()
    for line in entry_lines(path, reading.encoding or "euc_jp"):
        senses: list[list[str]] = []
        for field in line.partition(" /")[2].split("/"):
            if not senses or re.search(r"\(\d+\) ", field):
                senses.append([])
            senses[-1].append(field)
        for sense in senses:
            labels = _EDICT_LABELS.match(sense[0])
            terms = tuple(_EDICT_LABELS.sub("", f) for f in sense if f and f != "(P)")
            if terms not in seen and not _EDICT_UNFIT.search(sense[0]):
                seen.add(terms)
                yield from round_trips(terms, _edict_pos(labels[0] if labels else ""))


def _edict_pos(labels: str) -> int:
    """Japanese parts of speech say little of the English glosses, except for these."""
    tags = labels.partition(")")[0].lstrip("(").split(",")
    if tags in (["n"], ["n", "vs"]):
        return NOUN
    if tags in (["adj-i"], ["adj-na"]):
        return ADJECTIVE
    return ANY_POS


def freedict(path: Path, reading: Reading) -> Iterator[Group]:
    """A FreeDict pair in dictd form. Its name says which side is English: eng-fin or fin-eng."""
    if "eng" not in re.split(r"[-_.]", path.name):
        raise InputError(f"Cannot tell which side of {path} is English. Name it like fin-eng.dict.")
    from_english = re.search(r"(?:^|[-_])eng-", path.name)
    english: dict[tuple[str, int], list[str]] = defaultdict(list)
    for entry in _dictd_entries(path, reading):
        head, *body = entry.strip().split("\n")
        label = re.search(r"<(\w+)", head)
        pos = _FREEDICT_POS.get(label[1], ANY_POS) if label else ANY_POS
        numbered = [line for line in body if re.match(r"\d+\. ", line)]
        for line in numbered or body[:1]:
            terms = re.split("[,;] ", re.sub(r"^\d+\. | \d+\.$", "", line))
            if from_english:
                for term in terms:
                    english[term.replace("\u0301", ""), pos].append(re.split(" [/<]", head)[0])
            else:
                yield from round_trips(terms, pos)
    for (_, pos), terms in english.items():
        yield from round_trips(terms, pos)


def _dictd_entries(path: Path, reading: Reading) -> Iterator[str]:
    """The index gives each entry's offset and length as base-64 numbers."""
    index = path.with_name(re.sub(r"\.dict(\.\w+)?$", "", path.name) + ".index")
    with opened(path) as (stream, _):
        data = stream.read(limits.DICTIONARY_CHARACTERS + 1)
    if len(data) > limits.DICTIONARY_CHARACTERS:
        raise over_limit(str(path), limits.DICTIONARY_CHARACTERS)
    try:
        places = {
            (_base64(fields[1]), _base64(fields[2]))
            for fields in (
                line.split("\t") for line in entry_lines(index, reading.encoding) if line
            )
            if not fields[0].replace("-", "").startswith("00database")
        }
        for start, length in sorted(places):
            yield data[start : start + length].decode(reading.encoding or "utf-8")
    except (IndexError, ValueError) as error:
        raise InputError(f"{index} is not the dictd index of {path}. Check both files.") from error


def _base64(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * 64 + _BASE64.index(digit)
    return number
