"""Files that hold both items and their gold: Swords, BenchLS, marked sentences and JSON Lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import orjson

from lexdb.errors import InputError

_SWORDS_JUDGES = 10  # the most that judged any one substitute
# The counts stand for how many people would have given a word. These were all set by eye.
_FIRST_BEST, _BEST, _ACCEPTABLE = 4, 3, 2
_FIRST_RANKED = 36  # it is divided by the square of a rank

_SWORDS_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_SWORDS_LABELS = frozenset({"TRUE", "TRUE_IMPLICIT", "FALSE", "FALSE_IMPLICIT", "UNSURE"})
_SWORDS_KEY = re.compile(r'"(?:contexts|substitute_labels)"\s*:\s*\{')
_ANY_MARKED_LINE = re.compile(r"^ *[^\s#<][^\t\n]*\t[^\t\n\[]*\[", re.M)
_MARKED_NAME = re.compile(r"(.+)\.([nvar])")
_MARKED_SENTENCE = re.compile(r"([^\[\]]*)\[([^\[\]]+)\]([^\[\]]*)")
_RANKED_LINE = re.compile(r"([^\t\n]+)\t[^\t\n]+\t(\d+)((?:\t\d+:[^\t\n]+)+)")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


@dataclass(frozen=True)
class Item:
    """A target in its text. The lemma and part of speech are None if the file gives none."""

    id: str
    lemma: str | None
    pos: str | None
    text: str
    start: int
    end: int


Judged: TypeAlias = tuple[Item, dict[str, int]]  # an item, and the count of each substitute


class _Target(NamedTuple):
    item: Item
    labels: dict[str, list[str]]  # by substitute


def judged_items(path: Path, text: str) -> list[Judged]:
    """The items in a file's text, or none if it is in another format."""
    if "\0" in text:
        raise InputError(f"{path} has NUL characters, so it is not UTF-8 text. Save it as UTF-8.")
    if text.lstrip().startswith("{"):
        if _SWORDS_KEY.search(text):
            return [(item, _swords_counts(labels)) for item, labels in _swords(path, text)]
        read_line = _json_line
    elif _RANKED_LINE.match(text):
        read_line = _ranked_line
    elif "<lexelt" not in text and _ANY_MARKED_LINE.search(text):
        read_line = _marked_line
    else:
        return []
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if "\ufffd" in line:
                raise InputError(f"{path}, line {number}, is not UTF-8 text. Save it as UTF-8.")
            try:
                found.append(read_line(str(number), line))
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}.") from None
    return found


def _marked_line(number: str, line: str) -> Judged:
    """The columns are lemma.pos, the sentence, the best words, and the acceptable ones."""
    cells = [_unquoted(cell.strip()) for cell in line.rstrip().split("\t")]
    if len(cells) not in (3, 4):
        raise ValueError(
            "give lemma.pos, a sentence, the best words and any acceptable ones, with tabs between"
        )
    if not (name := _MARKED_NAME.fullmatch(cells[0])):
        raise ValueError("begin with a lemma and .n, .v, .a or .r, as in run.v")
    if not (sentence := _MARKED_SENTENCE.fullmatch(cells[1])) or not sentence[2].strip():
        raise ValueError("put one target in square brackets, as in: She [runs] a bakery")
    best, acceptable = _words(cells[2]), _words("".join(cells[3:]))
    if not best:
        raise ValueError("give at least one best word")
    counts = dict.fromkeys(best, _BEST) | {best[0]: _FIRST_BEST}
    counts |= {word: _ACCEPTABLE for word in acceptable if word not in counts}
    before, target, after = sentence.groups()
    text = before + target + after
    return Item(number, name[1], name[2], text, len(before), len(before + target)), counts


def _ranked_line(number: str, line: str) -> Judged:
    """BenchLS has a sentence, its target, the target's index, and cells such as 1:easy."""
    found = _RANKED_LINE.fullmatch(line.rstrip())
    if not found or (index := int(found[2])) >= len(tokens := found[1].split(" ")):
        raise ValueError("give a sentence, a target, its index and ranked words such as 1:easy")
    ranked = (cell.split(":", 1) for cell in found[3].split("\t")[1:])
    counts = {
        word.lower(): max(_FIRST_RANKED // max(int(rank), 1) ** 2, 1) for rank, word in ranked
    }
    start = len(" ".join([*tokens[:index], ""]))
    return Item(number, None, None, found[1], start, start + len(tokens[index])), counts


def _unquoted(cell: str) -> str:
    """A spreadsheet may put quotation marks around a cell, and doubles those inside it."""
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _words(cell: str) -> list[str]:
    return [word for word in map(str.strip, cell.split(";")) if word]


def _json_line(number: str, line: str) -> Judged:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise ValueError(f"give one whole JSON object on each line ({error.msg})") from None
    match record:
        case {"text": str(text), "start": int(start), "end": int(end), "good": list(good)} if all(
            isinstance(word, str) for word in good
        ):
            if not 0 <= start < end <= len(text):
                raise ValueError(f"give a start and end within the text, not {start} and {end}")
            counts = dict.fromkeys(filter(None, map(str.strip, good)), _ACCEPTABLE)
            return Item(number, None, None, text, start, end), counts
    raise ValueError('give "text", the integers "start" and "end", and a list of "good" words')


def swords_shares(path: Path, text: str) -> dict[str, dict[str, float]]:
    """A substitute of which every judge was unsure has no share, and is left out."""
    return {
        item.id: {
            word: _approvals(given) / sure
            for word, given in labels.items()
            if (sure := len(given) - given.count("UNSURE"))
        }
        for item, labels in _swords(path, text)
    }


def _approvals(labels: list[str]) -> int:
    return sum(label.startswith("TRUE") for label in labels)


def _swords_counts(labels: dict[str, list[str]]) -> dict[str, int]:
    return {
        word: max(round(_SWORDS_JUDGES * approvals / len(given)), 1)
        for word, given in labels.items()
        if (approvals := _approvals(given))
    }


def _swords(path: Path, text: str) -> list[_Target]:
    try:
        data = orjson.loads(text)
        targets = {item.id: _Target(item, {}) for item in _swords_items(data)}
        for name, substitute in data["substitutes"].items():
            labels = data["substitute_labels"][name]
            if not _SWORDS_LABELS.issuperset(labels):
                raise ValueError(f"{name} has a label other than TRUE, FALSE and UNSURE")
            given = targets[substitute["target_id"]].labels
            given.setdefault(substitute["substitute"].strip(), []).extend(labels)
    except (KeyError, ValueError, TypeError, AttributeError) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is not a whole Swords file ({reason}). Check it.") from error
    return list(targets.values())


def _swords_items(data: Any) -> Iterator[Item]:
    for name, target in data["targets"].items():
        text = data["contexts"][target["context_id"]]["context"]
        start = target["offset"]
        if not (isinstance(text, str) and isinstance(start, int)):
            raise ValueError(f"the target {name} needs a context, and an integer as its offset")
        end = start + len(target["target"])
        if start < 0 or text[start:end] != target["target"]:
            raise ValueError(f"the target {target['target']!r} is not at its offset, {start}")
        lemma = (target.get("extra") or {}).get("coinco_lemma") or None
        yield Item(name, lemma, _SWORDS_POS.get(target.get("pos")), text, start, end)
