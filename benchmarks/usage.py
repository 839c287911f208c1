"""Fit the weights that score synonyms found by usage: python -m benchmarks.usage DATABASE...

The databases are copies of the starter. Between them they hold Debian's package descriptions,
Python's documentation and the Linux kernel's, as the corpora `debian`, `python` and `kernel`. The
pairs in `discovery/usage.tsv` are model-labelled. Each corpus is first scored with weights from the
other two, and then the weights are fitted on all three and written.
"""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.loaders.discovery.usage import scoring
from lexdb.loaders.discovery.usage.pairs import pairs_in
from lexdb.loaders.discovery.usage.signals import SIGNALS
from lexdb.loaders.discovery.usage.vetoes import is_vetoed
from lexdb.loaders.layers import journal
from lexdb.loaders.training.fitting import fit_softmax, yes_or_no
from lexdb.storage import database
from lexdb.text.vocabulary import Vocabulary

LABELLED = Path(__file__).parent / "discovery/usage.tsv"
PENALTY = 2.0
BANDS = ((0.3, 0.5), (0.5, 0.7), (0.7, 1.0))


class Labelled(NamedTuple):
    corpus: str
    signals: dict[str, float]
    right: bool


def labelled_in(path: Path) -> Iterator[Labelled]:
    """The labelled pairs of a database's corpora that no veto rules out."""
    with LABELLED.open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    labels = {(corpus, *sorted(ends)): right == "1" for corpus, *ends, right in rows}
    with closing(database.connect(path, write=True)) as db:
        # Discovery sees the shortlists before its own pairs are added. This is never committed.
        db.execute("BEGIN")
        journal.restore(db, ["candidates", "affinities"])
        vocabulary = Vocabulary(db)
        for source, name in vocabulary.all("SELECT id, name FROM sources WHERE NOT frozen"):
            if pairs := pairs_in(vocabulary, source):
                signals, texts = SIGNALS.compute(pairs), pairs.words.texts
                for i in np.flatnonzero(~is_vetoed(pairs)).tolist():
                    key = (name, *sorted([texts[pairs.first[i]], texts[pairs.second[i]]]))
                    if key in labels:
                        own = {signal: float(values[i]) for signal, values in signals.items()}
                        yield Labelled(name, own, labels[key])


def fit(pairs: Iterable[Labelled]) -> dict[str, float]:
    return fit_softmax([yes_or_no(pair.signals, pair.right) for pair in pairs], PENALTY)


def main(paths: list[str]) -> None:
    pairs = [pair for path in paths for pair in labelled_in(Path(path))]
    for corpus in sorted({pair.corpus for pair in pairs}):
        held = [pair for pair in pairs if pair.corpus == corpus]
        signals = {name: np.array([p.signals[name] for p in held]) for name in SIGNALS.by_name}
        chances = scoring.chances(signals, fit(p for p in pairs if p.corpus != corpus))
        right = np.array([pair.right for pair in held])
        for low, high in BANDS:
            band = right[(chances >= low) & (chances < high)]
            print(f"{corpus}\t{low} to {high}\t{band.sum()} of {len(band)} right")
    weights = {name: round(weight, 4) for name, weight in sorted(fit(pairs).items())}
    scoring.FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
