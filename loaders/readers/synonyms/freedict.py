"""FreeDict's bilingual dictionaries, in the form that dictd serves."""

import re
import string
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexdb import limits
from lexdb.errors import InputError
from lexdb.loaders.readers.files import Reading, entry_lines, opened, over_limit
from lexdb.loaders.readers.synonyms.dictionaries import (
    ENGLISH_CHARACTER,
    count_entry,
    round_trips,
    without_asides,
)
from lexdb.loaders.readers.synonyms.groups import Group, Meaning
from lexdb.loaders.readers.synonyms.wiktionary import labelled
from lexdb.loaders.readers.tally import tallied
from lexdb.storage.codes import ADJECTIVE, ADVERB, ANY_POS, NOUN, VERB
from lexdb.storage.labels import Label

_HEADWORD_SHOWN = 40  # characters of a headword that an error quotes; set by eye

_POS = {"n": NOUN, "v": VERB, "adj": ADJECTIVE, "adv": ADVERB}
_BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_NUMBER = re.compile(r"\d+\.(?: |$)")
_NUMBER_AT_EITHER_END = re.compile(r"^\d+\.(?: |$)| \d+\.$")
_SEPARATOR = re.compile("[,;] ")
_PROPER_NOUN = "<pn>"
# WikDict may open a gloss with its labels, as in "(computing) a file" and "slang, US: a dollar".
_LABEL = r"(?!(?:to|an?|the) )[A-Za-z-]+(?: [A-Za-z-]+){0,2}"
_LABELS = rf"{_LABEL}(?:, {_LABEL}){{0,4}}"
_LABELLED_GLOSS = re.compile(rf"(?:\(({_LABELS})\):?|({_LABELS}):) +(.+)")

# A dictionary made from JMdict has parts of speech on lines of their own. Japanese ones say little
# of the English glosses, except for these.
_COMMON_NOUN = "(noun (common) (futsuumeishi))"
_JMDICT_POS = {
    (_COMMON_NOUN,): NOUN,
    (_COMMON_NOUN, "(noun or participle which takes the aux. verb suru)"): NOUN,
    ("(adjective (keiyoushi))",): ADJECTIVE,
    ("(adjectival nouns or quasi-adjectives (keiyodoshi))",): ADJECTIVE,
}
# It also runs its last note into the glosses with no space, so each note has to be known.
_UNFIT_NOTES = (
    "archaism|obscure term|obsolete term|derogatory|sensitive|vulgar expression or word"
    r"|rude or X-rated term(?: \([^)]*\))?"
)
_JMDICT_NOTE = re.compile(
    rf"Note: (?:({_UNFIT_NOTES})|word usually written using kan(?:a|ji) alone|yojijukugo"
    "|abbreviation|onomatopoeic or mimetic word|colloquialism|idiomatic expression|proverb"
    r"|(?:honorific or respectful|polite|humble) \(\w+\) language|(?:manga |male )?slang"
    "|(?:familiar|children's|(?:fe)?male term or) language|(?:jocular, humorous|poetical) term)"
)


class _Sense(NamedTuple):
    translations: list[str]
    labels: tuple[str, ...]
    unfit: bool
    glosses: Sequence[str] = ()


def freedict(path: Path, reading: Reading) -> Iterator[Group]:
    """The file's name says which side is English: eng-fin or fin-eng."""
    if "eng" not in re.split(r"[-_.]", path.name):
        raise InputError(f"Cannot tell which side of {path} is English. Name it like fin-eng.dict.")
    from_english = re.search(r"(?:^|[-_])eng-", path.name)
    english: dict[tuple[str, int], list[str]] = defaultdict(list)
    entries: list[tuple[str, list[tuple[_Sense, int]]]] = []
    with tallied(path, "entries", "a headword and its translations, one side in English") as tally:
        for entry in _dictd_entries(path, reading):
            head, *body = entry.strip().split("\n")
            headword = re.split(" [/<]", head)[0]
            place = repr(headword[:_HEADWORD_SHOWN])
            senses = list(_senses(body))
            fit = [
                (s, pos)
                for s, pos in zip(senses, _parts_of_speech(head, senses), strict=True)
                if not s.unfit
            ]
            translations = [term for sense in senses for term in sense.translations]
            if not from_english:
                groups = [group for s, pos in fit for group in round_trips(s.translations, pos)]
                count_entry(tally, place, translations, groups)
                yield from groups
            elif translations and ENGLISH_CHARACTER.search(headword):
                tally.use()
                for sense, pos in fit:
                    for term in sense.translations:
                        english[_unstressed(term), pos].append(headword)
                if _PROPER_NOUN not in head:
                    entries.append((headword, fit))
            else:
                tally.cannot_read(place)
    sharing = {key: list(round_trips(terms, key[1])) for key, terms in english.items()}
    for groups in sharing.values():
        yield from groups
    for headword, fit in entries:
        yield from _with_meanings(headword, fit, sharing)


def _unstressed(term: str) -> str:
    return term.replace("\u0301", "")


def _with_meanings(
    headword: str,
    senses: Sequence[tuple[_Sense, int]],
    sharing: Mapping[tuple[str, int], Sequence[Group]],
) -> Iterator[Group]:
    """`sharing` has the English words that share each translation and part of speech."""
    meanings: dict[int, list[Meaning]] = defaultdict(list)
    for sense, pos in senses:
        synonyms: dict[str, float] = {}
        for translation in dict.fromkeys(map(_unstressed, sense.translations)):
            for group in sharing[translation, pos]:
                for term in group.words if headword in group.words else ():
                    if term != headword:
                        synonyms[term] = synonyms.get(term, 0) + group.weight
        if synonyms or sense.glosses:
            meanings[pos].append(_meaning(sense.glosses, synonyms))
    for pos, found in meanings.items():
        yield Group([headword], [], pos, meanings=found)


def _meaning(glosses: Sequence[str], synonyms: Mapping[str, float]) -> Meaning:
    """A label that only some of the glosses have is given that much less firmly."""
    parts = [_glossed(gloss) for gloss in glosses]
    labels: dict[Label, float] = defaultdict(float)
    for part in parts:
        for label, firmness in part.labels.items():
            labels[label] += firmness
    return Meaning(
        "; ".join(dict.fromkeys(part.gloss for part in parts)),
        synonyms=synonyms,
        labels={label: total / len(parts) for label, total in labels.items()},
        topics=tuple(dict.fromkeys(topic for part in parts for topic in part.topics)),
        is_marginal=bool(parts) and all(part.is_marginal for part in parts),
    )


def _glossed(gloss: str) -> Meaning:
    if found := _LABELLED_GLOSS.fullmatch(gloss):
        return labelled(tuple((found[1] or found[2]).split(", ")))._replace(gloss=found[3])
    return Meaning(gloss)


def _senses(body: Sequence[str]) -> Iterator[_Sense]:
    starts = [i for i, line in enumerate(body) if _NUMBER.match(line)] or [0]
    for start, end in zip(starts, [*starts[1:], len(body)], strict=True):
        yield _sense(body[start:end])


def _sense(lines: Sequence[str]) -> _Sense:
    """The translations are on the first line that is not a label or a note."""
    labels: list[str] = []
    unfit = False
    for place, written in enumerate(lines):
        line = _NUMBER_AT_EITHER_END.sub("", written.rstrip()).strip()
        if note := _JMDICT_NOTE.match(line):
            line, unfit = line[note.end() :], unfit or bool(note[1])
        elif line.startswith("Note:"):
            continue
        if without_asides(line).strip(", "):
            return _Sense(_split(line), tuple(labels), unfit, _glosses(lines, place))
        if line.startswith("(") and line.isascii() and not note:
            labels.append(line)
    return _Sense([], tuple(labels), unfit)


def _glosses(lines: Sequence[str], translated: int) -> list[str]:
    """The lines below the translations. Those that are indented are numbers, notes or examples.

    Translations that are all wiki links pass for an aside, but the glosses still follow them.
    """
    below = lines[1 if "[[" in lines[0] else translated + 1 :]
    return [line.strip() for line in below if line[:1].strip() and not line.startswith("Note:")]


def _split(line: str) -> list[str]:
    """Cut a list at its commas and semicolons, but not at those inside an aside."""
    terms: list[str] = []
    depth = 0
    for part in _SEPARATOR.split(line):
        if depth > 0:
            terms[-1] += f", {part}"
        else:
            terms.append(part)
        depth = max(depth + part.count("(") - part.count(")"), 0)
    return terms


def _parts_of_speech(head: str, senses: Sequence[_Sense]) -> Iterator[int]:
    """Each sense's part of speech: the headword's, or else the last that a label gave."""
    stated = re.search(r"<(\w+)", head)
    pos = _POS.get(stated[1], ANY_POS) if stated else ANY_POS
    for sense in senses:
        if sense.labels and not stated:
            pos = _JMDICT_POS.get(sense.labels, ANY_POS)
        yield pos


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
            if start and data[start - 1 : start] != b"\n":
                raise InputError(
                    f"{index} points into the middle of a line of {path}, as it would if that "
                    "had been edited or given other line endings. Use both as they were published."
                )
            yield data[start : start + length].decode(reading.encoding or "utf-8")
    except (IndexError, ValueError) as error:
        raise InputError(f"{index} is not the dictd index of {path}. Check both files.") from error


def _base64(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(_BASE64) + _BASE64.index(digit)
    return number
