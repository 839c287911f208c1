"""Fit the confidence of an edit: its order to labelled edits, and its scale to Swords' workers."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.loaders.database.writer import writing
from lexdb.loaders.training.engine import substituter_of
from lexdb.loaders.training.fitting import fit_softmax, yes_or_no
from lexdb.loaders.training.gold import normalise, read_items, read_swords_labels, read_text
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting import signals, vetoes
from lexdb.substitution.rewriting.change import Worded
from lexdb.substitution.rewriting.editor import Editor
from lexdb.substitution.rewriting.prospects import Use
from lexdb.support.weights import Weights

_EDIT = re.compile(r"(good|doubtful|wrong)\t([^\[\]]*)\[([^\[\]]+) => ([^\[\]]+)\]([^\[\]]*)")
# These were set by eye.
_ACCEPTANCE = {"good": 0.9, "doubtful": 0.3, "wrong": 0.0}  # the share of readers for each label
_SWORDS_IMPORTANCE = 3.0  # its workers are people, and there are few of its edits
_PENALTY, _SCALE_PENALTY = 2.0, 0.01
_BIAS = "edit.any"


class Judged(NamedTuple):
    item: str  # the same for all the edits to one target
    signals: dict[str, float]
    accepted: float | None  # the share of its judges who accept it; None if nobody judged it
    veto: str | None
    use: Use


def _judged(item: str, worded: Worded, accepted: float | None) -> Judged:
    target = worded.change.target
    return Judged(
        item, signals.values_of(worded.change), accepted, vetoes.veto(worded), Use.of(target)
    )


def swords_edits(editor: Editor, path: Path) -> Iterator[Judged]:
    labels = read_swords_labels(path)
    for item in read_items(path):
        target, shares = (
            analyse(editor.vocabulary, item.text, item.start, item.end),
            labels[item.id],
        )
        for worded in editor.best_changes(target):
            found = worded.substitute
            spellings = (normalise(word.lower()) for word in (found.lemma, found.replacement))
            accepted = next((shares[word] for word in spellings if word in shares), None)
            yield _judged(item.id, worded, accepted)


def labelled_edits(editor: Editor, path: Path) -> Iterator[Judged]:
    """Each line has a label, a tab, and a sentence with one edit, as in: a [big => large] dog."""
    vocabulary = editor.vocabulary
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        if not (found := _EDIT.fullmatch(line)):
            raise InputError(
                f"{path}, line {number}: give good, doubtful or wrong, a tab, and a sentence "
                "such as: a [big => large] dog"
            )
        label, before, old, new, after = found.groups()
        text, edit = before + old + after, (len(before), len(before + old), new)
        spans = vocabulary.language.passages.content_spans(text)
        targets = [analyse(vocabulary, text, *at) for at in spans if edit[0] <= at[0] < edit[1]]
        for target in targets:
            for worded in editor.best_changes(target):
                made = worded.substitute
                if (made.start, made.end, made.replacement) == edit:
                    yield _judged(target.lemma or "", worded, _ACCEPTANCE[label])


def fit(swords: Sequence[Judged], labelled: Sequence[Judged]) -> Weights:
    """Vetoed edits show what a bad edit is like, but only the others set the scale."""
    known = [(edit, edit.accepted) for edit in swords if edit.accepted is not None]
    if not known:
        raise InputError("The database offers none of the judged substitutes. Check both.")
    examples = [yes_or_no(edit.signals, edit.accepted or 0) for edit in labelled]
    examples += [yes_or_no(e.signals | {"swords": 1}, yes, _SWORDS_IMPORTANCE) for e, yes in known]
    weights = dict.fromkeys(signals.SIGNALS.by_name, 0.0) | fit_softmax(examples, _PENALTY)
    made = [
        yes_or_no({"slope": signals.log_odds(edit.signals, weights), "bias": 1}, yes)
        for edit, yes in known
        if not edit.veto
    ]
    scale = {"slope": 1.0, "bias": 0.0} | fit_softmax(made, _SCALE_PENALTY)
    return {
        name: round(scale["slope"] * weights[name] + scale["bias"] * (name == _BIAS), 4)
        for name in sorted(signals.SIGNALS.by_name)
    }


def refit_rewriting(db: Path, swords: Path, files: Sequence[Path]) -> Weights:
    with writing(db) as writer:
        editor = Editor(substituter_of(writer))
        labelled = [edit for path in files for edit in labelled_edits(editor, path)]
        weights = fit(list(swords_edits(editor, swords)), labelled)
        writer.set(signals.SETTING, json.dumps(weights))
    return weights
