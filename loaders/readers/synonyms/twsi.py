"""The sense inventory of TWSI 2: the substitutes that crowd workers gave for senses of nouns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.synonyms.groups import Group, Meaning
from lexdb.loaders.readers.tally import tallied
from lexdb.storage.codes import NOUN

LINE = r'[^\t]+\t[ "]*\d+[ "]*\t[^\t:]+: ?\d+ *(?:,|"?$)'  # how a line begins

_COUNT_PER_WEIGHT = 10  # a substitute that was given this often weighs 1; set by eye

_COUNTED = re.compile(r"([^:\t]+): ?(\d{1,9}) *(?:,|$)")
_LIST = re.compile(rf"(?:{_COUNTED.pattern})+")


def twsi(path: Path, reading: Reading) -> Iterator[Group]:
    """Each line has a noun, the number of one of its senses, and that sense's substitutes."""
    senses: defaultdict[str, defaultdict[int, Counter[str]]] = defaultdict(
        lambda: defaultdict(Counter)
    )
    expected = "a word, a sense number and substitutes such as skill:19, with tabs between them"
    with tallied(path, "senses", expected) as tally:
        for number, line in enumerate(entry_lines(path, reading.encoding), 1):
            fields = [" ".join(field.split()).strip(' "') for field in line.split("\t")]
            match fields:
                case [word, sense, listed] if (
                    word and re.fullmatch(r"\d{1,9}", sense) and _LIST.fullmatch(listed)
                ):
                    if counts := _counts(word, listed):
                        tally.use()
                        senses[word][int(sense)].update(counts)
                    else:
                        tally.leave_out("with no substitute")
                case _ if any(fields):
                    tally.cannot_read(f"line {number}")
    for word, numbered in senses.items():
        yield from _groups(word, numbered)


def _counts(word: str, listed: str) -> Counter[str]:
    counts = Counter[str]()
    for written, count in _COUNTED.findall(listed):
        if (term := written.strip()) not in ("", word):
            counts[term] += int(count)
    return +counts


def _groups(word: str, senses: Mapping[int, Counter[str]]) -> Iterator[Group]:
    """The word's meanings, and then a pair for each substitute of any of them."""
    ordered = [senses[number] for number in sorted(senses)]
    yield Group([word], [], NOUN, meanings=[Meaning(synonyms=dict(each)) for each in ordered])
    for term, count in sum(ordered, Counter[str]()).items():
        yield Group([word], [term], NOUN, count / _COUNT_PER_WEIGHT)
