"""WordNet Prolog, which search engines take besides Solr's files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.loaders.readers.tally import tallied
from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB

_SENSE = re.compile(
    r"s\(\s*(\d+)\s*,\s*\d+\s*,\s*'((?:[^'\\]|''|\\.)+)'\s*,\s*'?([nvasr])'?[\d\s,]*\)\s*\."
)
_POS = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "s": ADJECTIVE, "r": ADVERB}
_ESCAPE = re.compile(r"'(')|\\(.)")
_POSITION = re.compile(r"\((?:a|p|ip)\)$")


def prolog(path: Path, reading: Reading) -> Iterator[Group]:
    """WordNet's wn_s.pl. The words of the facts with one synset number are synonyms."""
    synsets: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    with tallied(path, "lines", "a fact such as s(100000001,1,'sofa',n,1,0)") as tally:
        for number, line in enumerate(map(str.strip, entry_lines(path, reading.encoding)), 1):
            if sense := _SENSE.match(line):
                tally.use()
                word = _POSITION.sub("", _ESCAPE.sub(r"\1\2", sense[2])).replace("_", " ")
                synsets[sense[1], _POS[sense[3]]][word] = None
            elif line and not line.startswith(("%", ":-", "#")):
                tally.cannot_read(f"line {number}")
    for (_, pos), words in synsets.items():
        yield Group(list(words), list(words), pos)
