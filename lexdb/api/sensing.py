"""The method of `Lexicon` that ranks the senses of the words in a text."""

from collections.abc import Iterable
from itertools import repeat
from typing import TYPE_CHECKING, overload

from lexdb import limits
from lexdb.api.base import BaseLexicon, log_notice, with_notice
from lexdb.api.session import Engine
from lexdb.api.targets import Named, content_targets, targets_of
from lexdb.records import WordSenses
from lexdb.text.caching import collector_paused

if TYPE_CHECKING:
    from lexdb.text.target import Target

_EMPTY = "The database has no senses. Add some with: lexdb load wordnet"


class SenseQueries(BaseLexicon):
    @overload
    def senses(self, text: str, *, explain: bool = False) -> list[WordSenses]: ...

    @overload
    def senses(
        self,
        text: str,
        word: str | None = None,
        *,
        start: int | None = None,
        end: int | None = None,
        pos: str | None = None,
        lemma: str | None = None,
        explain: bool = False,
    ) -> WordSenses: ...

    def senses(
        self,
        text: str,
        word: str | None = None,
        *,
        start: int | None = None,
        end: int | None = None,
        pos: str | None = None,
        lemma: str | None = None,
        explain: bool = False,
    ) -> WordSenses | list[WordSenses]:
        """Rank the senses that a word may have in its text, with the likeliest first.

        With no `word` and no `start`, return a list with each content word that has senses.

        Args:
            text, word, start, end, pos, lemma: The target, as for `substitute`.
            explain: Fill in each sense's `clues`, which are the words that speak for it.

        Raises:
            QueryError: If the word is not in the text, or an argument is out of range.

        Example:
            >>> found = lexdb.open().senses("She paid the check into the bank.", "bank")
            >>> found.senses[0].key
            'bank%1:14:00::'
        """

        limits.check_text(text, "text", limits.TEXT_CHARACTERS)
        with self._session(text) as engine:
            if word is not None or start is not None:
                (target,) = targets_of(engine, [Named(text, word, start, end, pos, lemma)])
                return with_notice(engine, senses_of(engine, [target], [lemma], explain)[0])
            log_notice(engine)
            targets = content_targets(engine, text)
            groups = (senses_of(engine, some, repeat(None), explain) for some in targets)
            with collector_paused():
                return [each for found in groups for each in found if each.senses]


def senses_of(
    engine: Engine, targets: "list[Target]", lemmas: Iterable[str | None], explain: bool
) -> list[WordSenses]:
    if engine.senses is None:
        return [WordSenses(t.written, None, None, t.start, t.end, [], _EMPTY) for t in targets]
    return engine.senses.senses_each(targets, lemmas, explain)
