"""The method of `Lexicon` that lists the terms of the user's corpora."""

from lexdb import limits
from lexdb.api.base import BaseLexicon, with_notice
from lexdb.errors import QueryError
from lexdb.exports import discoveries
from lexdb.records import Discoveries


class DiscoveryQueries(BaseLexicon):
    def discover(
        self,
        source: str | None = None,
        *,
        kind: str | None = None,
        word: str | None = None,
        min_score: float = discoveries.WORTH_CHECKING,
        n: int | None = None,
        offensive: bool = False,
    ) -> Discoveries:
        """List the terms of your own corpora and their synonyms, each with its evidence.

        Args:
            source: Keep to the corpus of this name.
            kind: Keep to one of "term", "abbreviation", "clipping", "variant", "alias", "sense"
                and "usage".
            word: Keep to the rows in which either term has this word.
            min_score: Leave out the rows that score less than this, from 0 to 1.
            n: The most rows to give. By default, all are given.
            offensive: Allow obscenities and slurs.

        Raises:
            QueryError: If there is no such corpus, or it has to be loaded again.

        Example:
            >>> from pathlib import Path
            >>> from lexdb import loaders
            >>> _ = Path("lab.txt").write_text("We ran a polymerase chain reaction (PCR) today.")
            >>> _ = loaders.init("lab.db", empty=True)
            >>> _ = loaders.load("lab.db", "corpus", ["lab.txt"])
            >>> found = lexdb.open("lab.db").discover(kind="abbreviation").discoveries
            >>> {each.word: each.synonym for each in found}["PCR"]
            'polymerase chain reaction'
        """
        for name, value in (("source", source), ("kind", kind), ("word", word)):
            if value is not None:
                limits.check_text(value, name)
        if n is not None and not (isinstance(n, int) and n >= 1):
            raise QueryError(f"Ask for 1 or more rows, not {str(n)[:20]!r}.")
        with self._session() as engine:
            found = discoveries.discover(
                engine.vocabulary, source, kind, word, min_score, n, offensive
            )
            return with_notice(engine, found)
