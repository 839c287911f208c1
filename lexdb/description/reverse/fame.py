"""How well known every word is."""

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.codes import Pair
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

_MENTIONS = f"""
    SELECT word_id, others, amounts FROM pair_counts
    WHERE source_id = ? AND relation = {Pair.MENTION.value}
"""


def frequencies(vocabulary: Vocabulary, figures: WordFigures) -> Array:
    """How often each word is seen in 100M tokens, by id. A name has the count of its mentions."""
    mentions = np.zeros(len(figures.row), np.float32)
    for source, weight, _ in vocabulary.counts.corpora:
        rows = vocabulary.all(_MENTIONS, source)
        lengths, _, amounts = blobs.decode_lists("pair_counts", rows)
        words = np.array([row[0] for row in rows], np.intp).repeat(lengths)
        np.add.at(mentions, words, (weight * amounts).astype(np.float32))
    seen = np.maximum(figures.frequency.sum(axis=1)[figures.row], figures.occurrences)
    found: Array = np.maximum(seen, mentions) * np.float32(figures.per_100m)
    return found
