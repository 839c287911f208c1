"""Gather each word's likeliest candidates, with the signals that come from dictionaries."""

from collections.abc import Callable, Iterator

import numpy as np

from lexdb.loaders.derive.affinities import Comparer
from lexdb.storage.codes import ADVERB, NOUN, Link
from lexdb.storage.figures import cosines
from lexdb.substitution.blend.links import Links, Pool, Product
from lexdb.substitution.blend.senses import SenseWords
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.substitution.blend.synonym_sources import SynonymSources
from lexdb.support.arrays import Array, top
from lexdb.support.sparse import binary, row_numbers, sample, strongest, with_values

# All of these were set by reading shortlists.
_OWN_TERM = 50  # the rough score of a user's own term, which nothing else comes near
_COMMONNESS, _COMMON_ENOUGH = 0.5, 7  # a rough score gains half of ln(frequency), up to 1,100 uses
# So many of the words closest to each sense are always pooled. One with 100 uses counts half.
_FOR_EACH_SENSE, _FAMILIAR = 6, 100
_CLOSE_SYNONYM = 0.06  # the share of a step from which a synonym's antonyms are the word's too
_SAME_CLASS = 0.15  # the chance that two nouns' senses have one class, from which they are siblings
_USED_ALIKE = 0.45  # the cosine from which such siblings rule each other out
_SAME_MEANING = ("wordnet.synonym", "wordnet.broader", "wordnet.narrower", "dictionary.agree")


class Pooler:
    """Gathers the candidates of one part of speech."""

    def __init__(self, links: Links) -> None:
        self.synonyms, self.pos, self.figures = links.sources, links.pos, links.sources.figures
        self.products: dict[str, Product] = SIGNALS.compute(links)
        self.comparer, self.senses = Comparer(links), np.diff(links.by_sense.shares.indptr)
        kin = links.by_sense.kin
        uses = self.figures.frequency[kin.indices, self.pos] * self.figures.per_100m
        kin = with_values(kin, kin.data * (uses + 1) / (uses + _FAMILIAR))
        self._closest = links.by_sense.shares, strongest(kin, _FOR_EACH_SENSE)
        antonyms = self.synonyms.word_links(Link.ANTONYM)
        # The antonyms of a word, of its close synonyms, and the close synonyms of its antonyms.
        close = with_values(links.step, links.step.data > _CLOSE_SYNONYM)
        indirect = binary(close @ antonyms + antonyms @ close)
        related = binary(links.step + links.senses @ links.members)
        self._opposed = antonyms + indirect - indirect.multiply(related) + self.synonyms.series
        spellings = self.synonyms.word_links(Link.SPELLING)
        # Another way to write a word is no substitute, and nor is a word with the same reading.
        self._opposed += spellings + spellings.T + spellings.T @ spellings
        self._classes = links.senses @ links.broader
        parts = self.figures.parts
        self._usable = self.synonyms.lower_case & (parts[:, self.pos] | ~parts.any(axis=1))

    def _lists(self, name: str) -> Array:
        """Whether a signal has any candidate for each word."""
        return np.asarray(np.diff(self.products[name].factors[0].indptr) > 0)

    def targets(self) -> Array:
        """The rows that get candidates. A word of no known part of speech has to be in a list."""
        listed = self._lists("thesaurus.lists") | self._lists("thesaurus.terms")
        listed |= self.senses > 0
        listed |= self._lists("dictionary.agree") & (self.figures.length == 1)
        if self.pos == NOUN:
            listed |= self._lists("related.distribution")
        parts = self.figures.parts
        possible = parts[:, self.pos] | listed & ~parts.any(axis=1)
        is_standard = self.synonyms.row[self.figures.word] == np.arange(len(parts))
        return np.flatnonzero(self.synonyms.lower_case & possible & is_standard)

    def pool(self, rows: Array, sizes: Array) -> tuple[Array, Array, dict[str, Array]]:
        """Some words' likeliest candidates: the word's index, the candidate's row, and signals."""
        cells = {name: product.cells(rows) for name, product in self.products.items()}
        scaled = [
            with_values(cells[name], np.log1p(cells[name].data / product.scale))
            for name, product in self.products.items()
            if product.proposes
        ]
        rough = sum(scaled, _OWN_TERM * cells["thesaurus.terms"])
        rough.sort_indices()
        words, others = row_numbers(rough), rough.indices
        keep = (self._usable[others] | (rough.data >= _OWN_TERM)) & (others != rows[words])
        words, others = words[keep], others[keep]
        common = np.minimum(np.log1p(self.figures.frequency[others, self.pos]), _COMMON_ENOUGH)
        keep = top(words, rough.data[keep] + _COMMONNESS * common, sizes)
        keep |= sample(self._closest[0][rows] @ self._closest[1], words, others) > 0
        words, others = words[keep], others[keep]
        signals = {
            name: np.log1p(sample(cells[name], words, others) / np.float32(product.scale))
            for name, product in self.products.items()
        }
        keep = ~self._contrasts(rows[words], others, signals) | (signals["thesaurus.terms"] > 0)
        signals |= SIGNALS.compute(Pool(self.synonyms, rows[words], others, signals))
        at = np.flatnonzero(keep)
        return words[at], others[at], {name: values[at] for name, values in signals.items()}

    def _contrasts(self, targets: Array, others: Array, signals: dict[str, Array]) -> Array:
        """Opposites, and nouns of one class that nothing calls the same: "arm" and "leg"."""
        found: Array = sample(self._opposed, targets, others) > 0
        if self.pos == NOUN:
            at = np.flatnonzero(sum(signals[name] for name in _SAME_MEANING) == 0)
            own, theirs = targets[at], others[at]
            at = at[self._classes[own].multiply(self._classes[theirs]).sum(axis=1) > _SAME_CLASS]
            uses = (self.figures.syntax_vector[rows[at], NOUN] for rows in (targets, others))
            found[at] |= cosines(self.figures.syntax, *uses) > _USED_ALIKE
        return found


def each_part_of_speech(
    synonyms: SynonymSources, by_sense: Callable[[int], SenseWords]
) -> Iterator[Pooler]:
    """Adverbs borrow from the adjectives, which come just before them."""
    links = None
    for pos in range(4):
        links = Links(synonyms, by_sense(pos), pos, links if pos == ADVERB else None)
        yield Pooler(links)
