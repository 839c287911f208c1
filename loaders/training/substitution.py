"""Fit the weights of `blend` to gold substitutes."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders import refreshing
from lexdb.loaders.database.writer import Writer, writing
from lexdb.loaders.derive import shortlists, steps
from lexdb.loaders.derive.pooling import Pooler
from lexdb.loaders.derive.shortlists import Shortlists
from lexdb.loaders.training.fitting import Example, fit_softmax, minimise, yes_or_no
from lexdb.loaders.training.gold import normalise, read_gold, read_items
from lexdb.loaders.training.mixture import HERE, Mixture, Question
from lexdb.senses.ranking import SenseRanker
from lexdb.storage.codes import POS, parse_pos
from lexdb.substitution.blend.scoring import Scored, Scorer
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.substitution.blend.weights import CHOICE, SETTING, shipped_weights, weight_names
from lexdb.substitution.reading import analyse
from lexdb.support.arrays import Array
from lexdb.support.progress import progress
from lexdb.support.stages import in_groups
from lexdb.support.weights import WeightsByPos, for_each_pos, weighted_sum
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These were chosen by cross-validation on the tuning sets.
PENALTY = 40.0  # on the squared weights
ROUNDS = 2
_LARGE_SET, _MOST_IMPORTANCE = 10_000, 4  # an item counts 10,000 / the size of its set, up to 4
_REPEAT_POWER = -0.3  # that is multiplied by (the number of items of its word) ** -0.3
MERIT = 2.5  # a power of the count of people who gave a substitute: the first answer matters most
USUAL = dict.fromkeys((HERE, *CHOICE), 1.0)  # the weights that the penalty does not draw to 0
# The tuning sets have few senses of computing, and score the same with this lower bound.
LEAST = {"choice.digital": 0.8}
# A negative affinity would offset sources that a smaller database lacks, and so reverse its senses.
LEAST |= {name: 0.0 for name in SIGNALS.by_name if name.startswith("affinity.")}
# Such a database has little but these two, which a large one's thesauri would crowd out.
LEAST |= {"affinity.member": 0.5, "affinity.kin": 0.3}
_COVERAGE_PENALTY = 1.0  # set by eye


class Case(NamedTuple):
    gold_set: int
    target: Target
    responses: dict[str, int]
    importance: float


class Answer(NamedTuple):
    case: Case
    word: int  # the place of its target among the words of the shortlists
    scored: Scored
    counts: Array  # how many people gave each candidate


class Trainer:
    """Holds the dictionaries in memory, so that shortlists can be drawn up under any weights."""

    def __init__(self, writer: Writer, gold_sets: Sequence[tuple[Path, Path]]) -> None:
        job, self.vocabulary = steps.Job(writer).stored(), Vocabulary(writer.db)
        self.senses = SenseRanker(self.vocabulary)
        self.cases = [c for i, files in enumerate(gold_sets) for c in self._cases(i, *files)]
        self.poolers = list(job.poolers())

    def _cases(self, number: int, items: Path, answers: Path) -> Iterator[Case]:
        """An item counts for more in a small gold set, and for less if its word recurs."""
        gold = read_gold(answers)
        scored = [item for item in read_items(items) if item.id in gold]
        self.vocabulary.language.passages.read_ahead([item.text for item in scored])
        targets = [
            analyse(self.vocabulary, i.text, i.start, i.end, parse_pos(i.pos or "x"), i.lemma)
            for i in scored
        ]
        repeats = Counter(target.word for target in targets)
        for item, target in zip(scored, targets, strict=True):
            importance = min(_LARGE_SET / len(scored), _MOST_IMPORTANCE)
            importance *= repeats[target.word] ** _REPEAT_POWER
            listed_as, pos = self.vocabulary.language.listed_as, target.pos or 0
            responses = {listed_as(word, pos): count for word, count in gold[item.id].items()}
            yield Case(number, target, responses, importance)

    def answers(self, pooler: Pooler, scorer: Scorer) -> tuple[Shortlists, list[Answer]] | None:
        """The shortlists of the targets of one part of speech, and each case's scores."""
        figures, pos = scorer.figures, pooler.pos
        weights = for_each_pos(scorer.weights)[pos]
        ours = [case for case in self.cases if case.target.pos == pos]
        rows = np.unique([figures.row[case.target.word] for case in ours]).astype(int)
        rows = rows[rows > 0]
        if not len(rows := rows[np.unique(pooler.pool(rows, np.ones(len(rows), int))[0])]):
            return None
        lists = words, others, signals, cells = shortlists.shortlist(pooler, weights, rows)
        amounts, by_sense = (
            shortlists.amounts(signals, weights),
            weighted_sum(cells.signals, weights),
        )
        bounds, listed = np.arange(len(rows) + 1), {}
        cuts, cell_cuts = words.searchsorted(bounds), words[cells.candidates].searchsorted(bounds)
        for i, word in enumerate(figures.word[rows].tolist()):
            own = slice(*cuts[i : i + 2])
            affinities = by_sense[slice(*cell_cuts[i : i + 2])].reshape(-1, own.stop - own.start)
            ids = figures.word[others[own]]
            (shortlist,) = scorer.shortlists([(word, pos, ids, amounts[own], affinities)])
            listed[word] = i, shortlist, list(map(self._spellings, ids.tolist()))
        found = []
        for cases in in_groups(case for case in ours if case.target.word in listed):
            targets = [case.target for case in cases]
            scores = scorer.score(targets, [listed[target.word][1] for target in targets])
            for case, scored in zip(cases, scores, strict=True):
                i, _, spellings = listed[case.target.word]
                counts = [max(case.responses.get(s, 0) for s in some) for some in spellings]
                found.append(Answer(case, i, scored, np.array(counts)))
        return lists, found

    def _spellings(self, word: int) -> set[str]:
        words = word, self.vocabulary.variant.get(word, word)
        return {normalise(self.vocabulary.word_of(each)) for each in words}

    def question(self, answer: Answer, scorer: Scorer) -> Question:
        case, word, scored, counts = answer
        signals = scorer.signals(scored)
        del signals[HERE], signals["sense.own"]
        reachable = np.sqrt(counts.sum() / sum(case.responses.values()))
        choice = scorer.choice(scored.sensed) if scored.has_senses else {}
        return Question(word, Example(signals, counts**MERIT, case.importance * reachable), choice)

    def fit(self) -> WeightsByPos:
        """The shortlists depend on the weights, so they are fitted more than once."""
        shipped = shipped_weights()  # a new signal starts from 0, and a removed one is dropped
        weights = {n: shipped.get(n, [USUAL.get(n, 0.0)] * len(POS)) for n in weight_names()}
        for _ in range(ROUNDS):
            scorer = Scorer(self.senses, weights)
            objectives = [
                found and Mixture(found[0], [self.question(answer, scorer) for answer in found[1]])
                for found in (self.answers(pooler, scorer) for pooler in self.poolers)
            ]
            if not (fitted := minimise(objectives, PENALTY, USUAL, LEAST)):
                raise InputError("The database offers none of the gold substitutes. Check both.")
            weights |= fitted
        return dict(sorted((weights | self._coverage(weights)).items()))

    def _coverage(self, weights: WeightsByPos) -> dict[str, Sequence[float]]:
        """A logistic regression of "people gave the best candidate".

        Every case counts alike here, so that the curve holds for running text.
        """
        scorer = Scorer(self.senses, weights)
        answers = [a for p in self.poolers for a in (self.answers(p, scorer) or (None, []))[1]]
        examples = [
            yes_or_no(a.scored.of_the_best(), a.counts[a.scored.totals.argmax()] > 0)
            for a in answers
        ]
        fitted = fit_softmax(examples, _COVERAGE_PENALTY)
        return {name: [weight] * len(POS) for name, weight in fitted.items()}


def refit(db: Path, gold_sets: Sequence[tuple[Path, Path]]) -> WeightsByPos:
    """Fit the weights, store them in the database, and rank its candidates by them."""
    with writing(db) as writer:
        with progress("Fitting"):
            trainer = Trainer(writer, gold_sets)
            weights = trainer.fit()
        del trainer
        writer.set(SETTING, json.dumps(weights))
        refreshing.refresh(writer)
    return weights
