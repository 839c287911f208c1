"""Substitution over a whole text."""

import io
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Protocol, TypeVar

from lexdb.errors import QueryError
from lexdb.limits import check_choice
from lexdb.records import Rewriting
from lexdb.substitution.options import THRESHOLD, Options, Spelling
from lexdb.substitution.rewriting.editor import Editor
from lexdb.substitution.rewriting.paragraphs import Paragraph, Word, choices_each, promising_words
from lexdb.substitution.rewriting.proposals import Choices, applied, chosen, raised_threshold
from lexdb.substitution.rewriting.signals import log_odds_of
from lexdb.substitution.rewriting.versions import drawing, drawn_together
from lexdb.text import markup
from lexdb.text.caching import collector_paused
from lexdb.text.markup import Format, Piece

_AT_ONCE = 100_000  # the characters that are judged together; set by timing

Item = TypeVar("Item")


class Engine(Protocol):
    @property
    def editor(self) -> Editor: ...


@dataclass(frozen=True)
class Rewriter:
    rate: float = 0.5  # of the words that it is confident of
    threshold: float = THRESHOLD
    keep: Collection[str] = ()
    simpler: bool = False
    spelling: Spelling = "auto"
    format: Format = "markdown"

    def __post_init__(self) -> None:
        if not (0 <= self.rate <= 1 and 0 <= self.threshold <= 1):
            raise QueryError("Give --rate and --threshold from 0 to 1.")
        if isinstance(self.keep, str):
            raise QueryError("Give keep as a list of words.")
        check_choice("spelling", self.spelling, Spelling)
        check_choice("format", self.format, Format)

    def rewrite(
        self,
        session_for: Callable[[str], AbstractContextManager[Engine]],
        lines: Iterable[str],
        seed: int,
        variant: int,
    ) -> Iterator[Rewriting]:
        """The first version has the surest edits and the best substitutes. The others are drawn.

        Spelling follows the text read so far. A session is held for only a few pieces at a time,
        so that other threads can ask in between.
        """
        of_words, of_edits = (random.Random(f"{seed} {variant} {use}") for use in range(2))
        draw = partial(self._draw_any if variant else self._draw_surest, of_words)
        votes, pieces = 0, _with_offsets(markup.pieces(lines, self.format))
        has_more = partial(markup.has_plenty, lines)
        for batch in _in_batches(pieces, lambda each: len(each[1].source), has_more):
            found: defaultdict[int, list[Choices]] = defaultdict(list)
            with_prose = [(offset, piece) for offset, piece in batch if piece.prose]
            for session, some in groupby(with_prose, lambda each: session_for(_prose_of(each[1]))):
                with session as engine, collector_paused():
                    editor, paragraphs = engine.editor, []
                    for offset, piece in some:
                        votes += editor.substituter.offerer.speller.votes(_prose_of(piece))
                        paragraphs += self._paragraphs(piece, offset, votes)
                    words = promising_words(editor, paragraphs, self.simpler, draw)
                    for word, own in zip(
                        words, choices_each(editor, self.keep, words), strict=True
                    ):
                        found[word.paragraph.offset] += [own] if own else []
            for offset, piece in batch:
                edits = chosen(found[offset], of_edits if variant else None) if piece.prose else []
                yield Rewriting(applied(piece.source, edits, offset), edits)

    def _draw_surest(self, chance: random.Random) -> float | None:
        threshold = raised_threshold(self.threshold, self.rate, chance)
        return log_odds_of(threshold) if threshold < 1 else None

    def _draw_any(self, chance: random.Random) -> float | None:
        return log_odds_of(self.threshold) if chance.random() < self.rate else None

    def _paragraphs(self, piece: Piece, offset: int, votes: int) -> list[Paragraph]:
        followed: Spelling = "uk" if votes > 0 else "us"
        spelling = followed if self.spelling == "auto" else self.spelling
        options = Options(spelling=spelling, simpler=self.simpler)
        return [Paragraph(own, offset, i, self.keep, options) for i, own in enumerate(piece.prose)]

    def varied(
        self, editor: Editor, texts: Sequence[str], count: int, seeds: Sequence[str]
    ) -> list[list[str]]:
        """For each text, up to `count` versions that differ from it and from each other."""
        batches = _in_batches(zip(texts, seeds, strict=True), lambda each: len(each[0]))
        return [own for batch in batches for own in self._varied(editor, batch, count)]

    @collector_paused()
    def _varied(self, editor: Editor, seeded: list[tuple[str, str]], count: int) -> list[list[str]]:
        words: list[list[Word]] = [[] for _ in seeded]
        words_of: dict[Paragraph, list[Word]] = {}  # each paragraph has the list of its text
        for (text, _), own in zip(seeded, words, strict=True):
            votes = editor.substituter.offerer.speller.votes(text)
            pieces = markup.pieces(io.StringIO(text, newline=""), self.format)
            for offset, piece in _with_offsets(pieces):
                words_of |= dict.fromkeys(self._paragraphs(piece, offset, votes), own)
        needed = log_odds_of(self.threshold)
        for word in promising_words(editor, list(words_of), self.simpler, lambda: needed):
            words_of[word.paragraph].append(word)
        drawings = [
            drawing(text, own, self.rate, count, seed)
            for (text, seed), own in zip(seeded, words, strict=True)
        ]
        return drawn_together(drawings, partial(choices_each, editor, self.keep))


def _with_offsets(pieces: Iterable[Piece]) -> Iterator[tuple[int, Piece]]:
    offset = 0
    for piece in pieces:
        yield offset, piece
        offset += len(piece.source)


def _prose_of(piece: Piece) -> str:
    return " ".join(prose.text for prose in piece.prose)


def _in_batches(
    items: Iterable[Item],
    characters: Callable[[Item], int],
    has_more: Callable[[], bool] = lambda: True,
) -> Iterator[list[Item]]:
    """A batch ends early if the next item would have to be waited for."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= _AT_ONCE or not has_more():
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
