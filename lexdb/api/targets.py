"""Find and read the word that a query is about."""

from typing import TYPE_CHECKING

from lexdb import limits
from lexdb.api.session import Engine
from lexdb.storage.codes import parse_pos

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
    from lexdb.substitution.idioms import whole_target
    from lexdb.substitution.locating import locate

    for name, value in (("word", word), ("lemma", lemma), ("part of speech", pos)):
        if value is not None:
            limits.check_text(value, name)
    vocabulary, part = engine.vocabulary, parse_pos(pos) if pos else None
    start, end = locate(vocabulary, text, word, start, end)
    limits.check_text(text[start:end])
    return whole_target(vocabulary, text, start, end, part, lemma or None)
