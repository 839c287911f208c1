"""What the server asks of a database, beyond the public queries."""

from typing import NamedTuple, Self

from lexdb.api.lexicon import Lexicon
from lexdb.storage import starters
from lexdb.storage.codes import ANY_POS
from lexdb.substitution.options import Spelling
from lexdb.text.languages import code_of_script
from lexdb.text.traits import CONTENT


class Word(NamedTuple):
    start: int
    end: int
    lemma: str | None  # None for a name, a function word or punctuation


class EditorLexicon(Lexicon):
    def starter_for(self, text: str) -> str | None:
        """The language of the starter that answers for a text, or None if a database was named."""
        return None if self._named else self._lang or code_of_script(text)

    def missing_starter(self, text: str) -> str | None:
        """The same, but only if that starter has yet to be unpacked."""
        code = self.starter_for(text)
        if code is None or code in self._sessions:
            return None
        return None if starters.is_whole(starters.unpacked_path(code)) else code

    def keeping_to(self, text: str) -> Self:
        """A lexicon with the same sessions, which answers every query in this text's language."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _lang=self.starter_for(text))
        return other

    def words(self, text: str) -> list[Word]:
        with self._session(text) as engine:
            return [
                Word(
                    passage.starts[i],
                    passage.ends[i],
                    passage.sentence.lemma(i)
                    if passage.pos(i) != ANY_POS and passage.sentence.token(i).traits & CONTENT
                    else None,
                )
                for passage, i in engine.vocabulary.language.passages.tokens(text)
            ]

    def spelling(self, text: str, surroundings: str) -> Spelling:
        """The spelling that substitutes in a text should have, to agree with its surroundings."""
        with self._session(text) as engine:
            if not engine.vocabulary.language.has_varieties:
                return "auto"
            return "uk" if engine.substituter.offerer.speller.votes(surroundings) > 0 else "us"
