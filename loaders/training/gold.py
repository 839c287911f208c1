"""Gold sets: SemEval-2007 task 10, CoInCo in Melamud's form, judged items, and rated pairs."""

import html
import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TypeAlias, TypeVar

from lexdb.errors import InputError
from lexdb.loaders.readers.files import seekable
from lexdb.loaders.training.judged import Item, judged_items, swords_shares

__all__ = [
    "Gold",
    "Item",
    "normalise",
    "read_answers",
    "read_gold",
    "read_items",
    "read_pairs",
    "read_swords_labels",
    "read_text",
]

Gold: TypeAlias = dict[str, dict[str, int]]  # item id -> substitute -> how many people gave it
_Score = TypeVar("_Score", int, float)

_INSTANCE = re.compile(
    r'<lexelt item="([^"]+)"|<instance id="([^"]+)">\s*<context>(.*?)</context>', re.S
)
_HEAD = re.compile(r"(.*?)<head>(.*?)</head>(.*)", re.S)
_ANSWER_LINE = re.compile(r"(\S.*?) (\S+) :::? ?(.*)")


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """The published SemEval files hold stray bytes, all outside their targets and answers."""
    try:
        # A pipe can be read only once, so it is not checked for compression.
        with seekable(path) if path.is_file() else nullcontext(path) as plain:
            return plain.read_text(encoding=encoding, errors="replace").removeprefix("\ufeff")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_items(path: Path) -> list[Item]:
    text = read_text(path)
    if judged := judged_items(path, text):
        return [item for item, _ in judged]
    try:
        items = list(_semeval_items(text) if "<lexelt" in text else _coinco_items(text))
    except (ValueError, IndexError):
        items = []
    if not items:
        raise InputError(
            f"{path} has no items. Give SemEval's XML, Swords' JSON, marked sentences, "
            "JSON Lines, or lines of item, id, index and sentence."
        )
    return items


def _item(name: str, number: str, before: str, target: str, after: str) -> Item:
    """In a name such as stand.n.v, the last tag is the right one."""
    lemma, pos = re.sub(r"(\.[nvarNVJR])+$", "", name), name[-1].lower().replace("j", "a")
    return Item(number, lemma, pos, before + target + after, len(before), len(before + target))


def _semeval_items(text: str) -> Iterator[Item]:
    """The XML is not well formed (`&#8221 ;`), so no XML parser will have it."""
    name = ""
    for lexelt, number, context in _INSTANCE.findall(re.sub(r"(&#?\w+) ;", r"\1;", text)):
        name = lexelt or name
        if parts := _HEAD.match(context):
            yield _item(name, number, *map(html.unescape, parts.groups()))


def _coinco_items(text: str) -> Iterator[Item]:
    for line in filter(str.strip, text.split("\n")):
        name, number, index, sentence = line.split("\t")
        tokens, i = sentence.split(" "), int(index)
        yield _item(
            name, number, " ".join([*tokens[:i], ""]), tokens[i], " ".join(["", *tokens[i + 1 :]])
        )


def read_answers(path: Path) -> dict[str, list[str]]:
    """Lines such as `bright.a 1 :: clever;smart`."""
    return _answers(path, read_text(path))


def _answers(path: Path, text: str) -> dict[str, list[str]]:
    found = filter(None, (_ANSWER_LINE.match(line) for line in text.split("\n")))
    answers = {line[2]: [a.strip() for a in line[3].split(";") if a.strip()] for line in found}
    if not answers:
        raise InputError(f"{path} has no lines such as 'bright.a 1 :: clever'. Check the file.")
    return answers


def normalise(answer: str) -> str:
    """As the task's scorer does: "non" joins its word, and a hyphen is a space."""
    return re.sub(r"^non[ -]", "non", answer).replace("-", " ")


def read_gold(path: Path) -> Gold:
    """The items that are scored: those with two responses besides "pn", for a proper name.

    In a file that has its items too, any item with a substitute is scored.
    """
    text = read_text(path)
    if judged := judged_items(path, text):
        return {item.id: _normalised(counts) for item, counts in judged if counts}
    if not any(map(_ANSWER_LINE.match, text.split("\n"))):
        raise InputError(
            f"{path} has no lines such as 'bright.a 1 :: clever 3', and is not Swords' JSON, "
            "marked sentences with tabs between their columns, or JSON Lines. Check the file."
        )
    gold: Gold = {}
    for number, answers in _answers(path, text).items():
        counts: dict[str, int] = {}
        for answer in answers:
            word, _, count = answer.rpartition(" ")
            if not count.isdecimal():
                raise InputError(f"{path}: {answer!r} has no count. Give a gold file.")
            if word != "pn":
                counts[normalise(word)] = counts.get(normalise(word), 0) + int(count)
        if sum(counts.values()) >= 2:
            gold[number] = counts
    return gold


def read_swords_labels(path: Path) -> dict[str, dict[str, float]]:
    """Each target's substitutes, with the share of TRUE among the labels that are not UNSURE."""
    shares = swords_shares(path, read_text(path))
    return {target: _normalised(scores) for target, scores in shares.items()}


def _normalised(scores: Mapping[str, _Score]) -> dict[str, _Score]:
    """Two spellings of one substitute were each judged, so the better score stands for both."""
    found: dict[str, _Score] = {}
    for word, score in scores.items():
        found[normalise(word)] = max(score, found.get(normalise(word), score))
    return found


def read_pairs(path: Path) -> list[tuple[str, str, float]]:
    """Two words and a rating on each line, under any headings."""
    pairs = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        fields = [
            f.strip(' "')
            for f in re.split("\t" if "\t" in line else ";" if ";" in line else ",", line)
        ]
        try:
            pairs.append((fields[0], fields[1], float(fields[2].replace(",", "."))))
        except (IndexError, ValueError):
            if pairs and any(fields):
                raise InputError(f"{path}, line {number}: give two words and a rating.") from None
    if len(pairs) < 2:
        raise InputError(f"{path} has no rated pairs. Give two words and a rating on each line.")
    return pairs
