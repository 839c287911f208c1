"""Store in `word_labels` the share of each word's senses that a dictionary gives each label."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.storage.codes import ANY_POS, NOUN, SCALE, VERB
from lexdb.storage.labels import USAGE_LABELS, Label

Senses = Sequence[Mapping[Label, float]]

_LABELS_OF_POS = {
    NOUN: (Label.COUNTABLE, Label.UNCOUNTABLE, *USAGE_LABELS),
    VERB: (Label.TRANSITIVE, Label.INTRANSITIVE, *USAGE_LABELS),
}


class LabelledSenses:
    """The senses of one source, gathered while its synonyms are being stored."""

    def __init__(self) -> None:
        self._entries: defaultdict[str, list[tuple[int, Senses]]] = defaultdict(list)

    def noting(self, groups: Iterable[Group]) -> Iterator[Group]:
        """Pass the groups on, and keep their senses. A word may have any number of entries."""
        for group in groups:
            for word in group.words if group.senses else ():
                self._entries[word].append((group.pos, group.senses))
            yield group

    def store(self, writer: Writer, source: int, wanted: Container[str] | None) -> int:
        """Store the labels of some words, or of all. Returns how many there are."""
        rows = sorted(
            (writer.ids[word], *row)
            for word, entries in self._entries.items()
            if wanted is None or word in wanted
            for row in (_rows(entries) if word else ())
        )
        words, pos, labels, shares = np.array(rows, np.int64).reshape(-1, 4).T
        columns = {"word_id": words, "pos": pos, "label": labels, "share": shares}
        tables.insert(writer.db, "word_labels", source_id=source, **columns)
        return len(rows)


def _rows(entries: Sequence[tuple[int, Senses]]) -> Iterator[tuple[int, int, int]]:
    """One word's parts of speech, labels and shares. `ANY_POS` covers all of its entries."""
    for pos in {ANY_POS, *(part for part, _ in entries)}:
        senses = [sense for part, some in entries if pos in (part, ANY_POS) for sense in some]
        for label, share in _shares(senses).items():
            if label in _LABELS_OF_POS.get(pos, USAGE_LABELS):
                yield pos, label.value, max(round(share * SCALE), 1)


def _shares(senses: Senses) -> dict[Label, float]:
    """An obsolete sense says nothing of how the word is used today, unless it has no other."""
    current = [sense for sense in senses if sense.get(Label.OBSOLETE) != 1] or senses
    totals = Counter[Label]()
    for sense in current:
        totals.update(sense)
    shares = {label: total / len(current) for label, total in totals.items()}
    if obsolete := sum(sense.get(Label.OBSOLETE, 0) for sense in senses):
        shares[Label.OBSOLETE] = obsolete / len(senses)
    return shares
