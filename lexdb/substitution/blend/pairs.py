"""What a signal needs if it looks at two words and no sentence."""

import numpy as np

from lexdb.storage.figures import WordFigures, cosines
from lexdb.support.arrays import Array


class WordPairs:
    """Targets and their candidates, as rows of the figures. One target may stand for them all."""

    def __init__(self, figures: WordFigures, targets: Array, rows: Array, pos: int) -> None:
        self.figures, self.targets, self.rows, self.pos = figures, targets, rows, pos
        self.uses = figures.syntax_vector[:, pos][rows]
        self.likeness = cosines(figures.syntax, self.uses, figures.syntax_vector[targets, pos])
        self.by_pos = figures.frequency.take(rows, axis=0)
        self.log_frequency = np.log1p(self.by_pos[:, pos])
        self.is_phrase = figures.length[rows] > 1
