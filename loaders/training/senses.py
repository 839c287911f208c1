"""Fit the weights that choose among a word's senses, on sense-tagged text."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.errors import InputError
from lexdb.loaders.counting.uses import passages_of
from lexdb.loaders.database.writer import Writer, writing
from lexdb.loaders.derive import steps
from lexdb.loaders.derive.senses.collocates import collocates_of
from lexdb.loaders.derive.senses.evidence import Evidence
from lexdb.loaders.derive.senses.inventory import Clues
from lexdb.loaders.derive.senses.profiles import Profiler
from lexdb.loaders.ingest.meanings import MeaningWriter, split_key
from lexdb.loaders.readers.files import Reading
from lexdb.loaders.readers.tagged.formats import read_tagged
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.loaders.training.fitting import Example, fit_by_pos
from lexdb.senses.around import Asked
from lexdb.senses.chooser import SETTING, Chooser
from lexdb.senses.signals import SIGNALS
from lexdb.storage.sense_codes import Clue
from lexdb.support.progress import progress
from lexdb.support.stages import in_groups
from lexdb.support.weights import WeightsByPos
from lexdb.text.vocabulary import Vocabulary

_NO_SENSES = "The database has none of the tagged senses. Load its wordnet and the text first."
FOLDS = 7  # the profiles for each of these shares of the documents are made from the others
FITTED_FOLDS = 3
PENALTY = 10.0
# Tagged text has no sense that the wordnet lacks, has little computing, and is not from a user's
# corpus, so these were set by eye.
FIXED = {"new.any": -0.7, "new.digital": 2.0, "digital.setting": 7.0, "corpus.topic": 6.0}
_UNLOADED = 0.001  # with more than this share of clues missing, the text cannot have been loaded
_MOST_REPEATS = 200  # a word that is tagged more often in a fold counts as if it were not


class Judged(NamedTuple):
    fold: int
    pos: int
    example: Example


def judged_uses(writer: Writer, path: Path, folds: Sequence[int]) -> Iterator[Judged]:
    """Each tagged use of a word that has several senses, with signals that have not seen it.

    The tagged text must be among the database's sources.
    """
    texts = list(read_tagged(path, Reading(language=writer.language.code)))
    job, vocabulary = steps.Job(writer).stored(), Vocabulary(writer.db)
    if not len(job.merged_senses.order):
        raise InputError("The database has no senses. Load a wordnet and the tagged text first.")
    for fold in folds:
        yield from _fold(job, vocabulary, fold, texts[fold::FOLDS]) if fold < len(texts) else ()


def _fold(
    job: steps.Job, vocabulary: Vocabulary, fold: int, texts: list[TaggedText]
) -> Iterator[Judged]:
    merged, counter = job.merged_senses, MeaningWriter(job.writer, 0)
    counter.count_tagged(texts)
    passages = list(passages_of(job.writer.language, (text.text for text in texts)))
    evidence = _without(job, counter)
    # A wordnet orders senses by the same tagged text, so they are ordered again without this fold.
    senses, order = evidence.senses, merged.order
    tagged = np.maximum(senses.tagged, evidence.total(Clue.TAGGED))[order]
    by_chance = np.random.default_rng(fold).random(len(order))
    order = order[np.lexsort((by_chance, senses.synset[order] == 0, -tagged, senses.entry[order]))]
    profiler = Profiler(evidence, job.grammar, order, merged.ranks)
    found = profiler.profiles(
        collocates_of(evidence, job.grammar, job.arcs, order, profiler.senses)
    )
    places = {(merged.lemmas[i], int(senses.pos[order[i]])): (i, profile) for i, profile in found}
    unweighted = dict.fromkeys(SIGNALS.by_name, (0, 0, 0, 0))
    chooser = Chooser(
        vocabulary,
        job.figures,
        job.grammar,
        unweighted,
        lambda *entry: places.get(entry, (0, None))[1],
    )
    tags = (
        (passage, tokens, (split_key(tag.keys[0])[0], tag.pos), tag.keys)
        for passage, text in zip(passages, texts, strict=True)
        for tag in text.tags
        if (tokens := passage.overlapping(tag.start, tag.end))
    )
    for some in in_groups(tag for tag in tags if tag[2] in places):
        row_of = chooser.reader.row_of
        asked = [Asked(passage, at, pos, row_of(lemma)) for passage, at, (lemma, pos), _ in some]
        choices = chooser.choose([entry for _, _, entry, _ in some], chooser.reader.settings(asked))
        for use, (_, _, entry, keys) in enumerate(some):
            first, profile = places[entry]
            own = order[first : first + len(profile.senses)].tolist()
            right = [split_key(key)[1] for key in keys]
            merit = np.array([merged.inventory.keys[sense] in right for sense in own], float)
            importance = min(_MOST_REPEATS * FOLDS / (profile.senses["tagged"].sum() + 1), 1)
            # A view would keep all of the profiles that it was joined with.
            signals = {name: values.copy() for name, values in choices.signals_of(use).items()}
            yield Judged(fold, entry[1], Example(signals, merit, importance))


def _without(job: steps.Job, counter: MeaningWriter) -> Evidence:
    """The evidence for the senses, less what was counted in some texts."""
    evidence, inventory = job.merged_senses.evidence, job.merged_senses.inventory
    held = Clues(*counter.columns())
    senses = np.array([inventory.find(*entry) for entry in counter.entries()], int)
    held = held._replace(owner=senses[held.owner]).where(senses[held.owner] >= 0)
    if not len(held.owner):
        raise InputError(_NO_SENSES)
    both = Clues(*map(np.append, evidence.clues, held._replace(amount=-held.amount)))
    keys = np.ravel_multi_index(both[:3], [column.max() + 1 for column in both[:3]])
    _, first, places = np.unique(keys, return_index=True, return_inverse=True)
    left = both.where(first)._replace(amount=np.bincount(places, both.amount))
    if (left.amount < 0).mean() > _UNLOADED:
        raise InputError("That text is not in the database. Load it first: lexdb load senses")
    uses = held.where(held.clue == Clue.TAGGED)
    counts = evidence.senses.tagged - np.bincount(uses.owner, uses.amount, evidence.shape[0])
    reduced = evidence.senses._replace(tagged=np.maximum(counts, 0))
    return Evidence(evidence.around, reduced, left.where(left.amount > 0))


def fit(judged: Sequence[Judged], without: tuple[str, ...] = ()) -> WeightsByPos:
    """`without` has the beginnings of the names of any signals to leave out."""
    names = [n for n in SIGNALS.by_name if n not in FIXED and not n.startswith(without)]
    examples = [
        (
            pos,
            Example(
                {n: np.asarray(v)[old] for n, v in signals.items() if n in names},
                merit[old],
                weight,
            ),
        )
        for _, pos, (signals, merit, weight) in judged
        for old in [~signals["new.any"]]
    ]
    fitted = fit_by_pos(examples, PENALTY)
    if not fitted:
        raise InputError(_NO_SENSES)
    return {name: fitted.get(name, [FIXED.get(name, 0.0)] * 4) for name in sorted(SIGNALS.by_name)}


def refit_senses(db: Path, tagged: Path) -> WeightsByPos:
    """Fit the weights, and store them in the database."""
    with writing(db) as writer, progress("Fitting"):
        weights = fit(list(judged_uses(writer, tagged, range(FITTED_FOLDS))))
        writer.set(SETTING, json.dumps(weights))
    return weights
