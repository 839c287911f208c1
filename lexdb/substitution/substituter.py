"""From targets to their ranked, worded substitutes, by any method."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexdb.records import Substitute, Substitution
from lexdb.senses.ranking import SenseRanker, place_of
from lexdb.similarity.gaps import why_no_edges
from lexdb.similarity.relatedness import Relatedness
from lexdb.storage.codes import POS
from lexdb.substitution import simplicity
from lexdb.substitution.blend.scoring import Scored, Scorer
from lexdb.substitution.blend.weights import weights_of
from lexdb.substitution.offering import Offerer, Worded
from lexdb.substitution.options import Options
from lexdb.substitution.paper import ranking as paper
from lexdb.substitution.presenting import grouped, in_words
from lexdb.substitution.suitability import Suitability
from lexdb.support.arrays import Array, rounded, softmax
from lexdb.support.runs import Runs
from lexdb.support.weights import Weights
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_NO_SYNONYMS = "The sources have no synonym for {!r} ({}). Add some with: lexdb load thesaurus"
_NONE_FITS = "None of the synonyms of {!r} ({}) fits this sentence."


class Offer(NamedTuple):
    word: int
    substitute: Substitute


class _Ranked(NamedTuple):
    """One target's candidates, in any order."""

    words: Array
    scores: Array
    senses: Array  # the rank, from 0, of the sense that each stands for
    signals: dict[str, Array]  # only if they were asked for
    scored: Scored | None = None
    note: str | None = None  # why the order cannot be trusted

    def where(self, kept: Array) -> "_Ranked":
        signals = {name: values[kept] for name, values in self.signals.items()}
        return _Ranked(self.words[kept], self.scores[kept], self.senses[kept], signals, self.scored)


class _Ordered(NamedTuple):
    """Those of them that suit the target, best first."""

    places: list[int]  # in the arrays of `_Ranked`
    words: list[int]
    scores: list[float]
    senses: list[int]


class Substituter:
    def __init__(
        self, vocabulary: Vocabulary, related: Relatedness, senses: SenseRanker | None
    ) -> None:
        self.vocabulary, self.related = vocabulary, related
        self.offerer, self._suitability = Offerer(vocabulary), Suitability(vocabulary)
        self.scorer = Scorer(senses, weights_of(vocabulary)) if senses else None

    def blended(self, targets: Sequence[Target], sense: str | None = None) -> list[Scored | None]:
        """The scores by `blend`. `sense` is the key of the targets' sense, if that is known."""
        if not (scorer := self.scorer):
            return [None] * len(targets)
        lists = scorer.stored_shortlists([(target.word, target.pos or 0) for target in targets])
        listed = [target for target, own in zip(targets, lists, strict=True) if own]
        scores = iter(scorer.score(listed, list(filter(None, lists)), sense))
        if sense is not None:  # a wrong key is refused even when there is nothing to offer
            for lemma, pos in ((t.lemma, t.pos) for t in targets if t.lemma and t.pos is not None):
                if known := scorer.senses.known.of(lemma, pos)[1]:
                    place_of(sense, known, lemma, pos)
        return [next(scores) if own else None for own in lists]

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
        words = np.array(graph.words)[places]
        return _Ranked(words, scores, np.zeros_like(words), signals, note=note)

    @cached_property
    def _simplicity(self) -> Weights:
        return simplicity.weights_of(self.vocabulary)

    def _by_blend(self, target: Target, options: Options, scored: Scored | None) -> _Ranked | None:
        if not (self.scorer and scored):
            return None
        scores = scored.shares
        if options.simpler:
            values = simplicity.signals(self.vocabulary, self.scorer, scored)
            signals = simplicity.by_group(values, self._simplicity)
            scores = softmax(np.sum(list(signals.values()), axis=0)) * scores.sum()
        else:
            signals = self.scorer.explain(scored) if options.explain else {}
        ranked = _Ranked(scored.shortlist.words, scores, scored.senses, signals, scored)
        if options.sense is not None:
            ranked = ranked.where(ranked.senses == scored.sensed.place_of(options.sense, target))
        if options.sources or options.min_sources > 1:
            listed = paper.candidates(self.vocabulary, target, options)
            ranked = ranked.where(np.isin(ranked.words, listed))
        return ranked

    def _offered_each(
        self, targets: Sequence[Target], options: Options, scores: Sequence[Scored] = ()
    ) -> list[tuple[_Ranked | None, Iterator[Offer]]]:
        answers: list[tuple[_Ranked | None, Iterator[Offer]]] = [(None, iter(()))] * len(targets)
        if self.vocabulary.counts.figures is None:
            return answers
        read = {i: t for i, t in enumerate(targets) if not t.refusal and t.pos is not None}
        if options.method == "blend":
            blended = scores or self.blended([*read.values()], options.sense)
            scored = zip(read.values(), blended, strict=True)
            rankings = (self._by_blend(target, options, each) for target, each in scored)
        else:
            rankings = (self._by_paper(target, options) for target in read.values())
        if not (found := {i: own for i, own in zip(read, rankings, strict=True) if own}):
            return answers
        ranked = [targets[i] for i in found]
        orders = self._ordered(ranked, list(found.values()))
        worded = self.offerer.worded_each(ranked, [own.words for own in orders], options)
        for (i, ranking), order, own in zip(found.items(), orders, worded, strict=True):
            answers[i] = ranking, _offers(ranking, order, own, options)
        return answers

    def _ordered(self, targets: Sequence[Target], rankings: Sequence[_Ranked]) -> list[_Ordered]:
        runs = Runs([len(own.words) for own in rankings])
        words, scores, senses = (np.concatenate([own[i] for own in rankings]) for i in range(3))
        falling = -scores
        places = np.concatenate([falling[own].argsort(kind="stable") for own in runs.slices])
        order = places + runs.spread(runs.starts)
        suits = self._suitability.of(targets, runs, words).take(order)
        order, kept = order[suits], Runs(np.bincount(runs.owners[suits], minlength=len(targets)))
        at, ids, ranks = (own.tolist() for own in (places[suits], words[order], senses[order]))
        chances = rounded(scores[order])
        return [_Ordered(at[own], ids[own], chances[own], ranks[own]) for own in kept.slices]

    def offers_each(
        self, targets: Sequence[Target], options: Options, scores: Sequence[Scored] = ()
    ) -> list[tuple[Scored | None, Iterator[Offer]]]:
        """For each target, its scores by `blend` and the substitutes that fit, best first.

        A caller that already has the scores of all the targets gives them.
        """
        found = self._offered_each(targets, options, scores)
        return [(ranked.scored if ranked else None, offers) for ranked, offers in found]

    def substitute(self, target: Target, options: Options) -> Substitution:
        return self.substitute_each([target], options)[0]

    def substitute_each(self, targets: Sequence[Target], options: Options) -> list[Substitution]:
        found = zip(targets, self._offered_each(targets, options), strict=True)
        return [self._result(target, options, *offered) for target, offered in found]

    def _result(
        self, target: Target, options: Options, ranked: _Ranked | None, offers: Iterator[Offer]
    ) -> Substitution:
        pos = None if target.pos is None else POS[target.pos]
        found = [offer[1] for offer in islice(offers, None if options.by_sense else options.n)]
        result = Substitution(target.written, target.lemma, pos, target.start, target.end, found)
        if not ranked:
            result.note = target.refusal or _NO_SYNONYMS.format(target.lemma, pos)
            return result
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


def _offers(
    ranked: _Ranked, order: _Ordered, worded: Iterator[Worded], options: Options
) -> Iterator[Offer]:
    places, words, scores, senses = order
    known = ranked.scored.sensed.known if ranked.scored else []
    for i, lemma, replacement, start, end in worded:
        found = Substitute(lemma, replacement, start, end, scores[i])
        if known:
            sense = known[senses[i]]
            found.sense, found.label = sense.key, sense.label
        if options.explain:
            found.signals = {
                name: round(v.item(places[i]), 4) for name, v in ranked.signals.items()
            }
        yield Offer(words[i], found)
