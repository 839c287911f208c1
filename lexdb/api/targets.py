"""Find and read the words that a query is about."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexdb import limits
from lexdb.api.session import Engine
from lexdb.storage.codes import parse_pos
from lexdb.substitution.options import Options

if TYPE_CHECKING:
    from lexdb.text.target import Target


def target_of(
    engine: Engine,
    text: str,
    word: str | None,
    start: int | None,
    end: int | None,
    pos: str | None,
    lemma: str | None,
) -> "Target":
    from lexdb.substitution.locating import locate

    for name, value in (("word", word), ("lemma", lemma), ("part of speech", pos)):
        if value is not None:
            limits.check_text(value, name)
    vocabulary, part = engine.vocabulary, parse_pos(pos) if pos else None
    start, end = locate(vocabulary, text, word, start, end)
    limits.check_text(text[start:end])
    return _read(engine, text, start, end, part, lemma or None)


def content_targets(engine: Engine, text: str) -> "Iterator[Target]":
    """Each content word of a text, with an idiom as one word."""
    done = 0
    for start, end in engine.vocabulary.language.passages.content_spans(text):
        if start >= done:
            yield (target := _read(engine, text, start, end, None, None))
            done = target.end


def _read(
    engine: Engine, text: str, start: int, end: int, pos: int | None, lemma: str | None
) -> "Target":
    from lexdb.substitution.idioms import whole_target
    from lexdb.substitution.prepositional import rival_of

    target = whole_target(engine.vocabulary, text, start, end, pos, lemma)
    if not (rival := rival_of(engine.vocabulary, target)):
        return target
    results = engine.substituter.substitute_each([target, rival.idiom], Options(n=1))
    return rival.idiom if rival.wins(results) else target
