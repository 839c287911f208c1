"""Open a database. Each group of `Lexicon`'s query methods has a module beside this one."""

import os
from pathlib import Path
from typing import Self

from lexdb.api.augmenting import AugmentingQueries
from lexdb.api.collocating import CollocationQueries
from lexdb.api.describing import DescriptionQueries
from lexdb.api.discovering import DiscoveryQueries
from lexdb.api.exporting import Exports
from lexdb.api.rewriting import RewritingQueries
from lexdb.api.sensing import SenseQueries
from lexdb.api.spelling import SpellingQueries
from lexdb.api.stored_weights import rankings_with_own_weights
from lexdb.api.substituting import SubstitutionQueries
from lexdb.api.words import WordQueries
from lexdb.errors import QueryError
from lexdb.records import Info, Source
from lexdb.storage import database


def open(path: str | os.PathLike[str] | None = None, lang: str | None = None) -> "Lexicon":
    """Open a database for queries.

    Args:
        path: The database. The default is `$LEXDB_DB`, or a starter if that is not set.
        lang: Which starter to use: "en" or "ja". By default, each query goes to the starter for
            the script that it is written in.

    Raises:
        DatabaseError: If the file is missing, damaged, too new or not a lexdb database.
        QueryError: If `lang` is unknown, or is not the language of the database.

    Example:
        >>> with lexdb.open() as lexicon:
        ...     lexicon.describe("lemon").descriptors[0].descriptor
        'yellow'
    """
    return Lexicon(path, lang)


class Lexicon(
    SubstitutionQueries,
    SenseQueries,
    RewritingQueries,
    AugmentingQueries,
    WordQueries,
    SpellingQueries,
    CollocationQueries,
    DescriptionQueries,
    DiscoveryQueries,
    Exports,
):
    """An open database, with a method for each query. It takes the arguments of `lexdb.open`.

    It is safe to share between threads, and it sees a load as soon as that has finished.
    It can be pickled for another process, which opens the same file.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, lang: str | None = None) -> None:
        path = path or os.environ.get("LEXDB_DB")
        super().__init__(path, lang)
        if self._named and lang and (actual := self.info().language) != lang:
            raise QueryError(f"{path} is in '{actual}', not '{lang}'. Leave --lang out.")

    def close(self) -> None:
        """Let go of the database's file. A later query opens it again.

        Example:
            >>> lexicon = lexdb.open()
            >>> lexicon.close()
            >>> lexicon.info().language
            'en'
        """
        for session in list(self._sessions.values()):
            session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        """Where the database is. A starter is unpacked first, if it has not been yet.

        Example:
            >>> lexdb.open().path.is_file()
            True
        """
        return self._session().path

    def info(self) -> Info:
        """Describe the database: its language, its sources, and any weights of its own.

        Example:
            >>> info = lexdb.open().info()
            >>> info.language, info.sources[0].kind, info.own_weights
            ('en', 'wordnet', [])
        """
        with self._session() as engine:
            vocabulary = engine.vocabulary
            rows = vocabulary.all(
                "SELECT name, kind, licence, credit, weight, documents, tokens, frozen, "
                "kind = 'wordnet' OR EXISTS (SELECT 1 FROM synonym_links WHERE source_id = id) "
                "FROM sources ORDER BY id"
            )
            return Info(
                path=str(self.path),
                language=vocabulary.language.code,
                format=database.format_version(vocabulary.db),
                words=vocabulary.one("SELECT max(id) FROM words"),
                sources=[Source(*row[:-2], *map(bool, row[-2:])) for row in rows],
                note=engine.notice,
                own_weights=rankings_with_own_weights(vocabulary),
            )
