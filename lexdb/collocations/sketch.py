"""A word's typical collocates in each grammatical relation, as in a word sketch."""

from collections import defaultdict
from collections.abc import Iterator

from lexdb.collocations.relations import link_names
from lexdb.errors import QueryError
from lexdb.records import Collocation, Collocations
from lexdb.storage.codes import POS, SCALE
from lexdb.storage.reader import cached
from lexdb.text.vocabulary import Vocabulary

_CACHED_SKETCHES = 500  # set by eye; the sketch of a common word has some hundreds of rows
_COLLOCATES = """
    SELECT word, frequency, score, collocate_pos FROM link_names AS n
    CROSS JOIN ranked_collocates AS r CROSS JOIN words
    WHERE relation = ? AND pos = ? AND word_id = ? AND r.link = n.link AND id = collocate_id
    ORDER BY score DESC, r.link, collocate_id LIMIT ? OFFSET ?
"""
_RELATIONS = """
    SELECT DISTINCT pos, relation FROM link_names AS n
    WHERE EXISTS (SELECT 1 FROM ranked_collocates WHERE word_id = ? AND link = n.link)
"""
_NO_ARCS = (
    "The database has no counts of grammatical relations. They need a corpus in English or "
    "Japanese, and one from an older lexdb has to be loaded again: lexdb load corpus"
)

_Row = tuple[str, str, int, float, str, str, str]  # the fields of a `Collocation`


class Sketcher:
    """Reads `ranked_collocates`. It needs no NumPy."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        names = link_names(vocabulary.language.prepositions)
        self._order = {name: i for i, name in enumerate(dict.fromkeys(n.relation for n in names))}
        self._sketch = cached(_CACHED_SKETCHES, self._read_sketch)

    def collocations(
        self, word: str, pos: int | None, relation: str | None, n: int, offensive: bool
    ) -> Collocations:
        """The best `n` collocates in each relation, or in one."""
        if relation is not None:
            relation = self._known_relation(relation)
        headword, rows, note = self._sketch(word, pos, relation, n, offensive)
        return Collocations(headword, [Collocation(*row) for row in rows], note)

    def _known_relation(self, typed: str) -> str:
        name = "_".join(typed.lower().replace("-", " ").split())
        name = self._vocabulary.language.relation_aliases.get(name, name)
        if name not in self._order:
            listed = ", ".join(n for n in self._order if not n.startswith("object_of_"))
            raise QueryError(
                f"Unknown relation {typed!r}. Use one of: {listed}. "
                "Put object_of_ before a preposition for its reverse."
            )
        return name

    def _read_sketch(
        self, word: str, pos: int | None, relation: str | None, n: int, offensive: bool
    ) -> tuple[str, list[_Row], str | None]:
        """The lemma that the word was found under, its rows, and a note if there are none."""
        for spelling in self._spellings(word):
            if uses := self._uses(spelling, pos):
                break
        else:
            return word, [], self._why_unknown(word, pos)
        wanted = [
            (lemma, part, name)
            for (lemma, part), names in uses.items()
            for name in names
            if relation in (None, name)
        ]
        rows = [row for use in wanted for row in self._best(*use, n, offensive)]
        headword = rows[0][5] if rows else next(iter(uses))[0]
        if not wanted:
            has = ", ".join(dict.fromkeys(name for names in uses.values() for name in names))
            return headword, [], f"{headword!r} was not seen in that relation. It has: {has}."
        withheld = "Its only collocates are offensive. To see them, add --offensive."
        return headword, rows, None if rows else withheld

    def _spellings(self, word: str) -> Iterator[str]:
        yield from self._vocabulary.spellings(word)
        yield from self._vocabulary.language.lemmas_by_analysis(word)

    def _uses(self, spelling: str, pos: int | None) -> dict[tuple[str, int], list[str]]:
        """The relations of each lemma and part of speech that a form may be, commonest first."""
        vocabulary = self._vocabulary
        found = defaultdict[tuple[str, int], list[str]](list)
        occurrences: dict[tuple[str, int], int] = {}
        for written, parts in vocabulary.lemmas(spelling) if vocabulary.id_of(spelling) else ():
            number = vocabulary.standard_of(written) or vocabulary.id_of(written)
            lemma = vocabulary.word_of(number)
            for part, name in vocabulary.all(_RELATIONS, number):
                possible = pos in (None, part) and (parts is None or part in parts)
                if possible and name not in found[lemma, part]:
                    found[lemma, part].append(name)
            counts = "SELECT pos, occurrences FROM lemma_counts WHERE word_id = ?"
            occurrences |= {(lemma, part): count for part, count in vocabulary.all(counts, number)}
        lemmas = list(dict.fromkeys(lemma for lemma, _ in found))
        uses = sorted(found, key=lambda use: (lemmas.index(use[0]), -occurrences.get(use, 0)))
        return {use: sorted(found[use], key=self._order.__getitem__) for use in uses}

    def _best(self, lemma: str, pos: int, relation: str, n: int, offensive: bool) -> Iterator[_Row]:
        """Rows are read until there are `n`, so that a withheld one leaves no gap."""
        vocabulary, read = self._vocabulary, 0
        while n:
            asked = n
            rows = vocabulary.all(_COLLOCATES, relation, pos, vocabulary.id_of(lemma), asked, read)
            for collocate, frequency, score, part in rows:
                if offensive or not vocabulary.is_offensive(collocate):
                    n -= 1
                    shown = vocabulary.as_written(collocate)
                    yield relation, shown, frequency, score / SCALE, POS[pos], lemma, POS[part]
            if len(rows) < asked:
                return
            read += asked

    def _why_unknown(self, word: str, pos: int | None) -> str:
        if not self._vocabulary.one("SELECT 1 FROM ranked_collocates LIMIT 1"):
            return _NO_ARCS
        if pos is not None and any(self._uses(s, None) for s in self._spellings(word)):
            return f"{word!r} has collocates only in other parts of speech. Leave --pos out."
        return (
            f"The corpora have no collocates for {word!r}. They are counted for common nouns, "
            "verbs, adjectives and adverbs. Add text that uses it with: lexdb load corpus"
        )
