"""Find and read the words that a query is about."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from lexdb import limits
from lexdb.api.session import Engine
from lexdb.storage.codes import parse_pos
from lexdb.support.stages import in_groups

if TYPE_CHECKING:
    from lexdb.text.target import Target


class Named(NamedTuple):
    """The arguments that name a target."""

    text: str
    word: str | None
    start: int | None
    end: int | None
    pos: str | None
    lemma: str | None


def targets_of(engine: Engine, named: Iterable[Named]) -> "list[Target]":
    return _settled(engine, [_read(engine, *each) for each in named])


def content_targets(engine: Engine, text: str) -> "Iterator[list[Target]]":
    """The content words of a text, in groups. An idiom is one word."""
    done = 0
    for group in in_groups(_content_words(engine, text)):
        kept = []
        for target in _settled(engine, group):
            if target.end > done:  # the "round" of "came round" may now be part of its verb
                kept.append(target)
                done = target.end
        yield kept


def _read(
    engine: Engine,
    text: str,
    word: str | None,
    start: int | None,
    end: int | None,
    pos: str | None,
    lemma: str | None,
) -> "Target":
    from lexdb.substitution.idioms import whole_target
    from lexdb.substitution.locating import locate
    from lexdb.substitution.narrowing import own_word

    for name, value in (("word", word), ("lemma", lemma), ("part of speech", pos)):
        if value is not None:
            limits.check_text(value, name)
    vocabulary, part = engine.vocabulary, parse_pos(pos) if pos else None
    start, end = locate(vocabulary, text, word, start, end)
    limits.check_text(text[start:end])
    target = whole_target(vocabulary, text, start, end, part, lemma or None)
    span = None if lemma else own_word(vocabulary, target)
    return whole_target(vocabulary, text, *span, part) if span else target


def _content_words(engine: Engine, text: str) -> "Iterator[Target]":
    from lexdb.substitution.idioms import whole_target

    done = 0
    for start, end in engine.vocabulary.language.passages.content_spans(text):
        if start >= done:
            yield (target := whole_target(engine.vocabulary, text, start, end))
            done = target.end


def _settled(engine: Engine, targets: "list[Target]") -> "list[Target]":
    from lexdb.substitution.prepositional import likelier_readings

    return likelier_readings(engine.vocabulary, targets, lambda: engine.substituter)
