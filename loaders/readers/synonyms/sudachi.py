"""SudachiDict's synonyms.txt, whose format is in docs/synonyms.md of that project."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.loaders.readers.tally import tallied
from lexdb.storage.codes import ADJECTIVE, ADVERB, ANY_POS, NOUN, VERB
from lexdb.storage.labels import Label

_PREDICATE = "2"
_AMBIGUOUS, _NOT_IN_USE = "1", "2"
_OLD_NAME, _MISUSE = "3", "4"
_IN_LETTERS, _MISSPELLED = "1", "3"
_UNPLEASANT = "不快"


class _Entry(NamedTuple):
    """A line's fields. Any but the group and the word may be empty."""

    group: str
    inflects: str
    use: str
    lexeme: str
    name: str  # the usual one, a translation, a nickname, an old name or a misuse
    abbreviation: str
    spelling: str
    subjects: str
    word: str

    @property
    def is_usual_spelling(self) -> bool:
        return self.spelling in ("", "0")

    @property
    def word_spelled(self) -> tuple[str, ...]:
        """What all the spellings of one word have in common."""
        return self.lexeme, self.name or "0", self.abbreviation or "0"


def sudachi(path: Path, reading: Reading) -> Iterator[Group]:
    """The words of the lines with one group number are synonyms."""
    groups: dict[str, list[_Entry]] = defaultdict(list)
    size = len(_Entry._fields)
    with tallied(path, "lines", "a group number, seven fields and a word") as tally:
        for number, line in enumerate(entry_lines(path, reading.encoding), 1):
            fields = _fields(line)[:size]
            if len(fields) < size or not (fields[0].isdecimal() and fields[-1]):
                if line:
                    tally.cannot_read(f"line {number}")
            elif (entry := _Entry(*fields)).use == _NOT_IN_USE:
                tally.leave_out("marked as not in use")
            else:
                tally.use()
                groups[entry.group].append(entry)
    for entries in groups.values():
        yield from _japanese(entries) if reading.language == "ja" else [_group(entries, ANY_POS)]


def _fields(line: str) -> list[str]:
    try:
        return next(csv.reader([line]), [])
    except csv.Error:
        return []


def _group(entries: Sequence[_Entry], pos: int) -> Group:
    """An ambiguous word is offered but not looked up. An old name or a mistake is the reverse."""
    words = (e.word for e in entries if e.use != _AMBIGUOUS)
    synonyms = (
        e.word for e in entries if e.name not in (_OLD_NAME, _MISUSE) and e.spelling != _MISSPELLED
    )
    return Group(list(dict.fromkeys(words)), list(dict.fromkeys(synonyms)), pos)


def _japanese(entries: Sequence[_Entry]) -> Iterator[Group]:
    """The file tells only predicates from the rest, so the analyser settles the parts of speech.

    The forms of one lexeme, such as a word and its abbreviation, are closer than the rest of their
    group, and so are listed twice.
    """
    usual: dict[tuple[str, ...], _Entry] = {}
    words, lexemes, variants = [], defaultdict(list), defaultdict(list)
    for entry in sorted(
        entries, key=lambda e: (not e.is_usual_spelling, e.spelling == _IN_LETTERS)
    ):
        first = usual.setdefault(entry.word_spelled, entry)
        if first is entry or entry.is_usual_spelling:
            words.append(entry)
            lexemes[entry.lexeme].append(entry)
        elif entry.use != _AMBIGUOUS:
            yield Group([first.word], [], spellings=[entry.word])
            if entry.spelling not in (_IN_LETTERS, _MISSPELLED):
                variants[first.word].append(entry.word)
        if _UNPLEASANT in entry.subjects:
            yield Group([entry.word], [], senses=[{Label.OFFENSIVE: 1}])
    for some in (words, *(own for number, own in lexemes.items() if number and len(own) > 1)):
        uninflected = [entry for entry in some if entry.inflects != _PREDICATE]
        for pos in (NOUN, VERB, ADJECTIVE, ADVERB):
            group = _group(uninflected if pos in (NOUN, ADVERB) else some, pos)
            yield group._replace(variants=variants, is_tentative=True)
