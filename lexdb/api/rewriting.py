"""The methods of `Lexicon` that rewrite a whole text."""

import io
from collections.abc import Collection, Iterable, Iterator

from lexdb import limits
from lexdb.api.base import BaseLexicon, log_notice
from lexdb.records import Rewriting
from lexdb.substitution.options import THRESHOLD, Spelling
from lexdb.text.markup.formats import Format


class RewritingQueries(BaseLexicon):
    def rewrite(
        self,
        text: str,
        *,
        variants: int = 1,
        seed: int = 0,
        rate: float = 0.5,
        threshold: float = THRESHOLD,
        keep: Collection[str] = (),
        simpler: bool = False,
        spelling: Spelling = "auto",
        format: Format = "markdown",
    ) -> list[Rewriting]:
        """Replace the words of a text that have a confident substitute, and change nothing else.

        Args:
            text: The text. Only its prose is edited, and not its code, markup or quotations.
            variants: How many versions of the text to return. The first has the best substitutes.
            seed: Decides which edits are made. The same seed gives the same versions.
            rate: The share of the confident edits to make, from 0 to 1. The first version favours
                the surest of them.
            threshold: The confidence that an edit needs, from 0 to 1. A confidence estimates the
                chance that a reader accepts the edit.
            keep: Words and phrases to leave alone.
            simpler: Replace a word only with a commoner one.
            spelling: "us" or "uk". "auto" follows the text that has been read so far.
            format: "markdown", which also serves for plain text, or "html".

        Example:
            >>> lexdb.open().rewrite("She purchased food.", rate=1)[0].text
            'She bought food.'
        """
        limits.check_count(variants)
        versions = []
        for variant in range(variants):
            parts = list(
                self.rewrite_lines(
                    io.StringIO(text, newline=""),
                    seed=seed,
                    variant=variant,
                    rate=rate,
                    threshold=threshold,
                    keep=keep,
                    simpler=simpler,
                    spelling=spelling,
                    format=format,
                )
            )
            edits = [edit for part in parts for edit in part.edits]
            versions.append(Rewriting("".join(part.text for part in parts), edits))
        return versions

    def rewrite_lines(
        self,
        lines: Iterable[str],
        *,
        seed: int = 0,
        variant: int = 0,
        rate: float = 0.5,
        threshold: float = THRESHOLD,
        keep: Collection[str] = (),
        simpler: bool = False,
        spelling: Spelling = "auto",
        format: Format = "markdown",
    ) -> Iterator[Rewriting]:
        """Rewrite a stream of any length, yielding each piece before waiting for more.

        Args:
            lines: The lines of the text, with their line endings, as an open file gives them.
            variant: Which of the versions that `rewrite` would return to make, counted from 0.
            seed, rate, threshold, keep, simpler, spelling, format: As for `rewrite`.

        Example:
            >>> pieces = lexdb.open().rewrite_lines(["She purchased food."], rate=1)
            >>> "".join(piece.text for piece in pieces)
            'She bought food.'
        """
        from lexdb.substitution.rewriting.rewriter import Rewriter

        if self._named:
            with self._named as engine:
                log_notice(engine)
        rewriter = Rewriter(
            rate=rate,
            threshold=threshold,
            keep=keep,
            simpler=simpler,
            spelling=spelling,
            format=format,
        )
        return rewriter.rewrite(self._session, lines, seed, variant)
