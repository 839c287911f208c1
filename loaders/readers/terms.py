"""A user's own synonyms: a two-column table, or a Solr synonyms file."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexdb.errors import InputError
from lexdb.loaders.readers import cells
from lexdb.loaders.readers.files import Reading, entry_lines, plain_name
from lexdb.loaders.readers.groups import Group

_WORD_NAMES = ("word", "term", "headword", "word1", "term1", "lemma", "from", "source")
_SYNONYM_NAMES = (
    "synonym",
    "synonyms",
    "word2",
    "term2",
    "substitute",
    "replacement",
    "alternative",
    "alias",
    "to",
    "target",
)
_SOLR_TOKEN = re.compile(r"\\(.)|(=>|,)|(.)")


def _group(words: Sequence[str], synonyms: Sequence[str]) -> Group:
    """A term is found in any letter case, and offered as it was written."""
    heads, offered = (
        [t for term in side if (t := " ".join(unicodedata.normalize("NFC", term).split()))]
        for side in (words, synonyms)
    )
    return Group(list(dict.fromkeys(word.lower() for word in heads)), list(dict.fromkeys(offered)))


def solr(path: Path, reading: Reading) -> Iterator[Group]:
    """`a, b, c` are all equivalent, and `a, b => c` goes one way. A backslash escapes."""
    for number, line in enumerate(entry_lines(path, reading.encoding), 1):
        if not line.lstrip().startswith("#"):
            sides: list[list[list[str]]] = [[[]]]
            for escaped, separator, plain in _SOLR_TOKEN.findall(line):
                if separator == "=>":
                    sides.append([[]])
                elif separator:
                    sides[-1].append([])
                else:
                    sides[-1][-1].append(escaped or plain)
            if len(sides) > 2:
                raise InputError(f"{path}, line {number}: a rule has at most one =>. Check it.")
            yield _group(*(list(map("".join, sides[i])) for i in (0, -1)))


def table(path: Path, reading: Reading) -> Iterator[Group]:
    """Each row's two terms stand for each other. A cell may list several, with , ; or |."""
    usual = "\t" if plain_name(path).suffix == ".tsv" else ","
    openings = {d: cells.opening(path, reading, d) for d in cells.delimiters(reading, usual)}
    delimiter = max(openings, key=lambda d: sum(len(row) > 1 for _, row in openings[d]))
    after, first, second, width = _columns(path, reading, openings[delimiter])
    for number, row in cells.rows(path, reading, delimiter):
        if number > after:
            if not max(first, second) < len(row) <= width or not (row[first] and row[second]):
                raise InputError(
                    f"{path}, line {number}: expected a term and its synonym. Check it."
                )
            words, synonyms = [row[first]], re.split("[,;|]", row[second])
            yield _group(words, synonyms)
            yield _group(synonyms, words)


def _columns(
    path: Path, reading: Reading, opening: list[tuple[int, list[str]]]
) -> tuple[int, int, int, int]:
    """The last line before the data, the two columns, and the most cells that a row may have."""
    given = [name.strip() for name in reading.columns.split(",")] if reading.columns else []
    if len(given) not in (0, 2):
        raise InputError("Give --columns as two names, or two numbers from 1: 1,2")
    numbered = [int(name) - 1 for name in given if name.isdecimal() and int(name)]
    names = (
        ([given[0]], [given[1]]) if given and len(numbered) < 2 else (_WORD_NAMES, _SYNONYM_NAMES)
    )
    for number, row in opening:
        first, second = (
            cells.find_column(row, choices) if len(set(row)) == len(row) else None
            for choices in names
        )
        if (
            first is not None
            and second is not None
            and (
                given
                or row is next(r for _, r in opening if len(r) > 1)
                or row[second].lower().startswith("syn")
            )
        ):
            return (
                (number, numbered[0], numbered[1], len(row))
                if len(numbered) == 2
                else (number, first, second, len(row))
            )
    title = next((number - 1 for number, row in opening if len(row) > 1), 0)
    if len(numbered) == 2:
        return title, numbered[0], numbered[1], 10_000
    if given or max((len(row) for _, row in opening), default=0) != 2:
        raise InputError(
            f"Cannot tell which two columns of {path} hold the terms. Name them with --columns."
        )
    return title, 0, 1, 2
