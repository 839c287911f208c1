"""What is known of some words' senses before their sentences are."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexdb.storage.profiles import SEEN, SENSE, TIE, Profile
from lexdb.support.arrays import Array
from lexdb.support.runs import Runs

# These were tuned.
_FIRST_SENSE = 1.0  # being a word's first sense is worth this many tagged uses
_FLATTENING = 0.5  # a power of the counts, since a small, old text overstates the common senses
_NEW_SENSE = 0.5  # what a sense that no wordnet has counts for, against an untagged one

# This stands for the profile of a word that has only one sense, or none.
ONE_SENSE = Profile(np.zeros(1, SENSE), np.zeros(0, SEEN), np.zeros(0, TIE))
ONE_SENSE.senses["place"] = 1


def at_large(tagged: Array, places: Array, synsets: Array) -> Array:
    """How common some senses are in text of any kind, up to a factor for each word."""
    common: Array = (tagged + _FIRST_SENSE / places) ** _FLATTENING
    return common * np.where(synsets > 0, 1, _NEW_SENSE).astype(np.float32)


def joined(parts: Sequence[Any], dtype: np.dtype[Any]) -> tuple[Runs, Array]:
    """Some arrays of records, end to end. NumPy's `concatenate` is slow with records."""
    return Runs(list(map(len, parts))), np.frombuffer(b"".join(parts), dtype)


class Words:
    """The senses of some words, with a run for each word."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self.profiles = profiles
        self.runs, self.senses = joined([profile.senses for profile in profiles], SENSE)

    def tagged_shares(self) -> Array:
        """Each sense's share of its word's uses in tagged text."""
        return self.runs.shares(self.senses["tagged"] + _FIRST_SENSE / self.senses["place"])

    def shares(self) -> Array:
        """The same in text of any kind."""
        senses = self.senses
        return self.runs.shares(at_large(senses["tagged"], senses["place"], senses["synset"]))
