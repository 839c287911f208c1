"""What a signal needs if it looks at two words and no sentence."""

import numpy as np

from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs


class WordPairs:
    """Targets and their candidates, as rows of the figures. Each pair has a part of speech."""

    def __init__(self, figures: WordFigures, targets: Array, rows: Array, pos: Array | int) -> None:
        self.figures, self.targets, self.rows, self.pos = figures, targets, rows, pos
        self._runs = Runs.of_equals(targets * figures.parts.shape[1] + pos)
        self.uses = figures.syntax_vector[rows, pos]
        self.likeness = self.cosines(figures.syntax, self.uses, figures.syntax_vector[targets, pos])
        self.frequency = figures.frequency[rows, pos]
        self.log_frequency = np.log1p(self.frequency)
        self.is_phrase = figures.length.take(rows) > 1

    def cosines(self, vectors: Array, candidates: Array, targets: Array) -> Array:
        """The cosine of each pair, given their places among some stored vectors."""
        own = vectors.take(targets.take(self._runs.starts), axis=0).astype(np.float32)
        return self._runs.products(vectors, candidates, own) * np.float32(VECTOR_LENGTH**-2)
