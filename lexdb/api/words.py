"""The methods of `Lexicon` that look words up without a sentence.

Those that need NumPy import their part of the engine when they are called.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from lexdb.api.base import BaseLexicon, log_notice, with_notice
from lexdb.api.session import Engine
from lexdb.collocations import asking
from lexdb.records import Association, Concept, Similarity, Synonyms
from lexdb.senses import synonyms
from lexdb.storage.codes import parse_pos

if TYPE_CHECKING:
    from lexdb.collocations.associations import Associator

_associators: "WeakKeyDictionary[Engine, Associator]" = WeakKeyDictionary()


class WordQueries(BaseLexicon):
    def synonyms(
        self,
        word: str,
        pos: str | None = None,
        *,
        all_sources: bool = False,
        offensive: bool = False,
    ) -> Synonyms:
        """List a word's synonyms by sense, with the commonest sense first.

        Args:
            word: A word or a phrase. An inflected form gets the senses of each of its lemmas.
            pos: Keep to one part of speech: n, v, a or r, or a Penn or Universal tag.
            all_sources: After the wordnet's senses, add what every other source lists.
            offensive: Allow obscenities and slurs.

        Example:
            >>> lexdb.open().synonyms("buy", "v").senses[0].synonyms
            ['purchase']
        """
        part = parse_pos(pos) if pos else None
        with self._checked_session(1, word) as engine:
            found = synonyms.synonyms(
                engine.vocabulary, word, part, all_sources=all_sources, offensive=offensive
            )
            return with_notice(engine, found)

    def is_offensive(self, word: str) -> bool:
        """Say whether a word is an obscenity or a slur, which queries leave out by default.

        Args:
            word: A word or a phrase, in any inflection.

        Example:
            >>> lexdb.open().is_offensive("snow")
            False
        """
        with self._session(word) as engine:
            return bool(engine.vocabulary.is_offensive(word))

    def similarity(self, word1: str, word2: str, *, concepts: int = 5) -> Similarity:
        """Score how alike two words are: by ESA and LSA cosines, and by DSim in each direction.

        Args:
            word1, word2: The words. `dsim` runs from the first to the second.
            concepts: The most shared concepts to list.

        Example:
            >>> found = lexdb.open().similarity("clinton", "president")
            >>> found.dsim > found.dsim_reverse  # "Clinton" suggests "president" more than back
            True
        """
        from lexdb.similarity.queries import similarity

        with self._checked_session(1, word1, word2) as engine:
            return with_notice(engine, similarity(engine.related, word1, word2, concepts))

    def concepts(self, word: str, *, n: int = 10) -> list[Concept]:
        """List the articles that weigh most in a word's ESA vector, heaviest first.

        Args:
            word: The word.
            n: The most concepts to give.

        Example:
            >>> any("volcano" in found.concept for found in lexdb.open().concepts("volcano"))
            True
        """
        from lexdb.similarity.queries import top_concepts

        with self._checked_session(n, word) as engine:
            log_notice(engine)
            return top_concepts(engine.related, word, n)

    def cosines(self, *words: str) -> list[list[float]]:
        """Return the LSA cosine of every two words, as a square matrix.

        Args:
            words: The words, in the order of the rows. A phrase is represented by its last word.

        Example:
            >>> _, with_dog, with_tax = lexdb.open().cosines("cat", "dog", "tax")[0]
            >>> with_dog > with_tax
            True
        """
        with self._checked_session(len(words), *words) as engine:
            log_notice(engine)
            vocabulary, related = engine.vocabulary, engine.related
            ids = [vocabulary.lemma_of(vocabulary.form(word.rpartition(" ")[2])) for word in words]
            matrix: list[list[float]] = related.lsa(ids).tolist()
            return matrix

    def associations(
        self,
        relations: Mapping[str, str | Sequence[str]],
        *,
        n: int = 100,
        md: str = "",
        qe: str | None = None,
    ) -> list[Association]:
        """Find the words that meet some constraints on meaning and spelling, as Datamuse does.

        Args:
            relations: A value for each parameter. "ml" (means like) takes a word or a description.
                "sp" (spelt like) takes a word or a pattern, such as "t??k". These take a word or a
                list of words: "rel_syn" (synonym), "rel_ant" (antonym), "rel_spc" (broader),
                "rel_gen" (narrower), "rel_com" (part), "rel_par" (whole), "rel_trg" (same topic),
                "rel_jjb" (adjective for a noun), "rel_jja" (noun for an adjective), "rel_bga"
                (often follows) and "rel_bgb" (often precedes). Beside any of those, "topics", "lc"
                (the word before) and "rc" (the word after) only change the order.
            n: The most words to give.
            md: What else to give: "d" for definitions, "p" for parts of speech, "f" for frequency.
            qe: The name of a parameter whose value is to be the first result.

        Example:
            >>> lexdb.open().associations({"rel_ant": "hot"})[0].word
            'cold'
        """
        asked = asking.checked(relations, md, qe)
        with self._checked_session(n, *(value for _, value in asked)) as engine:
            log_notice(engine)
            return _associator(engine).associations(
                asked, n, md, qe, lambda text, n: engine.finder.examples([text], n, False).examples
            )

    def completions(self, prefix: str, *, n: int = 10) -> list[Association]:
        """List the commonest words that begin with a text, or else with a correction of it.

        Args:
            prefix: What has been typed so far. Kana also find the words that are read that way.
            n: The most words to give.

        Example:
            >>> lexdb.open().completions("volca")[0].word
            'volcanic'
        """
        with self._checked_session(n, prefix) as engine:
            log_notice(engine)
            return _associator(engine).completions(prefix, n)


def _associator(engine: Engine) -> "Associator":
    """It keeps its list of words for as long as the engine lasts."""
    from lexdb.collocations.associations import Associator
    from lexdb.description.reverse.fame import frequencies

    if engine not in _associators:
        _associators[engine] = Associator(engine.vocabulary, frequencies)
    return _associators[engine]
