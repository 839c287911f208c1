"""How alike words are: ESA and LSA cosines, and joint document counts, for many words at once."""

from collections.abc import Sequence
from functools import cached_property, partial, reduce

import numpy as np

from lexdb.similarity.overlaps import overlaps
from lexdb.storage import blobs
from lexdb.storage.codes import Pair
from lexdb.storage.reader import LARGE_ANSWERS, cached
from lexdb.support.arrays import Array, unit
from lexdb.text.vocabulary import Vocabulary

# Set by eye. Up to this many words, a dense product avoids the time that importing SciPy takes.
_DENSE_WORDS = 12


def _dot_products(vectors: Sequence[tuple[Array, Array]]) -> Array:
    """The dot product of every two sparse vectors."""
    indices, values = (np.concatenate(part) for part in zip(*vectors, strict=True))
    lengths = [len(ids) for ids, _ in vectors]
    if len(vectors) <= _DENSE_WORDS:
        used, columns = np.unique(indices, return_inverse=True)
        dense = np.zeros((len(vectors), len(used)))
        dense[np.repeat(np.arange(len(vectors)), lengths), columns] = values
        return dense @ dense.T
    from scipy.sparse import csr_array

    shape = (len(vectors), int(indices.max(initial=0)) + 1)
    rows = csr_array((values, indices, np.cumsum([0, *lengths])), shape, dtype=np.float64)
    products: Array = (rows @ rows.T).toarray()
    return products


def dsim(joint: Array, cosines: Array) -> Array:
    """Equation 7: DSim(a, b) = C(a, b) / C(a) * Sim(a, b). C(a) is on the diagonal of `joint`."""
    directional: Array = joint / np.maximum(joint.diagonal(), 1)[:, None] * cosines
    return directional


class Relatedness:
    """Matrices that compare every two of some words. Equations are Sinha and Mihalcea's."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.esa_vector = cached(LARGE_ANSWERS, self._esa_vector)
        self._documents = cached(LARGE_ANSWERS, self._read_documents)

    def _esa_vector(self, word: int) -> tuple[Array, Array]:
        """Concept ids, and their weights scaled to length 1."""
        texts = self.vocabulary.all(
            """SELECT group_concat(document_id), group_concat(c.weight)
               FROM sources CROSS JOIN concept_weights AS c
               WHERE kind = 'concepts' AND source_id = sources.id AND word_id = ?""",
            word,
        )[0]
        concepts, weights = (np.fromstring(text or "", np.int32, sep=",") for text in texts)
        return concepts, unit(weights.astype(np.float64))

    @cached_property
    def _corpora(self) -> dict[int, str]:
        """The ids of the corpora, as SQL, under the number of documents that each kept one is for.

        That number is 1 except in the starter, which keeps only a sample of its documents.
        """
        found: dict[int, list[str]] = {}
        for source, _, sampling in self.vocabulary.counts.corpora:
            found.setdefault(sampling, []).append(str(source))
        return {sampling: ",".join(sources) for sampling, sources in found.items()}

    def _read_documents(self, corpora: str, word: int) -> Array:
        """The ids of the documents of some corpora that hold a word, in ascending order."""
        rows = self.vocabulary.all(
            f"""SELECT others, amounts FROM pair_counts
                WHERE source_id IN ({corpora}) AND relation = {Pair.DOCUMENT} AND word_id = ?""",
            word,
        )
        return np.sort(blobs.decode_lists("pair_counts", rows).others, kind="stable")

    def esa_of_phrase(self, words: Sequence[int]) -> tuple[Array, Array]:
        """The sum of some words' ESA vectors, scaled to length 1."""
        if len(words) == 1:
            return self.esa_vector(words[0])
        concepts, weights = map(np.concatenate, zip(*map(self.esa_vector, words), strict=True))
        used, places = np.unique(concepts, return_inverse=True)
        return used, unit(np.bincount(places, weights).astype(np.float64))

    def _documents_with_all(self, words: Sequence[int]) -> int:
        """The number of documents that hold every one of some words."""
        shared = partial(np.intersect1d, assume_unique=True)
        return sum(
            sampling * len(reduce(shared, (self._documents(corpora, word) for word in {*words})))
            for sampling, corpora in self._corpora.items()
        )

    def of_phrases(self, phrases: Sequence[Sequence[int]]) -> tuple[Array, Array, Array]:
        """`esa`, `lsa` and `joint_documents` for phrases, each of which has at least one word."""
        vectors = unit(np.array([self._lsa_vectors(words).sum(axis=0) for words in phrases]))
        return (
            _dot_products(list(map(self.esa_of_phrase, phrases))),
            vectors @ vectors.T,
            np.array([[self._documents_with_all([*a, *b]) for b in phrases] for a in phrases]),
        )

    def _lsa_vectors(self, words: Sequence[int]) -> Array:
        figures = self.vocabulary.counts.figures
        if figures is None:
            return np.zeros((len(words), 1))
        return unit(figures.lsa[figures.vector[figures.row[list(words)]]].astype(np.float64))

    def has_vectors(self, word: int) -> bool:
        return bool(len(self.esa_vector(word)[0]) or self._lsa_vectors([word]).any())

    def esa(self, words: Sequence[int]) -> Array:
        """Equation 8: the cosine of every two words' ESA vectors."""
        return _dot_products([self.esa_vector(word) for word in words])

    def lsa(self, words: Sequence[int]) -> Array:
        """The cosine of every two words' LSA vectors."""
        vectors = self._lsa_vectors(words)
        return vectors @ vectors.T

    def joint_documents(self, words: Sequence[int]) -> Array:
        """C(a, b), the number of documents that hold both words, with C(a) on the diagonal."""
        counts = np.zeros((len(words), len(words)), np.int32)
        for sampling, corpora in self._corpora.items():
            counts += sampling * overlaps([self._documents(corpora, word) for word in words])
        return counts
