"""From a target to its ranked, worded substitutes, by any method."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from lexdb.records import Substitute, Substitution
from lexdb.senses.ranking import SenseRanker, place_of
from lexdb.similarity.gaps import why_no_edges
from lexdb.similarity.relatedness import Relatedness
from lexdb.storage.codes import ADJECTIVE, POS, Link, Register
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar_codes import Position
from lexdb.substitution import simplicity
from lexdb.substitution.blend.scoring import Scored, Scorer, Shortlist
from lexdb.substitution.blend.weights import weights_of
from lexdb.substitution.offering import Offerer
from lexdb.substitution.options import Options
from lexdb.substitution.paper import ranking as paper
from lexdb.substitution.presenting import grouped, in_words
from lexdb.support.arrays import Array, softmax
from lexdb.support.weights import Weights
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_OFTEN_BEFORE_NOUN = 0.5  # a share of its uses; set on everyday sentences
_NO_SYNONYMS = "The sources have no synonym for {!r} ({}). Add some with: lexdb load thesaurus"
_NONE_FITS = "None of the synonyms of {!r} ({}) fits this sentence."
_WORD_LINKS = """
    SELECT word_id, target_id FROM sources CROSS JOIN word_links
    WHERE source_id = sources.id AND relation = ?
"""


class Offer(NamedTuple):
    word: int
    substitute: Substitute


class _Ranked(NamedTuple):
    words: Array
    scores: Array
    signals: dict[str, Array]  # only if they were asked for
    scored: Scored | None = None
    senses: Array | None = None  # the rank, from 0, of the sense that each stands for
    note: str | None = None  # why the order cannot be trusted

    def where(self, kept: Array) -> "_Ranked":
        signals = {name: values[kept] for name, values in self.signals.items()}
        senses = None if self.senses is None else self.senses[kept]
        return _Ranked(self.words[kept], self.scores[kept], signals, self.scored, senses)


class Substituter:
    def __init__(
        self, vocabulary: Vocabulary, related: Relatedness, senses: SenseRanker | None
    ) -> None:
        self.vocabulary, self.related = vocabulary, related
        self.offerer = Offerer(vocabulary)
        self.scorer = Scorer(senses, weights_of(vocabulary)) if senses else None

    def blended(self, target: Target, sense: str | None = None) -> Scored | None:
        """The scores by `blend`. `sense` is the key of the target's sense, if that is known."""
        return self._blended_each([target], sense)[0]

    def _blended_each(self, targets: Sequence[Target], sense: str | None) -> list[Scored | None]:
        if not (scorer := self.scorer):
            return [None] * len(targets)
        lists = [(target, self._shortlist(scorer, target, sense)) for target in targets]
        scores = iter(scorer.score_each([(target, own) for target, own in lists if own]))
        found = []
        for target, shortlist in lists:
            scored = next(scores) if shortlist else None
            if scored and sense is not None:
                scored = scorer.given_sense(scored, scored.sensed.place_of(sense, target))
            found.append(scored)
        return found

    def _shortlist(self, scorer: Scorer, target: Target, sense: str | None) -> Shortlist | None:
        """If a word has senses, a wrong key is refused even when there is nothing to offer."""
        shortlist = scorer.stored_shortlist(target.word, target.pos)
        if shortlist is None and sense is not None and target.lemma and target.pos is not None:
            _, known = scorer.senses.known.of(target.lemma, target.pos)
            if known:
                place_of(sense, known, target.lemma, target.pos)
        return shortlist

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
        is_blind = len(graph.words) > 1 and not graph.edges.any()
        note = why_no_edges(self.vocabulary, options.similarity) if is_blind else None
        return _Ranked(np.array(graph.words)[places], scores, signals, note=note)

    @cached_property
    def _simplicity(self) -> Weights:
        return simplicity.weights_of(self.vocabulary)

    def _by_blend(self, target: Target, options: Options, scored: Scored | None) -> _Ranked | None:
        if not (self.scorer and scored):
            return None
        words, scores = scored.shortlist.candidates.words, self.scorer.shares(scored)
        if options.simpler:
            values = simplicity.signals(self.vocabulary, self.scorer, scored)
            signals = simplicity.by_group(values, self._simplicity)
            scores = softmax(np.sum(list(signals.values()), axis=0)) * scores.sum()
        else:
            signals = self.scorer.explain(scored) if options.explain else {}
        senses = scored.senses() if scored.sensed.known else None
        ranked = _Ranked(words, scores, signals, scored, senses)
        if senses is not None and options.sense is not None:
            ranked = ranked.where(senses == scored.sensed.place_of(options.sense, target))
        if options.sources or options.min_sources > 1:
            listed = paper.candidates(self.vocabulary, target, options)
            ranked = ranked.where(np.isin(ranked.words, listed))
        return ranked

    def _ranked_each(self, targets: Sequence[Target], options: Options) -> list[_Ranked | None]:
        has_figures = self.vocabulary.counts.figures is not None
        is_read = [has_figures and not t.refusal and t.pos is not None for t in targets]
        read = list(compress(targets, is_read))
        if options.method == "blend":
            scored = zip(read, self._blended_each(read, options.sense), strict=True)
            found = (self._by_blend(target, options, each) for target, each in scored)
        else:
            found = (self._by_paper(target, options) for target in read)
        return [next(found) if wanted else None for wanted in is_read]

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
        rows = figures.row.take(words).astype(np.intp)
        inflected = figures.occurrences.take(figures.first[:, target.tag][rows])
        inflects = self.vocabulary.language.can_inflect(
            target.tag, inflected, figures.frequency[:, target.pos][rows]
        )
        fit: Array = figures.register[rows] & Register.ARCHAIC.value == 0
        fit &= inflects | (figures.length[rows] > 1)
        if misplaced := self._misplaced(target):
            placed = [w not in misplaced or self._often_before_noun(w) for w in words.tolist()]
            fit &= np.array(placed, bool)
        return fit

    def offers_each(
        self, targets: Sequence[Target], options: Options
    ) -> list[tuple[Scored | None, Iterator[Offer]]]:
        """For each target, its scores by `blend` and the substitutes that fit, best first."""
        return [
            (ranked.scored, self._worded(target, options, ranked, self._order(target, ranked)))
            if ranked
            else (None, iter(()))
            for target, ranked in zip(targets, self._ranked_each(targets, options), strict=True)
        ]

    def _order(self, target: Target, ranked: _Ranked) -> list[int]:
        """The places of the candidates that may be offered, best first."""
        figures = self.vocabulary.counts.figures
        assert figures
        order = (-ranked.scores).argsort(kind="stable")
        places: list[int] = order[self._fit(figures, target, ranked.words)[order]].tolist()
        return places

    def _worded(
        self, target: Target, options: Options, ranked: _Ranked, order: list[int]
    ) -> Iterator[Offer]:
        assert target.pos is not None
        words, scores, signals, scored, senses, _ = ranked
        (worded,) = self.offerer.worded_each([target], [words[order].tolist()], options)
        for place, lemma, replacement, start, end in worded:
            i = order[place]
            word = words.item(i)
            found = Substitute(lemma, replacement, start, end, round(scores.item(i), 6))
            if scored and senses is not None:
                found.sense, found.label = scored.sensed.known[senses.item(i)][:2]
            if options.explain:
                found.signals = {name: round(float(v[i]), 4) for name, v in signals.items()}
            yield Offer(word, found)

    def substitute(self, target: Target, options: Options) -> Substitution:
        return self.substitute_each([target], options)[0]

    def substitute_each(self, targets: Sequence[Target], options: Options) -> list[Substitution]:
        pairs = list(zip(targets, self._ranked_each(targets, options), strict=True))
        orders = [self._order(target, ranked) if ranked else [] for target, ranked in pairs]
        return [
            self._result(target, options, ranked, order)
            for (target, ranked), order in zip(pairs, orders, strict=True)
        ]

    def _result(
        self, target: Target, options: Options, ranked: _Ranked | None, order: list[int]
    ) -> Substitution:
        pos = None if target.pos is None else POS[target.pos]
        result = Substitution(target.written, target.lemma, pos, target.start, target.end, [])
        if not ranked:
            result.note = target.refusal or _NO_SYNONYMS.format(target.lemma, pos)
            return result
        found = (offer.substitute for offer in self._worded(target, options, ranked, order))
        result.substitutes = list(islice(found, None if options.by_sense else options.n))
        if self.scorer and ranked.scored and (options.by_sense or options.explain):
            senses = self.scorer.senses.ranked(target, ranked.scored.sensed, options.explain)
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
        else:
            result.note = ranked.note
        return result
