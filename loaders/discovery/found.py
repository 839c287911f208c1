"""What discovery knows of one corpus, and what each kind of evidence finds in it."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from lexdb.text.vocabulary import Vocabulary


class Place(NamedTuple):
    document: int
    snippet: str


class Found(NamedTuple):
    """That `synonym` can stand for `word`. A pair that holds both ways is found twice.

    The two may be in lower case, since they are stored with the capitals that the corpus uses.
    """

    word: str
    synonym: str
    kind: str
    score: int  # the chance that it is right for this corpus, in thousandths
    evidence: str  # one sentence, with its full stop
    place: Place | None = None  # if there is none, one for the word or the synonym is shown


class Sighted(NamedTuple):
    term: str
    other: str
    occurrences: int
    place: Place


class Corpus:
    """One of the user's corpora. Its counts of words and terms leave out repeated sentences."""

    def __init__(self, vocabulary: Vocabulary, source: int) -> None:
        self.vocabulary, self.source = vocabulary, source
        self.tokens, self.documents = vocabulary.all(
            "SELECT tokens, documents FROM sources WHERE id = ?", source
        )[0]

    def sightings(self, kind: str) -> list[Sighted]:
        rows = self.vocabulary.all(
            "SELECT term, other, occurrences, document_id, snippet FROM sightings "
            "WHERE source_id = ? AND kind = ? ORDER BY occurrences DESC, term, other",
            self.source,
            kind,
        )
        return [Sighted(term, other, n, Place(*place)) for term, other, n, *place in rows]

    @cached_property
    def words(self) -> Counter[str]:
        """The occurrences of each content lemma that has a few, in lower case."""
        return _in_lower_case(self._words)

    @cached_property
    def terms(self) -> Counter[str]:
        """The same for each noun phrase of several words, whose last word is a lemma."""
        return _in_lower_case(self._terms)

    def occurrences(self, term: str) -> int:
        """Those of a word or a phrase, in any letter case."""
        return self.words[term.lower()] + self.terms[term.lower()]

    def written(self, term: str) -> str:
        """A word or a phrase with the capitals that the corpus usually gives it."""
        usual = self._usual.get(term.lower())
        return usual.term if usual else term

    def place(self, term: str) -> Place | None:
        """Somewhere that a word or a phrase occurs."""
        usual = self._usual.get(term.lower())
        return usual.place if usual else None

    @cached_property
    def _words(self) -> list[Sighted]:
        return self.sightings("word")

    @cached_property
    def _terms(self) -> list[Sighted]:
        return self.sightings("term")

    @cached_property
    def _usual(self) -> dict[str, Sighted]:
        return {seen.term.lower(): seen for seen in reversed(self._words + self._terms)}


def _in_lower_case(sightings: list[Sighted]) -> Counter[str]:
    counts = Counter[str]()
    for seen in sightings:
        counts[seen.term.lower()] += seen.occurrences
    return counts
