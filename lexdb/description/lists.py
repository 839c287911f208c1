"""Read a word's senses and the stored list of descriptors of each. This needs no NumPy."""

from itertools import groupby
from typing import NamedTuple

from lexdb.records import Descriptor
from lexdb.senses.known import Known, KnownSenses
from lexdb.storage.codes import ADJECTIVE, BASES, KINDS, NOUN, SCALE, VERB
from lexdb.storage.reader import cached
from lexdb.storage.sense_codes import Mark
from lexdb.text.vocabulary import Vocabulary

_WORDS_KEPT = 2_000  # each takes about 8 kB
_HARVESTED = 1 << BASES.index("frames") | 1 << BASES.index("web")
_POS_OF_KIND = {"subject": VERB, "object": VERB, "manner": VERB, "bearer": ADJECTIVE}
_BASES_OF = [
    [name for bit, name in enumerate(BASES) if mask >> bit & 1] for mask in range(2 ** len(BASES))
]
_PARTS = """
    SELECT rank, topic_id, sense, synset_id, pos, share
    FROM described_senses LEFT JOIN synsets ON synsets.id = synset_id
    WHERE word_id = ? ORDER BY rank, share DESC, synset_id
"""
_OWN_SYNSETS = """
    SELECT synset_id, pos FROM senses JOIN synsets ON synsets.id = synset_id
    WHERE word_id = ? LIMIT 2
"""
# A pair may have been seen in a frame with the word as it was asked for, or with its long form.
_ENTRIES = f"""
    SELECT word, descriptor_id, score, kind, basis, iif(basis & {_HARVESTED}, coalesce((
        SELECT sum(frequency) FROM expressions AS e JOIN sources ON sources.id = source_id
        WHERE e.word_id IN (r.word_id, ?) AND e.descriptor_id = r.descriptor_id
        GROUP BY iif(sources.kind = 'web', source_id, 0) ORDER BY min(sources.kind = 'web') LIMIT 1
    ), 0), 0)
    FROM ranked_descriptors AS r JOIN words ON words.id = descriptor_id
    WHERE word_id = ? AND sense = ? ORDER BY rank
"""


class Entry(NamedTuple):
    """A row of `ranked_descriptors`, and how often its pair was seen in frames."""

    descriptor: str
    word: int
    score: int
    kind: int
    basis: int
    frequency: int

    def record(self, total: int) -> Descriptor:
        """`total` is the sum of the scores in its list."""
        name, _, score, kind, basis, frequency = self
        share = score / (total or 1)
        return Descriptor(name, score / SCALE, share, frequency, KINDS[kind], _BASES_OF[basis][:])


class Listed(NamedTuple):
    """One sense of a spelling, with its descriptors."""

    spelling: str
    topic: str  # the word that its list is stored under
    number: int  # of that list
    pos: int
    share: float  # of the spelling's uses
    known: list[Known]  # the wordnet senses that are merged in it, with the commonest first
    entries: list[Entry]

    @property
    def is_name(self) -> bool:
        return self.spelling != self.spelling.lower()

    @property
    def is_offensive(self) -> bool:
        return bool(self.known and self.known[0].marks & Mark.OFFENSIVE.value)


class Lists:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._known = vocabulary, KnownSenses(vocabulary)
        self._of_word = cached(_WORDS_KEPT, self._read)

    def of(self, spelling: str) -> list[Listed]:
        """The senses that have descriptors, with the likeliest first."""
        word = self._vocabulary.id_of(spelling)
        return self._of_word(spelling, word) if word else []

    def is_key(self, key: str, spelling: str) -> bool:
        """Whether any sense of a word has a key, be it described or not."""
        return any(
            sense.key.lower() == key.lower()
            for pos in range(4)
            for sense in self._known.of(spelling, pos)[1]
        )

    def _read(self, spelling: str, word: int) -> list[Listed]:
        vocabulary, found = self._vocabulary, []
        for _, rows in groupby(vocabulary.all(_PARTS, word) or [_only(word)], lambda row: row[0]):
            _, topics, numbers, synsets, parts, shares = zip(*rows, strict=True)
            entries = list(map(Entry._make, vocabulary.all(_ENTRIES, word, topics[0], numbers[0])))
            if not entries:
                continue
            topic = spelling if topics[0] == word else vocabulary.word_of(topics[0])
            merged = [each for each in zip(synsets, parts, strict=True) if each[1] is not None]
            if not merged and sum(shares) == SCALE and topic == spelling:
                merged = own if len(own := vocabulary.all(_OWN_SYNSETS, word)) == 1 else []
            pos = merged[0][1] if merged else self._pos(topic, entries)
            known = [
                sense
                for synset, part in merged
                for sense in self._known.of(spelling, part)[1]
                if sense.synset == synset
            ]
            share = sum(shares) / SCALE
            found.append(Listed(spelling, topic, numbers[0], pos, share, known, entries))
        return found

    def _pos(self, topic: str, entries: list[Entry]) -> int:
        """The part of speech of a list that no wordnet sense is tied to."""
        for entry in entries:
            if (pos := _POS_OF_KIND.get(KINDS[entry.kind])) is not None:
                return pos
        parts = [
            each.pos for each in self._vocabulary.stored_analyses(topic) if each.lemma == topic
        ]
        return NOUN if NOUN in parts or not parts else parts[0]


def _only(word: int) -> tuple[int, int, int, int, None, int]:
    """The row that `described_senses` leaves out for a word that has only its own list."""
    return 1, word, 0, 0, None, SCALE
