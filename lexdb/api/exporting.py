"""The methods of `Lexicon` that write the ranked synonyms out for other programs."""

import os
from pathlib import Path

from lexdb.api.base import BaseLexicon, log_notice
from lexdb.errors import InputError
from lexdb.exports import mythes
from lexdb.storage import origins, outputs

# These were set by eye. A writer chooses from a thesaurus, so it can offer many synonyms.
MYTHES_SYNONYMS, MYTHES_MIN_SCORE = 12, 0.01


class Exports(BaseLexicon):
    def export_solr(
        self,
        *,
        n: int | None = None,
        min_score: float | None = None,
        wide: bool = False,
        verbatim: bool = False,
    ) -> str:
        """Return the text of a synonyms file for Solr or Elasticsearch.

        It has your own terms, and what was discovered in your corpora. If you have no corpus, it
        has the general synonyms that are safe in any text instead.

        Args:
            n: The most synonyms for each word. By default, only general synonyms are limited: to 3.
            min_score: Leave out the synonyms that score less than this, from 0 to 1. The default is
                0.7 for those that were discovered, and 0.15 for general ones.
            wide: Add every word's best general synonyms, whatever their sense. Many are unsafe.
            verbatim: Keep the numbers, the stop words, and the terms that Lucene's standard
                tokenizer would change, such as "C++".

        Example:
            >>> "film => film, movie" in lexdb.open().export_solr()
            True
        """
        from lexdb.exports import solr

        with self._checked_session(1 if n is None else n) as engine:
            log_notice(engine)
            return "".join(solr.lines(engine.vocabulary, n, min_score, wide, verbatim))

    def export_mythes(
        self,
        path: str | os.PathLike[str],
        *,
        n: int = MYTHES_SYNONYMS,
        min_score: float = MYTHES_MIN_SCORE,
    ) -> None:
        """Write a thesaurus for LibreOffice.

        Args:
            path: The .dat file to write. Its index goes beside it, as an .idx file.
            n: The most synonyms for each part of speech of a word.
            min_score: Leave out the synonyms that score less than this, from 0 to 1.

        Example:
            >>> from pathlib import Path
            >>> lexdb.open().export_mythes("th_en_US.dat", min_score=0.5)
            >>> Path("th_en_US.idx").exists()
            True
        """
        files = mythes.mythes_files(Path(path))
        for file in files:
            self.check_output(file)
        with self._checked_session(n) as engine:
            log_notice(engine)
            mythes.mythes(engine.vocabulary, files, n, min_score)

    def check_output(self, path: str | os.PathLike[str]) -> None:
        """Check that writing a file would destroy neither a database nor a source of this one.

        Args:
            path: The file that you mean to write.

        Raises:
            InputError: If it would.

        Example:
            >>> lexicon = lexdb.open()
            >>> lexicon.check_output("synonyms.txt")
            >>> lexicon.check_output(lexicon.path)
            Traceback (most recent call last):
            lexdb.errors.InputError: ...
        """
        path = Path(path)
        outputs.check_output(path, [self._named.path] if self._named else [])
        if self._named and path.is_file():
            with self._named as engine:
                if name := origins.source_at(engine.vocabulary.db, path):
                    raise InputError(
                        f"{path} was loaded as the source {name!r}. Name another file to write."
                    )
