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
from lexdb.text.markup import Format, Piece

_AT_ONCE = 50_000  # the characters that are judged together; set by timing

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
        offset = votes = 0
        pieces, is_at_hand = markup.pieces(lines, self.format), partial(markup.is_at_hand, lines)
        for batch in _in_batches(pieces, lambda piece: len(piece.source), is_at_hand):
            placed = []
            for piece in batch:
                placed.append((offset, piece, " ".join(prose.text for prose in piece.prose)))
                offset += len(piece.source)
            found: defaultdict[int, list[Choices]] = defaultdict(list)
            with_prose = (each for each in placed if each[1].prose)
            for session, some in groupby(with_prose, lambda each: session_for(each[2])):
                with session as engine:
                    editor, paragraphs = engine.editor, []
                    for start, piece, text in some:
                        votes += editor.substituter.offerer.speller.votes(text)
                        paragraphs += self._paragraphs(piece, start, votes)
                    words = list(promising_words(editor, paragraphs, self.keep, self.simpler, draw))
                    for word, own in zip(words, choices_each(editor, words), strict=True):
                        found[word.paragraph.offset] += [own] if own else []
            for start, piece, _ in placed:
                edits = chosen(found[start], of_edits if variant else None) if piece.prose else []
                yield Rewriting(applied(piece.source, edits, start), edits)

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
        words: list[list[Word]] = [[] for _ in texts]
        words_of: dict[Paragraph, list[Word]] = {}  # each paragraph has the list of its text
        for text, own in zip(texts, words, strict=True):
            votes, offset = editor.substituter.offerer.speller.votes(text), 0
            for piece in markup.pieces(io.StringIO(text, newline=""), self.format):
                words_of |= dict.fromkeys(self._paragraphs(piece, offset, votes), own)
                offset += len(piece.source)
        needed = log_odds_of(self.threshold)
        for batch in _in_batches(words_of, lambda paragraph: len(paragraph.text)):
            for word in promising_words(editor, batch, self.keep, self.simpler, lambda: needed):
                words_of[word.paragraph].append(word)
        given = zip(texts, words, seeds, strict=True)
        return drawn_together(editor, [drawing(t, w, self.rate, count, s) for t, w, s in given])


def _in_batches(
    items: Iterable[Item],
    characters: Callable[[Item], int],
    is_at_hand: Callable[[], bool] = lambda: True,
) -> Iterator[list[Item]]:
    """A batch ends early if the next item would have to be waited for."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= _AT_ONCE or not is_at_hand():
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
