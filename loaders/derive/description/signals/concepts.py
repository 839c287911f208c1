"""A signal from a word's concepts in ESA."""

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.topics import Topics
from lexdb.storage.codes import SCALE
from lexdb.storage.columns import select
from lexdb.support.arrays import Array
from lexdb.support.sparse import (
    Matrix,
    matrix,
    strongest,
)

# All of these were set by eye.
_CONCEPTS_PER_WORD, _WORDS_PER_CONCEPT, _SHARED_KEPT = 12, 25, 60
_WORDS_AT_ONCE = 10_000


class Concepts:
    """Reads the documents of the sources that did not come with the starter."""

    def __init__(self, topics: Topics) -> None:
        self.roles = roles = topics.roles
        self.documents = int(
            roles.db.execute("SELECT coalesce(max(id), 0) + 1 FROM documents").fetchone()[0]
        )

    def weights(self, words: Array) -> list[Array]:
        """Columns of word, concept and weight, read in parts so that they fit in memory."""
        parts = [
            np.array(
                select(
                    self.roles.db,
                    "word_id,document_id,c.weight",
                    "sources CROSS JOIN concept_weights AS c WHERE source_id = id AND NOT frozen "
                    f"AND kind = 'concepts' AND word_id IN ({str(part.tolist())[1:-1]})",
                ),
                np.int32,
            )
            for part in np.array_split(words, len(words) // _WORDS_AT_ONCE + 1)
        ]
        return list(np.hstack(parts))


@signal("concepts.shared", "It is prominent in the strongest concepts of the word.")
def shared(concepts: Concepts) -> Matrix:
    roles = concepts.roles
    words, ids, weights = concepts.weights(np.flatnonzero(roles.described | roles.usable))
    shape = (roles.corpora.size, concepts.documents)
    of_word = strongest(
        matrix(words, ids, weights / SCALE * roles.described[words], shape), _CONCEPTS_PER_WORD
    )
    in_concept = strongest(
        matrix(ids, words, weights / SCALE * roles.usable[words], shape[::-1]), _WORDS_PER_CONCEPT
    )
    return strongest(of_word @ in_concept, _SHARED_KEPT)
