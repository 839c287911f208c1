"""What discovery knows of one corpus, and what each kind of evidence finds in it."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from lexdb.storage.codes import Pair
from lexdb.text.traits import IN_DICTIONARY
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

    @cached_property
    def as_written(self) -> Counter[str]:
        """The occurrences of each lemma with each way of capitalising it."""
        return Counter({seen.term: seen.occurrences for seen in self._words})

    def forms(self, form: str) -> int:
        """The occurrences of one form, however rare it is, with those in repeated sentences."""
        query = "SELECT occurrences FROM word_counts WHERE word_id = ? AND source_id = ?"
        return int(self.vocabulary.one(query, self.vocabulary.id_of(form), self.source) or 0)

    def documents_with(self, word: str) -> set[int]:
        """Those that have any form of a word."""
        lemma = self.vocabulary.lemma_of(word)
        found = self.vocabulary.counts.pair_counts(self.source, Pair.DOCUMENT, lemma)
        return set(found.others.tolist())

    def in_a_row(self, first: str, second: str) -> int:
        """How often one form comes just before another."""
        word, other = map(self.vocabulary.id_of, (first, second))
        found = self.vocabulary.counts.pair_counts(self.source, Pair.NEXT, word)
        return int(found.amounts[found.others == other].sum())

    def share_a_sense(self, first: str, second: str) -> bool:
        """Whether a wordnet in the database has two words or phrases as synonyms."""
        return bool(
            self.vocabulary.one(
                "SELECT 1 FROM senses AS a JOIN senses AS b USING (synset_id) "
                "WHERE a.word_id = ? AND b.word_id = ?",
                *map(self.vocabulary.id_of, (first, second)),
            )
        )

    def is_in_dictionary(self, word: str) -> bool:
        """Whether the language's analyser knows a word as an ordinary one."""
        language = self.vocabulary.language
        tokens = language.tokens(word) if word.isascii() and word.isalpha() else []
        return len(tokens) == 1 and language.look_up(tokens[0]).traits & IN_DICTIONARY > 0

    def words_of(self, term: str) -> list[str]:
        """The words of a phrase, in lower case."""
        language = self.vocabulary.language
        if language.naming.is_unspaced:
            return [language.look_up(key).form for w in term.split() for key in language.tokens(w)]
        return term.lower().split()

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
        sightings = self._words + self._terms + self.sightings("open compound")
        return {seen.term.lower(): seen for seen in reversed(sightings)}


def _in_lower_case(sightings: list[Sighted]) -> Counter[str]:
    counts = Counter[str]()
    for seen in sightings:
        counts[seen.term.lower()] += seen.occurrences
    return counts
