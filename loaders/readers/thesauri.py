"""Published thesauri."""

import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import orjson

from lexdb.codes import ADJECTIVE, ADVERB, ANY_POS, NOUN, VERB
from lexdb.errors import InputError
from lexdb.loaders.readers.files import Reading, entry_lines, lines, opened
from lexdb.loaders.readers.groups import Group

_NAMED_POS = {"noun": NOUN, "verb": VERB, "adj": ADJECTIVE, "adv": ADVERB}
_ASIDE = re.compile(r"\([^()]*\)")
_NOT_SYNONYM = re.compile(r"\((?:antonym|generic term|related term)\)", re.I)
_UNFIT_TAGS = frozenset({"obsolete", "archaic", "vulgar", "offensive", "derogatory", "slur"})
_ROGET_POS = {"N": NOUN, "V": VERB, "Adj": ADJECTIVE, "Adv": ADVERB}
_ROGET_SECTION = re.compile(r"(?<!&c\.)(?:\s|--)(N|V|Adj|Adv|Phr|Int)\.\s")
_ROGET_CROSS_REFERENCE = re.compile(r"&c\.?\s*(?:\([^)]*\))?\s*(?:\d+[a-z]?|n\.|v\.|ad[jv]\.)?")
_ROGET_MARKED = re.compile(r"\[[^\]]*\]")
_ROGET_TERM = re.compile(r"[a-z]+(?:[ -][a-z]+){0,3}")


def moby(path: Path, reading: Reading) -> Iterator[Group]:
    """A headword and its synonyms on each line, separated by commas."""
    for line in entry_lines(path, reading.encoding):
        terms = [term for term in map(str.strip, line.split(",")) if term]
        yield Group(terms[:1], terms[1:])


def roget(path: Path, reading: Reading) -> Iterator[Group]:
    """Project Gutenberg's Roget. Words between two semicolons are synonyms.

    A word with a bracketed mark is obsolete, foreign or technical, and is left out.
    """
    text = "\n".join(entry_lines(path, reading.encoding)).split("*** END OF")[0]
    text = re.sub(r"<--.*?-->|^%.*?^%", " ", text, flags=re.S | re.M)
    for entry in re.split(r"^\s*#\d+[a-z]?\.", text, flags=re.M)[1:]:
        parts = _ROGET_SECTION.split(" ".join(entry.split()))
        for label, section in zip(parts[1::2], parts[2::2], strict=True):
            if label in _ROGET_POS:
                cleaned = _ROGET_MARKED.sub("|", _ROGET_CROSS_REFERENCE.sub("", section))
                for run in re.split("[;.]", cleaned):
                    terms = [t for t in map(str.strip, run.split(",")) if _ROGET_TERM.fullmatch(t)]
                    yield Group(terms, terms, _ROGET_POS[label])


def mythes(path: Path, reading: Reading) -> Iterator[Group]:
    """LibreOffice's format. Its first line names its encoding."""
    with opened(path) as (stream, _):
        declared = (
            stream.readline(40)
            .removeprefix(BOM_UTF8)
            .split(b"\r")[0]
            .decode("ascii", "replace")
            .strip()
        )
    if not reading.encoding and not re.fullmatch(r"[\w-]+", declared, re.A):
        raise InputError(
            f"{path} does not begin with its encoding, as MyThes does. Give --encoding."
        )
    word, expected = "", 0
    rows = enumerate(entry_lines(path, reading.encoding or declared.replace("microsoft-", "")), 1)
    for number, line in islice((row for row in rows if row[1]), 1, None):
        first, *rest = (field.strip() for field in line.split("|"))
        if expected:
            expected -= 1
            terms = [_ASIDE.sub("", term).strip() for term in rest if not _NOT_SYNONYM.search(term)]
            yield Group(
                [word], list(filter(None, terms)), _NAMED_POS.get(first.strip("()"), ANY_POS)
            )
        elif len(rest) == 1 and rest[0].isdecimal():
            word, expected = first, int(rest[0])
        else:
            raise InputError(f"{path}, line {number}: expected word|count, as in MyThes. Check it.")
    if expected:
        raise InputError(f"{path} ends in the middle of {word!r}. Check that it is whole.")


def wiktextract(path: Path, reading: Reading) -> Iterator[Group]:
    """Wiktionary as JSON Lines. Only the entries in the database's language are read."""
    for number, line in enumerate(lines(path, reading.encoding), 1):
        try:
            entry = orjson.loads(line) if line.strip() else {}
            code = (entry.get("lang_code") or reading.language).strip().lower()
            if "word" in entry and code == reading.language:
                terms = [
                    unicodedata.normalize("NFC", synonym["word"])
                    for holder in (entry, *entry.get("senses", ()))
                    if _UNFIT_TAGS.isdisjoint(holder.get("tags", ()))
                    for synonym in holder.get("synonyms", ())
                    if "word" in synonym and _UNFIT_TAGS.isdisjoint(synonym.get("tags", ()))
                ]
                word, pos = (
                    unicodedata.normalize("NFC", entry["word"]),
                    _NAMED_POS.get(entry.get("pos", ""), ANY_POS),
                )
                yield Group([word], list(dict.fromkeys(terms)), pos)
        except (ValueError, TypeError, AttributeError):
            raise InputError(
                f"{path}, line {number}: expected a wiktextract entry. Check it."
            ) from None
