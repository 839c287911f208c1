"""The methods of `Lexicon` that lead from a word as it was typed to the words that are stored."""

from itertools import chain

from lexdb import queries
from lexdb.api.base import BaseLexicon
from lexdb.description.spellings import described_spellings
from lexdb.errors import QueryError
from lexdb.storage.codes import POS, parse_pos
from lexdb.text.near_spellings import near_spellings


class SpellingQueries(BaseLexicon):
    def near_spellings(self, word: str, n: int = 5) -> list[str]:
        """List real words that are spelt nearly as this one is, likeliest first.

        A common word that needs few changes comes first. The word itself is left out, and so are
        obscenities and slurs.

        Args:
            word: A word or a phrase, which may be misspelt.
            n: The most words to give.

        Example:
            >>> lexdb.open().near_spellings("recieve")[0]
            'receive'
        """
        with self._checked_session(n, word) as engine:
            return near_spellings(engine.vocabulary, word, n)

    def counted_as(self, word: str) -> list[str]:
        """List the words under which the view `esa_vectors` has this word's concepts.

        There is usually one. A Japanese compound may be counted as its parts.

        Args:
            word: A word, in any inflection or letter case.

        Example:
            >>> lexdb.open().counted_as("Volcanoes")
            ['volcano']
        """
        from lexdb.similarity.queries import counted_words

        with self._checked_session(1, word) as engine:
            counted = filter(None, counted_words(engine.related, word))
            return list(map(engine.vocabulary.word_of, counted))

    def headword(self, word: str, view: str, pos: str | None = None) -> str | None:
        """Give the spelling under which a SQL view has a word, or None if it has no rows for it.

        Args:
            word: A word, in any inflection, letter case or script that `describe` accepts.
            view: The name of one of lexdb's views.
            pos: Keep to one part of speech, if the view has a column `pos`.

        Example:
            >>> lexdb.open().headword("lions ", "descriptor_scores")
            'lion'
        """
        if view not in (views := queries.statements("views")):
            raise QueryError(f"There is no view {view!r}. Use one of: {', '.join(views)}.")
        part = parse_pos(pos) if pos else None
        with self._checked_session(1, word) as engine:
            vocabulary = engine.vocabulary
            has_rows = f"SELECT 1 FROM {view} WHERE word = ?"
            has_pos = "SELECT 1 FROM pragma_table_info(?) WHERE name = 'pos'"
            if part is not None and vocabulary.one(has_pos, view):
                has_rows += f" AND pos = '{POS[part]}'"

            def is_listed(spelling: str) -> object:
                return vocabulary.one(f"{has_rows} LIMIT 1", spelling)

            if found := described_spellings(vocabulary, word, is_listed):
                return found[0]
            # A lemma may have another standard spelling, as "colours" leads to "color".
            lemmas = chain(
                vocabulary.spellings(word), vocabulary.language.lemmas_by_analysis(word.strip())
            )
            return next(
                filter(is_listed, chain.from_iterable(map(vocabulary.spellings, lemmas))), None
            )
