"""The methods of `Lexicon` that work with descriptors: the words for what a thing is like."""

from lexdb import limits
from lexdb.api.base import BaseLexicon, with_notice
from lexdb.description.comparing import compare
from lexdb.description.describer import Asked
from lexdb.description.scoring import Kind, Method
from lexdb.errors import QueryError
from lexdb.records import Comparison, Description, Examples, Expansion
from lexdb.storage.codes import parse_pos


class DescriptionQueries(BaseLexicon):
    def describe(
        self,
        word: str,
        *,
        n: int = 10,
        method: Method = "blend",
        min_frequency: int = 1,
        kind: Kind | None = None,
        evidence: bool = False,
        offensive: bool = False,
        context: str | None = None,
        sense: str | int | None = None,
        pos: str | None = None,
    ) -> Description:
        """Rank the words that say what a thing is like, best first, for one sense at a time.

        `descriptors` are those of the likeliest or the chosen sense, and `senses` has every sense.

        Args:
            word: A word, a name or a title. Letter case puts "Apple" or "apple" first.
            n: The most descriptors to give for each sense.
            method: "blend" weighs all the evidence. "murasaki" is the score of Masui et al.'s
                paper, from comparative expressions alone, and "window" is that paper's baseline.
            min_frequency: Above 1, keep only the descriptors that were seen this many times.
            kind: Keep only the descriptors of this kind, and the senses that have any.
            evidence: Add the expressions and snippets in which each descriptor was seen.
            offensive: Allow obscenities and slurs.
            context: A sentence to choose the sense by. It need not have the word in it.
            sense: The sense to put first: its key, its title or its rank.
            pos: Keep to one part of speech: n, v, a or r, or a Penn or Universal tag.

        Raises:
            QueryError: If the word has no such sense, or an argument is out of range.

        Example:
            >>> lexdb.open().describe("lemon", kind="attribute").descriptors[0].descriptor
            'yellow'
        """
        if context is not None:
            limits.check_text(context, "context", limits.TEXT_CHARACTERS)
        if sense is not None:
            limits.check_text(str(sense) if type(sense) is int else sense, "sense")
        part = parse_pos(pos) if pos else None
        if pos and part is None:
            raise QueryError(f"Words tagged {pos} have no descriptors. Use n, v, a or r.")
        sentence = context.strip() if context else None
        asked = Asked(n, method, min_frequency, kind, evidence, offensive, sentence, sense, part)
        with self._checked_session(n, word) as engine:
            return with_notice(engine, engine.describer.describe(word, asked))

    def compare(
        self,
        word1: str,
        word2: str,
        *,
        n: int = 10,
        method: Method = "blend",
        kind: Kind | None = None,
    ) -> Comparison:
        """List the descriptors that two words share, and those that set each one apart.

        One sense of each is used: the pair of senses that are likely and most alike.

        Args:
            word1, word2: The words.
            n: The most descriptors to give in each of the three lists.
            method, kind: As for `describe`.

        Example:
            >>> lexdb.open().compare("snow", "milk").shared[0].descriptor
            'white'
        """
        with self._checked_session(n, word1, word2) as engine:
            return with_notice(engine, compare(engine.describer, word1, word2, n, method, kind))

    def examples(self, *descriptors: str, n: int = 10, offensive: bool = False) -> Examples:
        """Find a word from its description. One that meets all the clues is preferred.

        Args:
            descriptors: A text such as "a person who fixes teeth", or separate descriptors.
            n: The most words to give.
            offensive: Allow obscenities and slurs.

        Example:
            >>> lexdb.open().examples("mane", "wild").examples[0].word
            'lion'
        """
        limits.check_count(n)
        if not 1 <= len(descriptors) <= limits.DESCRIPTORS:
            raise QueryError(
                f"Give between 1 and {limits.DESCRIPTORS} descriptors, or one quoted text."
            )
        for descriptor in descriptors:
            limits.check_text(descriptor, "description", limits.DESCRIPTION_CHARACTERS)
        limits.check_text(
            text := "".join(descriptors), "description", limits.DESCRIPTION_CHARACTERS
        )
        with self._session(text) as engine:
            return with_notice(engine, engine.finder.examples(descriptors, n, offensive))

    def expand(
        self,
        query: str,
        *,
        n: int = 5,
        kind: Kind | None = "broader",
        method: Method = "blend",
        context: str | None = None,
        sense: str | int | None = None,
    ) -> Expansion:
        """Make search queries that pair a word with each top descriptor of one of its senses.

        Args:
            query: A word or a name.
            n: The most queries to make.
            kind: The kind of descriptor to use. None allows all kinds, which Masui et al. found
                to retrieve worse.
            method, context, sense: As for `describe`.

        Example:
            >>> lexdb.open().expand("lemon", n=1).queries
            ['lemon fruit']
        """
        found = self.describe(query, n=n, kind=kind, method=method, context=context, sense=sense)
        return Expansion(query, [f"{query} {d.descriptor}" for d in found.descriptors], found.note)
