"""Spell and inflect substitutes."""

import re
from collections.abc import Callable
from functools import cached_property, partial

from lexdb.storage.codes import VERB
from lexdb.storage.reader import SMALL_ANSWERS, cached
from lexdb.text.vocabulary import Vocabulary

_WORD = re.compile(r"[^\W\d_]+")
# This finds the same words in ASCII text several times as fast.
_ASCII_WORDS = "".join(letter if letter.isalpha() else " " for letter in map(chr, range(128)))
_FORMS = """
    SELECT word, form_id, word_id FROM forms JOIN words ON id = form_id
    WHERE word_id = (SELECT id FROM words WHERE word = ?) AND tag = ? ORDER BY choice
"""


def _letters(text: str) -> str:
    return text.lower().replace("-", "").replace(" ", "")


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # These give the form of a lemma with a tag, in the standard spelling and in the variant.
        self.inflecting = [
            cached(SMALL_ANSWERS, partial(self._inflect, variants)) for variants in (False, True)
        ]
        self.votes = cached(4, self._votes)

    @cached_property
    def key(self) -> Callable[[str], str]:
        """What the spellings of one word have in common. Only one of them is offered."""
        if self.vocabulary.language.conjugates:
            from lexdb.text.japanese.wording import sound

            return sound
        return _letters

    def uses_variants(self, spelling: str, text: str) -> bool:
        """Whether to write the variant spellings. With "auto", the text decides."""
        language = self.vocabulary.language
        if not language.has_varieties:
            return False
        return self.votes(text) > 0 if spelling == "auto" else language.uses_variants(spelling)

    def spelled(self, word: int, pos: int, variants: bool) -> str:
        """A word in one variety of spelling. A phrase that is listed in only one is respelled."""
        vocabulary = self.vocabulary
        # A variant may belong to only one of the word's parts of speech.
        variant = vocabulary.variant.get(word) if variants else None
        if variant and vocabulary.counts.figures and vocabulary.counts.figures.can_be(variant, pos):
            return vocabulary.word_of(variant)
        text, others = (
            vocabulary.word_of(word),
            vocabulary.variant if variants else vocabulary.standard,
        )
        if vocabulary.language.conjugates:
            from lexdb.text.japanese.wording import clear_spelling

            usual = vocabulary.as_written(text)
            return clear_spelling(text, usual) if pos == VERB else usual
        if " " not in text or not vocabulary.language.has_varieties:
            return text
        parts = ((part, others.get(vocabulary.id_of(part))) for part in text.split(" "))
        return " ".join(vocabulary.word_of(other) if other else part for part, other in parts)

    @cached_property
    def _varieties(self) -> dict[str, int]:
        """1 for each form that has a variant spelling, and -1 for its standard twin."""
        select = (
            "SELECT word FROM spellings CROSS JOIN forms ON forms.word_id = spellings.{} "
            "CROSS JOIN words ON id = form_id WHERE choice = 0"
        )
        standards = {
            form: -1
            for (form,) in self.vocabulary.all(select.format("word_id"))
            if self.vocabulary.language.marks_standard_variety(form)
        }
        variants = {form: 1 for (form,) in self.vocabulary.all(select.format("variant_id"))}
        return {
            form: variants.get(form, 0) + standards.get(form, 0) for form in variants | standards
        }

    def _votes(self, text: str) -> int:
        """Above 0 if the text has more variant spellings than standard ones."""
        lower = text.lower()
        words = lower.translate(_ASCII_WORDS).split() if lower.isascii() else _WORD.findall(lower)
        return sum(filter(None, map(self._varieties.get, words)))

    def _inflect(self, variants: bool, lemma: str, tag: int) -> str | None:
        """The form of one word; None if the language has to word it in another way."""
        vocabulary = self.vocabulary
        if not (rows := vocabulary.all(_FORMS, lemma, int(tag))):
            return vocabulary.language.inflect(lemma, tag)
        _, of_form, of_lemma = rows[0]
        if figures := vocabulary.counts.figures:
            counts = figures.occurrences[of_form], figures.occurrences[of_lemma]
            if not vocabulary.language.is_usual_form(tag, *counts):
                return None
        forms: list[str] = [row[0] for row in rows]
        for form in forms if len(forms) > 1 else ():
            for standard in vocabulary.language.standard_spellings(form):
                if standard in forms:
                    return form if variants else standard
        return forms[0]
