"""What is known of a word's senses before its sentence is."""

import numpy as np

from lexdb.storage.profiles import Profile
from lexdb.support.arrays import Array

# These were tuned.
_FIRST_SENSE = 1.0  # being a word's first sense is worth this many tagged uses
_FLATTENING = 0.5  # a power of the counts, since a small, old text overstates the common senses
_NEW_SENSE = 0.5  # what a sense that no wordnet has counts for, against an untagged one
_FEWEST_CLUES = 3  # each sense is taken to have had this many more


def at_large(tagged: Array, places: Array, synsets: Array) -> Array:
    """How common some senses are in text of any kind, up to a factor for each word."""
    common: Array = (tagged + _FIRST_SENSE / places) ** _FLATTENING
    return common * np.where(synsets > 0, 1, _NEW_SENSE).astype(np.float32)


class Word:
    """A lemma that has several senses in one part of speech."""

    __slots__ = ("_sizes", "profile", "senses", "shares", "tagged_shares")

    def __init__(self, profile: Profile) -> None:
        self.profile, self.senses = profile, profile.senses
        tagged, places = self.senses["tagged"], self.senses["place"]
        counts = tagged + _FIRST_SENSE / places
        self.tagged_shares: Array = counts / counts.sum()
        common = at_large(tagged, places, self.senses["synset"])
        self.shares: Array = common / common.sum()
        self._sizes: Array | None = None

    @property
    def sizes(self) -> Array:
        """[own or shared, sense]: the share that each sense has of all the word's clues."""
        if self._sizes is None:
            seen, count = self.profile.seen, len(self.senses)
            sums = [np.bincount(seen["sense"], seen[kind], count) for kind in ("own", "shared")]
            sizes = np.array(sums) + _FEWEST_CLUES
            self._sizes = sizes / sizes.sum(axis=1, keepdims=True)
        return self._sizes
