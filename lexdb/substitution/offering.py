"""Put a target's candidates into its sentence, and pass over those that may not be offered."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

from lexdb.storage.codes import ADJECTIVE, ADVERB, BASE_TAG, TAGS_OF_POS
from lexdb.storage.reader import LARGE_ANSWERS, SMALL_ANSWERS, cached
from lexdb.substitution.fitting.fitter import Fitter
from lexdb.substitution.fitting.place import Usages
from lexdb.substitution.options import Options
from lexdb.substitution.respect.candidates import Respect
from lexdb.substitution.speller import Speller
from lexdb.text.caching import Memo
from lexdb.text.target import NO_REPAIR, Target
from lexdb.text.vocabulary import Vocabulary

# A candidate's place in its list, its lemma, and the text that replaces a span of the sentence.
Worded: TypeAlias = tuple[int, str, str, int, int]

_KINDS_OF_SPELLING = 16  # four parts of speech, two varieties, and with or without rude words
_FORMS = """
    SELECT word FROM forms JOIN words ON id = form_id WHERE word_id = ? AND tag BETWEEN ? AND ?
"""


class Offerer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.speller, self.respect = Speller(vocabulary), Respect(vocabulary)
        figures, grammar = vocabulary.counts.figures, vocabulary.counts.grammar
        self.fitter = Fitter(Usages(vocabulary, figures, grammar)) if figures and grammar else None
        self._lemmas = cached(
            _KINDS_OF_SPELLING, lambda *kind: Memo(partial(self._lemma, *kind), SMALL_ANSWERS)
        )
        self._compared_forms = cached(LARGE_ANSWERS, self._read_compared_forms)

    def worded_each(
        self, targets: Sequence[Target], candidates: Sequence[list[int]], options: Options
    ) -> list[Iterator[Worded]]:
        """Each target has the ids of its candidates, best first. They are worded when asked for."""
        # The paper's methods offer every candidate, and leave the grammar to the reader.
        fitter = self.fitter if options.method == "blend" else None
        return [
            self._worded(target, words, options, fitter)
            for target, words in zip(targets, candidates, strict=True)
        ]

    def _worded(
        self, target: Target, words: list[int], options: Options, fitter: Fitter | None
    ) -> Iterator[Worded]:
        vocabulary, speller, text, pos = self.vocabulary, self.speller, target.text, target.pos
        demeans = None if options.offensive else self.respect.judge(target)
        tainted = () if options.offensive else vocabulary.registers.tainted.get(target.word, ())
        repair_for = fitter.judge(target) if fitter else None
        variants = speller.uses_variants(options.spelling, text)
        lemmas, key_of = self._lemmas(pos, variants, options.offensive), speller.key
        fit_in = vocabulary.language.wording(target, speller.inflecting[variants])
        is_graded = pos in (ADJECTIVE, ADVERB)
        is_compared = is_graded and vocabulary.language.is_compared(target)
        own_degrees = self._compared_forms(target.word, pos) if is_graded else ()
        seen = {key_of(target.written), key_of(target.lemma or "")}
        for i, word in enumerate(words):
            if word in tainted or (demeans and demeans(word)):
                continue
            repair = repair_for(word) if repair_for else NO_REPAIR
            if repair is None or (spelled := lemmas[word]) is None:
                continue
            lemma, key = spelled
            if is_compared or lemma in own_degrees:
                lemma = self._in_plain_degree(target, lemma, is_compared)
                key = key_of(lemma)
            if key in seen or not (worded := fit_in(lemma, repair)):
                continue
            replacement, start, end = worded
            if replacement == text[start:end]:
                continue
            if replacement != lemma:
                if (as_worded := key_of(replacement)) in seen:
                    continue
                seen.add(as_worded)
            seen.add(key)
            yield i, lemma, replacement, start, end

    def _lemma(
        self, pos: int, variants: bool, offensive: bool, word: int
    ) -> tuple[str, str] | None:
        """A word's spelling and its `Speller.key`, or None if it is too rude to offer."""
        if not offensive and self.vocabulary.is_offensive_lemma(word, pos):
            return None
        lemma = self.speller.spelled(word, pos, variants)
        return lemma, self.speller.key(lemma)

    def _read_compared_forms(self, word: int, pos: int) -> tuple[str, ...]:
        tags = TAGS_OF_POS[pos]
        return tuple(form for (form,) in self.vocabulary.all(_FORMS, word, tags[1], tags[-1]))

    def _in_plain_degree(self, target: Target, lemma: str, is_compared: bool) -> str:
        """A wordnet lists "bigger" as a word, but "more bigger" is none, nor is it new to "big"."""
        for reading in self.vocabulary.analyses(lemma):
            compared = reading.pos == target.pos and reading.tag not in BASE_TAG
            if compared and (is_compared or reading.word == target.word):
                return reading.lemma
        return lemma
