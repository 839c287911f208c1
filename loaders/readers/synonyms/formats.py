"""The formats of thesauri and dictionaries, and how to tell which one a file is in.

To add a format, write a function that yields `Group`s, and add an entry to `FORMATS`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.loaders.readers.files import Reading, lines, plain_name
from lexdb.loaders.readers.synonyms import (
    dictionaries,
    edict_japanese,
    freedict,
    search_engines,
    sudachi,
    term_columns,
    terms,
    thesauri,
    twsi,
    wiktionary,
)
from lexdb.loaders.readers.synonyms.groups import Group


class Format(NamedTuple):
    """How to read a format, what to record of its source, and how to recognise it."""

    read: Callable[[Path, Reading], Iterator[Group]]
    kind: str  # of the source: "dictionary", "thesaurus", or "terms" for a user's own synonyms
    name: str | None = None  # of the source, where the format is that of one published work
    licence: str = "unknown"
    credit: str = ""
    suffixes: tuple[str, ...] = ()
    in_file_name: tuple[str, ...] = ()  # any of these in a file's name suggests the format
    line: str | None = None  # for a thesaurus, a pattern that most of its opening lines match


# Each key is what the user gives as --format.
FORMATS = {
    "moby": Format(
        thesauri.moby,
        "thesaurus",
        name="moby",
        licence="Public domain",
        credit="Moby Thesaurus II, by Grady Ward",
        in_file_name=("moby", "mthesaur"),
    ),
    "roget": Format(
        thesauri.roget,
        "thesaurus",
        name="roget",
        licence="Public domain",
        credit="Roget's Thesaurus (1911)",
    ),
    "mythes": Format(thesauri.mythes, "thesaurus", suffixes=(".dat",)),
    "wiktextract": Format(
        wiktionary.wiktextract,
        "thesaurus",
        licence="CC BY-SA 4.0",
        credit="Wiktionary contributors",
        suffixes=(".jsonl", ".json"),
        line=r'\{\s*"',
    ),
    "twsi": Format(
        twsi.twsi,
        "thesaurus",
        name="twsi",
        licence="CC BY-SA 3.0",
        credit="TWSI 2, by Chris Biemann and crowd workers",
        line=twsi.LINE,
    ),
    "prolog": Format(search_engines.prolog, "thesaurus", line=r"s\(\s*\d+\s*,"),
    "sudachi": Format(sudachi.sudachi, "thesaurus", line=r"\d{6},(?:[\d/]*,){6}"),
    "solr": Format(terms.solr, "terms"),
    "table": Format(terms.table, "terms", suffixes=(".csv", ".tsv")),
    "cedict": Format(
        dictionaries.cedict,
        "dictionary",
        name="cedict",
        licence="CC BY-SA 4.0",
        credit="CC-CEDICT, published by MDBG",
        in_file_name=("cedict",),
    ),
    "edict": Format(
        edict_japanese.edict_in_any_language,
        "dictionary",
        name="edict",
        licence="CC BY-SA 3.0",
        credit="EDICT, by the Electronic Dictionary Research and Development Group",
        in_file_name=("edict",),
    ),
    "freedict": Format(
        freedict.freedict, "dictionary", credit="The FreeDict project", suffixes=(".dict",)
    ),
}

# Files that open like these are refused, since their commas would let them pass for Solr files.
_FOREIGN = {
    r"<[?!]|<\w[^<>]*>\s*(?:<|$)": "XML or HTML. If it is WN-LMF, run: lexdb load wordnet",
    r"[a-z]+\(\d{9},": "a WordNet Prolog file that has no synonyms. Load wn_s.pl.",
    r"\S+ \S+ \[[^\]]*\] /": "CC-CEDICT. Run: lexdb load dictionary --format cedict",
    r'[\[{]\s*(?:$|["\[{])': "JSON. Save it as a table of terms and their synonyms.",
}
_OTHER_DELIMITER = re.compile(r"[^,]*(?:;|\|(?!\d*\.\d))|.*[^\s,] *\t\s*[^\s,]")

# These were all set by eye.
_OPENING_LINES = 40  # how many lines are looked at to tell a format
_LINE_START = 5000  # how many characters of each are looked at
_MOBY_COMMAS = 15  # an average line of Moby has more commas than this


def choose_format(kind: str, path: Path, reading: Reading) -> Format:
    """The format that the user named, or else the one that the file seems to be in.

    `kind` is what the user asked to load: a "thesaurus" or a "dictionary".
    """
    is_dictionary = kind == "dictionary"
    known = {
        name: entry
        for name, entry in FORMATS.items()
        if (entry.kind == "dictionary") == is_dictionary
    }
    name = reading.format or (
        _of_dictionary(path, known) if is_dictionary else _of_thesaurus(path, reading, known)
    )
    if name is None:
        raise InputError(f"Cannot tell what {path} is. Give --format {'|'.join(known)}.")
    if name not in known:
        raise InputError(f"Unknown {kind} format {name!r}. Give --format {'|'.join(known)}.")
    return known[name]


def _by_suffix(path: Path, known: Mapping[str, Format]) -> str | None:
    suffix = plain_name(path).suffix
    return next((name for name, entry in known.items() if suffix in entry.suffixes), None)


def _by_file_name(path: Path, known: Mapping[str, Format]) -> str | None:
    file_name = plain_name(path).name
    return next(
        (name for name, entry in known.items() for part in entry.in_file_name if part in file_name),
        None,
    )


def _of_thesaurus(path: Path, reading: Reading, known: Mapping[str, Format]) -> str:
    """The surest signs are tried first: the suffix, the lines' pattern, and then the name."""
    found = _by_suffix(path, known)
    # TWSI is published with the suffix of a table.
    if found == "table" and not reading.columns and _mostly(twsi.LINE, _opening(path, reading)):
        return "twsi"
    if found or reading.columns:
        return found or "table"
    opening = _opening(path, reading)
    for name, entry in known.items():
        if entry.line and _mostly(entry.line, opening):
            return name
    if any("=>" in line for line in opening):
        return "solr"
    for pattern, what in _FOREIGN.items():
        if opening and re.match(pattern, opening[0]):
            raise InputError(f"{path} looks like {what}")
    if "roget" in plain_name(path).name or re.search("Roget['’]s Thesaurus", "\n".join(opening)):
        return "roget"
    return _by_file_name(path, known) or _by_shape(opening, reading)


def _opening(path: Path, reading: Reading) -> list[str]:
    """Comments are ignored, because those of an exported file name the thesauri it came from."""
    stripped = (line[:_LINE_START].strip() for line in lines(path, reading.encoding))
    return list(islice((s for s in stripped if s and s[0] not in "#%"), _OPENING_LINES))


def _by_shape(opening: Sequence[str], reading: Reading) -> str:
    """Choose among the formats whose lines are no more than words with delimiters between them."""
    if re.match(r"[\w-]+\n[^|\n]+\|\d+\n.*\|", "\n".join(opening[:3])):
        return "mythes"
    if reading.delimiter or _is_table(opening):
        return "table"
    text = "".join(opening)  # Moby has many long lines, and no space after its commas.
    is_moby = len(opening) == _OPENING_LINES and text.count(",") > _MOBY_COMMAS * len(opening)
    return "moby" if is_moby and ", " not in text else "solr"


def _mostly(pattern: str | re.Pattern[str], opening: Sequence[str]) -> bool:
    return 2 * sum(bool(re.match(pattern, line)) for line in opening) > len(opening)


def _is_table(opening: Sequence[str]) -> bool:
    """Whether the lines have what a Solr file does not: a header, quotes or another delimiter."""
    rows = [line for line in opening if term_columns.has_delimiter(line)]
    if not rows or _mostly(_OTHER_DELIMITER, rows) or _mostly(r'(?:.*,\s*)?"[^"]*"(?:,|$)', rows):
        return True
    first = [cell.strip() for cell in rows[0].split(",")]
    # "word, term, synonym" is more likely a Solr rule than a header.
    return bool(term_columns.header_columns(first)) and (len(first) == 2 or ", " not in rows[0])


def _of_dictionary(path: Path, known: Mapping[str, Format]) -> str | None:
    if found := _by_suffix(path, known):
        return found
    if "freedict" in plain_name(path).name:
        raise InputError(f"{path} is not the text of a FreeDict dictionary. Give its .dict.dz.")
    return _by_file_name(path, known)
