"""From a target to its ranked, worded substitutes, by any method."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexdb.records import Substitute, Substitution
from lexdb.senses.ranking import Sensed, SenseRanker
from lexdb.similarity.relatedness import Relatedness
from lexdb.storage.codes import ADJECTIVE, ADVERB, BASE_TAG, POS, Link, Register
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar_codes import Position
from lexdb.substitution.blend.scoring import Scored, Scorer
from lexdb.substitution.blend.weights import weights_of
from lexdb.substitution.fitting.fitter import Fitter
from lexdb.substitution.fitting.place import Usages
from lexdb.substitution.options import Options
from lexdb.substitution.paper import ranking as paper
from lexdb.substitution.presenting import grouped, in_words
from lexdb.substitution.respect.candidates import Respect
from lexdb.substitution.speller import Speller
from lexdb.support.arrays import Array
from lexdb.support.weights import for_each_pos
from lexdb.text.target import NO_REPAIR, Target
from lexdb.text.vocabulary import Vocabulary

_OFTEN_BEFORE_NOUN = 0.5  # a share of its uses; set on everyday sentences
_NO_SYNONYMS = "The sources have no synonym for {!r} ({}). Add some with: lexdb load thesaurus"
_NONE_FITS = "None of the synonyms of {!r} ({}) fits this sentence."
_WORD_LINKS = """
    SELECT word_id, target_id FROM sources CROSS JOIN word_links
    WHERE source_id = sources.id AND relation = ?
"""


def _letters(text: str) -> str:
    """Words that differ only in case, hyphens or spaces have one key, and only one is offered."""
    return text.lower().replace("-", "").replace(" ", "")


class Offer(NamedTuple):
    word: int
    substitute: Substitute
    total: float  # by `blend`, the weighted sum that its score is the softmax of


class _Ranked(NamedTuple):
    words: Array
    scores: Array
    totals: Array
    signals: dict[str, Array]  # only if they were asked for
    sensed: Sensed | None = None
    senses: Array | None = None  # the rank, from 0, of the sense that each stands for


class Substituter:
    def __init__(
        self, vocabulary: Vocabulary, related: Relatedness, senses: SenseRanker | None
    ) -> None:
        self.vocabulary, self.related = vocabulary, related
        self.speller, self.respect = Speller(vocabulary), Respect(vocabulary)
        weights = weights_of(vocabulary)
        self.weights = for_each_pos(weights)
        figures = vocabulary.counts.figures
        grammar = vocabulary.counts.grammar
        self.fitter = Fitter(Usages(vocabulary, figures, grammar)) if figures and grammar else None
        self.scorer = Scorer(senses, weights) if senses else None

    def blended(self, target: Target, sense: str | None = None) -> Scored | None:
        """The scores by `blend`. `sense` is the key of the target's sense, if that is known."""
        if not (
            self.scorer and (shortlist := self.scorer.stored_shortlist(target.word, target.pos))
        ):
            return None
        scored = self.scorer.score(target, shortlist)
        if sense is None:
            return scored
        return self.scorer.given_sense(scored, scored.sensed.place_of(sense, target))

    def graph(self, target: Target, options: Options) -> paper.Graph | None:
        offered = paper.candidates(self.vocabulary, target, options)
        if not self.vocabulary.language.capitalises_nouns:
            offered = [word for word in offered if not self.vocabulary.word_of(word)[0].isupper()]
        if not offered:
            return None
        return paper.rank(self.vocabulary, self.related, target, offered, options)

    def _by_paper(self, target: Target, options: Options) -> _Ranked | None:
        if not (graph := self.graph(target, options)):
            return None
        places = np.flatnonzero(graph.is_candidate)
        # The paper leaves ties open, and the vertices that nothing points to all tie.
        frequency = self.vocabulary.counts.frequency(graph.words, target.pos)[places]
        places = places[np.argsort(-frequency, kind="stable")]
        flows = {"incoming": graph.edges.sum(axis=0), "outgoing": graph.edges.sum(axis=1)}
        scores, signals = graph.scores[places], {name: v[places] for name, v in flows.items()}
        return _Ranked(np.array(graph.words)[places], scores, scores, signals)

    def _by_blend(self, target: Target, options: Options) -> _Ranked | None:
        if not (self.scorer and (scored := self.blended(target, options.sense))):
            return None
        words, scores = scored.shortlist.candidates.words, self.scorer.shares(scored)
        signals = self.scorer.explain(scored) if options.explain else {}
        kept = np.ones(len(words), bool)
        if options.sources or options.min_sources > 1:
            kept = np.isin(words, paper.candidates(self.vocabulary, target, options))
        senses = scored.senses() if scored.sensed.known else None
        if senses is not None and options.sense is not None:
            kept &= senses == scored.sensed.place_of(options.sense, target)
        signals = {name: values[kept] for name, values in signals.items()}
        senses = None if senses is None else senses[kept]
        return _Ranked(
            words[kept], scores[kept], scored.totals[kept], signals, scored.sensed, senses
        )

    def _ranked(self, target: Target, options: Options) -> _Ranked | None:
        if target.refusal or target.pos is None or self.vocabulary.counts.figures is None:
            return None
        return (self._by_blend if options.method == "blend" else self._by_paper)(target, options)

    @cached_property
    def _not_before_noun(self) -> dict[int, set[int]]:
        """By word, the adjectives that cannot precede a noun in its sense. Those at 0 never can."""
        found: dict[int, set[int]] = {0: set()}
        for link in self.vocabulary.all(_WORD_LINKS, Link.NOT_BEFORE_NOUN.value):
            word, meaning = (self.vocabulary.standard.get(number, number) for number in link)
            if word != meaning or link[0] == link[1]:
                found.setdefault(0 if word == meaning else meaning, set()).add(word)
        return found

    def _misplaced(self, target: Target) -> set[int]:
        """The adjectives that cannot stand where the target does."""
        if target.pos != ADJECTIVE or target.position != Position.ATTRIBUTIVE:
            return set()
        if target.word in (never := self._not_before_noun[0]):
            return set()
        return never | self._not_before_noun.get(target.word, set())

    def _often_before_noun(self, word: int) -> bool:
        """Whether the corpora overrule a wordnet's word that an adjective cannot stand there."""
        usage = self.vocabulary.usage(word, ADJECTIVE)
        return bool(usage.at_least(Position.ATTRIBUTIVE) >= _OFTEN_BEFORE_NOUN)

    def _fit(self, figures: WordFigures, target: Target, words: Array) -> Array:
        """Which candidates are current words that can take the target's form and place."""
        rows = figures.row[words]
        inflected = figures.occurrences[figures.first[rows, target.tag]]
        inflects = self.vocabulary.language.can_inflect(
            target.tag, inflected, figures.frequency[rows, target.pos]
        )
        fit: Array = figures.register[rows] & Register.ARCHAIC.value == 0
        fit &= inflects | (figures.length[rows] > 1)
        if misplaced := self._misplaced(target):
            fit &= [w not in misplaced or self._often_before_noun(w) for w in words.tolist()]
        return fit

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

    def offers(self, target: Target, options: Options) -> Iterator[Offer]:
        """Each substitute that fits, best first."""
        ranked = self._ranked(target, options)
        return self._worded(target, options, ranked) if ranked else iter(())

    def _worded(self, target: Target, options: Options, ranked: _Ranked) -> Iterator[Offer]:
        vocabulary, figures = self.vocabulary, self.vocabulary.counts.figures
        assert figures and target.pos is not None
        words, scores, totals, signals, sensed, senses = ranked
        order = np.argsort(-scores, kind="stable")
        allowed = self._fit(figures, target, words)
        if not options.offensive:
            allowed &= ~self.respect.withheld(target, words)
        order = order[allowed[order]]
        votes = partial(self.speller.votes, target.text)
        variants = self.speller.uses_variants(options.spelling, votes)
        inflect = partial(self.speller.inflect, variants=True) if variants else self.speller.inflect
        seen = {_letters(target.written), _letters(target.lemma or "")}
        # The paper's methods offer every candidate, and leave the grammar to the reader.
        fitter = self.fitter if options.method == "blend" else None
        place = fitter.place(target) if fitter else None
        for i, word, score in zip(
            order.tolist(), words[order].tolist(), scores[order].tolist(), strict=True
        ):
            if not options.offensive and vocabulary.is_offensive_for(target.word, word):
                continue
            repair = fitter.repair(target, place, word) if fitter and place else NO_REPAIR
            if repair is None:
                continue
            lemma = self._in_plain_degree(target, self.speller.spelled(word, target.pos, variants))
            if not (worded := vocabulary.language.fit_in(target, lemma, inflect, repair)):
                continue
            replacement, start, end = worded
            keys = _letters(lemma), _letters(replacement)
            if not seen.isdisjoint(keys) or replacement == target.text[start:end]:
                continue
            seen.update(keys)
            found = Substitute(lemma, replacement, start, end, round(score, 6))
            if sensed and senses is not None:
                found.sense, found.label = sensed.known[senses[i]][:2]
            if options.explain:
                found.signals = {name: round(float(v[i]), 4) for name, v in signals.items()}
            yield Offer(word, found, float(totals[i]))

    def substitute(self, target: Target, options: Options) -> Substitution:
        pos = None if target.pos is None else POS[target.pos]
        result = Substitution(target.written, target.lemma, pos, target.start, target.end, [])
        if not (ranked := self._ranked(target, options)):
            result.note = target.refusal or _NO_SYNONYMS.format(target.lemma, pos)
            return result
        found = (offer.substitute for offer in self._worded(target, options, ranked))
        result.substitutes = list(islice(found, None if options.by_sense else options.n))
        if self.scorer and ranked.sensed and (options.by_sense or options.explain):
            senses = self.scorer.senses.ranked(target, ranked.sensed, options.explain)
            if options.by_sense:
                result.substitutes = grouped(result.substitutes, senses, options.n)
            keys = {substitute.sense for substitute in result.substitutes}
            result.senses = [s for i, s in enumerate(senses) if s.key in keys or not i]
        if options.explain and result.senses is not None:
            likeliest = {None, *(sense.key for sense in result.senses[:1])}
            for substitute in result.substitutes:
                in_words(substitute, options.sense is not None or substitute.sense in likeliest)
        if not result.substitutes:
            unfit = len(ranked.words) and options.method == "blend"
            result.note = (_NONE_FITS if unfit else _NO_SYNONYMS).format(target.lemma, pos)
        return result
