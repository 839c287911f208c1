"""A user's own synonyms: a table, or a Solr synonyms file."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexdb import limits
from lexdb.errors import InputError
from lexdb.loaders.readers import cells
from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.synonyms import term_columns
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.loaders.readers.tally import tallied
from lexdb.support.spreadsheet import from_text

_MANY_TERMS = 6  # a line with this many terms is suspect if most are numbers; set by eye

_SOLR_TOKEN = re.compile(r"\\(.)|(=>|,)|([^\\,=]+|.)")
_SOLR_BOOST = re.compile(r"\|\d*\.\d+$")
_LIST = re.compile(r"[,;|\r\n]")
_DISCOVERED_LIST = re.compile(r"[;|\r\n]|,(?!\d)|(?<!\d),")  # "1,3-butadiene" is one term
_NO_MARK = re.compile(r"|no?|false|0+(?:[.,]0*)?", re.I)


def _group(words: Sequence[str], synonyms: Sequence[str]) -> Group:
    """A term is found in any letter case, and offered as it was written."""
    heads, offered = (
        [t for term in side if (t := " ".join(unicodedata.normalize("NFC", term).split()))]
        for side in (words, synonyms)
    )
    return Group(list(dict.fromkeys(word.lower() for word in heads)), list(dict.fromkeys(offered)))


def solr(path: Path, reading: Reading) -> Iterator[Group]:
    """`a, b, c` are all equivalent, and `a, b => c` goes one way. A backslash escapes."""
    with tallied(path, "lines", "terms with commas or => between them") as tally:
        for number, line in enumerate(entry_lines(path, reading.encoding), 1):
            if not line.strip(" \t,") or line.lstrip().startswith("#"):
                continue
            if line.count(",") > limits.ROW_PAIRS:
                raise InputError(
                    f"{path}, line {number}, is over the limit of {limits.ROW_PAIRS:,} pairs "
                    "for one row. Split it."
                )
            sides = _solr_sides(line)
            if len(sides) > 2:
                raise InputError(f"{path}, line {number}: a rule has at most one =>. Check it.")
            if all(sides) and _is_rule([term for side in sides for term in side]):
                tally.use()
                yield _group(sides[0], sides[-1])
            else:
                tally.cannot_read(f"line {number}")


def _solr_sides(line: str) -> list[list[str]]:
    """The terms on each side of =>, less a boost such as the end of `big cat|0.8`."""
    sides: list[list[list[str]]] = [[[]]]
    for escaped, separator, plain in _SOLR_TOKEN.findall(line):
        if separator == "=>":
            sides.append([[]])
        elif separator:
            sides[-1].append([])
        else:
            sides[-1][-1].append(escaped or plain)
    return [
        [term for pieces in side if (term := _SOLR_BOOST.sub("", "".join(pieces).strip()))]
        for side in sides
    ]


def _is_rule(terms: Sequence[str]) -> bool:
    """A tab inside a term, or many terms that are mostly numbers, mark a row of another format."""
    if len(terms) < 2 or any("\t" in term for term in terms):
        return False
    return len(terms) < _MANY_TERMS or 2 * sum(map(str.isdecimal, terms)) <= len(terms)


def table(path: Path, reading: Reading) -> Iterator[Group]:
    """A row's term and synonyms stand for each other. A cell may list synonyms, with , ; or |.

    The table that `lexdb discover` writes has a row for each direction, so its rows go one way.
    """
    shape = term_columns.find(path, reading)
    is_discovered, wrong = shape.is_discovered, shape.wrong
    separator = _DISCOVERED_LIST if is_discovered else _LIST
    with tallied(path, "rows", "a term and its synonym") as tally:
        for number, row in cells.rows(path, reading, shape.delimiter):
            # A snippet may begin as a comment does.
            may_be_comment = not is_discovered or len(row) == 1
            if (may_be_comment and term_columns.is_comment(row)) or row == shape.header:
                continue
            if number < shape.start:
                if len(row) > 1 or not shape.header:
                    tally.leave_out("above the table")
                continue
            if shape.width and len(row) > shape.width:
                raise InputError(
                    f"{path}, line {number}: expected a term and its synonym, but there are "
                    f"{len(row)} cells. Put a list of synonyms in quotes, or give --format solr."
                )
            words = [_cell(row, shape.term)]
            synonyms = [term for at in shape.synonyms for term in separator.split(_cell(row, at))]
            group = _group(words, synonyms)
            if group.words and group.synonyms:
                tally.use()
                if wrong is not None and not _NO_MARK.fullmatch(_cell(row, wrong)):
                    yield group._replace(is_wrong=True)
                    continue
                yield group
                if not is_discovered:
                    yield _group(synonyms, words)
            elif is_discovered and not group.synonyms and len(row) > 1:
                continue
            elif group.words and shape.header and not term_columns.has_delimiter(words[0]):
                tally.leave_out("with no synonym")
            else:
                tally.cannot_read(f"line {number}")


def _cell(row: Sequence[str], column: int) -> str:
    return from_text(row[column]) if column < len(row) else ""
