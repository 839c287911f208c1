"""Substitution over a whole text."""

import io
import random
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import islice

from lexdb.errors import QueryError
from lexdb.limits import check_choice
from lexdb.records import Edit, Rewriting
from lexdb.substitution.options import THRESHOLD, Options, Spelling
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting.change import Change
from lexdb.substitution.rewriting.editor import Editor
from lexdb.substitution.rewriting.proposals import Choices, Proposal, applied, chosen, drawn, surest
from lexdb.text import markup
from lexdb.text.markup import Format, Piece, Prose
from lexdb.text.target import Target

_AT_ONCE = 64  # the words that are scored together; set by timing
_SURROGATE = re.compile("[\ud800-\udfff]")  # a Python string may hold these, but SQLite may not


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
        borrow: Callable[[str], AbstractContextManager[Editor]],
        lines: Iterable[str],
        seed: int,
        variant: int,
    ) -> Iterator[Rewriting]:
        """`borrow` lends the editor for one piece. Spelling follows the text read so far."""
        chance, offset, votes = random.Random(f"{seed} {variant}"), 0, 0
        for piece in markup.pieces(lines, self.format):
            edits = []
            if piece.prose:
                with borrow(text := " ".join(prose.text for prose in piece.prose)) as editor:
                    votes += editor.substituter.offerer.speller.votes(text)
                    _read_ahead(editor, [piece])
                    edits = self._edits(editor, piece, votes, chance, is_first=not variant)
            moved = [replace(e, start=e.start + offset, end=e.end + offset) for e in edits]
            yield Rewriting(applied(piece.source, edits), moved)
            offset += len(piece.source)

    def _edits(
        self, editor: Editor, piece: Piece, votes: int, chance: random.Random, *, is_first: bool
    ) -> list[Edit]:
        """The first version has the surest edits and the best substitutes. The others are drawn."""
        if is_first:
            words = self._choices(editor, piece, 0, votes, lambda: self.rate > 0)
            return chosen(surest(words, self.rate, self.threshold, chance), None)
        words = self._choices(editor, piece, 0, votes, lambda: chance.random() < self.rate)
        return chosen(list(words), chance)

    def varied(
        self, editor: Editor, texts: Sequence[str], count: int, seeds: Sequence[str]
    ) -> list[list[str]]:
        """For each text, up to `count` versions that differ from it and from each other."""
        parsed = [list(markup.pieces(io.StringIO(text, newline=""), self.format)) for text in texts]
        _read_ahead(editor, [piece for pieces in parsed for piece in pieces])
        found = []
        for text, pieces, seed in zip(texts, parsed, seeds, strict=True):
            votes, offset = editor.substituter.offerer.speller.votes(text), 0
            words: list[Choices] = []
            for piece in pieces:
                words += self._choices(editor, piece, offset, votes, lambda: True)
                offset += len(piece.source)
            versions: dict[str, None] = {}
            for edits in drawn(words, self.rate, count, random.Random(seed)):
                versions[applied(text, edits)] = None
                if len(versions) == count:
                    break
            found.append(list(versions))
        return found

    def _choices(
        self, editor: Editor, piece: Piece, offset: int, votes: int, is_tried: Callable[[], bool]
    ) -> Iterator[Choices]:
        """The edits that each word could take, in a text where the piece is at `offset`."""
        followed: Spelling = "uk" if votes > 0 else "us"
        spelling = followed if self.spelling == "auto" else self.spelling
        options = Options(spelling=spelling, simpler=self.simpler)
        kept = {editor.vocabulary.form(phrase) for phrase in self.keep}
        for number, prose in enumerate(piece.prose):
            locked = self._locked(prose)
            targets = (t for t in _targets(editor, prose, locked, is_tried) if t.lemma not in kept)
            while some := list(islice(targets, _AT_ONCE)):
                for judged in editor.judged_each(some, options, self.threshold):
                    own = [
                        _proposal(
                            change, _edit(piece, offset, placed, confidence), (offset, number)
                        )
                        for change, confidence in judged
                        if (placed := _placed(prose, locked, change))
                    ]
                    if own:
                        yield own

    def _locked(self, prose: Prose) -> bytearray:
        """1 for each character that its markup or the caller keeps."""
        locked = bytearray(prose.locked)
        for phrase in filter(str.strip, self.keep):
            pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, phrase.split())) + r"(?!\w)"
            for match in re.finditer(pattern, prose.text, re.I):
                locked[match.start() : match.end()] = b"\1" * len(match[0])
        return locked


def _readable(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)


def _read_ahead(editor: Editor, pieces: Sequence[Piece]) -> None:
    texts = [_readable(prose.text) for piece in pieces for prose in piece.prose]
    editor.vocabulary.language.passages.read_ahead(texts)


def _targets(
    editor: Editor, prose: Prose, locked: bytearray, is_tried: Callable[[], bool]
) -> Iterator[Target]:
    vocabulary, text = editor.vocabulary, _readable(prose.text)
    for start, end in vocabulary.language.passages.content_spans(text):
        if is_tried() and not any(locked[start:end]):
            yield analyse(vocabulary, text, start, end)


def _placed(prose: Prose, locked: bytearray, change: Change) -> tuple[int, int, str] | None:
    found = change.offer.substitute
    if any(locked[found.start : found.end]):
        return None
    return prose.placed(found.start, found.end, found.replacement)


def _edit(piece: Piece, offset: int, placed: tuple[int, int, str], confidence: float) -> Edit:
    start, end, replacement = placed
    original = piece.source[start:end]
    return Edit(offset + start, offset + end, original, replacement, round(confidence, 4))


def _proposal(change: Change, edit: Edit, stretch: tuple[int, int]) -> Proposal:
    passage, found, place = change.target.passage, change.offer.substitute, change.place
    own = passage.overlapping(found.start, found.end)
    beside = (at for at in (own.start - 1, own.stop) if at in place.tokens)
    relied_on = (*beside, *(arc.token for arc in place.setting.arcs))
    return Proposal(
        edit,
        change.word,
        (*stretch, passage.starts[place.tokens.start]),
        frozenset(passage.starts[at] for at in own),
        frozenset(passage.starts[at] for at in relied_on),
    )
