"""Put a target's candidates into its sentence, and pass over those that may not be offered."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

from lexdb.storage.codes import ADJECTIVE, ADVERB, BASE_TAG
from lexdb.substitution.fitting.fitter import Fitter
from lexdb.substitution.fitting.place import Usages
from lexdb.substitution.options import Options
from lexdb.substitution.respect.candidates import Respect
from lexdb.substitution.speller import Speller
from lexdb.text.target import NO_REPAIR, Target
from lexdb.text.vocabulary import Vocabulary

# A candidate's place in its list, its lemma, and the text that replaces a span of the sentence.
Worded: TypeAlias = tuple[int, str, str, int, int]


class Offerer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.speller, self.respect = Speller(vocabulary), Respect(vocabulary)
        figures, grammar = vocabulary.counts.figures, vocabulary.counts.grammar
        self.fitter = Fitter(Usages(vocabulary, figures, grammar)) if figures and grammar else None

    def worded_each(
        self, targets: Sequence[Target], candidates: Sequence[list[int]], options: Options
    ) -> list[Iterator[Worded]]:
        """Each target has the ids of its candidates, best first. They are worded when asked for."""
        return [self._worded(*each, options) for each in zip(targets, candidates, strict=True)]

    def _worded(self, target: Target, words: list[int], options: Options) -> Iterator[Worded]:
        assert target.pos is not None
        vocabulary = self.vocabulary
        demeans = None if options.offensive else self.respect.judge(target)
        votes = partial(self.speller.votes, target.text)
        variants = self.speller.uses_variants(options.spelling, votes)
        inflect = partial(self.speller.inflect, variants=True) if variants else self.speller.inflect
        key = self.speller.key
        seen = {key(target.written), key(target.lemma or "")}
        # The paper's methods offer every candidate, and leave the grammar to the reader.
        fitter = self.fitter if options.method == "blend" else None
        place = fitter.place(target) if fitter else None
        for i, word in enumerate(words):
            if demeans and demeans(word):
                continue
            repair = fitter.repair(target, place, word) if fitter and place else NO_REPAIR
            if repair is None:
                continue
            if not options.offensive and vocabulary.is_offensive_for(target.word, word):
                continue
            lemma = self._in_plain_degree(target, self.speller.spelled(word, target.pos, variants))
            if not (worded := vocabulary.language.fit_in(target, lemma, inflect, repair)):
                continue
            replacement, start, end = worded
            keys = key(lemma), key(replacement)
            if not seen.isdisjoint(keys) or replacement == target.text[start:end]:
                continue
            seen.update(keys)
            yield i, lemma, replacement, start, end

    def _in_plain_degree(self, target: Target, lemma: str) -> str:
        """A wordnet lists "bigger" as a word, but "more bigger" is none, nor is it new to "big"."""
        if target.pos in (ADJECTIVE, ADVERB):
            for reading in self.vocabulary.analyses(lemma):
                compared = reading.pos == target.pos and reading.tag not in BASE_TAG
                if compared and (
                    reading.word == target.word or self.vocabulary.language.is_compared(target)
                ):
                    return reading.lemma
        return lemma
