"""The one place that calls Sudachi, which is imported when Japanese text is first analysed."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

# Sudachi refuses input that is over 49,149 bytes, or over 65,535 once it is normalised, and one
# character may become 33 bytes. A long sentence is cut after a comma if it has one.
_PART = re.compile(r"[^。]{0,1500}(?:。|\Z)|[^。]{1,1500}[、，！？\s]|[^。]{1,1500}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MORPHEMES_CACHED = 300_000


class Morpheme(NamedTuple):
    """One of Sudachi's short units."""

    surface: str  # as it stands in the text
    normalised: str  # 為る for し, and 読む for the potential 読め
    dictionary_form: str  # する for し, and 読める for 読め
    reading: str  # of the surface, in katakana
    pos: tuple[str, ...]  # four levels of word class, the conjugation's type, and its form
    known: bool  # whether the dictionary has it


_threads = threading.local()  # a tokenizer cannot be used by two threads at once
_seen: dict[tuple[str, int], Morpheme] = {}


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary  # type: ignore[import-untyped]

    return Dictionary(dict="small")


def morphemes(text: str) -> list[Morpheme]:
    """The morphemes of any text. None is empty, and their surfaces add up to exactly the text."""
    if not hasattr(_threads, "tokenize"):
        _threads.tokenize = _dictionary().tokenizer().tokenize
    if len(_seen) > _MORPHEMES_CACHED:
        _seen.clear()
    readable, replaced = _SURROGATE.subn("\ufffd", text)
    seen, tokenize = _seen.get, _threads.tokenize
    found = [
        seen((surface, unit.word_id())) or _described(unit)
        for part in _PART.findall(readable)
        if part
        for unit in tokenize(part)
        if (surface := unit.raw_surface())
    ]
    if replaced:
        end = 0
        for i, morpheme in enumerate(found):
            start, end = end, end + len(morpheme.surface)
            found[i] = morpheme._replace(surface=text[start:end])
    return found


def _described(unit: Any) -> Morpheme:
    _seen[unit.raw_surface(), unit.word_id()] = morpheme = Morpheme(
        unit.raw_surface(),
        unit.normalized_form(),
        unit.dictionary_form(),
        unit.reading_form(),
        unit.part_of_speech(),
        not unit.is_oov(),
    )
    return morpheme
