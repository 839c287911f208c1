"""A database's words, looked up by the rules of its language."""

import math
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from lexdb.storage import database
from lexdb.storage.codes import NOUN, POS_OF_TAG, VERB, Link
from lexdb.storage.reader import SMALL_ANSWERS, Analysis, Reader, cached
from lexdb.text.languages import language
from lexdb.text.plain.inflections import Inflections
from lexdb.text.plain.language import Plain
from lexdb.text.registers import Registers
from lexdb.text.wrong_pairs import WrongPairs

if TYPE_CHECKING:
    from lexdb.storage.counts import Counts
    from lexdb.text.usage import Usage

_USAGES_KEPT = 8_000  # each takes under 1 kB
_GUESSED_SHARE = 0.5  # of a reading that only a rule gives; there is no count to say better
# How often each corpus has a word, and how it usually spells it.
_USUAL_SPELLINGS = f"""
    SELECT occurrences, coalesce(target_id, own.word_id) FROM word_counts AS own
    LEFT JOIN word_links AS link ON link.source_id = own.source_id
    AND relation = {Link.USUAL_SPELLING.value} AND link.word_id = own.word_id
    WHERE own.word_id = ?
"""


class Vocabulary(Reader):
    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self.language = language(database.language_of(db))
        self.is_plain = isinstance(self.language, Plain)
        if isinstance(self.language, Plain):
            self.language = type(self.language)(self.language.code, Inflections(self))
        self.registers = Registers(db, self.language)
        self.wrong_pairs = WrongPairs(self, self.lemmas)
        self.form = cached(SMALL_ANSWERS, self.language.form)
        self.analyses = cached(SMALL_ANSWERS, self._analyses)
        self.lemma_of = cached(SMALL_ANSWERS, self._lemma_of)
        self.as_written = cached(SMALL_ANSWERS, self._as_written)
        self.is_offensive = cached(SMALL_ANSWERS, self._is_offensive)

    @cached_property
    def counts(self) -> "Counts":
        """NumPy takes a tenth of a second to import, so only a query that needs it does that."""
        from lexdb.storage.counts import Counts

        return Counts(self)

    @cached_property
    def usage(self) -> "Callable[[int, int], Usage]":
        """How a word is used in a part of speech. The database must have counts of grammar."""
        from lexdb.text.usage import UsageReader

        grammar, figures = self.counts.grammar, self.counts.figures
        assert grammar and figures
        return cached(_USAGES_KEPT, UsageReader(figures, grammar).read)

    def verb_usage(self, word: int) -> "Usage | None":
        return self.usage(word, VERB) if self.counts.grammar and self.counts.figures else None

    def standard_of(self, word: str) -> int | None:
        """The id of the standard spelling, if a word is another spelling of it."""
        select = "SELECT word_id FROM spellings WHERE variant_id = ?"
        standard: int | None = self.one(select, self.id_of(word))
        return standard

    def spellings(self, written: str) -> Iterator[str]:
        """What to look a word up under, in order: as written, in lower case, its lemmas."""
        word = " ".join(unicodedata.normalize("NFC", written).split())
        yield word
        form = self.language.headword(word)
        yield form
        for typed in (form, *self.language.other_scripts(form)):
            standard = self.standard_of(typed)
            yield self.word_of(standard) if standard else typed
        yield from (analysis.lemma for analysis in self.analyses(form))
        yield word.title()
        if "_" in word:  # as wordnets write a phrase
            yield from self.spellings(word.replace("_", " "))

    def lemmas(self, written: str) -> list[tuple[str, set[int] | None]]:
        """What a written word may be a form of, commonest first, with the parts of speech.

        The word itself is one of them, as any part of speech: "eyes" is both "eyes" and "eye".
        """
        shares, parts = defaultdict[str, float](float), defaultdict[str, set[int]](set)
        form = self.language.headword(written)
        for analysis in self.analyses(form):
            lemma = written if analysis.lemma == form else analysis.lemma
            shares[lemma] += analysis.share
            parts[lemma].add(analysis.pos)
        shares.setdefault(written, 0)
        if self.is_plain:  # a user's terms for "Auto" are stored under "auto"
            for lemma in [
                lemma for lemma in shares if self.id_of(self.form(lemma)) in self.standard
            ]:
                shares.setdefault(self.form(lemma), 0)
                parts[self.form(lemma)].add(NOUN)
        ranked = sorted(shares, key=lambda lemma: -shares[lemma])
        return [(lemma, None if lemma == written else parts[lemma]) for lemma in ranked]

    def _as_written(self, lemma: str) -> str:
        """A lemma as people spell it. Each corpus votes, and a large one has little more say."""
        if not self.language.analyses_entries:
            return lemma
        votes = defaultdict[int, float](float)
        for occurrences, spelling in self.all(_USUAL_SPELLINGS, self.id_of(lemma)):
            votes[spelling] += math.log1p(occurrences)
        return self.word_of(max(votes, key=votes.__getitem__)) if votes else lemma

    def share_as(self, form: str, pos: int) -> float:
        """How much of a form's use is in a part of speech. An unknown word is taken as a noun."""
        analyses = self.analyses(form)
        if total := sum(analysis.share for analysis in analyses):
            return sum(analysis.share for analysis in analyses if analysis.pos == pos) / total
        return float(pos == NOUN)

    def is_offensive_for(self, word: int, synonym: int) -> bool:
        """Whether a synonym is offensive, in itself or in the only senses that the two share."""
        tainted = synonym in self.registers.tainted.get(word, ())
        return tainted or self.is_offensive(self.word_of(synonym))

    def is_offensive_lemma(self, word: int, pos: int) -> bool:
        """`is_offensive` by id. A dictionary's lemma is no mere form, so its readings go unread."""
        figures, text = self.counts.figures, self.word_of(word)
        is_lemma = figures and figures.parts.item(figures.row.item(word), pos)
        return self.registers.is_offensive(text) if is_lemma else self.is_offensive(text)

    def _is_offensive(self, word: str) -> bool:
        """Whether a word is offensive, or is a form of nothing but offensive words."""
        if self.registers.is_offensive(word):
            return True
        if " " in word:
            return False
        if word.lower() == word.upper():  # A script without capitals has spellings, not forms.
            lemmas = [self.word_of(standard)] if (standard := self.standard_of(word)) else []
        else:  # With its capital, a lemma may be a name: "Jews" is not offensive.
            case = str.lower if word.islower() else str.capitalize
            lemmas = [case(reading.lemma) for reading in self.analyses(word.lower())]
        return bool(lemmas) and all(map(self.registers.is_offensive, lemmas))

    def _analyses(self, form: str) -> list[Analysis]:
        """The readings of a form, commonest first. Rules supply those that are not stored."""
        found = list(self.stored_analyses(form))
        if self.is_plain:
            return found
        if " " in form:
            words = form.split(" ")
            for pos in (NOUN, VERB):
                i = self.language.head(words, pos)
                heads = [head for head in self.analyses(words[i]) if head.pos == pos]
                inflected = [
                    phrase._replace(share=head.share)
                    for head in heads
                    for phrase in self._known(
                        " ".join([*words[:i], head.lemma, *words[i + 1 :]]), head.tag
                    )
                ]
                found = [
                    a for a in found if a.pos != pos or all(a[:3] != b[:3] for b in inflected)
                ] + inflected
        elif not found and not self._is_listed(form):
            for lemma, tag in self.language.uninflect(form):
                found += self._known(lemma, tag)
        return found

    def _known(self, lemma: str, tag: int) -> list[Analysis]:
        """The reading, if the database has the lemma in that tag's part of speech."""
        if not self.id_of(lemma):
            return []
        stored = self.stored_analyses(lemma)
        if stored:
            possible = any(a.lemma == lemma and a.pos == POS_OF_TAG[tag] for a in stored)
        else:
            possible = POS_OF_TAG[tag] == NOUN and self._is_listed(lemma)
        return [Analysis(lemma, self.id_of(lemma), tag, _GUESSED_SHARE)] if possible else []

    def _is_listed(self, word: str) -> bool:
        """Whether a word that no dictionary has is in somebody's list of synonyms."""
        return bool(self.one("SELECT 1 FROM candidates WHERE word_id = ?", self.id_of(word)))

    def _lemma_of(self, form: str) -> int:
        """The id that a content word is counted under, or 0 for any other token."""
        if not self.language.is_content(form):
            return 0
        found = self.stored_analyses(form)
        is_lemma = self.is_plain or not found or any(analysis.lemma == form for analysis in found)
        return self.id_of(form) if is_lemma else found[0].word
