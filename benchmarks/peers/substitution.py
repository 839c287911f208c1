"""A batch of substitutions, against BERT."""

import json

from benchmarks.inputs import LEXDB, timed
from benchmarks.peers.run import Run, report, script
from lexdb.evaluation import scores
from lexdb.loaders.training import gold
from lexdb.storage.codes import POS, POS_OF_TAG
from lexdb.text.english import morphology

BERT = script("bert.py", "BERT_PYTHON")


def batch(run: Run) -> None:
    """BERT is timed on 200 of the targets, and its loading is not counted."""
    targets, asked = run.targets, run.scaled(200)
    some = run.saved("some", targets[:asked])
    command = (LEXDB, "substitute", "--nl", "--batch", run.saved("all", targets))
    seconds, memory, _ = timed(*command, one_core=True)
    _, their_memory, printed = timed(*BERT, some, one_core=True)
    theirs = json.loads(printed)["seconds"] / asked
    report(
        "A target in a batch, one core; BERT", 1000 * seconds / len(targets), 1000 * theirs, "ms"
    )
    report("Memory of that batch; BERT", memory, their_memory, "MB")
    print(f"On all cores: {len(targets) / timed(*command)[0]:.0f} targets a second")
    if run.accuracy:
        accuracy(run)


def accuracy(run: Run) -> None:
    """BERT's predictions are lemmatised, less the target, word pieces and punctuation."""
    items = gold.read_items(run.data / "gold/semeval2007/lexsub_test.xml")
    targets = [{"text": item.text, "start": item.start, "end": item.end} for item in items]
    predictions = json.loads(timed(*BERT, run.saved("test", targets))[2])["predictions"]
    answers = {}
    for item, tokens in zip(items, predictions, strict=True):
        lemmas = (
            next(
                (
                    w
                    for w, tag in morphology.readings().get(t, ())
                    if POS[POS_OF_TAG[tag]] == item.pos
                ),
                t,
            )
            for t in tokens
            if t.isalpha() and t != item.text[item.start : item.end].lower()
        )
        answers[item.id] = [lemma for lemma in dict.fromkeys(lemmas) if lemma != item.lemma]
    print(
        "BERT on SemEval test:",
        scores.score(answers, gold.read_gold(run.data / "gold/semeval2007/gold")),
    )
