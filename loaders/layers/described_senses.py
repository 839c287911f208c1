"""Match the senses that the user's sources describe with those of the starter."""

from collections import Counter, defaultdict
from typing import TypeAlias

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.derive.description import subjects
from lexdb.loaders.derive.description.listing import DescribedSenses
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.store import Descriptors, read_descriptors
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import BASES, KINDS, SCALE
from lexdb.storage.columns import among, select
from lexdb.support.arrays import Array
from lexdb.support.sparse import matrix

# These were set by reading examples.
_BY_SUBJECT = 8  # a sense's odds grow by e to this times the cosine of the two lists
# The cosine below which the user's text is about something else, and the same for an article.
_ANOTHER_SENSE, _ANOTHER_ARTICLE = 0.3, 0.75
# For each kind of descriptor, 1 if only a verb has it, and 2 if only an adjective does.
_SORT_OF_KIND = np.array(
    [(kind in ("subject", "object", "manner")) + 2 * (kind == "bearer") for kind in KINDS]
)

Key: TypeAlias = tuple[int, int]  # the word that a list is stored under, and its number
Shares: TypeAlias = dict[int, dict[Key, Counter[int]]]  # by word, list and synset


def _shares(rows: DescribedSenses, words: list[int]) -> Shares:
    """Any of some words that has no rows has only its own list."""
    found: Shares = defaultdict(lambda: defaultdict(Counter))
    for word, _, synset, topic, sense, share in zip(*(c.tolist() for c in rows), strict=True):
        found[word][topic, sense][synset] = share
    for word in words:
        if word not in found:
            found[word][word, 0][0] = SCALE
    return found


def _subjects(roles: WordRoles, lists: Descriptors) -> dict[Key, tuple[Array, int]]:
    """The vector of each list, and whether it is that of a noun, a verb or an adjective."""
    keys, places = np.unique(lists.words.astype(np.int64) << 16 | lists.senses, return_inverse=True)
    bags = matrix(places, lists.descriptors, lists.scores, (len(keys), roles.corpora.size))
    sorts = np.zeros(len(keys), int)
    np.maximum.at(sorts, places, _SORT_OF_KIND[lists.kinds])
    vectors = subjects.placed(roles, bags) / VECTOR_LENGTH
    return {divmod(key, 2**16): (vectors[i], sorts[i]) for i, key in enumerate(keys.tolist())}


class SenseMerger:
    """`of_text` has, for each word of the starter, the share that the user's text has earned."""

    def __init__(
        self, roles: WordRoles, own: Descriptors, senses: DescribedSenses, of_text: Array
    ) -> None:
        self._roles, self._of_text = roles, of_text
        self._own = _shares(senses, np.unique(own.words).tolist())
        settled = np.array([word for word in self._own if roles.settled[word]], int)
        columns, listed = ",".join(DescribedSenses._fields), among("word_id", settled)
        stored = DescribedSenses(*select(roles.db, columns, f"described_senses WHERE {listed}"))
        self._starter = _shares(stored, settled.tolist())
        theirs = _subjects(roles, read_descriptors(roles.db, np.append(settled, stored.topic_id)))
        cited = own.where(own.bases & 1 << BASES.index("article") > 0)
        self._of_articles = set(zip(cited.words.tolist(), cited.senses.tolist(), strict=True))
        self.targets: dict[Key, Key] = {}  # where each of the user's lists goes
        self.joined: set[Key] = set()  # those that go into a list of the starter
        self._taken: set[Key] = set()
        for key, subject in _subjects(roles, own).items():
            if not roles.settled[key[0]]:
                self.targets[key] = key
            else:
                self._place(key, subject, theirs)

    def _place(
        self, key: Key, subject: tuple[Array, int], theirs: dict[Key, tuple[Array, int]]
    ) -> None:
        """A list joins the starter's closest sense. If none is close, much text makes a new one."""
        (word, _), (vector, sort), taken = key, subject, self._taken
        options = self._starter[word]
        cosines = {
            k: theirs[k][0] @ vector for k in options if k in theirs and theirs[k][1] == sort
        }
        odds = {k: np.exp(_BY_SUBJECT * c) * options[k].total() for k, c in cosines.items()}
        best = max(odds, key=odds.__getitem__, default=None)
        least = _ANOTHER_ARTICLE if key in self._of_articles else _ANOTHER_SENSE
        is_placed = best is not None and vector.any() and theirs[best][0].any()
        if self._of_text[word] and (not best or (is_placed and cosines[best] < least)):
            number = 0
            while (word, number) in theirs or (word, number) in taken:
                number += 1
            self.targets[key] = word, number
        elif best and best not in taken:
            self.targets[key] = best
            self.joined.add(key)
        taken.add(self.targets.get(key, (0, 0)))

    def store(self) -> None:
        """Rewrite the senses of each word whose shares have changed."""
        rows, changed = [], []
        for word, own in self._own.items():
            share = self._of_text[word] if self._roles.settled[word] else 1
            merged = self._mixed(self._starter.get(word, {}), own, share)
            if share and list(merged) != [(word, 0)]:
                changed.append(word)
                ranked = sorted(merged, key=lambda key: -merged[key].total())
                rows += [
                    (word, rank, synset, *key, max(round(amount), 1))
                    for rank, key in enumerate(ranked, 1)
                    for synset, amount in merged[key].items()
                ]
        db = self._roles.db
        db.execute(f"DELETE FROM described_senses WHERE {among('word_id', np.array(changed))}")
        columns = np.array(rows, int).reshape(-1, len(DescribedSenses._fields)).T
        tables.insert(db, "described_senses", **DescribedSenses(*columns)._asdict())

    def _mixed(
        self, starter: dict[Key, Counter[int]], own: dict[Key, Counter[int]], share: float
    ) -> dict[Key, Counter[int]]:
        """The starter's synsets divide what the user's text adds to their sense."""
        totals = {key: (1 - share) * synsets.total() for key, synsets in starter.items()}
        parts = dict(starter)
        for key, synsets in own.items():
            if target := self.targets.get(key):
                totals[target] = totals.get(target, 0) + share * synsets.total()
                parts.setdefault(target, synsets)
        return {
            key: Counter({s: round(totals[key] * n / synsets.total()) for s, n in synsets.items()})
            for key, synsets in parts.items()
        }
