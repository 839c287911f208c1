"""The method of `Lexicon` that suggests what a misspelt word was meant to be."""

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
