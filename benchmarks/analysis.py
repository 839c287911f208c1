"""Time the English analyser: python -m benchmarks.analysis DATA_DIR

The figures are of the process's own CPU time, so they are those of one core.

With --readings, it counts how often a word of SemCor is given the wrong part of speech instead.
With --fit, it prints the table of lexdb/text/english/cue_weights.py.
"""

import json
import lzma
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

import lexdb
from benchmarks.inputs import running_text
from lexdb.loaders.readers.files import Reading
from lexdb.loaders.readers.tagged.formats import read_tagged
from lexdb.loaders.training.treebank import read_treebank
from lexdb.storage.codes import ANY_POS
from lexdb.substitution.likeliest import cue_names, parts_of_speech
from lexdb.substitution.reading import analyse
from lexdb.support.arrays import Array
from lexdb.text.cues import cues
from lexdb.text.languages import language
from lexdb.text.sentence import POS_OF_CLASS
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

SHARDS, DOCUMENTS = 4, 4000  # each shard has about a million tokens
ENGLISH = language("en")
HELD_OUT = 6  # one of this many documents of SemCor is not fitted on
# The treebank keeps the weights from following SemCor's habits alone. Both were set by eye.
SEMCOR_WEIGHT, PENALTY = 0.6, 10

Labelled = Iterator[tuple[str, int, int, int]]  # a text, a word's span, and its part of speech


def seconds(function: Callable[[], object]) -> float:
    began = time.process_time()
    function()
    return time.process_time() - began


def bulk(data: Path) -> None:
    """Each shard is new text. The first also pays for looking up the commonest words."""
    with lzma.open(data / "corpus-en/wikinews.jsonl.xz", "rt") as file:
        for shard in range(1, SHARDS + 1):
            texts = [json.loads(line)["text"] for line in islice(file, DOCUMENTS)]
            for state in ("new text", "the same again"):
                began = time.process_time()
                size = len(ENGLISH.analyse_tokens(ENGLISH.tokenise(texts)))
                rate = size / (time.process_time() - began)
                print(f"Shard {shard}, {state}: {size:,} tokens, {rate:,.0f} a second")


def queries(data: Path) -> None:
    texts = [target["text"] for target in running_text(data, 1000)]
    short = [seconds(partial(ENGLISH.analyse, "She turned the job down.")) for _ in texts]
    print(f"One short sentence: median {1000 * median(short):.2f} ms")
    alone = [seconds(partial(ENGLISH.analyse, text)) for text in texts]
    print(f"One sentence of running text: median {1000 * median(alone):.2f} ms")
    together = median(seconds(partial(ENGLISH.analyse_queries, texts)) for _ in range(5))
    print(f"{len(texts):,} of those in one batch: {1000 * together / len(texts):.3f} ms each")


def semcor(data: Path, held_out: bool) -> Labelled:
    """The documents in which only verbs are tagged are left out."""
    texts = read_tagged(data / "senses/semcor3.0.tar.xz", Reading())
    for number, text in enumerate(t for t in texts if len({tag.pos for tag in t.tags}) > 2):
        if (number % HELD_OUT == 0) == held_out:
            yield from ((text.text, tag.start, tag.end, tag.pos) for tag in text.tags)


def treebank(data: Path) -> Labelled:
    for sentence in read_treebank(data / "treebanks/en_ewt-train.conllu.xz"):
        text, start = " ".join(token.text for token in sentence), 0
        for token in sentence:
            if POS_OF_CLASS[token.tag] != ANY_POS:
                yield text, start, start + len(token.text), int(POS_OF_CLASS[token.tag])
            start += len(token.text) + 1


def ambiguous(vocabulary: Vocabulary, words: Labelled) -> Iterator[tuple[Target, str, int]]:
    """Each content word that may have several parts of speech, with its form and the right one."""
    for text, start, end, pos in words:
        form = text[start:end].lower()
        parts = {reading.pos for reading in vocabulary.analyses(form)}
        if form.isalpha() and ENGLISH.is_content(form) and len(parts) > 1 and pos in parts:
            target = analyse(vocabulary, text, start, end)
            if target.index >= 0 and target.end == end:
                yield target, form, pos


def readings(vocabulary: Vocabulary, data: Path) -> None:
    wrong = [t.pos != pos for t, _, pos in ambiguous(vocabulary, semcor(data, held_out=True))]
    print(f"Wrong part of speech: {np.mean(wrong):.1%} of {len(wrong):,} ambiguous words")


def fit(vocabulary: Vocabulary, data: Path) -> None:
    """A conditional logit. An L1 penalty picks the cues, and a second fit weighs those."""
    names: dict[str, int] = {}
    cells, options, weights = [], [], []
    for words, weight in ((semcor(data, held_out=False), SEMCOR_WEIGHT), (treebank(data), 1)):
        for target, form, right in ambiguous(vocabulary, words):
            around = cues(vocabulary, target)
            for part in parts_of_speech(target, vocabulary.analyses(form)):
                found = part.amounts() | dict.fromkeys(cue_names(part.pos, around), 1)
                for name, value in found.items():
                    cells.append((len(options), names.setdefault(name, len(names)), value))
                options.append((len(weights), part.pos == right))
            weights.append(weight)
    rows, columns, values = np.array(cells).T
    matrix = csr_array((values, (rows.astype(int), columns.astype(int))))
    word, is_right = np.array(options).T
    weighted = np.array(weights)[word]

    def loss(halves: Array, penalty: float) -> tuple[float, Array]:
        odds = np.exp(matrix @ np.subtract(*np.split(halves, 2)))
        chances = odds / np.bincount(word, odds)[word]
        slope = matrix.T @ (weighted * (chances - is_right))
        total = -(weighted * is_right) @ np.log(chances) + penalty * halves.sum()
        return total, np.append(slope, -slope) + penalty

    fitted = np.ones(len(names))
    for penalty in (PENALTY, 1):
        bounds = [(0, 5 * (abs(weight) > 0.15)) for weight in fitted]
        bounds[:3] = [(0, 5)] * 3  # those that are no cues always stay
        start = np.zeros(2 * len(names))
        halves = minimize(loss, start, (penalty,), "L-BFGS-B", True, bounds=2 * bounds).x
        fitted = np.subtract(*np.split(halves, 2))
    for name, weight in sorted(zip(names, fitted.round(2), strict=True)):
        if weight:
            print(f'    "{name}": {weight},')


if __name__ == "__main__":
    if len(sys.argv) > 2:
        with lexdb.open()._session() as engine:
            task = {"--readings": readings, "--fit": fit}[sys.argv[2]]
            task(engine.vocabulary, Path(sys.argv[1]))
    else:
        print(f"The first sentence, with loading: {seconds(partial(ENGLISH.analyse, 'Go.')):.2f} s")
        bulk(Path(sys.argv[1]))
        queries(Path(sys.argv[1]))
