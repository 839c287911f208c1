"""Find Japanese names and terms, the nouns beside them, and what each sentence is about."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.japanese.kinds import unit
from lexdb.text.japanese.sudachi import morphemes
from lexdb.text.japanese.tokens import Fields, fields
from lexdb.text.names import Names, Subjects
from lexdb.text.sentence import Sentence
from lexdb.text.tokens import Tokens

_REPEATS = 4  # how often a compound must occur to be a term or a name; set by eye
# Each token has a letter: p a name, n a noun, r one for a role or a rank, y a verbal noun, t a noun
# of time, h a pronoun for a person, and - anything else. These words have their own.
_LETTERS = {
    "の": "の",
    "は": "は",
    "が": "が",
    "と": "と",
    "いう": "い",
    "・": "・",
    "さん": "s",
    "氏": "s",
}
_ROLE_ENDINGS = (*"家者手師長王主将臣僧優督官士員父母兄弟姉妹妻娘", "首都", "都市", "会社")
_COMPOUND = re.compile(r"(?P<name>p(?:・?p){0,3})(?P<kind>[nr](?![nry]))?|[nry]{2,}")
_BEFORE_NAME = re.compile("r(?=の?p)")
_CALLED = re.compile("pとい[nr]+")
_TOPIC = re.compile("(?:と|s)?は")


def _letter(word: Fields) -> str:
    if word.tag == "PROPN":
        return "p"
    if word.tag == "NN":
        noun = "r" if word.lemma.endswith(_ROLE_ENDINGS) else "n"
        return {"t": "t", "y": "y"}.get(word.kind, noun)
    return "h" if word.lemma in ("彼", "彼女") else _LETTERS.get(word.written, "-")


def find_names(tokens: Tokens, sentence: Sentence) -> tuple[Names, Subjects]:
    distinct = list(map(fields, tokens.keys))
    words = np.fromiter(distinct, object, len(distinct))[sentence.types].tolist()
    letters = "".join(np.array(list(map(_letter, distinct)), object)[sentence.types].tolist())
    opens = (np.diff(sentence.sentences, prepend=-1) != 0) | (tokens.line_breaks > 0)
    firsts = np.flatnonzero(opens).tolist()
    lines = list(zip(firsts, [*firsts[1:], len(letters)], strict=False))
    spans = [span for line in lines for span in _compounds(letters, words, *line)]
    seen = Counter(spelling for options in spans for spelling, *_ in options)
    found = [
        next((span for span in options if seen[span[0]] >= _REPEATS), options[-1])
        for options in spans
        if seen[options[0][0]] >= _REPEATS or letters[options[0][1]] == "p"
    ]
    starts, ends = np.array([span[1:] for span in found], np.intp).reshape(-1, 2).T
    is_term = np.array([letters[first] != "p" for _, first, _ in found], bool)
    apposed = [pair for line in lines for pair in _apposed(letters, *line)]
    named, nouns = np.array(apposed, np.intp).reshape(-1, 2).T
    names = Names(
        [spelling for spelling, *_ in found],
        starts,
        ends,
        np.where(is_term, ends - 1, starts),
        is_term,
        np.zeros(len(found), bool),
        (named, nouns),
    )
    return names, _subjects(letters, lines, words)


def _compounds(
    letters: str, words: list[Fields], first: int, end: int
) -> Iterator[list[tuple[str, int, int]]]:
    """For each name or term in a line, its spelling and span with and without a noun after it."""

    def spelled(low: int, high: int) -> tuple[str, int, int]:
        written = "".join([word.written for word in words[low:high]])
        return written if high - low > 1 else words[low].lemma, low, high

    while found := _COMPOUND.search(letters, first, end):
        low, first = found.span()
        name = found["name"] or ""
        if "・" in name and words[low].kind != "P":  # a list, and not a foreign name
            first = low + name.index("・")
            yield [spelled(low, first)]
        elif found["kind"]:
            yield [spelled(low, first), spelled(low, first - 1)]
        elif name or first - low <= 3:
            yield [spelled(low, first)]


def _apposed(letters: str, first: int, end: int) -> Iterator[tuple[int, int]]:
    """The name and the noun of 首都東京, 作家の夏目漱石 and 東京という都市."""
    for found in _BEFORE_NAME.finditer(letters, first, end):
        yield found.end() + (letters[found.end()] == "の"), found.start()
    for found in _CALLED.finditer(letters, first, end):
        yield found.start(), found.end() - 1


def _subjects(letters: str, lines: list[tuple[int, int]], words: list[Fields]) -> Subjects:
    """The word before は. The full stop of a sentence with no subject stands for a pronoun."""
    found: list[tuple[int, bool]] = []
    for first, end in lines:
        topic = _TOPIC.search(letters, first + 1, end)
        last = topic.start() - 1 if topic else first
        if topic and (letters[last] != "-" or words[last].tag == "PUNCT"):
            found.append((last, letters[last] == "h"))
        elif words[end - 1].subclass == "句点" and "が" not in letters[first:end]:
            found.append((end - 1, True))
    at, pronouns = np.array(found, np.intp).reshape(-1, 2).T
    is_definite: Array = np.zeros(len(at), bool)
    return Subjects(at, pronouns, pronouns > 0, is_definite)


def short_forms(name: str) -> Iterator[str]:
    """A person's surname and given name, or the last part of a foreign name."""
    if "・" in name:
        yield name.rpartition("・")[2]
    elif len(parts := morphemes(name)) == 2 and all(part.pos[2] == "人名" for part in parts):
        yield from (unit(part).lemma for part in parts)
