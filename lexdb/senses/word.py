"""What is known of a word's senses before its sentence is."""

from typing import NamedTuple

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


class Seen(NamedTuple):
    """The columns of a profile's `seen`, in types that NumPy need not convert at each use."""

    keys: Array
    senses: Array
    counts: Array  # [own or shared, entry]
    sizes: Array  # [own or shared, sense]: the share that each sense has of all the word's clues


class Word:
    """A lemma that has several senses in one part of speech.

    Most words are only ever context, so what a target needs is worked out when it is first used.
    """

    __slots__ = ("_seen", "profile", "senses", "signals", "tagged_shares")

    def __init__(self, profile: Profile) -> None:
        self.profile, self.senses = profile, profile.senses
        counts = self.senses["tagged"] + _FIRST_SENSE / self.senses["place"]
        self.tagged_shares: Array = counts / counts.sum()
        self.signals: dict[str, Array] = {}  # the chooser keeps those that need only the word here
        self._seen: Seen | None = None

    @property
    def shares(self) -> Array:
        """Each sense's share of the word's uses in text of any kind."""
        common = at_large(self.senses["tagged"], self.senses["place"], self.senses["synset"])
        shares: Array = common / common.sum()
        return shares

    @property
    def seen(self) -> Seen:
        if self._seen is None:
            seen, count = self.profile.seen, len(self.senses)
            senses, counts = seen["sense"].copy(), np.array([seen["own"], seen["shared"]], "f4")
            sizes = np.array([np.bincount(senses, row, count) for row in counts], "f4")
            sizes += _FEWEST_CLUES
            sizes /= sizes.sum(axis=1, keepdims=True)
            self._seen = Seen(seen["key"].copy(), senses, counts, sizes)
        return self._seen
