"""Tagged English, as the rules for names, terms and subjects read it."""

from collections.abc import Collection

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.english.classes import BOUNDARY
from lexdb.text.sentence import Sentence
from lexdb.text.tokens import Tokens, numbering, numbers

_PADDING = 16  # further than any rule looks ahead or back


class Tagged:
    """Each array has padding at its end, which an index before the first token reads too."""

    def __init__(self, tokens: Tokens, sentence: Sentence) -> None:
        self.sentence, self.texts = sentence, tokens.texts
        distinct, self._ids = sentence.distinct, numbering()
        self._ids[""]
        self.types = np.pad(sentence.types, (0, _PADDING), constant_values=len(distinct))
        self.tags = np.pad(sentence.tags, (0, _PADDING), constant_values=BOUNDARY).astype(np.intp)
        self.forms = self.of_types(numbers(self._ids, (token.form for token in distinct)))
        self.traits = self.of_types(tokens.traits)
        opens = (np.diff(sentence.sentences, prepend=-1) != 0) | (tokens.line_breaks > 0)
        self.opens = np.pad(opens, (0, _PADDING), constant_values=True)  # a sentence or a line

    def of_types(self, values: Array) -> Array:
        """For each token, the value of its place in `distinct`."""
        return np.pad(values, (0, 1)).take(self.types)

    def among(self, forms: Collection[str], at: Array | None = None) -> Array:
        """Whether some tokens, or all, are among some forms."""
        wanted = np.zeros(len(self._ids), bool)
        wanted[[self._ids[form] for form in forms if form in self._ids]] = True
        return wanted.take(self.forms if at is None else self.forms[at])

    def past(self, at: Array, table: Array, most: int, step: int = 1) -> Array:
        """From each of some tokens, the nearest whose tag is not in a table."""
        for _ in range(most):
            at = at + step * (table[self.tags[at]] & ~self.opens[at])
        return at
