"""The methods of `Lexicon` that lead from a word as it was typed to the words that are stored."""

from lexdb.api.base import BaseLexicon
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
