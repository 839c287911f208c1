"""The precision of edits against their number: python -m benchmarks.rewrite_precision DATA_DIR

Every figure is cross-validated: an edit's confidence comes from weights that were fitted without
its target's word, or for Swords, without its target. Only the choice of the words that are worth
judging uses the weights that lexdb comes with.
"""

import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from statistics import mean

import lexdb
from lexdb.loaders.training import gold, rewriting, simplicity
from lexdb.loaders.training.rewriting import Judged
from lexdb.substitution.options import THRESHOLD
from lexdb.substitution.rewriting.editor import Editor
from lexdb.substitution.rewriting.signals import confidence, log_odds_of

FOLDS = 5
THRESHOLDS = sorted({0.4, 0.5, 0.55, THRESHOLD, 0.65, 0.7, 0.75})
LABELLED = Path(__file__).parent / "everyday/edits.tsv"


def fold_of(name: str) -> int:
    return zlib.crc32(name.encode()) % FOLDS


def held_out(*sets: Sequence[Judged]) -> list[list[tuple[Judged, float]]]:
    """Each edit that has no veto, with its confidence."""
    weights = [
        rewriting.fit(*([e for e in edits if fold_of(e.item) != fold] for edits in sets))
        for fold in range(FOLDS)
    ]
    return [
        [(e, confidence(e.signals, weights[fold_of(e.item)])) for e in edits if not e.veto]
        for edits in sets
    ]


def made(
    editor: Editor, edits: list[tuple[Judged, float]], threshold: float
) -> list[tuple[Judged, float]]:
    """The edits that reach a threshold, to words that `rewrite` does not pass over."""
    sure = [(edit, said) for edit, said in edits if said >= threshold]
    uses, needed = [edit.use for edit, _ in sure], [log_odds_of(threshold)] * len(sure)
    return list(compress(sure, editor.are_promising(uses, needed, simpler=False)))


def curve(
    editor: Editor, swords: list[Judged], labelled: list[Judged], targets: int
) -> Iterator[str]:
    yield "threshold | edited | most accept | none accepts | mean share | said | good | wrong"
    of_swords, of_labelled = held_out(swords, labelled)
    for threshold in THRESHOLDS:
        first = {e.item: (e.accepted, said) for e, said in made(editor, of_swords, threshold)[::-1]}
        shares = [share for share, _ in first.values() if share is not None]
        labels = [edit.accepted or 0 for edit, _ in made(editor, of_labelled, threshold)]
        figures = (
            len(first) / targets,
            mean(share > 0.5 for share in shares),
            mean(share == 0 for share in shares),
            mean(shares),
            mean(said for _, said in first.values()),
            mean(label > 0.5 for label in labels),
            mean(label == 0 for label in labels),
        )
        yield " | ".join([str(threshold), *(f"{figure:.1%}" for figure in figures)])


def simpler(found: list[tuple[str, simplicity.Example]], items: int) -> str:
    """How often the first substitute is one that people gave, without and with --simpler."""
    plain = given = 0
    for fold in range(FOLDS):
        weights = simplicity.fit([example for word, example in found if fold_of(word) != fold])
        for signals, merit, _ in (example for word, example in found if fold_of(word) == fold):
            plain += merit[0] > 0
            given += merit[sum(weights[n] * values for n, values in signals.items()).argmax()] > 0
    return (
        f"BenchLS, first is one that people gave: {plain / items:.1%}, {given / items:.1%} simpler"
    )


def main(data: Path) -> None:
    path, benchls = data / "gold/swords/swords-v1.1_dev.json.gz", data / "gold/benchls/BenchLS.txt"
    with lexdb.open()._session() as engine:
        swords = list(rewriting.swords_edits(engine.editor, path))
        labelled = list(rewriting.labelled_edits(engine.editor, LABELLED))
        found = list(simplicity.examples(engine.substituter, benchls))
        print(*curve(engine.editor, swords, labelled, len(gold.read_items(path))), sep="\n")
    for veto, count in Counter(edit.veto for edit in labelled).most_common():
        good = mean((edit.accepted or 0) > 0.5 for edit in labelled if edit.veto == veto)
        print(f"{veto or 'no veto'}: {count} labelled edits, {good:.0%} good")
    print(simpler(found, len(gold.read_items(benchls))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
