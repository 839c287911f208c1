"""The methods of `Lexicon` that look words up without a sentence.

Those that need NumPy import their part of the engine when they are called.
"""

from collections.abc import Mapping

from lexdb.api.base import BaseLexicon, log_notice, with_notice
from lexdb.records import Association, Concept, Similarity, Synonyms
from lexdb.senses import synonyms
from lexdb.storage.codes import parse_pos

_DESCRIBED = 100  # the fewest words that "ml" finds for a description, as other relations drop some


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

    def associations(self, relations: Mapping[str, str], *, n: int = 100) -> list[Association]:
        """Find the words that stand in some relations to other words, as Datamuse does.

        Args:
            relations: A word for each relation. The relations are "ml" (means like), "rel_syn"
                (synonym), "rel_ant" (antonym), "rel_trg" (same topic), "rel_jjb" (adjective for a
                noun), "rel_jja" (noun for an adjective), "lc" (follows) and "rc" (precedes).
                "ml" also takes a description, such as "ringing in the ears".
            n: The most words to give.

        Example:
            >>> lexdb.open().associations({"rel_ant": "hot"})[0].word
            'cold'
        """
        from lexdb.collocations.associations import associations

        with self._checked_session(n, *relations.values()) as engine:
            log_notice(engine)
            return associations(
                engine.vocabulary,
                relations,
                n,
                lambda text: engine.finder.examples([text], max(n, _DESCRIBED), False).examples,
            )
