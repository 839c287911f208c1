"""`candidates`: the shortlist of each word, with its evidence summed by group."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from lexdb.arrays import Array, top
from lexdb.loaders import tables
from lexdb.loaders.derive.evidence import Evidence, each_part_of_speech
from lexdb.loaders.derive.lexical import Lexical
from lexdb.parallel import thread_map
from lexdb.store import Layout
from lexdb.substitution import blend
from lexdb.substitution.signals import usage_signals

_WORDS_AT_ONCE = 1500


def shortlist_sizes(layout: Layout, rows: Array, pos: int) -> Array:
    """A common word has more senses to cover: from 10 candidates up to 64."""
    frequency = layout.frequency[rows, pos] * layout.per_100m
    least = 10 if layout.tokens > 1e7 else 40  # a slight corpus says little of what is common
    sizes: Array = np.clip(10 + 7.5 * np.log1p(frequency / 5), least, 64).astype(int)
    return sizes


def shortlist(
    evidence: Evidence, weights: blend.Weights, rows: Array
) -> tuple[Array, Array, dict[str, Array], Array]:
    """As `Evidence.pool`, cut down by the weights, and with each pair's ties to the senses."""
    layout = evidence.lexical.layout
    sizes = shortlist_sizes(layout, rows, evidence.pos)
    words, others, signals = evidence.pool(rows, sizes * 5 // 2)
    usage = usage_signals(layout, rows[words], others, evidence.pos)
    keep = top(words, blend.weighted_sum(signals | usage, weights), sizes)
    words, others = words[keep], others[keep]
    kept = {name: values[keep] for name, values in signals.items()}
    return words, others, kept, evidence.ties(rows, words, others)


def amounts(signals: Mapping[str, Array], ties: Array, weights: blend.Weights) -> Array:
    groups = [
        blend.weighted_sum({n: v for n, v in signals.items() if n.startswith(f"{group}.")}, weights)
        for group in blend.EVIDENCE
    ]
    steps = np.clip(np.rint(np.transpose(groups) * blend.EVIDENCE_STEPS), -127, 127)
    return np.hstack([steps.astype(np.int8), ties])


def store_shortlists(lexical: Lexical, weights: blend.Weights, touched: Array) -> None:
    """Replace the shortlists of the words in the mask `touched`, which is by word id."""
    db, word = lexical.db, lexical.layout.word
    db.executemany("DELETE FROM candidates WHERE word_id = ?", np.argwhere(touched).tolist())
    for evidence in each_part_of_speech(lexical):
        rows = evidence.targets()
        rows = rows[touched[word[rows]]]
        blocks = [rows[i : i + _WORDS_AT_ONCE] for i in range(0, len(rows), _WORDS_AT_ONCE)]
        results = thread_map(partial(shortlist, evidence, weights), blocks)
        for block, (words, others, signals, ties) in zip(blocks, results, strict=True):
            stored = amounts(signals, ties, weights)
            tables.insert_lists(
                db, "candidates", word[others], stored, word_id=word[block[words]], pos=evidence.pos
            )
