"""The methods of `Lexicon` that rank the substitutes of a word in a text.

The engine is imported inside each method, so that other queries start without NumPy.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from lexdb import limits
from lexdb.api.base import BaseLexicon, log_notice, with_notice
from lexdb.api.targets import Named, content_targets, targets_of
from lexdb.errors import QueryError
from lexdb.records import Substitution
from lexdb.substitution.options import Direction, Measure, Method, Options, Spelling

if TYPE_CHECKING:
    import networkx

# A batch gives the same options for every line, so each set of them is checked only once.
_OPTION_SETS_KEPT = 64  # set by eye
_options = lru_cache(_OPTION_SETS_KEPT)(Options)


class SubstitutionQueries(BaseLexicon):
    def substitute(
        self,
        text: str,
        word: str | None = None,
        *,
        start: int | None = None,
        end: int | None = None,
        pos: str | None = None,
        lemma: str | None = None,
        n: int = 10,
        method: Method = "blend",
        graph: Direction = "directed",
        similarity: Measure = "esa",
        sources: Sequence[str] | None = None,
        min_sources: int = 1,
        spelling: Spelling = "auto",
        offensive: bool = False,
        explain: bool = False,
        max_vertices: int = limits.GRAPH_VERTICES,
        by_sense: bool = False,
        sense: str | None = None,
        simpler: bool = False,
    ) -> Substitution:
        """Rank the words that could stand for one word of a text, best first.

        Args:
            text: A sentence, or a longer text.
            word: The word to replace, as it is written there. Its first whole occurrence is the
                target, unless `start` picks another.
            start: Where the target starts, in characters from 0.
            end: Where the target ends. By default, that is the end of the word at `start`.
            pos: The target's part of speech, if you know it: n, v, a or r, or a Penn or
                Universal tag.
            lemma: The target's lemma, if you know it.
            n: The most substitutes to give.
            method: "blend", or one of the centralities of Sinha and Mihalcea's paper.
            graph: Which way the edges run, for the paper's methods.
            similarity: Which cosine weighs the edges, for the paper's methods.
            sources: Take candidates only from these sources, or kinds of source.
            min_sources: Keep a candidate only if this many sources list it.
            spelling: "us" or "uk". "auto" follows the text, and is "us" if that gives no clue.
            offensive: Allow obscenities and slurs.
            explain: Fill in each substitute's `signals`, `reasons` and `objections`, and the
                result's `senses` with the words that speak for each.
            max_vertices: Refuse a query if the paper's graph for it would be larger than this.
            by_sense: Give up to `n` substitutes for each sense, with the likeliest sense first.
            sense: The key of the sense that the word has, as `senses` gives it.
            simpler: Rank for a plainer word that still fits.

        Raises:
            QueryError: If the word is not in the text, or an argument is out of range.

        Example:
            >>> text = "The show begins at noon."
            >>> best = lexdb.open().substitute(text, "begins").substitutes[0]
            >>> best.lemma, best.apply(text)
            ('start', 'The show starts at noon.')
        """
        options = _options(
            n=n,
            method=method,
            graph=graph,
            similarity=similarity,
            sources=_hashable(sources),
            min_sources=min_sources,
            spelling=spelling,
            offensive=offensive,
            explain=explain,
            max_vertices=max_vertices,
            by_sense=by_sense,
            simpler=simpler,
            sense=sense,
        )
        limits.check_text(text, "text", limits.TEXT_CHARACTERS)
        with self._session(text) as engine:
            (target,) = targets_of(engine, [Named(text, word, start, end, pos, lemma)])
            return with_notice(engine, engine.substituter.substitute(target, options))

    def read_ahead(self, texts: Iterable[str]) -> None:
        """Analyse many short texts at once, which makes the next queries on them quicker.

        It changes no answer. Each call takes the place of the one before it.

        Args:
            texts: Up to a few thousand texts that you are about to ask about.

        Example:
            >>> lexicon, texts = lexdb.open(), ["The show begins.", "The game begins."]
            >>> lexicon.read_ahead(texts)
            >>> [lexicon.substitute(text, "begins").substitutes[0].replacement for text in texts]
            ['starts', 'starts']
        """
        usable = []
        for text in texts:
            with suppress(QueryError):  # the query itself will say what is wrong
                limits.check_text(text, "text", limits.TEXT_CHARACTERS)
                usable.append(text)
        if usable:
            with self._session(usable[0]) as engine:
                engine.vocabulary.language.passages.read_ahead(usable)

    def suggest(
        self,
        text: str,
        *,
        n: int = 10,
        method: Method = "blend",
        graph: Direction = "directed",
        similarity: Measure = "esa",
        sources: Sequence[str] | None = None,
        min_sources: int = 1,
        spelling: Spelling = "auto",
        offensive: bool = False,
        explain: bool = False,
        max_vertices: int = limits.GRAPH_VERTICES,
        by_sense: bool = False,
        simpler: bool = False,
    ) -> list[Substitution]:
        """Rank substitutes for every content word of a text, in the order of the text.

        Args:
            text: A sentence, or a longer text.
            n: The most substitutes to give for each word.
            method, graph, similarity, sources, min_sources: As for `substitute`.
            spelling, offensive, explain, max_vertices, by_sense, simpler: As for `substitute`.

        Example:
            >>> found = lexdb.open().suggest("They purchased two films.")
            >>> [(each.word, each.substitutes[0].replacement) for each in found]
            [('purchased', 'bought'), ('films', 'movies')]
        """

        options = _options(
            n=n,
            method=method,
            graph=graph,
            similarity=similarity,
            sources=_hashable(sources),
            min_sources=min_sources,
            spelling=spelling,
            offensive=offensive,
            explain=explain,
            max_vertices=max_vertices,
            by_sense=by_sense,
            simpler=simpler,
        )
        limits.check_text(text, "text", limits.TEXT_CHARACTERS)
        with self._session(text) as engine:
            log_notice(engine)
            substituter = engine.substituter
            targets = content_targets(engine, text)
            groups = ([target for target in some if not target.refusal] for some in targets)
            return [each for some in groups for each in substituter.substitute_each(some, options)]

    def graph(
        self,
        text: str,
        word: str | None = None,
        *,
        start: int | None = None,
        end: int | None = None,
        pos: str | None = None,
        lemma: str | None = None,
        only: Collection[str] | None = None,
        n: int = 10,
        method: Method = "blend",
        graph: Direction = "directed",
        similarity: Measure = "esa",
        sources: Sequence[str] | None = None,
        min_sources: int = 1,
        spelling: Spelling = "auto",
        offensive: bool = False,
        explain: bool = False,
        max_vertices: int = limits.GRAPH_VERTICES,
        by_sense: bool = False,
        sense: str | None = None,
        simpler: bool = False,
    ) -> "networkx.Graph":
        """Return the graph that `substitute` ranks when it is given the same arguments.

        A vertex has a `role` ("candidate", "context" or "sense") and a `centrality`. An edge has a
        `weight`. For `blend`, the context words point to the target's senses, which have a
        `label`, and those point to the candidates.

        Args:
            text, word, start, end, pos, lemma: The target, as for `substitute`.
            only: The candidates to keep. The others are removed after the graph has been ranked.
            method, graph, similarity, sources, min_sources: As for `substitute`.
            offensive, max_vertices, sense: As for `substitute`.
            n, spelling, explain, by_sense, simpler: These do not change the graph. They are
                accepted so that one set of arguments serves both methods.

        Example:
            >>> found = lexdb.open().graph("She buys bread.", "buys", only=["purchase"])
            >>> found.nodes["purchase"]["role"], found.nodes["bread"]["role"]
            ('candidate', 'context')
        """
        from lexdb.substitution.graphs import query_graph

        options = _options(
            n=n,
            method=method,
            graph=graph,
            similarity=similarity,
            sources=_hashable(sources),
            min_sources=min_sources,
            spelling=spelling,
            offensive=offensive,
            explain=explain,
            max_vertices=max_vertices,
            by_sense=by_sense,
            simpler=simpler,
            sense=sense,
        )
        limits.check_text(text, "text", limits.TEXT_CHARACTERS)
        with self._session(text) as engine:
            (target,) = targets_of(engine, [Named(text, word, start, end, pos, lemma)])
            log_notice(engine)
            return query_graph(engine.substituter, target, options, only)


def _hashable(sources: Sequence[str] | None) -> Sequence[str] | None:
    return tuple(sources) if isinstance(sources, list) else sources
