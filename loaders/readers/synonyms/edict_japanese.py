"""EDICT for a Japanese database: each entry with its spellings, labels and English glosses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexdb.loaders.readers.files import Reading, entry_lines
from lexdb.loaders.readers.synonyms.dictionaries import (
    EDICT_LABELS,
    edict,
    edict_senses,
    without_asides,
)
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.loaders.readers.tally import tallied
from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB
from lexdb.storage.labels import Label

# These were set by reading the synonyms that they give.
_UNCOMMON = 0.55  # what an entry counts for if EDICT does not mark it as common
_SENSE_DECAY, _GLOSS_DECAY = 0.8, 0.5  # the nth sense, or gloss of a sense, has 1 / n to this power
_NARROWED = 0.5  # a gloss with an aside means less than its bare words do
_MARKED = 0.5  # a sense that belongs to one style or dialect

_LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)")
_COMMON = "(P)/"
_ODD_SPELLING = re.compile(r"^(?:\((?:(?:iK|ik|oK|ok|io|ateji|gikun),?)+\) )+")
_TAG = re.compile(r"[^(), ]+")
_POS = {
    NOUN: re.compile("n|n-adv|n-t|pn"),
    VERB: re.compile(r"v[15].*|vk|vz|vs|vs-[is]"),
    ADJECTIVE: re.compile("adj-(?:i|ix|na)"),
    ADVERB: re.compile("adv|adv-to|n-adv"),
}
_LABELS = {
    "vt": Label.TRANSITIVE,
    "vi": Label.INTRANSITIVE,
    "arch": Label.OBSOLETE,
    "obs": Label.OBSOLETE,
    "derog": Label.DEROGATORY,
    "vulg": Label.OFFENSIVE,
    "X": Label.OFFENSIVE,
    "sens": Label.OFFENSIVE,
}
_UNFIT = frozenset(["arch", "obs", "obsc", "derog", "vulg", "X", "sens"])
_STYLES = frozenset(["sl", "net-sl", "m-sl", "chn", "joc", "poet", "dated", "hum", "hon", "ksb:"])
_OPENING = re.compile(r"^(?:to|an?|the) ")
_ENDINGS = {
    VERB: re.compile(r"(?<=\w{2})(?:at(?:ion|ing|e)|ion|ing|e?ment|(?<=\w{5})[ae]nce|al|ure|e)\b"),
    ADJECTIVE: re.compile(r"(?<=\w{3})(?:[ei]?ness|ity|ety|ous|ful|(?<=[ae]n)(?:ce|t)|y|e)\b"),
}
_DOUBLED = re.compile(r"(\w)\1\b")


class _Line(NamedTuple):
    written: str
    reading: str
    is_common: bool
    is_odd: bool  # an irregular or outdated spelling


def edict_in_any_language(path: Path, reading: Reading) -> Iterator[Group]:
    """A Japanese database takes EDICT's headwords, and any other takes its English glosses."""
    return (_japanese if reading.language == "ja" else edict)(path, reading)


def _japanese(path: Path, reading: Reading) -> Iterator[Group]:
    by_text: dict[str, list[_Line]] = defaultdict(list)
    with tallied(path, "entries", "a line such as 早い [はやい] /fast/quick/") as tally:
        for number, line in enumerate(entry_lines(path, reading.encoding or "euc_jp"), 1):
            if found := _LINE.fullmatch(line.strip()):
                tally.use()
                text, odd = _ODD_SPELLING.subn("", found[3].removesuffix(_COMMON))
                is_common = found[3].endswith(_COMMON)
                by_text[text].append(_Line(found[1], found[2] or found[1], is_common, odd > 0))
            elif line.endswith(" /"):
                tally.leave_out("with no translation")
            elif line:
                tally.cannot_read(f"line {number}")
    entries = [(text, lines) for text, some in by_text.items() for lines in _entries(some)]
    # For each spelling, how many entries have it, and how many have it as a common one.
    claims = Counter(word for _, lines in entries for word in _spellings(lines))
    common = Counter(
        word for _, lines in entries for word in _spellings(x for x in lines if x.is_common)
    )
    for text, lines in entries:
        own = _spellings(line for line in lines if line.is_common)
        # A rare reading of a common word's characters says nothing of that word.
        lines = [line for line in lines if line.written in own or not common[line.written]]
        if lines:
            unshared = [w for w in _spellings(lines) if (common if w in own else claims)[w] == 1]
            # Nor does a further spelling that is also another common word's.
            lines[1:] = [x for x in lines[1:] if common[x.written] == (x.written in own)]
            yield from _groups(text, lines, unshared)


def _spellings(lines: Iterable[_Line]) -> dict[str, None]:
    return {word: None for line in lines for word in (line.written, line.reading)}


def _entries(lines: Sequence[_Line]) -> list[list[_Line]]:
    """Lines with the same senses are one entry if they share their characters or their reading."""
    entries: list[list[_Line]] = []
    for line in lines:
        same = [e for e in entries if not _spellings(e).keys().isdisjoint(_spellings([line]))]
        entries = [entry for entry in entries if entry not in same]
        entries.append([*(other for entry in same for other in entry), line])
    return [sorted(entry, key=lambda x: (not x.is_common, x.is_odd)) for entry in entries]


def _groups(text: str, lines: Sequence[_Line], unshared: Sequence[str]) -> Iterator[Group]:
    """One group for each part of speech. `unshared` are the spellings that mean only this entry."""
    labels: dict[int, list[dict[Label, float]]] = defaultdict(list)
    glosses: dict[int, dict[str, float]] = defaultdict(dict)
    takes_suru = False
    words = [line.written for line in lines if not line.is_odd] or [lines[0].written]
    for rank, sense in enumerate(edict_senses(text.split("/")), 1):
        opening = EDICT_LABELS.match(sense[0])
        tags = set(_TAG.findall(opening[0] if opening else ""))
        if rank == 1 and "uk" in tags and lines[0].reading in unshared:  # usually in kana
            words.insert(0, lines[0].reading)
        parts = [pos for pos, names in _POS.items() if any(map(names.fullmatch, tags))]
        takes_suru |= "vs" in tags
        weight = rank**-_SENSE_DECAY * (1 if lines[0].is_common else _UNCOMMON)
        weight *= _MARKED if tags & _STYLES else 1
        for pos in parts:
            labels[pos].append({_LABELS[tag]: 1 for tag in tags if tag in _LABELS})
            for gloss, share in () if tags & _UNFIT else _glosses(sense, pos):
                glosses[pos][gloss] = max(glosses[pos].get(gloss, 0), weight * share)
    words = list(dict.fromkeys(words))
    others = [w for w in _spellings(lines) if w in unshared or w == lines[0].reading]
    for pos, senses in labels.items():
        group = Group(words, [], pos, senses=senses, spellings=others, glosses=glosses[pos])
        if pos == VERB and takes_suru:
            group = group._replace(words=[word + "する" for word in words], spellings=())
        # No corpus has 本当に or 腹が立つ as one word, but people use them.
        yield group._replace(is_basic=lines[0].is_common or pos == ADVERB)


def _glosses(sense: Sequence[str], pos: int) -> Iterator[tuple[str, float]]:
    for place, field in enumerate(filter(None, sense), 1):
        whole = EDICT_LABELS.sub("", field)
        share = place**-_GLOSS_DECAY
        if bare := without_asides(whole):
            yield _key(bare, pos), share * (1 if bare == whole else _NARROWED)
        if bare != whole:
            yield _key(whole, pos), share


def _key(gloss: str, pos: int) -> str:
    """Many verbs and adjectives are glossed as nouns, so a gloss loses the ending that shows it.

    Both "to investigate" and "investigation" become "investig".
    """
    gloss = _OPENING.sub("", gloss)
    if pos not in _ENDINGS:
        return gloss
    first, space, rest = gloss.partition(" ")
    return _DOUBLED.sub(r"\1", _ENDINGS[pos].sub("", first)) + space + rest
