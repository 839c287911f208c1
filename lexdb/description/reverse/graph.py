"""The links of the wordnets, as arrays."""

import numpy as np

from lexdb.description.reverse.reading import columns
from lexdb.storage.codes import Link
from lexdb.storage.reader import Reader
from lexdb.support.arrays import Array, ranges

_DEPTH = 16  # the most steps that are taken up to a class, which also ends any circle
_BITS = 32
_PERTAINYMS = f"""
    SELECT word_id, target_id FROM sources CROSS JOIN word_links
    WHERE source_id = id AND relation = {Link.PERTAINYM.value}
"""


class Links:
    """Pairs of ids that are looked up by their first."""

    def __init__(self, firsts: Array, seconds: Array) -> None:
        pairs = np.sort(firsts << _BITS | seconds)
        self._firsts = (pairs >> _BITS).astype(np.int32)
        self._seconds = (pairs & (1 << _BITS) - 1).astype(np.int32)

    @classmethod
    def both_ways(cls, firsts: Array, seconds: Array) -> "Links":
        return cls(np.concatenate((firsts, seconds)), np.concatenate((seconds, firsts)))

    def of(self, ids: Array) -> tuple[Array, Array]:
        """Each link from some ids: the place of its start among them, and its end."""
        ids = ids.astype(np.int32)
        starts = self._firsts.searchsorted(ids)
        lengths = self._firsts.searchsorted(ids, "right") - starts
        return np.arange(len(ids)).repeat(lengths), self._seconds[ranges(starts, lengths)]


class Graph:
    def __init__(self, reader: Reader) -> None:
        first, link, second = columns(
            reader, "synset_id relation target_id", "SELECT * FROM synset_links"
        )
        up = (link == Link.HYPERNYM) | (link == Link.INSTANCE_OF)
        self.size = int(reader.one("SELECT max(id) FROM synsets") or 0) + 1
        self._broader = Links(first[up], second[up])
        self.narrower = Links(second[up], first[up])
        self.sideways = Links.both_ways(first[~up], second[~up])
        self.pertainyms = Links.both_ways(*columns(reader, "word_id target_id", _PERTAINYMS))

    def classes(self, synsets: Array) -> tuple[Array, Array]:
        """Every class above some synsets: the place of the synset among them, and the class."""
        places, found = np.arange(len(synsets)), []
        for _ in range(_DEPTH):
            starts, synsets = self._broader.of(synsets)
            found.append((places := places[starts], synsets))
            if not len(places):
                break
        return np.concatenate([p for p, _ in found]), np.concatenate([s for _, s in found])
