"""Published thesauri."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexdb.codes import ADJECTIVE, ADVERB, NOUN, VERB
from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.groups import Group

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
