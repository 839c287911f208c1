"""The method of `Lexicon` that makes new versions of many texts."""

import sys
from collections import defaultdict
from collections.abc import Collection, Generator, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from lexdb import limits
from lexdb.api.base import BaseLexicon, log_notice
from lexdb.api.session import Session
from lexdb.errors import QueryError
from lexdb.substitution.options import THRESHOLD, Spelling

if TYPE_CHECKING:
    from lexdb.substitution.rewriting.rewriter import Rewriter

# These were all set by eye.
_GROUP = 256  # how many texts are varied at once
_GROUPS_PER_WORKER = 2  # one to work on and one waiting, so that no worker stands idle
_GROUPS_FOR_WORKERS = 2  # fewer than this, after the first, are done before workers would warm up


@dataclass(frozen=True)
class Varier:
    """All that is needed to vary texts. It is pickled, and so sent to each worker."""

    lexicon: BaseLexicon
    rewriter: "Rewriter"
    variants: int
    seed: int

    def __post_init__(self) -> None:
        limits.check_count(self.variants)
        if self.lexicon._named:
            with self.lexicon._named as engine:
                log_notice(engine)

    def vary(self, texts: list[str | None]) -> list[list[str]]:
        """A text is part of its own seed, so its versions do not depend on where it stands."""
        by_session: defaultdict[Session, list[str]] = defaultdict(list)
        for text in dict.fromkeys(texts):
            if text and text.strip():
                by_session[self.lexicon._session(text)].append(text)
        found: dict[str | None, list[str]] = {}
        for session, some in by_session.items():
            seeds = [f"{self.seed} {text!a}" for text in some]
            with session as engine:
                versions = self.rewriter.varied(engine.editor, some, self.variants, seeds)
            found.update(zip(some, versions, strict=True))
        return [list(found.get(text, ())) for text in texts]

    def vary_groups(
        self, groups: Iterable[list[str | None]], jobs: int | None
    ) -> Generator[list[list[str]], None, None]:
        """Vary each group in order, reading only a few ahead.

        The first is done here, so that a starter is unpacked and the code is imported only once.
        """

        from lexdb.support.parallel import cores, process_map

        rest = iter(groups)
        yield from map(self.vary, islice(rest, 1))
        opening = list(islice(rest, jobs or cores()))
        workers = len(opening)
        if workers < _GROUPS_FOR_WORKERS:
            yield from map(self.vary, chain(opening, rest))
            return
        yield from process_map(
            self.vary, chain(opening, rest), workers, _GROUPS_PER_WORKER * workers
        )


class AugmentingQueries(BaseLexicon):
    def augment(
        self,
        texts: Iterable[str | float | None] | float | None,
        *,
        variants: int = 1,
        seed: int = 0,
        rate: float = 0.5,
        threshold: float = THRESHOLD,
        keep: Collection[str] = (),
        simpler: bool = False,
        spelling: Spelling = "auto",
        jobs: int | None = 1,
    ) -> Any:
        """Make new versions of texts, to add to training data.

        Each text gets a list of versions that differ from it and from each other. The list is
        empty if the text is missing or cannot be varied. It depends only on the text and the
        options, so a data set gives the same versions however it is split or ordered.

        Args:
            texts: A list or a pandas Series, in which None, NaN and `pd.NA` are missing values.
                One text by itself will also do, though many at once are quicker.
            variants: The most versions to make of each text.
            seed, rate, threshold, keep, simpler, spelling: As for `rewrite`.
            jobs: How many processes to use. None is one for each core.

        Returns:
            A list of those lists, or for a Series a Series of them with the same index and name.
            For one text, its own list.

        Example:
            >>> lexdb.open().augment(["She purchased food.", None])
            [['She bought food.'], []]
        """
        from lexdb.substitution.rewriting.rewriter import Rewriter

        if not (jobs is None or (isinstance(jobs, int) and jobs >= 1)):
            raise QueryError("Give jobs as 1 or more, or as None for one on each core.")
        rewriter = Rewriter(
            rate=rate, threshold=threshold, keep=keep, simpler=simpler, spelling=spelling
        )
        varier = Varier(self, rewriter, variants, seed)
        if isinstance(texts, str) or _is_missing(texts):
            return varier.vary(_checked([texts]))[0]
        given = _checked(texts)
        groups = (given[start : start + _GROUP] for start in range(0, len(given), _GROUP))
        versions = list(chain.from_iterable(varier.vary_groups(groups, jobs)))
        if (pandas := sys.modules.get("pandas")) and isinstance(texts, pandas.Series):
            return pandas.Series(versions, index=texts.index, name=texts.name, dtype=object)
        return versions


def _is_missing(value: object) -> bool:
    """Whoever has one of pandas' values has imported it, so lexdb never needs to."""
    if (pandas := sys.modules.get("pandas")) and (value is pandas.NA or value is pandas.NaT):
        return True
    return value is None or (isinstance(value, Real) and value != value)


def _checked(texts: Any) -> list[str | None]:
    is_table = isinstance(texts, Mapping) or hasattr(texts, "columns")
    if is_table or isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise QueryError(
            f"Give the texts as a list or as one column, not as {type(texts).__name__}."
        )
    values = texts.to_pylist() if hasattr(texts, "to_pylist") else list(texts)
    for position, value in enumerate(values):
        if not (isinstance(value, str) or _is_missing(value)):
            raise QueryError(
                f"The text at position {position} is of type {type(value).__name__}. "
                "Give strings, and None for a missing one."
            )
    return [str(value) if isinstance(value, str) else None for value in values]
